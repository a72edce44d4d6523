//! Undo and redo, several commands as one, and replay.

use silvercord_rules::state::Event;
use silvercord_rules::{Code, Command, Game, NoTactics, SeededDice, Viewer};

use crate::check::{ASTRAL, AWAKE, check};

#[test]
fn undo_passes_over_chat_seating_and_rolls_that_spent_nothing() {
    check(
        ASTRAL,
        "harm Mira 1
        roll d6 --by Mira --spend Web
        roll d6
        think Mira Ouch
        seat Kit
        undo => says Taken back: Mira rolls
        undo => says Taken back: Mira is harmed
        ooc Sorry
        redo => says Restored: Mira is harmed
        Kit> show",
    );
}

#[test]
fn a_new_move_ends_redo() {
    check(
        &[],
        "undo => refused nothing-to-undo
        character Mira
        undo
        character Volg
        redo => refused nothing-to-redo",
    );
}

#[test]
fn an_undo_that_names_its_entry_cannot_race_a_move() {
    check(
        &[],
        "character Mira
        character Volg
        undo --entry 1 => refused stale
        undo --entry 2",
    );
}

fn commands<const N: usize>(lines: [&str; N]) -> [Command; N] {
    lines.map(|line| line.parse().unwrap())
}

#[test]
fn several_commands_are_one_step_or_none() {
    let mut scene = check(&[AWAKE], "");
    let before = scene.0.game().table().clone();
    let (line, refusal) =
        scene.0.play_all("Ambush", &commands(["monster Imp --hd 1", "wait 1m", "harm Nobody 1"])).unwrap_err();
    assert_eq!((line, refusal.code, scene.0.game().table()), (2, Code::UnknownName, &before));

    scene.0.play_all("Ambush", &commands(["monster Imp --hd 1", "move Imp Mill"])).unwrap();
    scene.check("undo => says Taken back: Ambush");
    assert_eq!(scene.0.game().table(), &before);
}

#[test]
fn each_of_several_commands_must_leave_a_sound_table() {
    let lines = commands(["set Mira --clear int", "attack Mira Doubt world"]);
    assert_eq!(check(ASTRAL, "").0.play_all("Broken", &lines).unwrap_err().0, 0);
}

#[test]
fn a_retracted_record_leaves_no_trace() {
    let mut game = Game::default();
    let played = game
        .play(Viewer::Referee, "character Mira --at Inn", &mut SeededDice::new(1), &Vec::new(), &NoTactics)
        .unwrap();
    game.retract(played.record.unwrap());
    assert_eq!(game, Game::default());
}

#[test]
fn replay_refuses_an_entry_that_cannot_be_real() {
    let scene = check(&[], "character Mira --at Inn");
    let entry = &scene.0.records()[0].entry;
    let (mut placeless, mut steering) = (entry.clone(), entry.clone());
    placeless.events.retain(|event| !matches!(event, Event::Place(..)));
    steering.lines[0].told.text.push('\u{1b}');
    for entry in [placeless, steering] {
        let mut game = Game::default();
        assert!(game.replay(entry, &Vec::new()).is_err());
        assert_eq!(game, Game::default());
    }
}

#[test]
fn an_undo_names_each_of_a_group_and_counts_the_rest_of_a_crowd() {
    check(
        &[AWAKE],
        "project Mira Volg --by drugs
        undo => says Taken back: Mira takes => says Taken back: Volg takes => omits After 1 minute
        redo => Sam hears Restored: Volg takes
        monster Gnat --hd 1 --count 8
        act --dice 1,1,1,1,1,1,1,20
        undo => says Taken back: Gnat 6 attacks => omits Gnat 7 => says And 2 more
        redo => says Restored: And 2 more",
    );
}
