//! Everything has a limit: it can be reached, and passing it is refused.

use silvercord_rules::limits;

use crate::check::{ASTRAL, AWAKE, check};

/// Checks that `command` is accepted for each number below `most`, and refused for the next.
#[track_caller]
fn check_limit(setup: &[&str], most: usize, command: impl Fn(usize) -> String) {
    let mut scene = check(setup, "");
    for line in (0..most).map(&command) {
        assert_eq!(scene.answer(&line)["ok"], true, "{line}");
    }
    scene.check(&format!("{} => refused limit", command(most)));
}

#[test]
fn counts_are_limited() {
    check_limit(&[], limits::BEINGS / 100, |n| format!("monster Gnat{n} --hd 1 --count 100"));
    check_limit(&["monster Imp --hd 1"], limits::PLACES - 1, |n| format!("move Imp Room{n}"));
    check_limit(&[], limits::PLACE_DEPTH - 1, |n| format!("place Room{n} --within Room{}", n + 1));
    check_limit(&[], limits::RULINGS, |n| format!("beats Form{n} Fog"));
    check_limit(&[], limits::SEATS, |n| format!("seat Player{n}"));
    check_limit(&["seat Sam"], limits::CHARACTERS_PER_SEAT, |n| format!("Sam> character Tin{n}"));
    check_limit(&[], limits::PHRASES, |n| format!("phrase word{n} something"));
    check_limit(&[AWAKE], limits::SPELLS, |_| "memorise Volg Light:1".to_owned());
    check_limit(&[AWAKE], limits::LIST_ITEMS, |n| format!("note Mira {n}"));
    check_limit(&[], limits::CHECK_DICE as usize, |n| format!("rule check-dice {}d6", n + 1));
    check_limit(ASTRAL, limits::QUESTIONS_PER_SEAT, |n| format!("Sam> attack Mira Doubt self --damage 2 --idea {n}"));
}

#[test]
fn lengths_are_limited() {
    for (command, most) in [("character", limits::NAME_CHARS), ("ooc", limits::TEXT_CHARS)] {
        check(&[], &format!("{command} {0}\n {command} {0}é => refused bad-value", "é".repeat(most)));
    }
    check(&[], &format!("ooc {} => refused limit", "a".repeat(limits::LINE_BYTES)));
}

#[test]
fn time_is_limited() {
    check_limit(&[], limits::CLOCK_YEARS as usize, |_| "wait 365d".to_owned());
    check(
        &[],
        "wait 367d => refused bad-value
        wait 99999999999999999999h => refused bad-value
        spirit Ancient --rank 1 --essence 1000000 --binding Oak --count 60
        wait 366d => refused limit",
    );
}

#[test]
fn numbers_stop_at_their_ranges() {
    check(
        &[],
        "character Mira --level 99999999999999999999 => refused bad-value => says from 0 to 1000
        spirit Vast --rank 20 --essence 1000000 --count 2
        destroy vast1
        eat vast2 vast1
        heal vast2 1000000 => says 1000000 of 1000000
        roll 1000d1000000*1000d1000000 => refused bad-value",
    );
}
