//! Foes who choose their own attacks. The solver's own choices are tested with the odds.

use crate::check::{ASTRAL, check, text_of};

const PACK: &str = "monster Gnat --hd 1 --count 2";

fn with_pack() -> Vec<&'static str> {
    [ASTRAL, &[PACK]].concat()
}

#[test]
fn every_foe_attacks_in_one_move_with_one_undo() {
    check(
        &with_pack(),
        r#"encounter --dice 1,6
        act --preview => says Gnat 1 would attack Mira's sense of self, feeding on Web
        => proposals.0.command = "attack Doubt Mira self --feed Sleep"
        act --dice 20,1,20 => says feeding on Web, and misses => says Gnat 2 attacks Mira => omits passes
        show Mira => being.astral.hp = 2
        act => refused no-fight
        act Doubt => refused already-acted
        undo
        show Mira => being.astral.hp = 5
        Sam> act => refused referee-only"#,
    );
}

#[test]
fn later_attackers_choose_again_when_a_victim_falls() {
    check(
        &with_pack(),
        r#"set Mira --hp 1
        act --plan "Doubt Mira world" --plan "gnat1 Mira world" --plan gnat2 --dice 20,20
        => says Mira is defeated => says Gnat 1 attacks Volg's sense of self => omits Gnat 2"#,
    );
}

#[test]
fn a_plan_that_cannot_be_carried_out_from_the_start_is_refused() {
    check(
        &with_pack(),
        r#"act --plan "Doubt Nobody self" => refused unknown-name
        act --plan "Doubt Mira self --feed Wish" => refused no-such-spell
        act --plan "Doubt Mira self --dice 20" => refused bad-value
        act --plan Doubt --plan "Doubt Mira self" => refused bad-value
        side Doubt neutral
        act Doubt => refused no-fight
        act --dice 1,1 => omits Doubt"#,
    );
}

#[test]
fn physical_dice_are_asked_for_all_at_once_and_spare_ones_only_matter_if_nobody_fell() {
    check(
        &with_pack(),
        r#"dice physical
        beats Fog self
        act => refused dice-needed => dice = {"count": 4, "sides": 20}
        act --dice 1,1,1,1,1 => refused wrong-dice
        harm Volg 9
        set Mira --hp 1
        act --dice 20,20,20,20 => says Mira is defeated => omits Gnat"#,
    );
}

#[test]
fn acting_can_end_the_turn_of_the_whole_side() {
    check(
        &with_pack(),
        "side gnat2 neutral
        dice physical
        encounter --dice 6,1
        next
        attack Doubt Mira world --dice 1
        act --done --dice 1 => says Round 1 is over",
    );
}

#[test]
fn hidden_foes_can_end_their_turn_too() {
    check(
        ASTRAL,
        "hide Doubt
        encounter --dice 1,6
        act --done --dice 1 => says passes to the party => Sam hears Something unseen => Sam misses Doubt
        round --dice 6,1
        next
        act --done --dice 1 => says Round 3",
    );
}

#[test]
fn a27_voiced_reasoning_is_heard_from_a_projector_and_a_native_alike() {
    check(
        &[ASTRAL, &["monster Castaway --hd 1 --kind mortal"]].concat(),
        "act --aloud --dice 1,1 => Jo hears Doubt thinks: Mira comes first => Jo hears Castaway thinks",
    );
}

#[test]
fn players_can_fight_a_whole_fight_with_no_referee() {
    for initiative in ["sides", "individual", "free"] {
        let rules = format!("Sam> encounter => refused referee-only\n rule initiative {initiative}");
        let mut scene = check(&[ASTRAL, &[&rules, "rule foes-act themselves"]].concat(), "Sam> encounter");
        for _ in 0..100 {
            for (player, name) in [("Sam", "Mira"), ("Jo", "Volg")] {
                scene.answer(&format!("{player}> attack {name} Doubt self"));
                scene.answer(&format!("{player}> done {name}"));
            }
            if scene.view("Sam").encounter.is_none() {
                break;
            }
        }
        let log: String = scene.0.log(scene.viewer("Sam")).map(|it| text_of(&it)).collect();
        for part in ["Doubt attacks", "Round 2", "is defeated", "The encounter ends"] {
            assert!(log.contains(part), "{initiative}: no {part} in\n{log}");
        }
    }
}

#[test]
fn v4_foes_who_act_by_themselves_give_away_nobody_hidden() {
    let seen = |secret: &str| {
        let start = format!("rule mind-sense all\n {secret}\n encounter --dice 6,1\n rule foes-act themselves");
        let mut scene = check(ASTRAL, &start);
        let answers = [scene.answer("Sam> done Mira"), scene.answer("Jo> done Volg")];
        assert!(answers[1].to_string().contains("Doubt attacks"));
        (answers, scene.view("Sam"), scene.view("Screen"))
    };
    assert_eq!(seen("monster Lurker --hd 9 --hidden\n monster Angel --hd 2 --hidden\n side Angel party"), seen(""));
}

#[test]
fn a_character_with_no_player_holds_up_no_fight_that_runs_itself() {
    let script = "unassign Volg Jo\n encounter --dice 6,1\n rule foes-act themselves => says Volg attacks";
    check(ASTRAL, script).check("Sam> done Mira => says Doubt attacks");
}

#[test]
fn a_fight_with_nobody_in_view_ends_after_a_round_with_no_blow() {
    check(
        ASTRAL,
        "hide Doubt
        encounter --dice 1,6
        act --done --dice 1
        rule foes-act themselves
        Sam> done Mira => omits ends
        Jo> done Volg => says Round 2
        Sam> done Mira => omits ends
        Jo> done Volg => says The encounter ends",
    );
}

#[test]
fn c5_spare_dice_of_a_volley_must_still_be_dice_that_it_could_take() {
    check(
        ASTRAL,
        "return Volg\n set Mira --hp 1\n monster Gnat --hd 1
        act --dice 20,500 => refused wrong-dice
        act --dice 20,1,1,1,1 => refused wrong-dice
        act --dice 20,1 => says defeated",
    );
}
