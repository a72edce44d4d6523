//! The stand-in for `best`, in fights that are too large for it to solve in full.

use silvercord_odds::{Control, Fight, Method, Side, Tactic, limits};

use crate::act::lineup;
use crate::host::{Host, assert_near};

/// Hard fights that `benches/stand_in.rs` has found, each with its exact chance to win, which takes too long to
/// work out here.
const HARD: [(&str, f64); 10] = [
    (include_str!("hard_fights/order-turns-on-edges.cord"), 0.5928),
    (include_str!("hard_fights/all-spells-at-once.cord"), 0.1123),
    (include_str!("hard_fights/one-great-monster.cord"), 0.0464),
    (include_str!("hard_fights/steering-a-beacon.cord"), 0.8989),
    (include_str!("hard_fights/two-casters-and-a-pack.cord"), 0.2931),
    (include_str!("hard_fights/a-stray-hit.cord"), 0.5392),
    (include_str!("hard_fights/three-a-side-with-an-edge.cord"), 0.3551),
    (include_str!("hard_fights/a-switch-of-victims.cord"), 0.4962),
    (include_str!("hard_fights/a-third-victim.cord"), 0.2342),
    (include_str!("hard_fights/both-sides-switch.cord"), 0.1241),
];

fn fight(script: &str) -> Fight {
    let mut host = Host::new(0, script);
    let lineup = lineup(&mut host);
    Fight::at(host.table(), &lineup).unwrap()
}

fn estimate(fight: &Fight) -> f64 {
    fight.estimate(limits::STAND_IN, &Control::default()).unwrap().1.win
}

#[test]
fn it_stays_within_a_point_of_best_in_hard_fights() {
    for (script, exact) in HARD {
        let (method, outcome) = fight(script).estimate(limits::STAND_IN, &Control::default()).unwrap();
        assert_ne!(method.stand_in_error(), Some(0.0), "solved in full, so it tests no stand-in:\n{script}");
        assert_near(outcome.win, exact, 0.01);
    }
}

#[test]
fn its_largest_known_gap_is_under_two_points() {
    assert_near(estimate(&fight(include_str!("hard_fights/largest-known-gap.cord"))), 0.1210, 0.02);
}

#[test]
fn a_simulation_plays_what_the_meter_works_out_and_states_both_errors() {
    let fight = fight(HARD[0].0);
    let (method, played) = fight.simulate(5_000, &Control::default()).unwrap();
    let Method::Simulated { margin, stand_in_error: Some(error), .. } = method else { panic!("{method:?}") };
    assert_near(played.win, estimate(&fight), 1.5 * margin);
    assert!(error >= 0.02);
}

#[test]
fn it_is_never_behind_a_fixed_tactic() {
    let character = |n| {
        let spells = if n % 2 == 1 { " --spell A:3 --spell B:2 --spell C:1 --spell D:1" } else { "" };
        format!("character C{n} --level 5 --int {} --wis 11 --cha {}{spells}\n", 9 + n, 14 - n)
    };
    let fight = fight(&((0..5).map(character).collect::<String>() + "monster M --hd 8 --count 4 --ability Bite"));
    for side in [Side::Party, Side::Foes] {
        let fight = fight.clone().with_tactic(Side::Party, Tactic::Greedy).with_tactic(Side::Foes, Tactic::Greedy);
        let for_side = |win: f64| if side == Side::Party { win } else { 1.0 - win };
        let best = for_side(estimate(&fight.clone().with_tactic(side, Tactic::Best)));
        for tactic in [Tactic::Plain, Tactic::Greedy, Tactic::Beacon, Tactic::Cords] {
            let fixed = fight.clone().with_tactic(side, tactic).exact(&Control::default()).unwrap().unwrap();
            assert!(best >= for_side(fixed.win), "{side:?} does better with {tactic}");
        }
    }
}
