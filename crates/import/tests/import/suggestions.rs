use silvercord_import::Role;

use crate::paste;

#[track_caller]
fn suggests(text: &str, wanted: &[&str]) {
    let being = paste(text).beings.remove(0);
    assert_eq!(being.suggested.iter().map(|suggestion| suggestion.hint.to_string()).collect::<Vec<_>>(), wanted);
    assert!(being.suggested.iter().all(|suggestion| !suggestion.confirmed));
    let Role::Monster(monster) = being.role else { panic!("not a monster") };
    assert_eq!((monster.kind, monster.best, monster.abilities.len(), being.int), (None, None, 0, None));
}

#[test]
fn the_kind_comes_from_the_name_or_the_opening_sentence() {
    suggests("Salt Wraith: AC 3, HD 4", &["kind undead"]);
    suggests("# Cinder\n\nAn elemental of spent fires.\n\nAC 3, HD 4", &["kind elemental"]);
    suggests("Marsh Bandit: AC 3, HD 1", &["kind mortal"]);
    suggests("# Shade\n\nIt is not undead. It hates ghosts.\n\nAC 3, HD 4", &[]);
}

#[test]
fn an_intelligence_rating_is_no_score() {
    suggests("MOTE\nHIT DICE 2\nINTELLIGENCE Animal (1)", &["best Wis, worst Int"]);
    suggests("MOTE\nHIT DICE 2\nINTELLIGENCE Genius (17-18)", &["best Int, worst Wis"]);
}

#[test]
fn spell_like_abilities_come_with_their_rates() {
    suggests(
        "# Usher\n\nAC 3, HD 4\n\n- **Dim the lamps:** Three times per day.\n- **Poison:** 1d4 each round.\n\
         - **Charm immunity:** Total.\n\nIt can cast darkness at will; and dispel magic once a week.",
        &["ability Dim the lamps (back in 8h)", "ability Darkness (back in 1r)", "ability Dispel magic (back in 7d)"],
    );
    suggests("Name,HD,Special\nUsher,4,\"Flight (18), Invisibility\"", &["ability Invisibility"]);
}

#[test]
fn what_a_file_states_is_read_and_not_suggested() {
    let text = "Name,HD,Kind,Best,Worst,Spell-like abilities\nSalt Wraith,4,Native,Cha,Int,\"Dread (2/day), Fog\"";
    let being = serde_json::to_value(&paste(text).beings[0]).unwrap();
    let wanted = serde_json::json!({
        "name": "Salt Wraith", "line": 2, "role": "monster", "hit_dice": 4, "kind": "native", "best": "cha", "worst": "int",
        "abilities": [{"name": "Dread", "rate": "12h"}, {"name": "Fog", "rate": null}],
        "spells": [], "assumed": [], "suggested": [],
    });
    assert_eq!(being, wanted);
}

#[test]
fn remarks_after_the_values_are_a_description() {
    let block = "Drowned Clerk\nAC 5, HD 4+1, Morale 9. Undead. Can cast Sleep at will.";
    suggests(block, &["kind undead", "ability Sleep (back in 1r)"]);
}

#[test]
fn every_spell_in_a_monsters_list_is_offered() {
    let spells = "Magic Missile (1), Sleep (1), Web (2), Fireball (3), Cloudkill (5), Bone Shatter (4)";
    let wanted =
        ["Magic Missile", "Sleep", "Web", "Fireball", "Cloudkill", "Bone Shatter"].map(|it| format!("ability {it}"));
    for text in [format!("Lich\nHD 11\nSpells: {spells}"), format!("Name,HD,Spells\nLich,11,\"{spells}\"")] {
        suggests(&text, &wanted.each_ref().map(String::as_str));
    }
}

#[test]
fn each_ability_has_its_own_rate() {
    for words in [
        "It can cast hold person 3/day and darkness at will.",
        "Three times a day it casts hold person, and at will, darkness.",
        "Special: hold person 3/day and darkness at will",
        "Spells: hold person (3/day), darkness (at will)",
    ] {
        let wanted = ["ability Hold person (back in 8h)", "ability Darkness (back in 1r)"];
        suggests(&format!("Usher\nAC 3, HD 4\n{words}"), &wanted);
    }
}
