//! What a command, an undo and a round of views cost: `cargo bench -p silvercord-rules`.
//!
//! Each runs on a usual table, on one ten times as big, and on one at the limits.

use std::fmt;

use divan::Bencher;
use silvercord_rules::{Game, NoTactics, Record, SeededDice, Throwaway, Viewer, limits};

fn main() {
    divan::main();
}

#[derive(Clone, Copy)]
struct Size {
    beings: usize,
    seats: usize,
    places: usize,
    rulings: usize,
}

const SIZES: [Size; 4] = [
    Size { beings: 12, seats: 0, places: 5, rulings: 6 },
    Size { beings: 12, seats: 5, places: 5, rulings: 6 },
    Size { beings: 120, seats: limits::SEATS, places: 50, rulings: 60 },
    Size { beings: limits::BEINGS, seats: limits::SEATS, places: limits::PLACES, rulings: limits::RULINGS },
];

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} beings, {} seats", self.beings, self.seats)
    }
}

/// Five characters, six monsters and a spirit in every twelve beings, all in one place.
fn table(size: Size) -> Throwaway<SeededDice> {
    let mut lines: Vec<String> = (0..size.seats).map(|n| format!("seat Player{n}")).collect();
    lines.extend((1..size.places).map(|n| format!("place Room{n}")));
    lines.extend((0..size.rulings).map(|n| format!("beats Form{n} Form{}", n + 1)));
    for n in 0..size.beings {
        match n % 12 {
            0..5 => {
                lines.push(format!("character B{n} --level 4 --int 15 --wis 11 --cha 9 --spell Sleep:1 --spell Web:2"));
                lines.push(format!("project B{n} --by magic"));
                lines.extend(n.checked_rem(size.seats).map(|seat| format!("assign B{n} Player{seat}")));
            }
            5..11 => lines.push(format!("monster B{n} --hd 4 --form Form{n} --ability Dread")),
            _ => lines.push(format!("spirit B{n} --rank 3 --essence 99 --influence Cold --binding Urn")),
        }
    }
    let mut table = Throwaway::new(SeededDice::new(1));
    for line in lines {
        table.play(Viewer::Referee, &line).expect("the table is within the limits");
    }
    table
}

/// Plays a line and takes it back, so that every round meets the same table.
fn play(bencher: Bencher, size: Size, line: &str) {
    let table = table(size);
    let (mut game, log, mut dice): (Game, Vec<Record>, _) =
        (table.game().clone(), table.records().to_vec(), SeededDice::new(2));
    bencher.bench_local(|| {
        let played = game.play(Viewer::Referee, line, &mut dice, &log, &NoTactics).ok()?;
        played.record.into_iter().for_each(|record| game.retract(record));
        Some(played.outcome)
    });
}

macro_rules! commands {
    ($($name:ident: $line:literal,)+) => {$(
        #[divan::bench(args = SIZES, max_time = 0.3)]
        fn $name(bencher: Bencher, size: Size) {
            play(bencher, size, $line);
        }
    )+};
}

commands! {
    attack: "attack B0 B5 world --spend Web",
    shift: "shift B0 Owl",
    travel: "move B0 Room1",
    ruling: "beats Form5 self",
    secret: "note B5 It was once the abbot's conscience.",
    think: "think B0 I only have 2 HP left",
    wait_a_day: "wait 1d",
    refusal: "attack B0 Nobody world",
    show_sheet: "show B0",
    show_table: "show",
    undo: "undo",
}

/// The referee's view and the table screen's, and that of every seat.
#[divan::bench(args = SIZES, max_time = 0.3)]
fn every_view(bencher: Bencher, size: Size) {
    let table = table(size);
    let game = table.game();
    bencher.bench_local(|| game.table().viewers().map(|viewer| game.view(viewer)).collect::<Vec<_>>());
}
