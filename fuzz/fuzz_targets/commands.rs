//! Plays a script on both starter adventures at once. A line that starts with `>` is a player's.

#![no_main]

use std::sync::LazyLock;

use silvercord_rules::{Game, NoTactics, Record, SeededDice, Viewer};

/// The game before the script, with its log.
static START: LazyLock<(Game, Vec<Record>)> = LazyLock::new(|| {
    let (mut game, mut log, dice) = (Game::default(), Vec::new(), &mut SeededDice::new(0));
    for adventure in silvercord_adventures::all() {
        log.extend(game.play(Viewer::Referee, &adventure.start, dice, &log, &NoTactics).unwrap().record);
        for scene in 2..=adventure.start.adventure.scenes.len() {
            log.extend(game.play(Viewer::Referee, &format!("scene {scene}"), dice, &log, &NoTactics).unwrap().record);
        }
    }
    for line in ["seat Jo", "assign Quill Jo", "assign Agnes Jo", "assign Marit Jo"] {
        log.extend(game.play(Viewer::Referee, line, dice, &log, &NoTactics).unwrap().record);
    }
    (game, log)
});

libfuzzer_sys::fuzz_target!(|script: &str| {
    let ((mut game, mut log), dice) = (START.clone(), &mut SeededDice::new(1));
    let player = game.table().viewers().last().unwrap();
    for line in script.lines() {
        let (speaker, line) = line.strip_prefix('>').map_or((Viewer::Referee, line), |line| (player, line));
        let mut before = game.clone();
        match game.play(speaker, line, dice, &log, &NoTactics).map(|played| played.record) {
            Ok(Some(record)) => {
                game.table().check().expect("a command leaves a sound table");
                let saved = serde_json::from_str(&serde_json::to_string(&record.entry).unwrap()).unwrap();
                before.replay(saved, &log).expect("what was saved can be read back");
                log.push(record);
            }
            Ok(None) => {}
            Err(refusal) => assert!(refusal.at.is_none_or(|at| line.get(at).is_some()), "it points into the line"),
        }
        assert!(before == game, "only a record changes the game, and replaying it makes the same change");
    }
    for viewer in game.table().viewers() {
        silvercord_rules::complete::complete(&game.view(viewer), script.lines().last().unwrap_or_default());
    }
});
