use silvercord_import::{Being, Cell};

use crate::{paste, summary};

fn being(text: &str) -> Being {
    paste(text).beings.remove(0)
}

#[test]
fn typing_what_a_cell_shows_changes_nothing() {
    for text in [
        "Name,HD,Int,Spell-like\nMote,4+1,12,\"Dread (2/day), Fog, Blink at will, Wish 1/week\"",
        "Name,Level,Class,Wis,Morale,Spells\nYs,4,Cleric,16,7,\"Bless (1) x2, Bone Shatter (4)\"",
    ] {
        let (read, mut retyped) = (being(text), being(text));
        Cell::ALL.into_iter().for_each(|cell| retyped.correct(cell, &read.cell(cell)).unwrap());
        assert_eq!(retyped.command(), read.command());
    }
}

#[test]
fn a_correction_takes_what_a_file_could_say_and_ends_the_assumption() {
    let mut mote = being("Mote: AC 3, HD 4 to 6");
    mote.correct(Cell::Level, "5+1").unwrap();
    assert!(mote.assumptions().all(|assumption| !assumption.to_string().contains("lowest")));
    mote.correct(Cell::Role, "NPC").unwrap();
    mote.correct(Cell::Magic, "Sleep x2, Snooze (2)").unwrap();
    assert_eq!(summary(&mote), "Mote: level 5, Sleep:1, Sleep:1, Snooze:2");
    assert!(mote.command().to_string().ends_with("--npc"));
}

#[test]
fn a_correction_that_cannot_be_read_changes_nothing() {
    let read = being("Ys, Cleric 3, Int 9\nSpells: Bless");
    for (cell, text) in [(Cell::Name, " "), (Cell::Int, "+2"), (Cell::Magic, "Snooze"), (Cell::Magic, "Web x9999")] {
        let mut corrected = read.clone();
        assert!(corrected.correct(cell, text).is_err(), "{text}");
        assert_eq!(corrected, read);
    }
}
