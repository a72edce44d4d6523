//! Going to the plane and back, cords and bodies, and who lives there (A1–A5, A20–A22, A28–A31).

use crate::check::{ASTRAL, AWAKE, check};

#[test]
fn a1_drugs_cost_silver_for_each_traveller_and_a_minute_for_all() {
    check(
        &[AWAKE],
        "set Mira --silver 600
        project Mira Volg --by drugs => Jo hears Mira takes the drugs, and steps => Jo misses lies still
        show => clock = 60
        show Mira => being.silver = 100
        show Volg => being.silver = null
        return Mira
        project Mira --by drugs => refused cannot-pay",
    );
}

#[test]
fn a1_near_death_takes_no_time_and_may_start_unconscious() {
    check(
        &[AWAKE],
        r#"knockout Mira
        project Mira --by magic => refused wrong-state
        project Mira --by near-death => says no doctor
        project Volg --by near-death --with "Doctor Ash" => says by Doctor Ash
        show => clock = 0"#,
    );
}

#[test]
fn a1_meditation_needs_the_class_and_the_knowledge() {
    check(
        &[AWAKE],
        r#"set Mira --taught
        project Mira --by meditation => refused untrained
        set Volg --class Monk
        project Volg --by meditation => refused untrained
        project Volg --by magic --with "a mirror" => says uses a mirror
        return Volg
        set Mira --meditates
        project Mira Volg --by meditation => Jo hears After 10 minutes
        show => clock = 600"#,
    );
}

#[test]
fn a1_a_missing_field_is_asked_for() {
    check(
        &[],
        "character Tom --int 9
        project Tom --by magic => refused missing-field => says set Tom --level N --wis N --cha N
        project Tom Tom => refused syntax",
    );
}

#[test]
fn a2_a_traveller_arrives_whole_as_their_self_image_where_the_body_lies() {
    check(
        &[AWAKE],
        r#"set Mira --form Girl --class cleric --at Mill
        project Mira --by magic => says holy symbol
        shift Mira Owl --dice 1
        harm Mira 2
        move Mira Moon
        show Mira => being.astral.cord = "intact" => says (1) Sleep  (2) Web
        return Mira
        project Mira --by magic
        show Mira => being.astral.form = "Girl" => being.astral.hp = 5 => being.astral.place = "Mill""#,
    );
}

#[test]
fn a3_a_traveller_returns_at_will_and_keeps_forms_but_not_spent_spells() {
    check(
        ASTRAL,
        r#"shift Mira Owl --spend Web --dice 1
        memorise Mira => refused wrong-state
        Sam> return Mira
        show Mira => being.forms = ["self", "Owl"] => being.spells = [{"name": "Sleep", "level": 1}]
        memorise Mira
        show Mira => being.spells.1.name = "Web""#,
    );
}

#[test]
fn a3_near_death_ends_only_when_the_body_is_revived() {
    check(
        &[AWAKE],
        "project Mira --by near-death
        return Mira => refused wrong-state
        set Mira --cord broken
        revive Mira => refused no-cord
        restore-cord Mira
        revive Mira
        project Mira --by magic
        revive Mira => refused wrong-state",
    );
}

#[test]
fn a4_astral_hp_is_level_plus_spells() {
    check(
        &[AWAKE],
        "set Volg --level 0
        memorise Mira Sleep:1
        project Mira Volg --by magic
        show Mira => being.astral.max_hp = 6
        show Volg => being.astral.max_hp = 1",
    );
}

#[test]
fn a5_class_and_level_add_nothing_and_a_skill_is_a_plain_roll() {
    check(
        ASTRAL,
        "set Volg --class fighter --level 20 --con-bonus 3
        attack Volg Doubt perception --dice 9 => says 9 + 0 Wis = 9 against AC 10
        roll d6 --by Volg --dice 2 => total = 2",
    );
}

#[test]
fn a20_a_broken_cord_strands_a_traveller_until_it_is_restored() {
    check(
        ASTRAL,
        r#"restore-cord Mira => refused cord-intact
        attack Doubt Mira self --cord --dice 20
        show Mira => being.body = "empty"
        return Mira => refused no-cord
        attack Mira Doubt self --dice 7 => says hits
        Sam> restore-cord Mira => refused referee-only
        restore-cord Mira
        return Mira
        show Mira => being.body = "alive""#,
    );
}

#[test]
fn a21_a_being_with_no_cord_can_take_an_empty_body() {
    check(
        ASTRAL,
        r#"possess Doubt Mira => refused body-unavailable
        set Mira --cord broken
        possess Volg Mira => refused cord-intact
        possess Mira Mira => refused body-unavailable
        possess Doubt Mira
        show Mira => being.body = "occupied" => being.occupant = "Doubt"
        restore-cord Mira => refused body-unavailable
        set Volg --cord broken
        possess Volg Mira => refused body-unavailable
        evict Mira
        show Doubt => being.status = "astral"
        Jo> possess Volg Mira
        die Mira
        show Volg => being.status = "astral""#,
    );
}

#[test]
fn a21_the_awake_take_an_occupant_for_the_owner() {
    check(
        &[AWAKE],
        r#"monster Doubt --hd 1
        project Mira --by magic
        set Mira --cord broken
        possess Doubt Mira => Jo hears Mira wakes => Jo misses Doubt
        say Doubt Good morning => Jo hears Mira says: Good morning
        Jo> show Mira => being.status = "awake" => being.body = "alive"
        destroy Doubt => Jo hears Mira collapses"#,
    );
}

#[test]
fn a22_death_during_a_trip_breaks_the_cord() {
    check(
        ASTRAL,
        r#"die Mira
        show Mira => being.status = "astral" => being.body = "dead" => being.astral.cord = "broken"
        restore-cord Mira => refused body-unavailable
        return Mira --force => refused body-unavailable"#,
    );
}

#[test]
fn a29_a_monster_has_a_best_and_a_worst_score() {
    check(
        &[],
        r#"monster Doubt --hd 1 => says assumed
        show Doubt => being.astral.ac = {"world": 14, "perception": 10, "self": 7, "cord": null} => says assumed
        set Doubt --best cha --worst int
        show Doubt => being.int = 7 => being.wis = 10 => being.cha = 14 => being.scores_assumed = false
        monster Sphinx --hd 1 --best wis --worst cha --int 18
        show Sphinx => being.int = 18 => being.wis = 14
        monster Muddle --hd 1 --best wis --worst wis => refused bad-value"#,
    );
}

#[test]
fn a30_an_ability_comes_back_at_its_rate() {
    check(
        &[],
        "monster Doubt --hd 2 --ability Dread:1h --ability Gaze
        roll d20 --by Doubt --spend Dread --dice 1 => total = 2
        roll d20 --by Doubt --spend Gaze
        wait 59m => omits Dread
        wait 1m => says Dread comes back
        show Doubt => being.astral.hp = 2 => being.astral.max_hp = 3
        wait 22h 59m => omits Gaze
        wait 1m => says Gaze comes back",
    );
}

#[test]
fn a30_an_ability_never_revives_the_defeated() {
    check(
        ASTRAL,
        "rule spell-hp linked
        roll d20 --by Doubt --spend Dread
        wait 1h
        show Doubt => being.astral.hp = 5
        roll d20 --by Doubt --spend Dread
        harm Doubt 9
        wait 1h
        show Doubt => being.astral.hp = 0 => being.astral.max_hp = 5",
    );
}

#[test]
fn a31_the_awake_see_elementals_and_undead_and_only_visitors_have_cords() {
    check(
        &[AWAKE],
        r#"monster Idea --hd 1 => Sam hears nothing
        monster Castaway --hd 1 --kind mortal => Sam hears nothing
        monster Flame --hd 1 --kind elemental => Sam hears Flame appears
        monster Wraith --hd 1 --kind undead => Sam hears Wraith appears
        show Castaway => being.astral.cord = "none" => being.body = null
        return Castaway => refused no-cord"#,
    );
}

#[test]
fn a28_a_monster_has_a_point_for_each_whole_hit_die() {
    for (dice, hp) in [("4+1", 4), ("6**", 6), ("1-1", 1), ("1/2", 1), ("½", 1), ("3d8+2", 3), ("9+2*", 9), ("0", 1)] {
        check(&[], &format!("monster Doubt --hd {dice}\n show Doubt => being.astral.hp = {hp}"));
    }
    check(&[], "monster Doubt --hd many => refused bad-value");
}
