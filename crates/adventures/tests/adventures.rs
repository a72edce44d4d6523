//! Both adventures can be played to the end, and between them they use every rule.

use std::collections::BTreeSet;

use silvercord_adventures::{Adventure, all, at, find};
use silvercord_rules::command::is_blank;
use silvercord_rules::state::Status;
use silvercord_rules::{Command, SeededDice, Table, Throwaway, Viewer, rulebook};

const PLAYTHROUGHS: [(&str, &str); 2] =
    [("astral", include_str!("playthroughs/astral.cord")), ("spirit", include_str!("playthroughs/spirit.cord"))];

fn laid(adventure: &Adventure, seed: u64) -> Throwaway<SeededDice> {
    let mut table = Throwaway::new(SeededDice::new(seed));
    table.play_all(&adventure.title, &adventure.setup).expect("the setup is accepted");
    table
}

fn commands(script: &str) -> impl Iterator<Item = &str> {
    script.lines().filter(|line| !is_blank(line))
}

fn play(table: &mut Throwaway<SeededDice>, script: &str) {
    for line in commands(script) {
        table.play(Viewer::Referee, line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    }
}

fn moves(adventure: &Adventure) -> impl Iterator<Item = Command> {
    adventure.beats.iter().flat_map(|beat| &beat.moves).map(|step| step.command.clone())
}

fn without_dice(line: &str) -> &str {
    [" --dice", " --gather"].iter().find_map(|flag| line.split_once(flag)).map_or(line, |(command, _)| command)
}

fn status(table: &Table, name: &str) -> Status {
    table[table.being_named(&name.parse().unwrap()).unwrap()].mind.status()
}

#[test]
fn together_they_use_every_astral_and_spirit_rule() {
    let used: BTreeSet<_> = all().iter().flat_map(|it| &it.beats).flat_map(|beat| beat.rules.clone()).collect();
    let rules = rulebook::chapters().flat_map(|chapter| chapter.rules).map(|rule| rule.id);
    assert_eq!(used, rules.filter(|id| id.starts_with(['A', 'S'])).collect());
}

#[test]
fn every_beat_is_whole_and_in_plain_words() {
    for beat in all().iter().flat_map(|adventure| &adventure.beats) {
        assert!(!beat.rules.is_empty() && !beat.moves.is_empty() && !beat.examples.is_empty(), "{}", beat.title);
        for text in [&beat.read_aloud, &beat.advice] {
            assert!(text.ends_with(['.', '"']) && !text.contains("--") && !text.contains('`'), "{text}");
        }
    }
}

#[test]
fn a_table_is_recognised_until_its_setup_is_undone() {
    for adventure in all() {
        let mut table = laid(adventure, 0);
        assert_eq!(at(table.game().table()), Some(adventure));
        play(&mut table, "undo");
        assert_eq!(at(table.game().table()), None);
    }
}

#[test]
fn the_astral_adventure_opens_with_an_attack_for_a_player() {
    let mut table = laid(find("astral").unwrap(), 0);
    play(&mut table, "seat Jo\nassign Quill Jo");
    let jo = Viewer::Seat(table.game().table().seat_named(&"Jo".parse().unwrap()).unwrap());
    table.play(jo, "attack Quill Queue self").unwrap();
    assert_eq!(status(table.game().table(), "Agnes"), Status::Awake);
}

#[test]
fn the_spirit_adventure_opens_at_the_knockout() {
    let table = laid(find("spirit").unwrap(), 0);
    assert_eq!(["Marit", "Osk", "Wren"].map(|name| status(table.game().table(), name)), [Status::Unconscious; 3]);
}

#[test]
fn each_script_plays_from_top_to_bottom() {
    for script in [include_str!("../scripts/astral.cord"), include_str!("../scripts/spirit.cord")] {
        (0..10).for_each(|seed| play(&mut Throwaway::new(SeededDice::new(seed)), script));
    }
}

#[test]
fn each_playthrough_brings_the_party_home() {
    for ((key, script), party) in PLAYTHROUGHS.into_iter().zip(["Quill Orla Agnes Tansy", "Marit Osk Wren"]) {
        let mut table = laid(find(key).unwrap(), 0);
        play(&mut table, script);
        party.split(' ').for_each(|name| assert_eq!(status(table.game().table(), name), Status::Awake, "{name}"));
    }
}

#[test]
fn the_moves_work_in_order_whatever_the_dice_do() {
    for ((key, script), seed) in PLAYTHROUGHS.into_iter().flat_map(|it| (0..50).map(move |seed| (it, seed))) {
        let adventure = find(key).unwrap();
        let (mut table, mut moves) = (laid(adventure, seed), moves(adventure).peekable());
        for line in commands(script).map(without_dice) {
            let refusal = table.play(Viewer::Referee, line).err();
            if moves.next_if(|step| line.parse().is_ok_and(|command: Command| command == *step)).is_some() {
                assert_eq!(refusal, None, "{line}, with seed {seed}");
            }
        }
        assert_eq!(moves.next(), None, "the playthrough takes every move");
    }
}
