//! An export is refused, or gives a table that can be looked at and played on.

#![no_main]

use silvercord_rules::{Game, NoTactics, SeededDice, Viewer};

const AFTERWARDS: [&str; 9] = ["show", "summary", "odds", "next", "wait 2d", "answer 1 yes", "undo", "undo", "redo"];

libfuzzer_sys::fuzz_target!(|export: &[u8]| {
    let _ = silvercord_store::check_export(export);

    // The checksum stops nearly every mutation, but whoever edits a file can mend it. So go on without it.
    let (mut game, mut log) = (Game::default(), Vec::new());
    for entry in export.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()) {
        log.extend(game.replay(entry, &log));
    }
    for line in AFTERWARDS {
        game.table().check().expect("the table is sound");
        game.table().viewers().for_each(|viewer| drop(game.view(viewer)));
        let played = game.play(Viewer::Referee, line, &mut SeededDice::new(1), &log, &NoTactics);
        log.extend(played.ok().and_then(|played| played.record));
    }
});
