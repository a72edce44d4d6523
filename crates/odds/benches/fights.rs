//! Whole answers to fights of several shapes: `cargo bench -p silvercord-odds --bench fights`.

use divan::Bencher;
use silvercord_odds::{Control, Job};
use silvercord_rules::{Outcome, SeededDice, Throwaway, Viewer};

fn main() {
    divan::main();
}

/// A character with this many spells at each level.
fn character(name: &str, level: u32, spells: &[usize]) -> String {
    let spells: String =
        spells.iter().zip(1..).map(|(&count, level)| format!(" --spell S{level}:{level}").repeat(count)).collect();
    format!("character {name} --level {level} --int 16 --wis 10 --cha 9{spells}\nproject {name} --by magic\n")
}

fn monsters(count: usize, hit_dice: u32, abilities: usize) -> String {
    (0..count)
        .map(|n| format!("monster M{n} --hd {hit_dice} --worst wis{}\n", " --ability Bite".repeat(abilities)))
        .collect()
}

fn script(case: &str) -> String {
    let duel = |level, spells, hit_dice, foes| {
        character("A", level, spells) + &monsters(1, hit_dice, 0) + "odds --party best --foes " + foes
    };
    let party = |size, level, spells: &[usize]| -> String {
        (0..size).map(|n| character(&format!("C{n}"), level, if n % 2 == 0 { spells } else { &[] })).collect()
    };
    let battle = party(8, 8, &[3, 2, 2, 1]) + &monsters(12, 6, 2);
    match case {
        "level17-greedy" => duel(17, &[4, 4, 4, 3, 3, 3, 2, 2, 1], 34, "greedy"),
        "level9-plain" => duel(9, &[4, 3, 3, 2, 1], 26, "plain"),
        "level11-plain" => duel(11, &[4, 3, 3, 3, 2, 1], 32, "plain"),
        "level14-plain" => duel(14, &[4, 4, 4, 4, 3, 3], 42, "plain"),
        "level20-over-budget" => duel(20, &[4, 4, 4, 4, 4, 4, 3, 3, 2], 60, "plain"),
        "3v3-best" => party(3, 3, &[2, 1]) + &monsters(3, 4, 0) + "odds --party best --foes best",
        "4v3-greedy" => party(4, 5, &[2, 2, 1]) + &monsters(3, 10, 2) + "odds --party greedy --foes greedy",
        "8v12-greedy" => battle + "odds --party greedy --foes greedy",
        "8v12-best" => battle + "odds --party best --foes best",
        "8v12-individual" => battle + "rule initiative individual\nodds --party best --foes cords",
        "8v12-advice" => battle + "advise C0 --foes best",
        _ => unreachable!("{case}"),
    }
}

#[divan::bench(sample_count = 5, args = [
    "level17-greedy", "level9-plain", "level11-plain", "level14-plain", "level20-over-budget",
    "3v3-best", "4v3-greedy", "8v12-greedy", "8v12-best", "8v12-individual", "8v12-advice",
])]
fn answer(bencher: Bencher, case: &str) {
    let mut table = Throwaway::new(SeededDice::new(0));
    let responses: Vec<_> = script(case).lines().map(|line| table.play(Viewer::Referee, line).unwrap()).collect();
    let Some(Outcome::Request(request)) = responses.last() else { unreachable!("{case} ends with a question") };
    bencher.bench_local(|| {
        let job = Job::new(table.game().table(), request).unwrap().unwrap();
        job.run(&Control::all_cores()).unwrap().reply()
    });
}
