//! A fight in which everyone follows a fixed tactic or a habit. It needs no tables, so it can be of any size.

use super::arena::{Luck, Play};
use super::tally::FateTally;
use crate::exact::Order;
use crate::fight::{Attack, Condition, Side};
use crate::policy::Policy;

#[derive(Debug, Clone)]
pub(crate) struct ByHabit<'a> {
    policy: &'a Policy<'a>,
    /// What the first of the round under way does, if not what it usually would.
    opening: Option<Attack>,
    conditions: Vec<Condition>,
    standing: [usize; 2],
}

impl<'a> ByHabit<'a> {
    pub fn new(policy: &'a Policy<'a>, opening: Option<Attack>) -> Self {
        Self { policy, opening, conditions: Vec::new(), standing: [0; 2] }
    }

    #[inline]
    fn change(&mut self, fighter: usize, to: Condition, fates: &mut [FateTally]) {
        if self.stands(fighter) && !to.is_standing() {
            self.standing[self.policy.fight.side_of(fighter) as usize] -= 1;
            fates[fighter].defeats += 1;
        }
        self.conditions[fighter] = to;
    }
}

impl Play for ByHabit<'_> {
    fn policy(&self) -> &Policy<'_> {
        self.policy
    }

    fn restart(&mut self) {
        let fight = self.policy.fight;
        self.conditions.clear();
        self.conditions.extend(fight.fighters.iter().map(|fighter| fighter.condition));
        self.standing = Side::BOTH.map(|side| fight.members(side).len());
    }

    #[inline]
    fn stands(&self, fighter: usize) -> bool {
        self.conditions[fighter].is_standing()
    }

    fn count_standing(&self) -> usize {
        self.standing.iter().sum()
    }

    #[inline]
    fn ending(&self) -> Option<bool> {
        self.standing.contains(&0).then_some(self.standing[Side::Party as usize] > 0)
    }

    #[inline]
    fn attack(&mut self, attacker: usize, order: Order, luck: &mut Luck, fates: &mut [FateTally]) -> bool {
        if !self.stands(attacker) {
            return false;
        }
        let (policy, rules) = (self.policy, &self.policy.fight.rules);
        let attack = match self.opening {
            Some(opening) if order == Order::UnderWay && attacker == policy.under_way[0] => opening,
            _ => policy.habitual_attack(attacker, &self.conditions),
        };
        let (victim, spends) = (attack.victim, attack.bonus() > 0);
        if spends {
            fates[attacker].spent += attack.own.count() as u64;
            fates[victim].eaten += attack.fed.count() as u64;
            self.change(attacker, self.conditions[attacker].after_spending(&attack.own, rules), fates);
            self.change(victim, self.conditions[victim].after_spending(&attack.fed, rules), fates);
        }
        let hits = luck.hits(policy.chances.of_attack(attacker, &attack));
        if hits {
            let struck = self.conditions[victim].after_hit(attack.on_cord, rules);
            fates[victim].cuts += u64::from(attack.on_cord && !struck.cord.is_intact());
            self.change(victim, struck, fates);
        }
        spends || hits
    }

    fn is_steady(&self) -> bool {
        true
    }
}
