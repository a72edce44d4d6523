//! The solver against brute force, and the simulator against the solver.

mod brute;
mod fights;

use std::num::NonZeroUsize;

use brute::{Brute, State, stands};
use fights::{any_fight, cases, fight, fight_with_twins, fighter};
use proptest::prelude::*;
use silvercord_odds::Tactic::{Best, Greedy, Plain};
use silvercord_odds::{Cancelled, Control, Fight, FightOutcome, Method, Spells};
use silvercord_rules::combat::{Axis, Cord, Edge};
use silvercord_rules::house::HouseRule::{Initiative, Naturals, SpellHp};

fn exact(fight: &Fight) -> FightOutcome {
    let (method, outcome) = fight.solve(&Control::default()).unwrap();
    assert_eq!(method, Method::Exact);
    outcome
}

fn by_brute_force(fight: &Fight, score: impl Fn(&State) -> f64) -> f64 {
    let mut brute = Brute::new(fight, &score);
    brute.value(&brute.start(), &[])
}

fn won(fight: &Fight) -> impl Fn(&State) -> f64 {
    |state| f64::from(stands(&state[..fight.party]))
}

#[track_caller]
fn assert_near(found: f64, expected: f64, margin: f64) {
    assert!((found - expected).abs() <= margin, "found {found}, expected {expected}");
}

fn fixed_tactics() -> impl Strategy<Value = Fight> {
    any_fight().prop_map(|mut fight| {
        fight.fighters.iter_mut().filter(|it| it.tactic == Best).for_each(|it| it.tactic = Greedy);
        fight
    })
}

/// A fight, and some of its fighters in any order.
fn mid_round(fights: impl Strategy<Value = Fight>) -> impl Strategy<Value = (Fight, Vec<usize>)> {
    fights.prop_flat_map(|fight| {
        let all: Vec<usize> = (0..fight.fighters.len()).collect();
        (Just(fight), prop::sample::subsequence(all.clone(), 1..=all.len()).prop_shuffle())
    })
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_chance_to_win_equals_brute_force(fight in any_fight()) {
        assert_near(exact(&fight).win, by_brute_force(&fight, won(&fight)), 1e-10);
    }

    #[test]
    fn leaving_out_twins_changes_no_chance(fight in fight_with_twins()) {
        assert_near(exact(&fight).win, by_brute_force(&fight, won(&fight)), 1e-10);
    }

    #[test]
    fn the_risks_equal_brute_force(fight in fixed_tactics()) {
        let outcome = exact(&fight);
        assert_near(1.0 - outcome.stalemate, by_brute_force(&fight, |_| 1.0), 1e-10);
        if outcome.stalemate > 0.0 {
            return Ok(());
        }
        for (at, (fate, before)) in outcome.fates.iter().zip(fight.fighters.iter().map(|it| it.condition)).enumerate() {
            assert_near(fate.defeated, by_brute_force(&fight, |end| f64::from(!stands(&end[at..=at]))), 1e-10);
            let cut = by_brute_force(&fight, |end| f64::from(before.cord.is_intact() && !end[at].cord.is_intact()));
            assert_near(fate.cord_cut, cut, 1e-10);
            let lost = by_brute_force(&fight, |end| (before.spells.count() - end[at].spells.len()) as f64);
            assert_near(fate.spells_eaten, lost, 1e-10);
        }
    }

    #[test]
    fn the_chart_of_rounds_has_the_expected_mean(fight in any_fight()) {
        let FightOutcome { rounds, stalemate, .. } = exact(&fight);
        if stalemate == 0.0 && rounds.mean < 50.0 {
            assert_near(rounds.ends_in.iter().sum(), 1.0, 2e-4);
            let mean = rounds.ends_in.iter().zip(1..).map(|(chance, round)| chance * f64::from(round)).sum();
            assert_near(mean, rounds.mean, 0.02 * rounds.mean);
        }
    }

    #[test]
    fn the_simulator_is_within_its_margin(fight in prop_oneof![fixed_tactics(), any_fight()]) {
        let (solved, (method, played)) = (exact(&fight), fight.simulate(2_000, &Control::default()).unwrap());
        let Method::Simulated { margin, .. } = method else { panic!("{method:?}") };
        // Twice the 95% margin, since so many fights are tried.
        assert_near(played.win, solved.win, 2.0 * margin);
        assert_near(played.stalemate, solved.stalemate, 0.045);
        assert_near(played.rounds.mean, solved.rounds.mean, 0.15 * solved.rounds.mean);
        for (played, solved) in played.fates.iter().zip(&solved.fates) {
            assert_near(played.defeated, solved.defeated, 0.045);
            assert_near(played.cord_cut, solved.cord_cut, 0.045);
            assert_near(played.spells_eaten, solved.spells_eaten, 0.09);
        }
    }

    #[test]
    fn advice_equals_brute_force_at_any_point_in_a_round(
        (mut fight, order) in prop_oneof![mid_round(any_fight()), mid_round(fight_with_twins())]
    ) {
        let attacker = order[0];
        fight.fighters[attacker].tactic = Best;
        let (method, options) = fight.rank(&order, &Control::default()).unwrap();
        prop_assert_eq!(method, Method::Exact);
        let score = won(&fight);
        let mut brute = Brute::new(&fight, &score);
        let start = brute.start();
        assert_near(options[0].win, brute.value(&start, &order), 1e-9);
        for option in options {
            let levels = |spells: Spells| spells.iter().map(|level| level.get()).collect::<Vec<_>>();
            let it = brute.attack(&start, (attacker, option.victim), option.axis, false, &levels(option.own), &levels(option.fed));
            let [hit, miss] = [it.hit, it.miss].map(|state| brute.value(&state, &order[1..]));
            assert_near(option.win, it.chance * hit + (1.0 - it.chance) * miss, 1e-10);
        }
    }
}

#[test]
fn a_lone_feeder_is_solved_in_full_though_most_states_are_skipped() {
    let caster = fighter(3, [16, 10, 9], &[3, 2, 1, 1], Cord::WHOLE);
    for rule in ["clamp", "linked", "kept"] {
        let fight = fight(&[caster], &[fighter(6, [14, 7, 10], &[], Cord::None)], [Best, Greedy], &[(SpellHp, rule)]);
        assert_near(exact(&fight).win, by_brute_force(&fight, won(&fight)), 1e-11);
    }
}

#[test]
fn best_spends_its_only_chance_rather_than_wait_for_ever() {
    let (caster, wall) = (fighter(1, [25, 25, 25], &[3], Cord::WHOLE), fighter(1, [24, 24, 24], &[], Cord::None));
    let outcome = exact(&fight(&[caster], &[wall], [Best, Plain], &[(Naturals, "off")]));
    assert_near(outcome.win, 0.15, 1e-12);
    assert_near(outcome.stalemate, 0.85, 1e-12);
}

#[test]
fn a_roll_is_still_made_after_spending_the_last_hit_point() {
    let mut caster = fighter(1, [10, 10, 10], &[9], Cord::WHOLE);
    caster.condition.vitality = caster.condition.vitality.harmed(1);
    let fight = fight(
        &[caster, fighter(1, [3, 3, 3], &[], Cord::WHOLE)],
        &[fighter(1, [18, 18, 18], &[], Cord::None)],
        [Best, Plain],
        &[(SpellHp, "linked")],
    );
    let outcome = exact(&fight);
    assert!(outcome.fates[0].spells_spent > 0.4, "{outcome:?}");
    assert_near(outcome.win, by_brute_force(&fight, won(&fight)), 1e-12);
}

#[test]
fn among_equals_best_spends_least_and_takes_the_first_enemy() {
    let (hero, twin) = (fighter(3, [12, 12, 12], &[], Cord::WHOLE), fighter(2, [14, 7, 10], &[], Cord::None));
    let [best, plain] = [Best, Plain].map(|tactic| exact(&fight(&[hero], &[twin, twin], [tactic, Plain], &[])));
    assert_near(best.fates[1].defeated, plain.fates[1].defeated, 1e-12);

    let untouchable = fighter(1, [30, 30, 30], &[1, 2], Cord::WHOLE);
    let sure = fight(&[untouchable], &[twin], [Best, Plain], &[(Naturals, "off")]);
    assert_eq!(exact(&sure).fates[0].spells_spent, 0.0);
    let first = sure.rank(&[0], &Control::default()).unwrap().1[0];
    assert_eq!((first.own, first.axis), (Spells::NONE, Axis::Perception));
}

fn brawl() -> Fight {
    let (caster, monster) =
        (fighter(5, [16, 10, 9], &[3, 2, 1], Cord::WHOLE), fighter(4, [14, 7, 10], &[1], Cord::None));
    let mut brawl = fight(&[caster; 4], &[monster; 6], [Best, Best], &[]);
    brawl.edges.insert((0, 5), Edge::Advantage);
    brawl
}

#[test]
fn a_simulation_does_not_depend_on_the_number_of_threads() {
    let on = |threads| brawl().simulate(750, &Control::new(NonZeroUsize::new(threads).unwrap())).unwrap();
    assert_eq!(on(1), on(3));
}

#[test]
fn individual_initiative_is_exact_in_a_duel_and_otherwise_simulated() {
    let sure = fighter(1, [2, 2, 2], &[], Cord::None);
    let settings = [(Initiative, "individual")];
    assert_near(exact(&fight(&[sure], &[sure], [Plain, Plain], &settings)).win, 0.5, 1e-12);

    // Every attack hits, so the lone fighter never lives to attack twice, and takes one enemy along if it goes first.
    let deadly = fighter(1, [18, 18, 1], &[], Cord::None);
    let mut fight = fight(&[deadly], &[fighter(1, [18, 1, 18], &[], Cord::None); 2], [Plain, Plain], &settings);
    fight.rules.set(Naturals.setting("off").unwrap());
    let (method, outcome) = fight.solve(&Control::default()).unwrap();
    assert!(matches!(method, Method::Simulated { margin, .. } if margin < 0.005));
    assert_near(outcome.fates[1].defeated, 1.0 / 3.0, 0.01);
}

#[test]
fn a_cancelled_job_stops() {
    let control = Control::default();
    control.cancel();
    let duel = Fight { fighters: brawl().fighters[3..5].to_vec(), party: 1, ..brawl() };
    assert_eq!(brawl().solve(&control), Err(Cancelled));
    assert_eq!(duel.solve(&control), Err(Cancelled));
}
