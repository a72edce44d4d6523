//! Random small fights, for the tests that compare one way of getting odds with another.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use silvercord_odds::{Condition, Fight, Fighter, Side, Spells, Tactic};
use silvercord_rules::combat::{Cord, Edge, Scores, Vitality};
use silvercord_rules::house::{HouseRule, HouseRules};
use silvercord_rules::quantity::{Level, Score, SpellLevel};

pub fn cases(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn fighter(level: i64, scores: [i64; 3], spells: &[i64], cord: Cord) -> Fighter {
    let vitality = Vitality::full(Level::clamped(level), spells.len());
    let spells: Spells = spells.iter().copied().map(SpellLevel::clamped).collect();
    Fighter {
        scores: Scores(scores.map(Score::clamped)),
        condition: Condition { spells, cord, vitality },
        tactic: Tactic::Best,
    }
}

pub fn fight(party: &[Fighter], foes: &[Fighter], tactics: [Tactic; 2], settings: &[(HouseRule, &str)]) -> Fight {
    let mut rules = HouseRules::default();
    for (rule, value) in settings {
        rules.set(rule.setting(value).unwrap());
    }
    let fight = Fight { fighters: [party, foes].concat(), party: party.len(), edges: Default::default(), rules };
    fight.with_tactic(Side::Party, tactics[0]).with_tactic(Side::Foes, tactics[1])
}

fn any_fighter() -> impl Strategy<Value = Fighter> {
    // Scores past 20 make attacks that cannot hit once naturals are off.
    let scores = prop_oneof![3 => prop::array::uniform3(3..19_i64), 1 => prop::array::uniform3(20..28_i64)];
    let spells = prop::collection::vec(select(vec![1, 1, 2, 3, 9, 17]), 0..3);
    let cord = select(vec![Cord::WHOLE, Cord::WHOLE, Cord::Intact { damage: 1 }, Cord::Broken, Cord::None]);
    (1..3_i64, scores, spells, cord, 0..3_i64).prop_map(|(level, scores, spells, cord, wounds)| {
        let mut fighter = fighter(level, scores, &spells, cord);
        let vitality = &mut fighter.condition.vitality;
        *vitality = vitality.harmed(wounds.min(i64::from(vitality.hp) - 1));
        fighter
    })
}

/// Mostly with one tactic for each side, and often with neighbours who are alike.
pub fn any_fight() -> impl Strategy<Value = Fight> {
    let own_tactics = prop::array::uniform4(prop::option::weighted(0.15, any_tactic()));
    (by_sides(), own_tactics, prop::array::uniform4(any::<bool>())).prop_map(|(mut fight, tactics, copies)| {
        for at in 0..fight.fighters.len() {
            fight.fighters[at].tactic = tactics[at].unwrap_or(fight.fighters[at].tactic);
            if at > 0 && copies[at] {
                fight.fighters[at].scores = fight.fighters[at - 1].scores;
            }
        }
        fight
    })
}

/// Up to four monsters with the same scores, of which the solver leaves many states out.
pub fn fight_with_twins() -> impl Strategy<Value = Fight> {
    let twins = prop::collection::vec((1..4_i64, select(vec![&[][..], &[], &[], &[1]])), 2..5);
    let spell_hp = select(vec!["clamp", "linked", "kept"]);
    (any_fighter(), twins, any_tactic(), spell_hp)
        .prop_map(|(mut hero, twins, tactic, spell_hp)| {
            hero.condition.vitality = hero.condition.vitality.resized(2);
            let twins: Vec<_> =
                twins.iter().map(|&(hit_dice, spells)| fighter(hit_dice, [14, 7, 10], spells, Cord::None)).collect();
            fight(&[hero], &twins, [Tactic::Best, tactic], &[(HouseRule::SpellHp, spell_hp)])
        })
        .prop_filter("small enough for brute force", is_small)
}

fn any_tactic() -> impl Strategy<Value = Tactic> + Clone {
    select([Tactic::ALL, &[Tactic::Best; 2]].concat())
}

fn by_sides() -> impl Strategy<Value = Fight> {
    let tactic = any_tactic();
    let rules = (
        select(vec!["clamp", "linked", "kept"]),
        select(vec!["0", "1", "1", "2", "any"]),
        select(vec!["1", "2", "3"]),
        select(vec!["on", "off"]),
    );
    let edges = prop::collection::vec((0..4_usize, 0..4_usize), 0..3);
    (prop::collection::vec(any_fighter(), 2..5), any::<prop::sample::Index>(), [tactic.clone(), tactic], rules, edges)
        .prop_map(|(fighters, split, tactics, (spell_hp, per_roll, cord, naturals), edges)| {
            use HouseRule::{CordStrength, Naturals, SpellHp, SpellsPerRoll};
            let (party, foes) = fighters.split_at(1 + split.index(fighters.len() - 1));
            let settings = [(SpellHp, spell_hp), (SpellsPerRoll, per_roll), (CordStrength, cord), (Naturals, naturals)];
            let mut fight = fight(party, foes, tactics, &settings);
            for (winner, loser) in edges {
                fight.edges.extend([((winner, loser), Edge::Advantage), ((loser, winner), Edge::Disadvantage)]);
            }
            fight
        })
        .prop_filter("small enough for brute force", is_small)
}

fn is_small(fight: &Fight) -> bool {
    let states = |it: &Fighter| (usize::from(it.condition.vitality.hp.get()) + 1) << it.condition.spells.count();
    fight.fighters.iter().map(states).product::<usize>() <= 2_500
}
