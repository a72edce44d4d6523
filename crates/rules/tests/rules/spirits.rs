//! Out-of-body spirits (S1–S16).

use crate::check::{AWAKE, SPIRITS, check};

#[test]
fn s1_the_unconscious_may_leave_as_a_rank_3_spirit() {
    check(
        &[AWAKE],
        "Sam> leave Mira => refused wrong-state
        knockout Mira
        Sam> leave Mira
        show Mira => being.spirit.rank = 3",
    );
}

#[test]
fn s2_essence_counts_the_sheet_as_it_is_corrected_up_to_leaving() {
    check(
        &[AWAKE],
        "knockout Mira
        set Mira --mental 0 --permanent-essence 9
        leave Mira
        show Mira => being.spirit.essence = 14 => being.spirit.max_essence = 14
        character Tom
        knockout Tom
        leave Tom => refused missing-field => says set Tom --mana N --mental N
        set Tom --mana 1 --mental 1
        leave Tom => says 5 Essence",
    );
}

#[test]
fn s3_each_trip_starts_bound_to_the_body_with_knacks_and_specialties() {
    check(
        SPIRITS,
        r#"set Mira --specialty Locks --specialty fire
        bind Mira Urn
        far Mira
        realm Mira beyond
        move Mira Mill
        wake Mira
        knockout Mira
        leave Mira
        show Mira => being.spirit.influences = ["Fire", "Locks"] => being.spirit.binding = "body"
            => being.spirit.far = false => being.spirit.realm = "world" => being.place = "Threshold""#,
    );
}

#[test]
fn s4_waking_brings_the_spirit_back_and_nothing_else_does() {
    check(
        SPIRITS,
        r#"bind Mira Urn
        move Mira Mill
        Sam> return Mira => refused wrong-state => says `wake`
        wake Mira
        show Mira => being.status = "awake" => being.place = "Threshold""#,
    );
}

#[test]
fn s5_a_goal_keeps_a_dead_characters_spirit() {
    check(
        SPIRITS,
        r#"conclude Mira => refused wrong-state
        die Mira --goal "Warn the town"
        wake Mira => refused body-unavailable
        show Mira => being.spirit.staying_for = "Warn the town" => being.spirit.binding = "body"
        conclude Mira
        show Mira => being.status = "gone" => being.remains = 0"#,
    );
}

#[test]
fn s5_with_no_goal_the_spirit_is_gone() {
    check(
        SPIRITS,
        r#"unassign Mira Sam
        die Mira
        show Mira => being.status = "gone" => being.remains = 0
        die Mira => refused body-unavailable"#,
    );
}

#[test]
fn s6_only_spirits_and_the_gifted_see_spirits() {
    check(
        SPIRITS,
        r#"Sam> show Hound => being.status = "spirit"
        Sam> show Volg => being.status = "awake"
        Jo> show Hound => refused unknown-name
        Jo> show Mira => being.status = "unconscious" => being.spirit = null
        set Volg --sees-spirits
        Jo> show Mira => being.status = "spirit""#,
    );
}

#[test]
fn s7_touching_needs_an_influence_and_is_free_nearby() {
    check(
        SPIRITS,
        "touch Mira Lamp --influence fire => cost = 0 => Jo hears Something unseen touches Lamp
        touch Mira Lamp --influence Fire --far => cost = 1
        touch Mira Well --influence Water => refused no-such-influence
        touch Wisp Well --influence Cold => refused rank-too-low
        set Wisp --rank 4
        touch Wisp Well --influence Cold",
    );
}

#[test]
fn s9_spending_the_last_point_needs_confirming() {
    check(
        SPIRITS,
        r#"harm Mira 8
        create Mira Pyre --size 6 --influence Fire --last => refused cannot-pay
        create Mira Torch --size 1 --influence Fire => refused last-essence
        create Mira Torch --size 1 --influence Fire --last => says creates Torch
        show Mira => being.status = "gone" => being.remains = 6"#,
    );
}

#[test]
fn s10_a_new_binding_loses_track_of_the_body() {
    check(
        SPIRITS,
        "far Mira
        Sam> bind Mira Urn
        show Mira => being.spirit.far = false => says lost track of their body
        bind Mira body
        show Mira => being.spirit.lost_body = false
        bind Hound body => refused body-unavailable",
    );
}

#[test]
fn s11_hours_far_away_add_up_across_absences() {
    check(
        SPIRITS,
        "far Mira
        wait 1h 40m => says On day 1, 09:00, Mira burns 1 Essence
        near Mira
        wait 5h => omits burns
        far Mira
        wait 19m => omits burns
        wait 1m => says has 8 left
        far Hound => says No binding is recorded",
    );
}

#[test]
fn s12_a_day_burns_rank_and_then_gathers() {
    check(
        SPIRITS,
        "harm Mira 4
        wait 1d --gather fail => says Mira gathers 1 Essence on a failed check, and has 4 => omits Hound gathers
        wait 1d --gather partial => says and has 4
        far Mira
        near Mira
        wait 1d --gather full,full => says and has 6
        realm Mira beyond
        wait 1d --gather full => omits Mira burns => says and has 10
        fast Mira on
        wait 1d => omits Mira",
    );
}

#[test]
fn s12_a_spirit_that_reaches_0_is_destroyed_before_it_gathers() {
    check(
        SPIRITS,
        "wait 23h
        set Mira --essence 4
        far Mira
        wait 1h --gather full => says On day 2, 08:00, Mira burns out => omits gathers",
    );
}

#[test]
fn s12_days_run_from_each_spirits_appearance_and_results_go_in_time_order() {
    check(
        &[AWAKE],
        "spirit Elder --rank 5 --essence 20 --binding Oak
        wait 1h
        knockout Mira
        leave Mira
        wait 1d --gather fail,full => says 08:00, Elder gathers 1
            => says 09:00, Mira gathers 3 Essence on a full success",
    );
}

#[test]
fn s12_the_check_is_2d6_plus_the_bonus() {
    check(
        SPIRITS,
        "set Mira --con-bonus 1 --essence 50
        wait 4d --dice 2,3,3,3,4,4,4,5 => says day 2, 08:00, Mira gathers 1 => says day 3, 08:00, Mira gathers 3
            => says day 4, 08:00, Mira gathers 3 => says day 5, 08:00, Mira gathers 5",
    );
}

#[test]
fn s13_a_destroyed_spirit_leaves_twice_its_rank() {
    check(
        SPIRITS,
        r#"spirit Mote --rank 1 --essence 1
        harm Mote 1
        show Mote => being.status = "gone" => being.remains = 0
        harm Wisp 5
        show Wisp => being.remains = 4
        harm Mira 10 => says body still lives
        show Mira => being.remains = 6 => being.body = "alive""#,
    );
}

#[test]
fn s14_lesser_food_only_refills() {
    check(
        SPIRITS,
        "harm Mira 9
        destroy Wisp
        heal Mira 7
        eat Mira Wisp => says no room for 2 of it
        show Mira => being.spirit.essence = 10 => being.spirit.max_essence = 10 => being.spirit.gained = []
        eat Mira Wisp => refused nothing-to-eat",
    );
}

#[test]
fn s14_equal_food_raises_the_maximum_for_good() {
    check(
        SPIRITS,
        "harm Mira 4
        destroy Hound
        eat Mira Hound
        show Mira => being.spirit.max_essence = 12 => being.spirit.gained = []
        wake Mira
        knockout Mira
        leave Mira => says 12 Essence",
    );
}

#[test]
fn s14_a_pool_larger_than_the_eater_gives_an_influence() {
    check(
        SPIRITS,
        r#"harm Mira 5
        destroy Hound
        eat Mira Hound --influence Rain => refused no-such-influence
        eat Mira Hound --preview => says Hunger
        eat Mira Hound --influence night
        show Mira => being.spirit.gained = ["Night"]
        touch Mira Shadow --influence Night"#,
    );
}

#[test]
fn s15_a_malignant_passes_to_the_referee() {
    check(
        SPIRITS,
        "set Mira --gained Hunger
        show Mira => says 1 towards Malignant
        malignant Mira => Sam hears becomes a Malignant
        Sam> move Mira Mill => refused unknown-name
        set Mira --clear malignant
        Sam> move Mira Mill",
    );
}

#[test]
fn s16_each_gained_influence_is_a_sanity_attack_on_waking() {
    check(
        SPIRITS,
        r#"harm Mira 5
        destroy Hound
        eat Mira Hound
        wake Mira => says must resist 1 Traumatizing attack
        show Mira => being.sanity_attacks = 1 => being.lifetime_influences = 1
        Sam> resist Mira fail
        resist Mira pass => refused wrong-state
        knockout Mira
        leave Mira
        show Mira => being.spirit.influences = ["Fire"] => being.lifetime_influences = 1"#,
    );
}

#[test]
fn s8_creating_costs_2_and_1_more_for_each_2_sizes_above_5() {
    for (size, cost) in [(0, 2), (5, 2), (6, 3), (7, 3), (8, 4), (9, 4), (10, 5)] {
        let create = format!("create Mira Pyre --influence Fire --size {size}");
        check(SPIRITS, &format!("{create} --far --preview => cost = {}\n {create} => cost = {cost}", cost + 1));
    }
}
