//! Searches for the fights in which the stand-in is furthest from `best`:
//! `cargo bench -p silvercord-odds --bench stand_in -- FIRST_SEED SEEDS [STATES]`.
//!
//! It is tried with its own budget, and with the smaller one of `act`. Fewer `STATES` for that one show how it does in
//! fights that are too large to check.

mod random;

use std::num::NonZeroUsize;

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
    let [first, seeds, states] = [30_000, 1_500, limits::BRIEF.states].map(|usual| numbers.next().unwrap_or(usual));
    let mut budgets = [limits::STAND_IN, limits::Budget { states, ..limits::BRIEF }].map(|budget| (budget, Vec::new()));
    let control = Control::new(NonZeroUsize::MIN);
    for seed in first..first + seeds {
        let (mut scene, script) = Scene::draw(&CHECKABLE, seed);
        let fight = scene.fight();
        // A fight that is never in doubt would flatter the stand-in, and so would one that it solves in full.
        let Some(exact) = fight.exact(&control).unwrap().filter(|exact| (0.02..0.98).contains(&exact.win)) else {
            continue;
        };
        for (budget, misses) in &mut budgets {
            let (method, estimate) = fight.estimate(*budget, &control).unwrap();
            if let Some(stated) = method.stand_in_error().filter(|&error| error > 0.0) {
                let points = 100.0 * (estimate.win - exact.win).abs();
                misses.push(Miss { points, stated: 100.0 * stated, script: script.clone() });
            }
        }
    }
    for (budget, misses) in budgets {
        report(budget, misses);
    }
}

fn report(budget: limits::Budget, mut misses: Vec<Miss>) {
    misses.sort_by(|a, b| b.points.total_cmp(&a.points));
    let mean = misses.iter().map(|miss| miss.points).sum::<f64>() / misses.len() as f64;
    let [past_two, past_stated] = [|miss: &&Miss| miss.points > 2.0, |miss: &&Miss| miss.points > miss.stated]
        .map(|is_past| misses.iter().filter(is_past).count());
    println!(
        "\nWith {} states, {} fights: {mean:.2} points off on average, {past_two} past 2, {past_stated} past the stated error",
        budget.states,
        misses.len()
    );
    for Miss { points, script, .. } in misses.iter().take(3) {
        println!("\n# {points:.2} points off\n{script}");
    }
}
