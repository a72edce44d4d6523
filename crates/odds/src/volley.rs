//! The attacks that one side makes in a row. The stand-in is solved for the first, and its choices serve the rest.

use rustc_hash::FxHashMap;
use silvercord_rules::Tactic;
use silvercord_rules::combat::Axis;

use crate::chances::Chances;
use crate::control::{Cancelled, Progress};
use crate::exact::{Goal, Solution, State, Step};
use crate::fight::{Attack, Condition, Fight};
use crate::limits;
use crate::policy::Policy;
use crate::solve::exact_grid;
use crate::stand_in::Plan;

#[derive(Default)]
pub(crate) struct Volley {
    /// By the attacker, and the fight as that attacker would find it.
    foreseen: FxHashMap<(usize, Fight), (Attack, Axis)>,
}

impl Volley {
    /// The attack that the tactic of the first in `under_way` makes.
    pub fn choose(
        &mut self,
        fight: Fight,
        under_way: &[usize],
        progress: Progress,
    ) -> Result<(Attack, Axis), Cancelled> {
        let position = (under_way[0], fight);
        let (attacker, fight) = (position.0, &position.1);
        let chances = Chances::of(fight);
        let mut policy = Policy::unrestricted(fight, &chances, under_way);
        if fight.fighters[attacker].tactic != Tactic::Best {
            let attack = policy.habitual_attack(attacker, &fight.start());
            return Ok((attack, fight.axes(attacker, &attack)[0]));
        }
        // With every victim in view, a tie goes to the first enemy and not to the frailest.
        policy.wide_opening = true;
        if let Some(grid) = exact_grid(&policy, limits::QUICK.shared(fight.members(fight.side_of(attacker)).len())) {
            let chosen = Solution::of(&grid, Goal::Win, progress)?.chosen();
            return Ok((chosen.attack, fight.axis_for(attacker, &chosen)));
        }
        policy.wide_opening = false;
        if !self.foreseen.contains_key(&position) {
            match Plan::of(&policy, limits::STAND_IN, progress)? {
                Plan::Choices(grid) => {
                    let solution = Solution::of(&grid, Goal::Win, progress)?;
                    let start = (grid.rows.start(), grid.columns.start());
                    self.foresee(&policy, start, |state, attacker, everyone| solution.step(state, attacker, everyone));
                }
                Plan::Habits(habits) => self.foresee(&policy, State::default(), |state, attacker, everyone| {
                    let attack = habits.habitual_attack(attacker, everyone);
                    Some(Step { attack, wants_a_miss: false, after: [state; 2] })
                }),
            }
        }
        Ok(self.foreseen[&position])
    }

    /// Follows the misses, and then the hits, until the other side's turn or until someone falls.
    fn foresee(&mut self, policy: &Policy, start: State, step: impl Fn(State, usize, &[Condition]) -> Option<Step>) {
        let (fight, side) = (policy.fight, policy.fight.side_of(policy.under_way[0]));
        self.foreseen.clear();
        let mut waiting = vec![(0, start, fight.clone())];
        while let Some((turn, state, now)) = waiting.pop().filter(|_| self.foreseen.len() < limits::FORESEEN) {
            let Some(&attacker) = policy.under_way.get(turn).filter(|&&it| fight.side_of(it) == side) else { continue };
            let Some(Step { attack, wants_a_miss, after }) = step(state, attacker, &now.start()) else { continue };
            let next = [true, false].map(|hit| (turn + 1, after[usize::from(hit)], now.after(attacker, &attack, hit)));
            let axes = fight.axes(attacker, &attack);
            let axis = axes[if wants_a_miss { axes.len() - 1 } else { 0 }];
            if self.foreseen.insert((attacker, now), (attack, axis)).is_none() {
                let all_stand = |fight: &Fight| fight.fighters.iter().all(|it| it.condition.is_standing());
                waiting.extend(next.into_iter().filter(|(.., fight)| all_stand(fight)));
            }
        }
    }
}

impl Fight {
    fn after(&self, attacker: usize, attack: &Attack, hit: bool) -> Self {
        let mut after = self.clone();
        for (fighter, spent) in [(attacker, &attack.own), (attack.victim, &attack.fed)] {
            after.fighters[fighter].condition = self.fighters[fighter].condition.after_spending(spent, &self.rules);
        }
        if hit {
            let victim = &mut after.fighters[attack.victim].condition;
            *victim = victim.after_hit(attack.on_cord, &self.rules);
        }
        after
    }
}
