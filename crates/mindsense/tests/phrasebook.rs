//! The built-in phrasebook, on model-written and model-labelled sentences.

mod common;

use std::collections::BTreeSet;

use common::{hear, translate};
use silvercord_mindsense::Listener;

const UNHEARD: &str = "(out of game)";

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with("//"))
}

fn mechanics() -> impl Iterator<Item = (&'static str, &'static str)> {
    lines(include_str!("mechanics.txt")).map(|line| line.split_once(" => ").unwrap())
}

#[track_caller]
fn check<Said: AsRef<str>, Heard: AsRef<str>>(cases: impl IntoIterator<Item = (Said, Heard)>) {
    let wrong = cases.into_iter().filter_map(|(said, expected)| {
        let heard = hear(said.as_ref(), &[]).unwrap_or_else(|| UNHEARD.into());
        (heard != expected.as_ref()).then(|| format!("{} => {heard}\n", said.as_ref()))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "heard otherwise:\n{wrong}");
}

#[test]
fn mechanics_arrive_as_fiction() {
    check(mechanics());
}

#[test]
fn ordinary_talk_is_untouched() {
    check(lines(include_str!("ordinary.txt")).map(|said| (said, said)));
}

#[test]
fn out_of_game_talk_is_unheard_unless_the_speaker_insists() {
    check(lines(include_str!("chatter.txt")).map(|said| (said, UNHEARD)));
    assert_eq!(translate("Pizza! I have 1 HP.", &[]), "Pizza! I have a last flicker of life.");
}

#[test]
fn lighter_signs_count_only_together_and_only_if_nothing_leans_to_the_game() {
    check([("Can someone make a sandwich?", UNHEARD), ("The concert is on Friday.", UNHEARD)]);
    let heard = [
        "He is eating a sandwich.",
        "Can someone make a sandwich of the bread and cheese?",
        "Sorry, can someone look upstairs?",
        "Can someone make the dwarf a sandwich?",
    ];
    check(heard.map(|said| (said, said)));
}

#[test]
fn a_word_counts_only_in_its_heaviest_sign() {
    check([("Garlic bread!", UNHEARD), ("The smoke alarm keeps chirping.", UNHEARD)]);
    check([("The kids are with him.", "The kids are with him.")]);
}

#[test]
fn a_noun_is_a_sign_in_the_plural_too() {
    check(
        ["Ooh, a brownie!", "Ooh, brownies!", "Two hot dogs.", "Both pharmacies are shut."].map(|said| (said, UNHEARD)),
    );
}

#[test]
fn talk_of_other_people_leans_to_the_story() {
    check([("Is the coffee ready?", UNHEARD), ("Is her coffee ready?", "Is her coffee ready?")]);
}

#[test]
fn beside_out_of_game_talk_only_what_belongs_to_the_game_is_heard() {
    check([
        ("The troll fears fire. Who ordered pizza?", "The troll fears fire."),
        ("My phone died. I'm at 1 HP.", "I'm at death's door."),
        ("The pizza is here. Don't start without me.", UNHEARD),
    ]);
}

#[test]
fn a_sentence_that_mixes_the_two_keeps_its_fiction() {
    check([
        ("I attack the goblin, and can someone pass the crisps?", "I attack the goblin…"),
        ("Pizza's here, but I draw my sword.", "I draw my sword."),
        ("I draw my sword, step back, and who wants pizza?", "I draw my sword, step back…"),
        ("I search the altar (sorry, my mic is bad) and then I climb.", "I search the altar… then I climb."),
        ("I'm at 1 HP btw my phone died", "I'm at death's door…"),
        ("My wifi dropped, did the troll take 8 damage?", "A wince at a heavy blow."),
        ("I cast the spell. Sorry, my mum's calling.", "I cast the spell."),
        ("Is there any bread? My phone died.", "Is there any bread?"),
    ]);
}

#[test]
fn fiction_that_cannot_stand_alone_goes_with_the_out_of_game_talk() {
    check([("Before we fight the dragon, can we order pizza?", UNHEARD), ("I give the ogre my phone.", UNHEARD)]);
    assert_eq!(Listener { phrases: &[], names: &["Mira"] }.hear("Hey Mira, your phone is ringing."), None);
}

#[test]
fn it_takes_more_to_silence_a_clause_beside_the_game() {
    check([
        ("I brought cookies.", UNHEARD),
        ("The ogre is hungry. I brought cookies.", "The ogre is hungry. I brought cookies."),
    ]);
}

#[test]
fn a_comparison_with_a_modern_thing_is_heard() {
    check([
        ("It's the size of a truck.", "It's the size of a truck."),
        ("It looks like a doughnut.", "It looks like a doughnut."),
        ("It's as big as a bus, says my phone.", UNHEARD),
    ]);
}

#[test]
fn a_gist_keeps_names_and_plain_fiction() {
    check([
        ("Does Old Tam get a Wisdom save?", "A bracing against harm, with Old Tam in mind."),
        ("Ysolde needs a d8 from O'Hara.", "A hope that luck will hold, with Ysolde and O'Hara in mind."),
        ("Add a d6 for Hunter's Moon.", "A hope that luck will hold, with Hunter's Moon in mind."),
        (
            "I slip behind the altar and make a stealth check.",
            "I slip behind the altar… a held breath, and a wish to go unnoticed.",
        ),
        ("That's with advantage, because the ogre is asleep!", "A surge of confidence… because the ogre is asleep!"),
        ("Okay, so, 14 plus 3 is 17, plus my modifier, right? Run!", "A moment of calculation. Run!"),
    ]);
}

#[test]
fn a_clause_that_breaks_off_is_not_left_beside_a_gist() {
    check([
        ("I slip past the, no, make it a stealth check.", "A held breath, and a wish to go unnoticed."),
        ("I slip past the, no, never mind.", "I slip past the, no, never mind."),
    ]);
}

#[test]
fn the_name_of_a_being_is_no_game_term_and_needs_no_capital() {
    let table = Listener { phrases: &[], names: &["Dex", "Old Tam", "Will"] };
    for (said, heard) in [
        ("Dex is hurt", "Dex is hurt"),
        ("will old tam get a dex save", "a bracing against harm, with old tam in mind"),
    ] {
        assert_eq!(table.hear(said).unwrap(), heard);
    }
}

#[test]
fn a_swap_is_made_only_if_it_accounts_for_the_whole_clause() {
    check([
        ("So I took 8 damage again.", "So I took a nasty wound again."),
        ("I took 8 damage of the necrotic sort.", "A wince at a heavy blow."),
        ("The d20 has 3 HP.", "A cold fear of death."),
    ]);
}

#[test]
fn fiction_is_not_translated_again() {
    check(mechanics().map(|(_, heard)| (heard, heard)));
}

#[test]
fn curly_apostrophes_change_nothing() {
    for (said, heard) in mechanics() {
        assert_eq!(translate(&said.replace('\'', "’"), &[]).replace('’', "'"), heard.replace('’', "'"));
    }
}

#[test]
fn letter_case_changes_only_letter_case() {
    // Only its capital marks a name.
    for (said, heard) in mechanics().filter(|(_, heard)| !heard.contains(" in mind")) {
        for said in [said.to_lowercase(), said.to_uppercase()] {
            assert_eq!(translate(&said, &[]).to_lowercase(), heard.to_lowercase());
        }
    }
}

#[test]
fn what_is_heard_is_scaled_to_the_number() {
    for said in [
        "I'm a level # fighter",
        "I have # HP",
        "My AC is #",
        "I have # Int",
        "It has # hit dice",
        "I took # damage",
        "I rolled a #",
        "I have # Essence",
    ] {
        let heard = [1, 5, 10, 20].map(|number| translate(&said.replace('#', &number.to_string()), &[]));
        assert!(BTreeSet::from(heard.clone()).len() >= 3, "{heard:?}");
    }
}
