use serde_json::json;
use silvercord_import::{Fault, limits, read};

use crate::{check, check_with_problems, paste, summaries};

#[test]
fn a_party_with_spells_and_spirit_columns() {
    let import = paste(
        "Friday party;;\n;;\nPlayer;Character;Class;Lvl;INT;Int mod;Spells memorised;Mana;Mental boxes;Con bonus;Knacks;Specialty 1;Goals;Silver\n\
         Sam;Ysolde;Cleric;4;16 (+2);+2;\"Bless (1) x2; Augury:2\";2;5;-1;Locks, Song;Fire;Find Odo, alive;1.200\n\
         Kit;Odo;;;;;;0;3;;;;;\n",
    );
    let ysolde = json!({
        "name": "Ysolde", "line": 4, "role": "character", "level": 4, "class": "Cleric", "int": 16, "silver": 1200,
        "spells": [{"name": "Bless", "level": 1}, {"name": "Bless", "level": 1}, {"name": "Augury", "level": 2}],
        "mana": 2, "mental": 5, "con_bonus": -1, "knacks": ["Locks", "Song"], "specialties": ["Fire"],
        "goals": ["Find Odo, alive"], "assumed": [], "suggested": [],
    });
    let odo = json!({
        "name": "Odo", "line": 5, "role": "character", "mana": 0, "mental": 3,
        "spells": [], "knacks": [], "specialties": [], "goals": [], "assumed": [], "suggested": [],
    });
    assert_eq!(serde_json::to_value(import).unwrap(), json!({"beings": [ysolde, odo], "problems": []}));
}

#[test]
fn the_name_column_is_found_by_its_heading_or_comes_first() {
    check("Label|Name|Type|HD\nmote|Pale Mote|Spark|2*", &["Pale Mote: HD 2"]);
    check("Beast,EHD,HD,HDD\nMote,9,2,2.6", &["Mote: HD 2"]);
    check("HD\tMonster\n2\tMote", &["Mote: HD 2"]);
}

#[test]
fn a_column_for_each_spell_level() {
    check(
        "Name,Level,Level 1 spells,2nd level spells\nYs,3,\"Sleep, Light\",Web",
        &["Ys: level 3, Sleep:1, Light:1, Web:2"],
    );
}

#[test]
fn a_second_header_starts_a_second_table() {
    check("Name,Level\nYs,3\n\nMonster,AC,HD\nMote,7,2", &["Ys: level 3", "Mote: HD 2"]);
}

#[test]
fn a_being_in_each_column() {
    let import = read(Some("party.csv"), b"Name,Ys,Odo\nLevel,3,1\nInt,12,\nSpells,Web (2),");
    assert_eq!(summaries(&import), ["Ys: level 3, int 12, Web:2", "Odo: level 1"]);
}

#[test]
fn bad_rows_are_named_with_their_lines() {
    check_with_problems(
        "Name,HD,Notes\nMote,2,\"two\nlines\"\n\nSmudge,,\nImp,01-Jan,\n,3,\nRat,Giant,1,bites\nBlot,3,\nEel,4,\"open\nAsp,5,\n",
        &["Mote: HD 2", "Blot: HD 3"],
        &[(5, "Smudge: No hit dice"), (6, "into a date"), (7, "no name"), (8, "more cells"), (10, "quotation mark")],
    );
}

#[test]
fn a_spreadsheets_error_is_no_level() {
    check_with_problems("```csv\nName,Level\nYs,#DIV/0!\nOdo,2\n```", &["Odo: level 2"], &[(3, "#DIV/0!")]);
}

#[test]
fn limits_are_named() {
    let last_fault = |text: String| paste(&text).problems.pop().unwrap().fault;
    assert_eq!(last_fault(format!("Name,HD\n{}", "Mote,\n".repeat(limits::PROBLEMS + 9))), Fault::TooManyProblems);
    assert_eq!(last_fault("x".repeat(limits::LINE_BYTES + 1)), Fault::LongLine);
    assert_eq!(last_fault("\n".repeat(limits::LINES + 1)), Fault::TooBig);
    assert!(matches!(last_fault("Name,Level,Spells\nYs,1,Sleep (1) x99999999999".into()), Fault::LongList { .. }));
    let crowd = paste(&format!("Name,HD\n{}", "M,1\n".repeat(limits::BEINGS + 9)));
    assert_eq!((crowd.beings.len(), &crowd.problems[0].fault), (limits::BEINGS, &Fault::TooManyBeings));
}
