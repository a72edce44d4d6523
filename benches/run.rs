//! Times the whole program on evenings of mixed play, at a usual table and at one ten times as big.
//!
//! `cargo bench -p silvercord --bench run`. The scripts stay in `target/tmp`, for a profiler.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const COMMANDS: usize = 200_000;
const TRIES: usize = 5;

/// A usual table has four players and a dozen beings. `size` multiplies its beings, places and rulings.
fn cast(size: usize) -> String {
    let mut script = "seat Ann\nseat Bo\nseat Cy\nseat Di\n".to_owned();
    for n in 0..size {
        let _ = write!(
            script,
            "place Mill{n} --symbol \"a wheel of moths\"
            place Cellar{n} --within Mill{n}
            character Ilse{n} --level 6 --int 16 --wis 12 --cha 11 --spell Sleep:1 --spell Web:2 --spell Fly:3 --at Mill{n}
            character Odo{n} --level 5 --int 10 --wis 16 --cha 13 --class Cleric --spell Bless:1 --at Mill{n}
            character Runa{n} --level 5 --int 12 --wis 12 --cha 15 --class Monk --taught --at Mill{n}
            character Tam{n} --mana 4 --mental 7 --knack Fire --specialty Locks --at Mill{n}
            assign Ilse{n} Ann\nassign Odo{n} Bo\nassign Runa{n} Cy\nassign Tam{n} Di
            monster Doubt{n} --hd 8 --ability Dread:1h --form Fog --at Mill{n}
            monster Lurker{n} --hd 6 --hidden --at Cellar{n}
            monster Gnat{n} --hd 1 --count 5 --at Mill{n}
            spirit Draught{n} --rank 2 --essence 6 --influence Cold --at Mill{n}
            realm Draught{n} beyond
            learn Ilse{n} Lantern{n}\nbeats Lantern{n} Fog\n"
        );
    }
    script
}

/// An astral fight and a spirit's night. Whatever the dice do, nothing in it is refused and it can be played again.
fn scene(n: usize) -> String {
    format!(
        "project Ilse{n} Odo{n} --by magic
        project Runa{n} --by meditation
        narrate The mill unfolds, and something in the fog turns to look.
        think Odo{n} I have 6 HP and one spell left, so be careful.
        encounter
        shift Ilse{n} Lantern{n}
        attack Ilse{n} Doubt{n} world --spend Web --idea \"fog is only water\"
        attack Odo{n} Doubt{n} self --preview
        attack Odo{n} Doubt{n} self
        shift Runa{n} Heron --once
        attack Runa{n} Doubt{n} perception --edge advantage
        next
        attack Doubt{n} Ilse{n} world --feed Fly
        undo
        attack Doubt{n} Ilse{n} perception --feed Sleep --dice 17,12
        round
        move Ilse{n} Cellar{n}
        follow Odo{n} Ilse{n}
        attack Lurker{n} Odo{n} self
        roll 2d6+1 --by Odo{n}
        show Ilse{n}
        end
        heal Doubt{n} 3
        return Ilse{n}\nreturn Odo{n}\nreturn Runa{n}
        memorise Ilse{n}
        knockout Tam{n}
        leave Tam{n}
        touch Tam{n} Brazier --influence Fire
        create Tam{n} \"a skeleton key\" --size 1 --influence Locks
        unmake \"a skeleton key\" Mill{n}
        far Tam{n}
        wait 2h
        harm Tam{n} 2
        say Tam{n} Who lit that lamp?
        wake Tam{n}\n"
    )
}

fn script(size: usize) -> String {
    let scenes = COMMANDS / scene(0).lines().count();
    let script = cast(size) + &(0..scenes).map(|number| scene(number % size)).collect::<String>();
    script.lines().flat_map(|line| [line.trim_start(), "\n"]).collect()
}

fn time(script: &Path, flags: &[&str]) -> Duration {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("there is room for a data folder");
    let mut program = Command::new(env!("CARGO_BIN_EXE_silvercord"));
    program.arg("run").arg(script).args(flags).args(["--seed", "1", "--data"]).arg(data.path()).stdout(Stdio::null());
    let start = Instant::now();
    assert!(program.status().expect("the program starts").success(), "nothing is refused");
    start.elapsed()
}

fn main() {
    println!("{:8}{:>8}  {:16}{:>18}", "table", "beings", "flags", "commands a second");
    for (name, size) in [("usual", 1), ("tenfold", 10)] {
        let (script, path) = (script(size), Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.cord")));
        std::fs::write(&path, &script).expect("there is room for a script");
        for (flags, tries) in [(&[][..], TRIES), (&["--json"], TRIES), (&["--table", "Saved"], 1)] {
            let best = (0..tries).map(|_| time(&path, flags)).min().expect("there is a try");
            let rate = script.lines().count() as f64 / best.as_secs_f64();
            println!("{name:8}{:8}  {:16}{rate:18.0}", size * 12, flags.join(" "));
        }
    }
}
