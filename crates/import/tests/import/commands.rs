use proptest::prelude::*;
use silvercord_import::{BestiaryEntry, Effect, commands, plan};
use silvercord_rules::command::Summon;
use silvercord_rules::state::Being;
use silvercord_rules::{SeededDice, Throwaway, Viewer};

use crate::paste;
use crate::properties::{config, jumble};

type Table = Throwaway<SeededDice>;

fn table(setup: &[&str]) -> Table {
    let mut table = Throwaway::new(SeededDice::new(6));
    setup.iter().for_each(|line| _ = table.play(Viewer::Referee, *line).unwrap());
    table
}

/// Imports the text with every suggestion confirmed.
#[track_caller]
fn import(table: &mut Table, text: &str) {
    let mut import = paste(text);
    import.confirm_suggestions();
    let lines = commands(table.game().table(), &import.beings);
    if let Err((index, refusal)) = table.play_all("Import", &lines) {
        panic!("{}: {refusal}", lines[index]);
    }
}

fn beings(table: &Table) -> Vec<&Being> {
    table.game().table().beings().map(|(_, being)| being).collect()
}

fn names(table: &Table) -> Vec<&str> {
    beings(table).iter().map(|being| being.name.as_str()).collect()
}

const WRAITH: &str = "# Salt Wraith\n\nA cunning thing.\n\nAC 3, HD 4+1\n\n- **Parch:** Twice per day.";

#[test]
fn a_monster_appears_where_the_party_is() {
    let mut table = table(&["character Ys --level 1 --int 9 --wis 9 --cha 9", "project Ys --by magic", "move Ys Inn"]);
    import(&mut table, WRAITH);
    let [traveller, wraith] = beings(&table)[..] else { panic!("{:?}", names(&table)) };
    assert_eq!(wraith.place, traveller.place);
}

#[test]
fn only_confirmed_suggestions_reach_the_command() {
    let mut wraith = paste(WRAITH).beings.remove(0);
    assert_eq!(wraith.command().to_string(), r#"monster "Salt Wraith" --hd 4"#);
    wraith.suggested[2].confirmed = true;
    assert_eq!(wraith.command().to_string(), r#"monster "Salt Wraith" --hd 4 --ability Parch:12h"#);
    wraith.confirm_suggestions();
    assert_eq!(
        wraith.command().to_string(),
        r#"monster "Salt Wraith" --hd 4 --kind undead --best int --worst wis --ability Parch:12h"#
    );
}

#[test]
fn an_update_keeps_forms_and_all_that_the_file_omits() {
    let mut table = table(&["character Ys --level 2 --int 9 --silver 40 --spell Light:1", "learn Ys Heron"]);
    let spells = |table: &Table| beings(table)[0].magic.ready.iter().map(ToString::to_string).collect::<Vec<_>>();
    import(&mut table, "Name,Level\nYS,3");
    assert_eq!(spells(&table), ["Light (1)"]);
    import(&mut table, "Name,Level,Spells\nYs,3,Unlevelled");
    assert_eq!(spells(&table), ["Light (1)"]);
    import(&mut table, "Name,Level,Spells\nYs,4,Web (2)");
    assert_eq!(spells(&table), ["Web (2)"]);
    import(&mut table, "Name,Level,Spells\nYs,4,");
    assert!(spells(&table).is_empty());
    let [ys] = beings(&table)[..] else { panic!("a second being was added") };
    assert_eq!((ys.sheet.level.unwrap().get(), ys.sheet.silver.unwrap().get(), ys.forms.len()), (4, 40, 2));
}

#[test]
fn clashing_names_get_numbers_and_the_import_is_one_undo() {
    let mut table = table(&["monster Mote --hd 1", "character Ys --level 1"]);
    let text =
        "Mote: AC 1, HD 2\nMote: AC 1, HD 3\nMote 2, Lesser: AC 1, HD 1\nYs: Armor 12, 5th level Thief, Morale 7";
    let effects: Vec<_> = plan(table.game().table(), &paste(text).beings).iter().map(|step| step.effect).collect();
    assert_eq!(effects, [Effect::Number, Effect::Number, Effect::Add, Effect::Number]);
    import(&mut table, text);
    assert_eq!(names(&table), ["Mote", "Ys", "Mote 2", "Mote 3", "Mote 2, Lesser", "Ys 2"]);
    table.play(Viewer::Referee, "undo").unwrap();
    assert_eq!(names(&table), ["Mote", "Ys"]);
}

#[test]
fn users_text_stays_text() {
    let mut table = table(&[]);
    import(&mut table, "Name,HD,Spell-like\n--hidden,2,Ward:3\n\"The \"\"Eel\"\" \\ --count 9\",1,");
    assert_eq!(names(&table), ["--hidden", r#"The "Eel" \ --count 9"#]);
    assert_eq!(beings(&table)[0].magic.ready[0].name.as_str(), "Ward:3");
}

#[test]
fn an_entry_too_long_for_a_command_costs_only_itself() {
    let mut table = table(&[]);
    import(&mut table, &format!("Name,Level,Spells\nYs,1,{} (1) x150\nOdo,1,", "a".repeat(150)));
    assert_eq!(names(&table), ["Odo"]);
}

#[test]
fn the_built_in_bestiary_can_be_summoned_twice() {
    let mut table = table(&[]);
    for entry in BestiaryEntry::built_in() {
        for name in [entry.name.clone(), entry.name.numbered(2)] {
            let commands = entry.summon(&Summon::new(entry.name.clone()), table.game().table());
            table.play_all("A summons", &commands).unwrap();
            assert_eq!(names(&table).last(), Some(&name.as_str()));
        }
    }
}

#[test]
fn monsters_are_shelved_and_found() {
    let import = paste(&format!("{WRAITH}\n\nYs: Armor 12, 5th level Thief"));
    let entries: Vec<_> = import.beings.iter().map(BestiaryEntry::of).collect();
    let [Some(wraith), None] = &entries[..] else { panic!("{entries:?}") };
    assert_eq!(wraith.about, "A cunning thing.");
    assert!(wraith.matches("CUNNING salt") && !wraith.matches("salt eel"));
}

#[test]
fn the_preview_keeps_read_assumed_and_suggested_apart() {
    let preview = paste("Salt Wraith: AC 3, HD 4 to 6\nSmudge: AC 2, ML 7").to_string();
    let wanted = [
        "Salt Wraith (line 1)",
        "  read       HD 4",
        "  assumed    the lowest of \"4 to 6\" is its hit dice",
        "  assumed    the usual scores for a monster, where none is given",
        "  assumed    a native of the plane",
        "  suggested  kind undead, from \"wraith\"",
        "Not understood, line 2, Smudge: No hit dice or level were found, so this was left out. Add \"HD 3\" or \"Level 3\".",
        "1 being read, 1 problem.",
    ];
    assert_eq!(preview.lines().collect::<Vec<_>>(), wanted);
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_rules_accept_every_line_of_any_import(before in jumble(), name in jumble(), list in jumble()) {
        let [name, list] = [name, list].map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")));
        let mut table = table(&[]);
        for text in [
            format!("{before}\nMote: AC 1, HD 2\n{list}"),
            format!("Name,HD,Spell-like,Special\n{name},2,{list},\nMote,1,,{list}"),
            format!("Name,Level,Class,Level 1 spells,Knacks,Goals\n{name},2,{name},{list},{list},{list}\nYs,1,,,,{list}"),
        ] {
            import(&mut table, &text);
            import(&mut table, &text);
            prop_assert!(!paste(&text).to_string().contains(|letter: char| letter.is_control() && letter != '\n'));
        }
    }
}
