//! Turns that pass by themselves (A24).

use silvercord_rules::combat::Axis;

use crate::check::{ASTRAL, AWAKE, check, text_of};

#[test]
fn a24_the_turn_passes_once_the_whole_side_is_done() {
    check(
        ASTRAL,
        "Sam> done Mira => refused no-encounter
        encounter --dice 6,1
        Sam> done Volg => refused not-yours
        Sam> done Mira => Jo hears Mira is done => omits passes
        Sam> done Mira => refused already-acted
        Jo> done Volg => Sam hears The turn passes to the foes
        undo
        show => table.encounter.turn = 0
        redo
        done Doubt => says Round 2 begins
        show Mira => being.turn.done = false
        show => clock = 6",
    );
}

#[test]
fn a24_a_player_is_done_only_on_their_turn() {
    check(ASTRAL, "encounter --dice 1,6\n Sam> done Mira => refused not-your-turn");
}

#[test]
fn a24_nobody_waits_for_one_who_has_fallen_or_gone_home() {
    for leaving in ["harm Volg 9", "return Volg", "remove Volg"] {
        check(ASTRAL, &format!("encounter --dice 6,1\n Sam> done Mira\n {leaving} => says passes to the foes"));
    }
}

#[test]
fn a24_a_side_that_is_done_early_is_passed_over() {
    check(ASTRAL, "encounter --dice 6,1\n done Doubt\n done Mira\n done Volg => says Round 2 => omits passes");
}

#[test]
fn a24_done_follows_individual_and_free_initiative() {
    check(
        ASTRAL,
        "rule initiative individual
        encounter --dice 6,4,5
        Sam> done Mira => says passes to Doubt
        done Doubt => says passes to Volg
        rule initiative free
        Jo> done Volg => says Round 2 begins
        Jo> done Volg
        done Doubt => omits Round
        Sam> done Mira => says Round 3 begins",
    );
}

#[test]
fn c5_a_round_that_ends_by_itself_waits_for_the_referees_physical_dice() {
    check(
        ASTRAL,
        "dice physical
        Jo> dice physical
        encounter --dice 1,6
        next
        done Mira
        Jo> done Volg => says the referee rolls initiative => omits Round 2
        harm Doubt 1 => omits initiative
        Sam> show => table.encounter.awaits_initiative = true => table.encounter.turn = null
        next => refused dice-needed
        next --dice 6,2 => says Round 2 begins: the party => says physical",
    );
}

#[test]
fn c5_a_round_that_waits_for_dice_skips_the_turns_that_are_done_and_admits_a_latecomer() {
    check(
        ASTRAL,
        "dice physical
        encounter --dice 6,1
        done Doubt
        done Mira
        done Volg => says the referee rolls initiative
        next --dice 6,1 => says Round 2 begins
        done Mira
        done Volg
        done Doubt => says the referee rolls initiative
        monster Gnat --hd 1
        show => table.encounter.turn = 1
        done Gnat => says the referee rolls initiative",
    );
}

#[test]
fn a24_the_table_begins_the_next_round_where_the_referee_has_no_dice_to_roll() {
    let by_sides = "encounter --dice 1,6\n next";
    for start in [
        format!("Jo> dice physical\n {by_sides}"),
        "dice physical\n rule initiative free\n encounter\n done Doubt".to_owned(),
        "dice physical\n rule foes-act themselves\n encounter --dice 6,1".to_owned(),
    ] {
        check(ASTRAL, &format!("{start}\n done Mira\n Jo> done Volg => says Round 2 begins => omits physical"));
    }
}

#[test]
fn a24_the_last_turn_waits_for_a_late_arrival_who_is_told_why() {
    check(
        &[AWAKE],
        "monster Doubt --hd 1
        project Mira --by magic
        encounter --dice 6,1
        project Volg --by magic
        Jo> done Volg => refused not-your-turn => says goes last
        Sam> done Mira => says passes to the foes
        done Doubt => omits Round
        Jo> done Volg => says Round 2",
    );
}

#[test]
fn a24_individual_dice_are_named_and_the_defeated_roll_none() {
    check(
        ASTRAL,
        r#"rule initiative individual
        dice physical
        harm Volg 9
        encounter => refused dice-needed => rollers = ["Mira", "Doubt"]
        encounter --dice 2,5
        heal Volg 1
        show => table.encounter.order = ["Doubt", "Mira", "Volg"]"#,
    );
}

#[test]
fn v4_a_turn_passes_the_same_way_with_or_without_someone_hidden() {
    for (initiative, dice, with_lurker) in [("individual", "6,4,2", "6,4,2,5"), ("sides", "6,1", "6,1")] {
        let heard = |extra: &str, dice: &str| {
            let start = format!("rule initiative {initiative}\n {extra}\n encounter --dice {dice}");
            let mut scene = check(ASTRAL, &start);
            let from = scene.0.records().len();
            scene.check("Sam> done Mira\n Jo> done Volg");
            let passages = scene.0.records()[from..].iter().filter_map(|it| it.entry.passage(scene.viewer("Sam")));
            (passages.map(|it| text_of(&it)).collect::<String>(), scene.view("Sam"))
        };
        assert_eq!(heard("monster Lurker --hd 1 --hidden", with_lurker), heard("", dice));
    }
}

#[test]
fn the_suggested_axis_is_the_likeliest_only_for_those_who_may_know_it() {
    let mut scene = check(ASTRAL, "");
    let suggested = |scene: &crate::check::Scene| {
        let view = scene.view("Sam");
        let being = |name: &str| view.being(&name.parse().unwrap()).unwrap();
        view.suggested_axis(being("Mira"), being("Doubt"))
    };
    assert_eq!(suggested(&scene), Some(Axis::World), "her own best");
    scene.check("attack Mira Doubt perception --dice 1");
    assert_eq!(suggested(&scene), Some(Axis::Perception), "her last");
    scene.check("reveal Doubt --numbers");
    assert_eq!(suggested(&scene), Some(Axis::Identity));
}

#[test]
fn a24_whoever_falls_on_their_own_turn_gives_it_up() {
    check(
        ASTRAL,
        "rule initiative individual
        set Mira --hp 1
        encounter --dice 6,5,1
        Sam> shift Mira Wolf --dice 20 => says defeated
        Jo> attack Volg Doubt self --dice 1",
    );
}
