//! A table's own phrases.

mod common;

use common::{hear, translate};
use silvercord_mindsense::{MAX_PHRASE_CHARS, Phrase, PhraseError};

fn phrase(said: &str, heard: &str) -> Phrase {
    Phrase::new(said, heard).unwrap()
}

#[track_caller]
fn check(said: &str, heard: &str, thoughts: &[(&str, &str)]) {
    let extra = [phrase(said, heard)];
    for (thought, expected) in thoughts {
        assert_eq!(translate(thought, &extra), *expected);
    }
}

#[test]
fn words_match_whole_in_any_case_and_script() {
    check("luck point", "omen", &[("A Luck-Point!", "An omen!"), ("potluck point", "potluck point")]);
    check("хиты", "силы", &[("Мои ХИТЫ на исходе", "Мои силы на исходе")]);
    check("生命值", "元气", &[("我的生命值很低", "我的元气很低")]);
    check("hero's die", "<b>fate</b>", &[("my hero’s die", "my <b>fate</b>")]);
}

#[test]
fn a_scale_takes_the_last_step_that_the_number_reaches() {
    let thoughts = [("-3 grit", "low"), ("39 grit", "low"), ("forty grit", "mid"), ("one hundred five grit", "top")];
    for (thought, expected) in thoughts {
        check("# grit", "{0: low | 40: mid | 105: top}", &[(&format!("so {thought}"), &format!("so {expected}"))]);
    }
    check("#/# grit", "{0%: shaken | 50%: firm}", &[("I'm 4/9 grit", "I'm shaken"), ("I'm 4/8 grit", "I'm firm")]);
}

#[test]
fn number_slots_tell_their_kinds_apart() {
    check("#th circle", "order", &[("the twenty-first circle", "the order"), ("the 21 circle", "the 21 circle")]);
    check("+# luck", "favour", &[("with minus two luck", "with favour"), ("with 2 luck", "with 2 luck")]);
    check("#1..5 gp", "# coins", &[("pay Five gp", "pay Five coins"), ("pay 6 gp", "pay 6 gp")]);
}

#[test]
fn verbs_keep_their_form() {
    check(
        "spend~ a benny",
        "defy~ fate",
        &[("She spent a benny", "She defied fate"), ("spends a benny", "defies fate")],
    );
}

#[test]
fn a_name_is_a_word_with_a_capital_that_is_not_shouted() {
    check("ask <Name>", "pray", &[("so ask Odin", "so pray"), ("so ask me", "so ask me"), ("so ask ME", "so ask ME")]);
}

#[test]
fn lists_carry_words_across() {
    check("epic <class>", "{class} of song", &[("an epic fighter", "a warrior of song")]);
    check("<ability> die", "{ability}", &[("my Dex die", "my agility")]);
    check("feat of <word>", "gift of {word}", &[("the feat of Flight", "the gift of Flight")]);
}

#[test]
fn conditions_look_around_without_replacing() {
    check("?(my|your) stress !(test)", "dread", &[("my stress, the stress", "my dread, the stress")]);
    check(
        "stress !(... bridge)",
        "dread",
        &[("stress on the bridge. stress. bridge", "stress on the bridge. dread. bridge")],
    );
    check("^ pass $", "I wait", &[("Fine, pass. I pass.", "Fine, I wait. I pass.")]);
}

#[test]
fn the_tables_phrases_win_over_built_in_ones() {
    check("# hp", "# drops of blood", &[("I'm at 3 HP and AC 15", "I'm at 3 drops of blood and a sturdy guard")]);
    check("fighter", "sellsword", &[("I'm a level 3 fighter", "I'm a seasoned sellsword")]);
    check("the dice", "=", &[("The dice hate me", "The dice hate me")]);
}

#[test]
fn a_tables_phrase_outlasts_a_gist_and_belongs_to_the_game() {
    check("spend~ a benny", "defy~ fate", &[("Spend a benny to reroll.", "Defy fate… a hope that luck will hold.")]);
    assert_eq!(hear("The pizza golem wakes.", &[]), None);
    assert_eq!(hear("The pizza golem wakes.", &[phrase("pizza golem", "=")]).unwrap(), "The pizza golem wakes.");
}

#[test]
fn the_newest_of_equal_phrases_wins() {
    assert_eq!(translate("my grit", &[phrase("grit", "old"), phrase("grit", "new")]), "my new");
}

#[test]
fn a_faulty_phrase_is_refused_with_its_cause() {
    use PhraseError::*;
    let long = "a".repeat(MAX_PHRASE_CHARS + 1);
    for (said, heard, error) in [
        (" ", "x", NothingSaid),
        ("[grit]", "x", NothingSaid),
        ("grit", " ", NothingHeard),
        (&long, "x", TooLong),
        ("(grit", "x", Unclosed(')')),
        ("grit]", "x", Unopened(']')),
        ("# grit", "{1: x", Unclosed('}')),
        ("a ?(b !(c))", "x", NestedCondition),
        ("#5..1 grit", "x", BadRange("5..1".into())),
        ("# grit", "{low | high}", BadStep("low".into())),
        ("# grit", "{5: x | 1: y}", BadStep("1: y".into())),
        ("grit", "{class}", NotSaid("class".into())),
        ("grit", "{1: x}", NoNumber),
        ("# grit", "{1%: x}", NoTotal),
    ] {
        assert_eq!(Phrase::new(said, heard), Err(error));
    }
    assert!(Phrase::new("<klass>", "x").unwrap_err().to_string().contains("<class>"));
}

#[test]
fn the_deepest_phrase_that_fits_still_works() {
    let depth = MAX_PHRASE_CHARS / 2 - 1;
    check(&format!("{}x{}", "(".repeat(depth), ")".repeat(depth)), "y", &[("x", "y")]);
    assert_eq!(Phrase::new(&"(".repeat(MAX_PHRASE_CHARS), "y"), Err(PhraseError::Unclosed(')')));
}

#[test]
fn a_phrase_is_saved_as_typed_and_checked_when_loaded() {
    let json = r##"{"said":"# grit","heard":"{1: nerve}"}"##;
    let loaded: Phrase = serde_json::from_str(json).unwrap();
    assert_eq!((loaded.said(), loaded.heard()), ("# grit", "{1: nerve}"));
    assert_eq!(serde_json::to_string(&loaded).unwrap(), json);
    assert!(serde_json::from_str::<Phrase>(r#"{"said":"(grit","heard":"x"}"#).is_err());
}
