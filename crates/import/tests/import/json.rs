use serde_json::json;

use crate::{check, check_with_problems, paste};

#[test]
fn beings_are_found_at_any_depth_and_named_by_a_key() {
    for text in [
        r#"{"Mote": {"Armor Class": "15", "Hit Dice": "3*"}, "Blot": {"Hit Dice:": "5**"}}"#,
        r#"[{"name": "Mote", "hitDice": 3}, {"name": "Blot", "hit_dice": "5d8", "attacks": [{"name": "Bite"}]}]"#,
        r#"{"name": "Fen", "monsters": [{"name": "Mote", "stats": {"hd": 3}}, {"monster": "Blot", "HD": 5}]}"#,
        r#"{"name": "Fen", "Mote": {"stats": {"hd": 3}}, "Blot": {"hd": {"count": 5, "die": 8}}}"#,
    ] {
        check(text, &["Mote: HD 3", "Blot: HD 5"]);
    }
}

#[test]
fn a_character_with_spells_in_any_shape() {
    for spells in [
        json!(["Sleep", "Web"]),
        json!({"1": ["Sleep"], "level_2": ["Web"]}),
        json!({"known": ["Light", "Sleep"], "prepared": ["Sleep", "Web"]}),
        json!([{"name": "Sleep", "level": 1}, {"name": "Light", "prepared": false}, {"name": "Web", "level": 2}]),
    ] {
        let scores = json!({"int": {"score": 15, "modifier": 1}, "wis": 9});
        let ys = json!({"name": "Ys", "class": "Elf", "level": 3, "abilities": scores, "spells": spells});
        check(&ys.to_string(), &["Ys: level 3, Elf, int 15, wis 9, Sleep:1, Web:2"]);
    }
}

#[test]
fn each_being_has_its_own_line() {
    let text = "{\n\"Mote\": {\"hd\": 3},\n\"Smudge\": {\"hd\": \"many\"},\n\n\"Blot\": {\"hd\": 1}}";
    check_with_problems(text, &["Mote: HD 3", "Blot: HD 1"], &[(3, "Smudge: Hit dice \"many\"")]);
    assert_eq!(paste(text).beings[1].line, 5);
}
