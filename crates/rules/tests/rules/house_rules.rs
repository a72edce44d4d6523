//! Each house rule, away from its default.

use crate::check::{ASTRAL, AWAKE, SPIRITS, check};

#[test]
fn a_change_is_logged_shown_and_checked() {
    check(
        &[AWAKE],
        r#"rule spell-hp kept => Sam hears spell-hp is kept
        Sam> rules house => says spell-hp is kept (usually clamp)
        rule spel-hp kept => refused bad-value => says Did you mean "spell-hp"
        rule spell-hp 3 => refused bad-value => says clamp, linked or kept"#,
    );
}

#[test]
fn spell_hp_linked_takes_from_both() {
    check(
        ASTRAL,
        "rule spell-hp linked
        harm Mira 2
        roll d6 --by Mira --spend Web
        show Mira => being.astral.hp = 2 => being.astral.max_hp = 4",
    );
}

#[test]
fn spell_hp_kept_changes_nothing_until_the_next_trip() {
    check(
        ASTRAL,
        "rule spell-hp kept
        attack Mira Doubt self --feed Dread --dice 1
        wait 1h
        show Doubt => being.astral.max_hp = 5
        roll d6 --by Mira --spend Web
        show Mira => being.astral.hp = 5
        return Mira
        project Mira --by magic => says 4 Astral HP",
    );
}

#[test]
fn spells_per_roll() {
    check(
        ASTRAL,
        "rule spells-per-roll 0
        shift Mira Owl --spend Web => refused too-many-spells
        rule spells-per-roll 2
        attack Mira Doubt self --spend Web --spend Sleep --feed Dread => refused too-many-spells
        rule spells-per-roll any
        attack Mira Doubt self --spend Web --spend Web => refused no-such-spell
        attack Mira Doubt self --spend Web --spend Sleep --feed Dread --dice 3 => says = 7",
    );
}

#[test]
fn cord_strength() {
    check(
        ASTRAL,
        "rule cord-strength 3
        attack Doubt Mira self --cord --damage 2 --dice 20 => says holds
        return Mira
        project Mira --by magic
        attack Doubt Mira self --cord --damage 2 --dice 20 => says holds
        attack Doubt Mira self --cord --dice 20 => says snaps",
    );
}

#[test]
fn naturals() {
    check(
        ASTRAL,
        "set Doubt --cha 30
        attack Mira Doubt self --dice 20 => says hits => says a natural 20
        rule naturals off
        attack Mira Doubt self --dice 20 => says misses",
    );
}

#[test]
fn roll_under() {
    check(
        ASTRAL,
        "rule roll-under strict
        shift Mira Owl --dice 9 => says fails
        shift Mira Owl --preview => chance = 0.4",
    );
}

#[test]
fn initiative_individual_rolls_ties_again_among_themselves() {
    check(
        ASTRAL,
        "rule initiative individual
        encounter --dice 2,5,2,1,6 => says Volg, then Doubt, then Mira
        Sam> move Mira Mill => refused not-your-turn
        Jo> move Volg Mill",
    );
}

#[test]
fn initiative_free_keeps_no_order() {
    check(
        ASTRAL,
        "rule initiative free
        encounter --dice 1,2 => refused wrong-dice
        encounter
        Sam> move Mira Mill
        Sam> move Mira Moon => refused already-acted
        next => says Round 2",
    );
}

#[test]
fn round_seconds() {
    check(
        ASTRAL,
        "rule round-seconds 10
        encounter
        round
        wait 2r
        show => clock = 30",
    );
}

#[test]
fn drug_cost() {
    check(
        &[AWAKE],
        "rule drug-cost 20
        set Mira --silver 20
        project Mira --by drugs
        show Mira => being.silver = 0",
    );
}

#[test]
fn coin() {
    check(
        &[AWAKE],
        "rule coin gold
        project Mira --by drugs => says 500 gold",
    );
}

#[test]
fn mind_sense() {
    check(
        ASTRAL,
        "rule mind-sense all
        think Doubt They are mine => Sam hears They are mine",
    );
}

#[test]
fn day() {
    check(
        SPIRITS,
        "rule day midnight
        wait 15h 59m => omits burns
        wait 1m => says On day 2, 00:00, Mira burns 3",
    );
}

#[test]
fn day_order() {
    check(
        SPIRITS,
        "rule day-order gather-first
        harm Mira 7
        wait 1d --gather fail
        show Mira => being.spirit.essence = 1",
    );
}

#[test]
fn check_dice_check_partial_and_check_full() {
    check(
        SPIRITS,
        "rule check-dice 1d20
        rule check-full 18
        rule check-partial 11
        wait 1d --dice 10 => says a failed check
        wait 1d --dice 17 => says a partial success
        wait 1d --dice 18 => says a full success",
    );
}

#[test]
fn malignant_at() {
    check(
        SPIRITS,
        "rule malignant-at 1
        harm Mira 5
        destroy Hound
        Sam> eat Mira Hound => says becomes a Malignant
        show Mira => being.spirit.malignant = true",
    );
}

#[test]
fn a_house_rule_that_a_save_does_not_mention_has_its_default() {
    let rules: silvercord_rules::house::HouseRules = serde_json::from_str(r#"{"coin": "gold"}"#).unwrap();
    assert_eq!((rules.coin.word(), rules.drug_cost.get()), ("gold", 500));
}
