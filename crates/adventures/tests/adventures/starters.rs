//! Both starters can be played to the end, by any number of players, and between them they use every rule.

use std::collections::BTreeSet;

use silvercord_adventures::all;
use silvercord_rules::command::is_blank;
use silvercord_rules::state::{Binding, ParagraphKind, Status};
use silvercord_rules::{Command, SeededDice, Throwaway, Viewer, rulebook};

use crate::{Referee, assert_has, starter};

const PLAYTHROUGHS: [(&str, &str); 2] =
    [("astral", include_str!("../playthroughs/astral.cord")), ("spirit", include_str!("../playthroughs/spirit.cord"))];

fn laid(key: &str, seed: u64) -> Referee {
    let mut table = Referee(Throwaway::new(SeededDice::new(seed)));
    table.start(starter(key)).expect("the setup is accepted");
    table
}

fn seat(table: &Referee, name: &str) -> Viewer {
    Viewer::Seat(table.0.game().table().seat_named(&name.parse().unwrap()).unwrap())
}

fn every_step(table: &mut Referee, key: &str, scene: usize) -> String {
    let steps = 1..=starter(key).adventure.scenes[scene - 1].steps.len();
    steps.map(|step| table.play(&format!("step {step} --scene {scene}"))).collect()
}

#[test]
fn together_they_use_every_astral_and_spirit_rule() {
    let advice =
        all().iter().flat_map(|it| &it.start.adventure.scenes).flat_map(|it| it.opening.texts(ParagraphKind::Advice));
    let lists = advice.filter_map(|text| text.as_str().strip_prefix("Rules: ")?.strip_suffix('.'));
    let used: BTreeSet<_> = lists.flat_map(|list| list.split(", ")).collect();
    let rules = rulebook::chapters().flat_map(|chapter| chapter.rules).map(|rule| rule.id);
    assert_eq!(used, rules.filter(|id| id.starts_with(['A', 'S'])).collect());
}

#[test]
fn every_scene_is_whole_and_in_plain_words() {
    for scene in all().iter().flat_map(|starter| &starter.start.adventure.scenes) {
        let segments = || scene.steps.iter().chain([&scene.opening]);
        assert!(!scene.steps.is_empty() && segments().any(|it| it.texts(ParagraphKind::Example).next().is_some()));
        for kind in [ParagraphKind::ReadAloud, ParagraphKind::Advice] {
            assert!(scene.opening.texts(kind).next().is_some(), "{}", scene.opening.title);
            for text in scene.opening.texts(kind).map(|text| text.as_str()) {
                assert!(text.ends_with(['.', '"']) && !text.contains("--") && !text.contains('`'), "{text}");
            }
        }
    }
}

#[test]
fn a_table_has_its_adventure_until_its_setup_is_undone() {
    for starter in all() {
        let mut table = laid(starter.key, 0);
        assert_eq!(table.0.game().table().adventure.as_deref(), Some(&starter.start.adventure));
        table.play("undo");
        assert_eq!(*table.0.game().table(), Default::default());
    }
}

#[test]
fn the_astral_adventure_opens_with_an_attack_for_a_player() {
    let mut table = laid("astral", 0);
    table.play("seat Jo\nassign Quill Jo");
    table.0.play(seat(&table, "Jo"), "attack Quill Queue self").unwrap();
    assert_eq!(table.being("Agnes").mind.status(), Status::Awake);
}

#[test]
fn the_spirit_adventure_opens_at_the_knockout() {
    let table = laid("spirit", 0);
    assert_eq!(["Marit", "Osk", "Wren"].map(|name| table.being(name).mind.status()), [Status::Unconscious; 3]);
}

#[test]
fn each_playthrough_brings_the_party_home() {
    for ((key, script), party) in PLAYTHROUGHS.into_iter().zip(["Quill Orla Agnes Tansy", "Marit Osk Wren"]) {
        let mut table = laid(key, 0);
        table.play(script);
        party.split(' ').for_each(|name| assert_eq!(table.being(name).mind.status(), Status::Awake, "{name}"));
    }
}

#[test]
fn the_steps_work_in_order_whatever_the_dice_do() {
    for (key, seed) in ["astral", "spirit"].into_iter().flat_map(|key| (0..25).map(move |seed| (key, seed))) {
        let mut table = laid(key, seed);
        for (number, scene) in (1..).zip(&starter(key).adventure.scenes) {
            if number > 1 {
                table.play(&format!("scene {number}"));
            }
            for example in scene.opening.texts(ParagraphKind::Example).filter(|it| !is_blank(it.as_str())) {
                let command: Command = example.as_str().parse().unwrap();
                assert!(command.beings().all(|name| table.find(name.as_str()).is_some()), "{example}");
                let _ = table.0.play(Viewer::Referee, &command);
            }
            every_step(&mut table, key, number);
        }
    }
}

#[test]
fn two_players_play_the_spirit_adventure_as_written() {
    let mut table = laid("spirit", 0);
    table.play("seat Jo\nseat Sam\nassign Marit Jo\nassign Osk Sam");
    assert_has(&table.play("step 1 --preview"), "No player's character can hear Ansa yet.");
    table.play("leave Marit\nleave Osk");
    assert!(!every_step(&mut table, "spirit", 1).contains("can hear"));
    every_step(&mut table, "spirit", 2);
    assert_has(&every_step(&mut table, "spirit", 3), "Skipped, because nobody plays Wren.");

    table.play("bind Osk anvil");
    assert_has(&table.play("step 2 --scene 5 --preview"), "Marit burns out.");
    every_step(&mut table, "spirit", 4);
    assert_eq!(table.being("Osk").mind.spirit().unwrap().binding, Some(Binding::Body));
    every_step(&mut table, "spirit", 5);

    assert!(table.find("Landlord").is_none());
    table.play("step 1 --scene 6");
    assert_eq!(table.being("Landlord").mind.spirit().unwrap().essence.get(), 14);
    every_step(&mut table, "spirit", 7);
    assert_eq!(table.being("Pim").place, table.being("Marit").place);
    assert_eq!(["Marit", "Osk"].map(|name| table.being(name).mind.status()), [Status::Awake; 2]);
}

#[test]
fn each_scene_offers_its_place_to_the_travellers() {
    let mut table = laid("astral", 0);
    table.play("seat Jo\nassign Quill Jo");
    for (scene, place) in [(3, "Umbrella Hall"), (4, "Back Room"), (6, "Shelf of Days")] {
        table.play(&format!("scene {scene}"));
        let offered = table.0.game().view(seat(&table, "Jo")).places;
        assert!(offered.iter().any(|it| it.name.as_str() == place), "{place}");
        table.play(&format!("move Quill \"{place}\""));
    }
}
