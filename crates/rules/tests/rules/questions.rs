//! Open questions (V7).

use crate::check::{ASTRAL, SPIRITS, check};

#[test]
fn v7_an_edge_or_a_weakness_waits_for_the_referee_before_anything_is_spent() {
    check(
        ASTRAL,
        r#"weakness Doubt daylight
        Sam> attack Mira Doubt self --damage 2 --spend Web --dice 9 => question = 1 => Jo hears nothing
        Sam> attack Mira Doubt self --damage 2 --spend Web --dice 9 => refused ruling-needed
        show Mira => being.spells.1.name = "Web"
        questions => says daylight
        Sam> questions => omits daylight
        Sam> answer 1 yes => refused referee-only
        Jo> answer 1 no => refused unknown-name
        answer 1 yes => says 3 of 5 => Sam hears hits
        Sam> attack Mira Doubt self --edge advantage
        answer 2 no => Sam hears turns down"#,
    );
}

#[test]
fn v7_the_referee_can_agree_on_other_terms() {
    check(
        ASTRAL,
        "Sam> attack Mira Doubt self --damage 3 --dice 20
        answer 1 yes --damage 2 => says 3 of 5
        Sam> dice physical
        Sam> attack Mira Doubt self --edge advantage --dice 20,20
        answer 2 yes --edge none => Sam hears rolls 1d20
        Sam> answer 3 roll => omits physical dice",
    );
}

#[test]
fn v7_a_question_is_checked_again_when_it_is_answered() {
    check(
        ASTRAL,
        "Sam> attack Mira Doubt self --edge advantage
        move Doubt Mill
        answer 1 yes => refused out-of-reach => says Answering no closes the question
        hide Doubt => Sam hears Question 1 no longer needs an answer
        questions => questions = []",
    );
}

#[test]
fn v7_projecting_returning_and_memorising_wait_in_an_encounter() {
    check(
        ASTRAL,
        "encounter
        Sam> return Mira => question = 1
        answer 1 yes
        Sam> memorise Mira Light:1 => question = 2
        Sam> set Mira --spell Wish:9 => question = 3
        Sam> project Mira --by magic => question = 4
        Sam> answer 3 no => says withdraws
        answer 2 yes
        answer 4 yes => says 6 Astral HP",
    );
}

#[test]
fn v7_a_wish_to_project_lapses_when_its_way_closes() {
    check(
        ASTRAL,
        "return Mira
        encounter
        Sam> project Mira --by magic => question = 1
        knockout Mira => Sam hears no longer needs an answer. Mira is unconscious
        questions => questions = []",
    );
}

#[test]
fn v7_a_claim_from_an_earlier_round_is_not_held_up_by_one_from_this() {
    check(
        ASTRAL,
        "Sam> dice physical
        encounter --dice 6,1
        Sam> attack Mira Doubt self --damage 2
        round --dice 6,1
        Sam> attack Mira Doubt world --damage 2 => question = 2
        answer 1 yes => Sam hears rolls 1d20",
    );
}

#[test]
fn v7_a_seated_player_is_asked_for_a_goal() {
    check(
        SPIRITS,
        r#"set Mira --goal "Warn the town"
        die Mira => Sam hears What goal
        Sam> questions => says Warn the town
        Sam> answer 1 yes => refused bad-value
        Sam> answer 1 Find Volg — and say goodbye
        show Mira => being.spirit.staying_for = "Find Volg — and say goodbye"
        undo
        answer 1 none
        show Mira => being.status = "gone""#,
    );
}

#[test]
fn v7_a_player_with_physical_dice_is_asked_for_the_faces() {
    check(
        ASTRAL,
        "Sam> dice physical
        Sam> attack Mira Doubt self --spend Web => says rolls 1d20
        Sam> answer 1 21 => refused wrong-dice
        Sam> answer 1 5 => says hits => says physical dice
        Sam> roll 2d6
        answer 2 3 4 => Sam hears rolls 7",
    );
}

#[test]
fn v7_the_referee_can_turn_typed_dice_off() {
    check(
        ASTRAL,
        "Sam> dice physical
        Sam> roll d6
        dice off --seat Sam
        Sam> answer 1 6 => refused typed-dice-off
        Sam> roll d6 --dice 6 => refused typed-dice-off
        Sam> dice rolled => refused referee-only
        Sam> answer 1 roll",
    );
}

#[test]
fn v7_each_viewer_numbers_their_own_questions() {
    check(
        ASTRAL,
        "Jo> attack Volg Doubt self --edge advantage
        Sam> attack Mira Doubt self --edge advantage => question = 1 => Referee hears Question 2",
    );
}

#[test]
fn v7_a_question_about_dice_is_a_sentence() {
    check(
        ASTRAL,
        r#"Sam> dice physical
        Sam> shift Mira "Mighty wolf" --ask => says Sam rolls 1d20 for Mira's shift into Mighty wolf. => omits --
        Sam> answer 1 no => says Sam withdraws Mira's shift into Mighty wolf."#,
    );
}

#[test]
fn s5_a_goal_can_be_any_words_and_must_come_before_its_conclusion() {
    check(
        SPIRITS,
        r#"die Mira
        conclude Mira => refused wrong-state
        Sam> answer 1 Deny
        show Mira => being.spirit.staying_for = "Deny"
        undo
        Sam> answer 1 None --literal
        show Mira => being.spirit.staying_for = "None""#,
    );
}

#[test]
fn v7_the_preview_of_a_command_that_is_already_waiting_is_refused_as_the_command_would_be() {
    check(
        ASTRAL,
        "Sam> attack Mira Doubt self --damage 2
        Sam> attack Mira Doubt self --damage 2 --preview => refused ruling-needed
        Sam> attack Mira Doubt world --damage 2 --preview
        Sam> answer 1 no
        Sam> attack Mira Doubt self --damage 2 --preview",
    );
}

#[test]
fn v7_a_question_from_before_an_encounter_needs_no_turn() {
    check(
        ASTRAL,
        "Sam> attack Mira Doubt self --edge advantage
        encounter --dice 1,6
        answer 1 yes => says Mira attacks",
    );
}

#[test]
fn a23_only_one_attack_of_a_round_can_wait() {
    check(
        ASTRAL,
        "encounter --dice 6,1
        Sam> dice physical
        Sam> attack Mira Doubt self
        Sam> attack mira Doubt world => refused ruling-needed => says already waiting
        Sam> shift Mira Wolf => question = 2",
    );
}
