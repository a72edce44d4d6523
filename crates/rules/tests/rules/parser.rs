//! Reading a line, and writing a command as one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use silvercord_rules::command::Verb;
use silvercord_rules::{Command, Name, Viewer};

use crate::check::{ASTRAL, AWAKE, check};

#[test]
fn a_refusal_suggests_the_nearest_word() {
    check(
        ASTRAL,
        r#"atack Mira Doubt self => refused unknown-command => says Did you mean "attack"?
        gide 1 => refused unknown-command => says Did you mean "guide"?
        party "Ys, Elf 3, Wis 1O" => refused bad-value => says Wis takes a number
        move Volg Threshhold => says Threshhold is somewhere new. Did you mean "Threshold"?
        attack Mira Duobt self => refused unknown-name => says Did you mean "Doubt"?
        attack Mira Doubt wrold => refused bad-value => says Did you mean "world"?
        attack Mira Doubt self --spned Web => refused syntax => says Did you mean "--spend"?
        attack Mira Doubt self --spend Wbe => refused no-such-spell => says Did you mean "Web"?
        show Zzyzx => refused unknown-name => omits Did you mean
        shift Mira Grey Owl => refused syntax => says Put quotes around"#,
    );
}

#[test]
fn quotes_may_be_straight_or_curly_and_an_apostrophe_is_a_letter() {
    check(
        &[],
        r#"character “Brígid O’Neil”
        show "Brígid O'Neil" => being.name = "Brígid O’Neil"
        character "Al \"Red\" Moor" --class="hedge witch"
        show „al \"red\" moor“ => being.class = "hedge witch"
        character "--npc""#,
    );
}

#[test]
fn dashes_from_a_phone_still_work() {
    check(
        &[],
        "character Mira —level 3 –con-bonus –1 --mana=2
        show Mira => being.level = 3 => being.con_bonus = -1 => being.mana = 2
        set Mira --con-bonus −2
        set Mira --con-bonus -3",
    );
}

#[test]
fn free_text_is_the_rest_of_the_line_as_typed() {
    check(
        ASTRAL,
        r#"say Mira  "Wait  --force" # no => says Mira says: "Wait  --force" # no
        ooc --dice 3 => says --dice 3"#,
    );
}

#[test]
fn durations_take_several_units() {
    check(
        &[],
        "wait 1h 30m
        wait 2D3r
        wait 1 turn
        show => clock = 178818
        wait 5 => refused bad-value
        wait 1.5h => refused bad-value",
    );
}

#[test]
fn a_refusal_points_at_the_place() {
    let mut scene = check(ASTRAL, "");
    for (line, fault) in [
        ("  atack Mira", "atack"),
        ("attack Mira Dóubtt self", "Dóubtt"),
        ("attack Mira Doubt sideways", "sideways"),
        ("attack Mira Doubt self --dice", "--dice"),
        ("attack Mira Doubt self --cord=yes", "--cord=yes"),
        ("attack Mira Doubt self --idea a --idea b", "--idea"),
        ("attack Mira Doubt", ""),
        ("shift Mira \"Grey Owl", "\"Grey Owl"),
        ("set Mira --level many", "many"),
        ("wait 1h 30x", "1h 30x"),
        ("ooc a\u{1b}b", "\u{1b}"),
    ] {
        let at = scene.0.play(Viewer::Referee, line).unwrap_err().at.unwrap();
        assert_eq!((&line[at.clone()], Some(at.start)), (fault, line.rfind(fault)), "{line}");
    }
}

#[test]
fn names_match_in_any_case_and_normal_form() {
    let spellings =
        [("Br\u{ed}gid", "BRI\u{301}GID"), ("Straße", "STRASSE"), ("Ｍｉｒａ", "mira"), ("Mi\u{200b}ra", "Mira")];
    for (first, second) in spellings {
        check(&[], &format!("CHARACTER {first}\n Show {second}\n character {second} => refused name-taken"));
    }
}

/// Text that is thick with whatever the parser treats specially.
fn awkward_text() -> impl Strategy<Value = String> {
    prop_oneof![r#"(--|[ a=,#'"“”„—–\\\t\n])+"#, r"(?s).{1,30}"]
}

/// What should be stored for it: the same text, on one line.
fn on_one_line(text: &str) -> String {
    let breaks = |letter: char| (letter.is_control() && letter != '\t') || matches!(letter, '\u{2028}' | '\u{2029}');
    text.replace(breaks, " ")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_command_carries_any_text_as_a_word_a_value_or_free_text(text in awkward_text()) {
        let Ok(wanted) = on_one_line(&text).parse::<Name>() else { return Ok(()) };
        let mut scene = check(&[], "");
        for command in [
            Command::from_fields(Verb::AddCharacter, [("name", &*text), ("--class", &*text)])?,
            Command::from_fields(Verb::RecordNote, [("name", &*text), ("--withdraw", ""), ("text", &*text)])?,
        ] {
            scene.0.play(Viewer::Referee, &command.to_string())?;
        }
        let being = scene.view("Referee").beings.remove(0);
        prop_assert_eq!(&being.name, &wanted);
        prop_assert_eq!(being.stats.unwrap().class, Some(wanted.clone()));
        prop_assert_eq!(being.notes[0].as_str(), wanted.as_str());
    }

    #[test]
    fn any_line_is_accepted_or_refused_at_a_place_within_it(
        command in "(attack|set|roll|wait|answer|think|rule|clock|monster) (Mira )?(--dice |--hd |--spell )?",
        text in awkward_text(),
    ) {
        let line = command + &text;
        if let Err(refusal) = check(&[AWAKE], "").0.play(Viewer::Referee, &line) {
            prop_assert!(refusal.at.is_none_or(|at| line.get(at).is_some()));
        }
    }
}
