//! Searches for the fights in which the stand-in is furthest from `best`:
//! `cargo bench -p silvercord-odds --bench stand_in -- FIRST_SEED SEEDS [STATES]`.
//!
//! Fewer `STATES` than the stand-in's budget show how it does in fights that are too large to check.

mod random;

use random::{Scene, Shape};
use silvercord_odds::{Control, limits};

const CHECKABLE: Shape =
    Shape { characters: (2, 5), casters: (0, 2), levels: (2, 7), monsters: (1, 6), any_rules: true };

struct Miss {
    points: f64,
    stated: f64,
    script: String,
}

fn main() {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let [first, seeds, states] = [20_000, 1_354, limits::STAND_IN.states].map(|usual| numbers.next().unwrap_or(usual));
    let (budget, control, mut misses) = (limits::Budget { states, ..limits::STAND_IN }, Control::default(), Vec::new());
    for seed in first..first + seeds {
        let (mut scene, script) = Scene::draw(&CHECKABLE, seed);
        let fight = scene.fight();
        let (method, estimate) = fight.estimate(budget, &control).unwrap();
        // A fight that the stand-in solves in full would flatter it, and so would one that is never in doubt.
        let Some(stated) = method.stand_in_error().filter(|&error| error > 0.0) else { continue };
        if let Some(exact) = fight.exact(&control).unwrap().filter(|exact| (0.02..0.98).contains(&exact.win)) {
            misses.push(Miss { points: 100.0 * (estimate.win - exact.win).abs(), stated: 100.0 * stated, script });
        }
    }
    misses.sort_by(|a, b| b.points.total_cmp(&a.points));
    let mean = misses.iter().map(|miss| miss.points).sum::<f64>() / misses.len() as f64;
    let [past_two, past_stated] = [|miss: &&Miss| miss.points > 2.0, |miss: &&Miss| miss.points > miss.stated]
        .map(|is_past| misses.iter().filter(is_past).count());
    println!(
        "{} fights: {mean:.2} points off on average, {past_two} past 2, {past_stated} past the stated error",
        misses.len()
    );
    for Miss { points, script, .. } in misses.iter().take(3) {
        println!("\n# {points:.2} points off\n{script}");
    }
}
