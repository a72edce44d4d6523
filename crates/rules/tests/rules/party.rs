//! Entering a party in lines, and claiming its characters.

use serde_json::{Value, json};

use crate::check::{AWAKE, check};

fn read(line: &str) -> Value {
    let mut scene = check(&[], &format!("party \"{line}\""));
    let being = scene.answer("show Ysolde")["being"].take();
    let spells: Vec<_> =
        being["spells"].as_array().unwrap().iter().map(|it| json!([it["name"], it["level"]])).collect();
    json!([being["class"], being["level"], being["int"], being["wis"], being["cha"], spells])
}

#[test]
fn a_line_reads_the_same_however_it_is_jotted() {
    for line in [
        "Ysolde, Cleric 5, 10 16 12",
        "Ysolde,Cleric,5,10,16,12,",
        "Ysolde; Cleric level 5; 10/16/12",
        "Ysolde, Cleric (5), INT 10 WIS 16 CHA: 12",
        "Ysolde, Cleric 5 10 16 12",
        "Ysolde, 5, Cleric, Cha 12, Wis 16, Int 10",
        "Ysolde, Cleric 5, Str 9 Int 10 Wis 16 Dex 8 Con 14 Cha 12, HP 12, AC 5, Silver 20",
        "Ysolde, class Cleric, level 5, Int 10, Wis 16, Cha 12, ",
    ] {
        assert_eq!(read(line), json!(["Cleric", 5, 10, 16, 12, []]), "{line}");
    }
    assert_eq!(read("Ysolde, Fighter/Magic-User 2")[0], "Fighter/Magic-User");
    assert_eq!(read("Ysolde, Human, Fighter 3, 9 9 9"), json!(["Human Fighter", 3, 9, 9, 9, []]));
}

#[test]
fn spells_take_their_levels_from_the_class_unless_one_is_given() {
    let spells = |line: &str| read(line)[5].take();
    assert_eq!(spells("Ysolde, Cleric 5, hold person"), json!([["Hold Person", 2]]));
    assert_eq!(spells("Ysolde, spells Hold Person, class Elf"), json!([["Hold Person", 3]]));
    assert_eq!(
        spells("Ysolde, 5, 10 16 12, Sleep x2, Bone Shatter 4, Web:3, Hex (1)"),
        json!([["Sleep", 1], ["Sleep", 1], ["Bone Shatter", 4], ["Web", 3], ["Hex", 1]])
    );
}

#[test]
fn a_line_for_a_spirit_game_has_its_lists() {
    check(
        &[],
        r#"party "Mara, Mana 2, mental 5, con-bonus -1, knacks Iron, Rope, specialties Old songs"
        show Mara => being.knacks = ["Iron", "Rope"] => being.specialties = ["Old songs"] => being.con_bonus = -1
        party "Di, knacks Fire, Con 1, Silver 20"
        show Di => being.knacks = ["Fire"] => being.con_bonus = 1 => being.silver = 20"#,
    );
}

#[test]
fn an_unclear_line_is_refused_by_name_and_nobody_joins() {
    check(
        &[],
        r#"party "Brann, 3" "Ysolde, Cleric 5, 9 10 16 12 8 11" => refused bad-value => says Ysolde: give just three
        party "Ysolde, Cleric 5, 10 16" => refused bad-value => says three scores
        party "Ysolde, Cleric 5, Slep" => refused bad-value => says Did you mean "Sleep"
        party "Ysolde Cleric 5 10 16 12" => refused bad-value => says needs commas
        party "Ysolde, 5th-level 2 Cleric" => refused bad-value => says unclear
        party "Ysolde, Elf, Fighter 3" => refused bad-value => says a class or a spell
        party Ysolde, Cleric 5, 10 16 12 => refused bad-value => says no name
        party ", level 3" => refused bad-value => says needs a name
        party "Ysolde, 5, 10 16 12, Sleep x999999999" => refused limit
        party "Brann, 3" "Brann, 4" => refused name-taken
        party => refused bad-value"#,
    );
}

#[test]
fn a_player_claims_a_ready_character_unless_the_referee_turns_that_off() {
    check(
        &[AWAKE, "seat Kit\n party Tin Ash\n character Cook --npc"],
        r#"Kit> show => table.claimable = ["Tin", "Ash"]
        Kit> claim Mira => refused not-yours
        Sam> claim Cook => refused not-yours
        Kit> claim Tin => Referee hears Kit plays Tin
        Jo> claim Tin => refused not-yours
        rule claiming off
        Kit> claim Ash => refused referee-only
        Kit> show => table.claimable = null"#,
    );
}
