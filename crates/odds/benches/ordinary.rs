//! The meter, `odds` and `act` on 200 ordinary fights, on one thread: `cargo bench -p silvercord-odds --bench ordinary`.

mod random;

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use random::{Scene, Shape};
use silvercord_odds::{Control, Depth, Job, Report, planned_attack};

const ORDINARY: Shape =
    Shape { characters: (5, 5), casters: (2, 2), levels: (3, 7), monsters: (1, 6), any_rules: false };
/// Nothing was tuned on these.
const SEEDS: std::ops::Range<u64> = 50_000..50_200;

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed());
    result
}

fn main() {
    let run = |job: Job| job.run(&Control::new(NonZeroUsize::MIN)).unwrap();
    let (mut times, mut exact) = ([const { Vec::new() }; 3], 0);
    for seed in SEEDS {
        let (mut scene, _) = Scene::draw(&ORDINARY, seed);
        let (job, lineup, [meter, odds, act]) = (scene.job("odds"), scene.lineup(), &mut times);
        timed(meter, || run(job.clone().at_depth(Depth::Meter)));
        exact += usize::from(matches!(timed(odds, || run(job)), Report::Odds(odds) if odds.basis.method.is_exact()));
        timed(act, || planned_attack(scene.table(), &lineup, lineup.foes[0]).unwrap());
    }
    for (what, mut times) in ["the meter", "odds", "one attack of act"].into_iter().zip(times) {
        times.sort();
        println!("{what}: median {:.0?}, worst {:.0?}", times[times.len() / 2], times[times.len() - 1]);
    }
    println!("exact: {exact}");
}
