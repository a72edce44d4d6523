use serde_json::{Value, json};

use crate::{check, check_with_problems};

fn monster(id: &str, name: &str, dice: &str) -> Value {
    json!({"_id": id, "name": name, "type": "monster", "system": {"hp": {"hd": dice}}})
}

#[test]
fn one_actor_an_array_or_a_pack() {
    let old = json!({"_id": "b", "name": "Blot", "type": "monster", "data": {"hitDice": {"number": 3}}});
    let mote = monster("a", "Mote", "1d8 / 2");
    check(&format!("{mote:#}"), &["Mote: HD 1"]);
    for text in [format!("{mote}\n\n{old}\n"), format!("{:#}", json!([mote, old])), json!([mote, old]).to_string()] {
        check(&text, &["Mote: HD 1", "Blot: HD 3"]);
    }
}

#[test]
fn a_packs_last_line_for_an_actor_wins() {
    let deleted = json!({"_id": "b", "$$deleted": true});
    let lines = [monster("a", "Mote", "1d8"), monster("b", "Blot", "2d8"), monster("a", "Mote", "5d8"), deleted];
    check(&lines.map(|line| line.to_string()).join("\n"), &["Mote: HD 5"]);
}

#[test]
fn a_bad_line_costs_only_its_actor() {
    let text = format!("{{\"name\": \"Cut\n{}\n{}", monster("a", "Mote", "2d8"), monster("b", "Blot", ""));
    check_with_problems(&text, &["Mote: HD 2"], &[(1, "not valid JSON"), (3, "Blot: No hit dice")]);
}

#[test]
fn a_character_has_the_copies_that_remain_and_no_unfilled_score() {
    let spell = |name, cast| json!({"name": name, "type": "spell", "system": {"lvl": 1, "memorized": 3, "cast": cast}});
    let actor = |items: Value| {
        let scores = json!({"int": {"value": 15}, "wis": {"value": 0}});
        let system = json!({"hp": {"hd": "1d4"}, "details": {"level": "3", "class": "Elf"}, "scores": scores});
        json!({"name": "Ys", "type": "character", "system": system, "items": items}).to_string()
    };
    check(&actor(json!([spell("Sleep", 2), spell("Light", 0)])), &["Ys: level 3, Elf, int 15, Sleep:1, Sleep:1"]);
    check_with_problems(&actor(json!([spell("Light", 0)])), &["Ys: level 3, Elf, int 15"], &[(1, "prepared")]);
}

#[test]
fn basic_fantasy_in_yaml() {
    let ys = "name: Ys\ntype: character\nitems:\n  - name: Web\n    type: spell\n    system:\n      spellLevel: {value: '2'}\n      \
        prepared: {value: 1}\nsystem:\n  level: {value: 3}\n  class: {value: Magic-User}\n  abilities:\n    int: {value: 14}\n";
    let mote = "name: Mote\ntype: monster\nsystem:\n  hitDice:\n    number: 2\n";
    check_with_problems(
        &format!("{ys}---\nname: [\n---\n{mote}"),
        &["Ys: level 3, Magic-User, int 14, Web:2", "Mote: HD 2"],
        &[(15, "not valid YAML")],
    );
}

#[test]
fn deep_nesting_and_alias_bombs_are_refused() {
    let mut bomb = "name: Mote\ntype: monster\nk0: &k0 [a, a, a, a, a, a, a, a]\n".to_owned();
    for level in 1..20 {
        bomb += &format!("k{level}: &k{level} [{}]\n", vec![format!("*k{}", level - 1); 8].join(", "));
    }
    let deep = "[".repeat(100_000);
    for text in [
        bomb + "system:\n  hp: *k19\n",
        format!("name: Mote\ntype: monster\nsystem:\n  hp: {deep}"),
        format!("{{\"type\": \"monster\", \"system\": {{\"hp\": {deep}}}}}"),
    ] {
        let import = crate::paste(&text);
        assert!(import.beings.is_empty() && import.problems[0].to_string().contains("not valid"), "{import:?}");
    }
}

#[test]
fn a_tokens_settings_in_yaml_change_no_value_and_no_line() {
    let actor =
        |token: &str, rest: &str| format!("type: monster\nprototypeToken:\n  name: {token}\n\n  width: 1\n{rest}");
    let system = "system:\n  hitDice:\n    number: 3\n";
    check(&actor("Other", &format!("name: Mote\n{system}")), &["Mote: HD 3"]);
    check(&actor("&called Mote", &format!("name: *called\n{system}")), &["Mote: HD 3"]);
    check_with_problems(&actor("Other", &format!("name: Mote\n{system}items: 4\n")), &[], &[(10, "YAML")]);
}
