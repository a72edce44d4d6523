//! The habit that a side starts from, found without playing the fight.

use std::collections::BTreeMap;

use silvercord_rules::house::SpellHp;

use crate::chances::Chances;
use crate::fight::{Attack, Condition, Fight, Side};
use crate::policy::{Feeding, Habit, Targeting, Thrift};

/// Goes first for whoever does the most harm for the time that it takes to bring down.
pub(super) fn habit(fight: &Fight, chances: &Chances, side: Side) -> Habit {
    // Under `clamp` a hit before the last meal is mostly wasted, so the high spells are kept for when it counts.
    let feeding = if fight.rules.spell_hp == SpellHp::Clamp { Feeding::Lowest } else { Feeding::Highest };
    let urgency = |victim| chances.mean_dealt(fight, victim) / attacks_to_defeat(fight, chances, victim, feeding);
    let mut victims: Vec<(f64, usize)> = fight.members(side.enemy()).map(|victim| (urgency(victim), victim)).collect();
    victims.sort_by(|a, b| b.0.total_cmp(&a.0));
    let order = victims.into_iter().map(|(_, victim)| victim).collect();
    Habit { order, targeting: Targeting::Apart, feeding, thrift: Thrift::Careful }
}

/// How many attacks the average enemy needs, if it feeds while it can.
fn attacks_to_defeat(fight: &Fight, chances: &Chances, victim: usize, feeding: Feeding) -> f64 {
    let (rules, enemies, whole) = (&fight.rules, fight.enemies(victim), fight.fighters[victim].condition);
    let (mut spells, mut attacks) = (whole.spells, 0.0);
    // The conditions that it can still stand in, by their HP, each with its chance.
    let mut standing: BTreeMap<_, (Condition, f64)> = BTreeMap::from([(whole.vitality.hp, (whole, 1.0))]);
    loop {
        let attack = Attack { fed: feeding.meal(spells, rules.most_spells()), ..Attack::bare(victim) };
        let chance = enemies.clone().map(|enemy| chances.of_attack(enemy, &attack)).sum::<f64>() / enemies.len() as f64;
        if attack.fed.count() == 0 {
            let hp: f64 = standing.iter().map(|(hp, (_, share))| f64::from(hp.get()) * share).sum();
            return attacks + hp / chance.max(f64::EPSILON);
        }
        spells = spells.minus(&attack.fed);
        for (condition, share) in std::mem::take(&mut standing).into_values() {
            attacks += share;
            let missed = condition.after_spending(&attack.fed, rules);
            for (after, chance) in [(missed, 1.0 - chance), (missed.after_hit(false, rules), chance)] {
                if after.is_standing() {
                    standing.entry(after.vitality.hp).or_insert((after, 0.0)).1 += share * chance;
                }
            }
        }
    }
}
