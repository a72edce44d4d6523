//! Parsing and rolling one attack, beside tyche: `cargo bench -p silvercord-dice`.

use divan::{Bencher, black_box};
use silvercord_dice::{Expr, SystemDice};

const ATTACK: &str = "2d20kh1+3";

fn main() {
    divan::main();
}

#[divan::bench(min_time = 0.5)]
fn silvercord(bencher: Bencher) {
    let mut dice = SystemDice::new();
    bencher.bench_local(|| black_box(ATTACK).parse::<Expr>().unwrap().roll(&mut dice).total());
}

#[divan::bench(min_time = 0.5)]
fn tyche(bencher: Bencher) {
    let mut dice = tyche::dice::roller::FastRand::default();
    bencher.bench_local(|| black_box(ATTACK).parse::<tyche::Expr>().unwrap().eval(&mut dice).unwrap().calc().unwrap());
}
