//! The log says what was ruled, and an open question is never stranded (A17, V7, S12).

use silvercord_rules::house::{HouseRule, HouseRules};
use silvercord_rules::rulebook;

use crate::check::{ASTRAL, AWAKE, SPIRITS, check};

#[test]
fn a_claim_names_the_whole_attack_and_the_log_names_the_ruling() {
    check(
        ASTRAL,
        "Sam> attack Mira Volg self --cord --spend Web --damage 3 --edge advantage --dice 1,1
            => says advantage and 3 damage => says silver cord => says sense of self => says burning Web
        answer 1 yes --damage 2 => Sam hears The referee rules advantage and 2 damage for Mira's attack on Volg.
        Sam> attack Mira Doubt self --damage 3 --dice 20
        answer 2 yes --damage 2 => Sam hears The referee rules 2 damage => Sam misses 3 damage",
    );
}

#[test]
fn a17_a_claim_that_is_refused_leaves_the_remembered_edge() {
    check(
        ASTRAL,
        "beats Fog self
        Sam> attack Mira Doubt self --damage 2 --dice 20,1
        answer 1 plain => says is a plain one => says 20, 1 (disadvantage) => says misses
        Sam> attack Mira Doubt self --edge advantage
        answer 2 plain => says (disadvantage)",
    );
}

#[test]
fn v7_the_referee_is_warned_when_a_claim_is_about_forms_that_have_changed() {
    check(
        ASTRAL,
        "Sam> attack Mira Doubt self --edge advantage
        questions => omits forms have changed
        shift Doubt Lake --dice 1
        questions => says it is now their own shape against Lake
        Sam> questions => omits Lake
        unassign Mira Sam => says no longer needs an answer => omits You do not",
    );
}

#[test]
fn v7_a_question_survives_the_turn_and_the_round_passing() {
    check(
        ASTRAL,
        "encounter --dice 6,1
        Sam> dice physical
        Sam> attack Mira Doubt self --damage 2
        Jo> attack Volg Doubt self --damage 2 --dice 1
        next
        answer 2 yes => says misses
        next --dice 1,6
        answer 1 yes
        Sam> answer 2 20 => says hits
        show Mira => being.astral.used.attacked = false",
    );
}

#[test]
fn v7_a_question_that_can_never_be_answered_lapses_with_a_word() {
    check(
        ASTRAL,
        "Sam> attack Mira Doubt self --damage 2
        harm Doubt 9 => Sam hears no longer needs an answer. Doubt is already defeated.
        Sam> attack Mira Volg self --damage 2 --spend Web
        attack Volg Mira self --feed Web --dice 1 => Sam hears Mira no longer has that spell
        questions => questions = []",
    );
}

const TWO_SPIRITS: &[&str] =
    &[AWAKE, "knockout Mira\n leave Mira\n spirit Imp --rank 1 --essence 20 --binding Jar\n harm Imp 15"];

#[test]
fn s12_each_named_spirit_gets_its_own_checks_on_every_day() {
    check(
        TWO_SPIRITS,
        "wait 2d --check Mira:roll --check Imp:full --check Mira:fail --check Imp:partial --dice 1,1
        show Imp => being.spirit.essence = 11
        show Mira => being.spirit.essence = 6",
    );
}

#[test]
fn s12_a_player_with_physical_dice_is_asked_for_each_check_before_any_time_passes() {
    check(
        TWO_SPIRITS,
        "Sam> dice physical
        wait 2d => Sam hears Roll 2d6 for Mira's Constitution check on day 2 => Jo hears nothing
        Sam> answer 1 no => refused referee-only
        Sam> answer 1 7 7 => refused wrong-dice
        Sam> answer 1 1 1 => Sam hears check on day 3
        show => clock = 0
        Sam> answer 2 3 4 => Sam hears a partial success => Sam hears physical dice => Sam misses Imp has
        show Mira => being.spirit.essence = 8
        show => clock = 172800",
    );
}

#[test]
fn s10_binding_to_the_body_from_another_place_is_far_away() {
    check(SPIRITS, "move Mira Mill\n bind Mira Urn\n bind Mira body\n show Mira => being.spirit.far = true");
}

#[test]
fn s16_a_destroyed_spirit_whose_body_wakes_still_owes_for_what_it_ate() {
    check(SPIRITS, "set Mira --gained Rain\n destroy Mira\n wake Mira --force\n show Mira => being.sanity_attacks = 1");
}

#[test]
fn what_was_paid_keeps_its_coin() {
    check(
        &[AWAKE],
        "project Mira --by drugs
        rule coin gold
        summary Mira => says 500 silver => omits 500 gold
        return Mira
        project Mira --by drugs
        summary Mira => says 500 silver and 500 gold",
    );
}

#[test]
fn a_partial_success_is_never_harder_than_a_full_one() {
    check(
        &[],
        "rule check-partial 12 => refused bad-value\n rule check-full 6 => refused bad-value\n rule check-full 7",
    );
}

#[test]
fn the_rules_are_worded_for_every_value_of_every_house_rule() {
    let worded = |house: &HouseRules| -> String {
        rulebook::chapters().flat_map(|chapter| chapter.rules).map(|rule| rule.text_under(house)).collect()
    };
    for rule in HouseRule::ALL {
        let values = if rule.choices().is_empty() { &["3"] } else { rule.choices() };
        for value in values.iter().filter(|value| **value != rule.default_value()) {
            let mut house = HouseRules::default();
            house.set(rule.setting(value).unwrap());
            assert_ne!(worded(&house), worded(&HouseRules::default()), "{rule} {value}");
        }
    }
}

#[test]
fn passing_time_is_told_in_order() {
    let mut scene = check(ASTRAL, "attack Doubt Mira self --spend Dread --dice 1\n spirit Imp --rank 1 --essence 9");
    let text = scene.answer("wait 1d")["text"].to_string();
    assert!(text.find("Dread comes back").unwrap() < text.find("Imp burns").unwrap(), "{text}");
}
