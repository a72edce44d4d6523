//! The built-in phrasebook, on model-written and model-labelled sentences.

use std::collections::BTreeSet;

use silvercord_mindsense::translate;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with("//"))
}

fn mechanics() -> impl Iterator<Item = (&'static str, &'static str)> {
    lines(include_str!("mechanics.txt")).map(|line| line.split_once(" => ").unwrap())
}

#[track_caller]
fn check<Said: AsRef<str>, Heard: AsRef<str>>(cases: impl IntoIterator<Item = (Said, Heard)>) {
    let wrong = cases.into_iter().filter_map(|(said, expected)| {
        let heard = translate(said.as_ref(), &[]);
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
    for (said, heard) in mechanics() {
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
