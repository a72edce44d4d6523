//! What both games share (C1–C6).

use silvercord_rules::Score;

use crate::check::{ASTRAL, AWAKE, SPIRITS, check};

#[test]
fn c1_one_table_has_one_clock_and_one_set_of_places() {
    check(
        SPIRITS,
        r#"show => clock = 0 => says day 1, 08:00
        project Volg --by drugs
        show => clock = 60
        show Volg => being.place = "Threshold"
        move Mira Mill
        move Volg mill
        show Volg => being.astral.place = "Mill""#,
    );
}

#[test]
fn c1_nothing_reaches_between_the_plane_and_the_spirits() {
    check(
        SPIRITS,
        "project Volg --by magic
        attack Volg Hound self => refused wrong-state
        Jo> show Hound => refused unknown-name
        Sam> show Volg => being.astral = null",
    );
}

#[test]
fn c1_spirits_eat_only_where_they_are() {
    check(
        SPIRITS,
        "destroy Hound
        move Mira Mill
        eat Mira Hound => refused out-of-reach
        move Mira Threshold
        eat Mira Hound",
    );
}

#[test]
fn c2_a_mind_is_in_one_state() {
    check(
        &[AWAKE],
        r#"show Mira => being.status = "awake"
        knockout Mira
        show Mira => being.status = "unconscious"
        leave Mira
        show Mira => being.status = "spirit" => being.astral = null
        project Mira --by near-death => refused wrong-state
        destroy Mira
        show Mira => being.status = "gone" => being.spirit = null
        project Volg --by magic
        show Volg => being.status = "astral"
        monster Doubt --hd 1
        set Volg --cord broken
        possess Doubt Volg
        show Doubt => being.status = "possessing" => being.astral = null"#,
    );
}

#[test]
fn c4_a_refused_command_changes_nothing() {
    check(
        ASTRAL,
        "encounter --dice 6,1
        attack Mira Doubt self --spend Web --dice 21 => refused wrong-dice
        attack Mira Doubt self --spend Web --dice 20
        character Rich --level 1 --int 9 --wis 9 --cha 9 --silver 900
        character Poor --level 1 --int 9 --wis 9 --cha 9 --silver 499
        project Rich Poor --by drugs => refused cannot-pay
        set Mira --level 9 --at Attic --hp 20 --max-hp 3 => refused bad-value
        wait 1h --dice 3 => refused wrong-dice",
    );
}

#[test]
fn c5_any_roll_can_be_typed_in() {
    check(
        ASTRAL,
        "attack Mira Doubt self --dice 7 => says physical dice
        attack Mira Doubt self => omits physical dice
        shift Mira Owl --dice 3 => says physical dice
        roll 2d6+d4 --dice 6, 5, 4 => total = 15 => says physical dice
        encounter --dice 3,3,1,2 => says physical dice
        spirit Imp --rank 1 --essence 9 --binding Jar
        wait 1d --dice 6,6 => says a full success => says physical dice",
    );
}

#[test]
fn c5_wrong_dice_are_refused() {
    check(
        ASTRAL,
        r#"attack Mira Doubt self --dice 7,8 => refused wrong-dice
        attack Mira Doubt self --edge advantage --dice 7 => refused wrong-dice => dice = {"count": 1, "sides": 20}
        attack Mira Doubt self --dice 0 => refused wrong-dice
        attack Mira Doubt self --dice seven => refused bad-value
        roll d6 --dice 7 => refused wrong-dice => says from 1 to 6
        encounter --dice 3,3 => refused wrong-dice"#,
    );
}

#[test]
fn c5_a_referee_with_physical_dice_is_told_what_to_roll() {
    check(
        ASTRAL,
        r#"dice physical
        attack Mira Doubt self --edge advantage => refused dice-needed => dice = {"count": 2, "sides": 20}
        attack Mira Doubt self --roll => omits physical dice
        encounter => refused dice-needed => purpose = "initiative: the party, then the foes"
        encounter --dice 3,3 => refused wrong-dice => says for the tie"#,
    );
}

#[test]
fn c6_the_referee_can_force_past_a_precondition() {
    check(
        ASTRAL,
        "encounter --dice 6,1
        attack Mira Doubt self --dice 1
        attack Mira Doubt self --dice 1 --force => Sam hears The referee forced this
        move Doubt Mill
        attack Volg Doubt self --dice 1 --force
        character Poor --level 1 --int 9 --wis 9 --cha 9 --silver 3
        project Poor --by drugs --force
        return Poor
        project Poor --by meditation --force
        Sam> attack Mira Volg self --force => refused referee-only",
    );
}

#[test]
fn c3_modifiers_follow_the_score() {
    let modifiers = (1..=20).map(|score| Score::clamped(score).modifier());
    assert!(modifiers.eq([-3, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3]));
}
