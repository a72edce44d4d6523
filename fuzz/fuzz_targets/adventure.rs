//! Any file is refused or read. One that is read is written back as itself, and playing it never touches a seat.

#![no_main]

use silvercord_adventures::{read, write};
use silvercord_rules::{SeededDice, Throwaway, Viewer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(start) = read(bytes) else { return };
    let again = read(write(&start.adventure).as_bytes()).expect("what was written can be read");
    assert_eq!(again.adventure, start.adventure);

    let mut table = Throwaway::new(SeededDice::new(1));
    table.play(Viewer::Referee, "seat Jo").unwrap();
    let seats = table.game().table().seats.clone();
    let _ = table.play(Viewer::Referee, &start);
    for (at, _) in start.adventure.segments() {
        let line =
            if at.step == 0 { format!("scene {}", at.scene) } else { format!("step {} --scene {}", at.step, at.scene) };
        let _ = table.play(Viewer::Referee, &line);
        table.game().table().check().expect("a step leaves a sound table");
    }
    assert_eq!(table.game().table().seats, seats);
});
