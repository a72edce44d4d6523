//! Choices that `best` can pass over, because another is sure to do as well. Leaving them out changes no chance to win,
//! and leaves far fewer states.

use std::ops::Range;

use silvercord_rules::Tactic;

use crate::chances::Chances;
use crate::fight::{Condition, Fight, Side};
use crate::spells::Spells;

#[derive(Debug, Clone)]
pub(super) struct Dominance {
    /// For each fighter, the run of neighbours that it could change places with unnoticed, itself included.
    twins: Vec<Range<usize>>,
    /// Whether a hit is never worse than a miss for the side that makes it. An enemy that has to feed or to go for cords
    /// can be worth keeping, because it wastes its side's chances.
    hits_always_help: bool,
    /// For each fighter, the spell level from which one is as good as another to it.
    useful_levels: Vec<usize>,
}

impl Dominance {
    pub fn of(fight: &Fight, chances: &Chances, under_way: &[usize]) -> Self {
        let everyone = 0..fight.fighters.len();
        let listed: Vec<usize> = everyone.clone().collect();
        let runs = listed.chunk_by(|&a, &b| are_twins(fight, under_way, a, b));
        let is_simple = |side| fight.all_play(side, Tactic::Best) || fight.all_play(side, Tactic::Plain);
        let is_duel = everyone.len() == 2 && !fight.plays(Tactic::Cords);
        Self {
            twins: runs.flat_map(|run| run.iter().map(|_| run[0]..run[0] + run.len())).collect(),
            hits_always_help: is_duel || Side::BOTH.into_iter().all(is_simple),
            useful_levels: everyone.map(|fighter| chances.useful_levels(fighter)).collect(),
        }
    }

    /// Whether one of a victim's twins is as good to attack. `state` is their side's, which starts at fighter `first`.
    ///
    /// Of two in the same condition the first is taken. Of two with no spells the frailer is, unless `only_equals`.
    #[inline]
    pub fn rules_out(&self, victim: usize, first: usize, state: &[Condition], only_equals: bool) -> bool {
        let run = &self.twins[victim];
        let (twins, place) = (&state[run.start - first..run.end - first], victim - run.start);
        if !only_equals && self.hits_always_help && twins.iter().all(|twin| twin.spells.count() == 0) {
            let standing = twins.iter().enumerate().filter(|(_, twin)| twin.is_standing());
            return standing.min_by_key(|(_, twin)| twin.vitality.hp).is_some_and(|(frailest, _)| frailest != place);
        }
        twins[..place].iter().rfind(|twin| twin.is_standing()) == Some(&twins[place])
    }

    /// The first of a fighter's twins that starts in the same condition.
    pub fn first_copy(&self, fight: &Fight, fighter: usize) -> usize {
        self.twins[fighter].clone().find(|&twin| fight.fighters[twin] == fight.fighters[fighter]).unwrap_or(fighter)
    }

    /// Whether spending these keeps a higher spell that is of no more use to its owner, and of more to an enemy.
    #[inline]
    pub fn wastes(&self, fighter: usize, own: &Condition, spent: Spells) -> bool {
        let mut ample = spent.iter().take_while(|level| usize::from(level.get()) >= self.useful_levels[fighter]);
        let highest_kept = own.spells.minus(&spent).highest();
        self.hits_always_help && ample.any(|level| Some(level) < highest_kept)
    }

    /// A floor on the states of a side when nothing is restricted.
    pub fn fewest_states(&self, fight: &Fight, side: Side) -> u64 {
        let members = fight.members(side);
        let condition = |member: usize| fight.fighters[member].condition;
        let drained = |member| condition(member).after_spending(&condition(member).spells, &fight.rules).vitality.hp;
        let spell_sets = |member: usize| {
            let can_lose_all = fight.rules.most_spells() > 0 && drained(member).get() > 0;
            if can_lose_all { condition(member).spells.subsets() } else { 1.0 }
        };
        if !fight.side_plays(side.enemy(), Tactic::Best) {
            let hp: f64 = members.clone().map(|member| f64::from(drained(member).get())).sum();
            let unhurt = members.clone().skip(1).filter(|&member| fight.fighters[member].tactic == Tactic::Best);
            let sets: f64 = unhurt.map(spell_sets).product();
            return hp.max(sets * f64::from(drained(members.start).get())).max(1.0) as u64;
        }
        let of_run = |run: Range<usize>| -> f64 {
            if self.hits_always_help && run.clone().all(|twin| condition(twin).spells.count() == 0) {
                return run.map(|twin| f64::from(drained(twin).get())).sum::<f64>() + 1.0;
            }
            let each = run.map(|twin| spell_sets(twin) * f64::from(drained(twin).get()) + 1.0);
            each.zip(1..).map(|(states, nth)| states / f64::from(nth)).product::<f64>().max(1.0)
        };
        let runs = members.filter(|&member| self.twins[member].start == member);
        runs.map(|member| of_run(self.twins[member].clone())).product::<f64>() as u64
    }
}

/// Whether nothing but their conditions tells two neighbours apart. A fixed tactic would, by taking the first.
fn are_twins(fight: &Fight, under_way: &[usize], a: usize, b: usize) -> bool {
    let (side, kind) = (fight.side_of(a), |it: usize| (fight.fighters[it].scores, fight.fighters[it].tactic));
    let edges = |it, enemy| (fight.edge(it, enemy), fight.edge(enemy, it));
    // Once an enemy has attacked, it matters whether each of them still has an attack this round, and when.
    let later = || under_way.iter().skip_while(|&&fighter| fight.side_of(fighter) == side);
    let [turn_a, turn_b] = [a, b].map(|twin| later().position(|&fighter| fighter == twin));
    fight.side_of(b) == side
        && kind(a) == kind(b)
        && fight.all_play(side.enemy(), Tactic::Best)
        && fight.enemies(a).all(|enemy| edges(a, enemy) == edges(b, enemy))
        && turn_a.map(|turn| turn + 1) == turn_b
}
