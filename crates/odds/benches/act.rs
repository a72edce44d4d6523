//! The proposals for six foes, as the referee's dialog asks for them: `cargo bench -p silvercord-odds --bench act`.

use divan::Bencher;
use silvercord_odds::OwnTactics;
use silvercord_rules::{SeededDice, Throwaway, Viewer};

const PARTY: &str = "\
character Ysolde --level 5 --int 10 --wis 16 --cha 12 --spell Light:1 --spell Cure:1 --spell Bless:2 --spell Hold:2
character Mira --level 5 --int 17 --wis 10 --cha 9 --spell Sleep:1 --spell Shield:1 --spell Web:2 --spell Fireball:3
character Volg --level 4 --int 8 --wis 11 --cha 13
character Tin --level 5 --int 13 --wis 9 --cha 14
character Brann --level 3 --int 11 --wis 13 --cha 7
project Ysolde Mira Volg Tin Brann --by magic";

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 5, args = ["--hd 1", "--hd 4", "--hd 4 --ability Dread", "--hd 9", "--hd 4 --tactic beacon"])]
fn six_proposals(bencher: Bencher, foes: &str) {
    let mut table = Throwaway::new(SeededDice::new(0));
    for line in PARTY.lines().chain([format!("monster Foe --count 6 {foes}").as_str(), "encounter --dice 1,6"]) {
        table.play(Viewer::Referee, line).unwrap();
    }
    bencher.bench_local(|| assert_eq!(table.game().clone().proposals(&OwnTactics).unwrap().len(), 6));
}
