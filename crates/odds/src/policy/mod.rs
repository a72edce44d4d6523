//! The attacks that each fighter may pick from.
//!
//! A fixed tactic leaves one. `best` leaves as many as its side's [`Freedom`] allows: all of them for an exact answer,
//! and for the stand-in only those close to the side's [`Habit`].

mod dominance;
mod freedom;
mod habit;

use std::cmp::Reverse;

use silvercord_rules::Tactic;

use crate::chances::Chances;
use crate::fight::{Attack, Condition, Fight, Side};
use crate::spells::Spells;
use dominance::Dominance;
pub(crate) use freedom::{Freedom, Latitude};
pub(crate) use habit::{Feeding, Habit, Targeting, Thrift};

#[derive(Debug, Clone)]
pub(crate) struct Policy<'a> {
    pub fight: &'a Fight,
    pub chances: &'a Chances,
    /// Those who have yet to attack, if a round has begun.
    pub under_way: &'a [usize],
    /// For each side.
    pub freedom: [Freedom; 2],
    /// Whether the first attack of the round under way may go beyond its side's freedom, so that advice can compare.
    pub wide_opening: bool,
    habits: [Habit; 2],
    /// For each attacker, the enemies in the order that it goes for them by habit.
    targets: Vec<Vec<usize>>,
    /// For each side, whether its habit has everyone attack the same victim.
    is_together: [bool; 2],
    dominance: Dominance,
}

/// A fighter whose attack it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Attacker {
    pub fighter: usize,
    /// Whether this is the attack that [`Policy::wide_opening`] frees.
    pub is_wide: bool,
}

impl<'a> Policy<'a> {
    /// The fight as the odds model has it, with nothing kept from `best`.
    pub fn unrestricted(fight: &'a Fight, chances: &'a Chances, under_way: &'a [usize]) -> Self {
        Self {
            fight,
            chances,
            under_way,
            freedom: [Freedom::FULL; 2],
            wide_opening: false,
            habits: Side::BOTH.map(|side| Habit::like(Tactic::Plain, fight, side)),
            targets: (0..fight.fighters.len()).map(|attacker| fight.enemies(attacker).collect()).collect(),
            is_together: [true; 2],
            dominance: Dominance::of(fight, chances, under_way),
        }
    }

    pub fn habit(&self, side: Side) -> &Habit {
        &self.habits[side as usize]
    }

    /// This policy with a side held to a habit.
    pub fn with_habit(&self, side: Side, habit: Habit) -> Self {
        let mut policy = self.clone();
        policy.is_together[side as usize] = habit.targeting != Targeting::Brightest;
        for attacker in self.fight.members(side).filter(|&it| self.fight.fighters[it].tactic == Tactic::Best) {
            policy.targets[attacker] = habit.targets(self.fight, self.chances, attacker);
            policy.is_together[side as usize] &= policy.targets[attacker] == habit.order;
        }
        (policy.habits[side as usize], policy.freedom[side as usize]) = (habit, Freedom::NONE);
        policy
    }

    /// Whether a side's habit comes to the same attacks in both policies.
    pub fn plays_like(&self, other: &Self, side: Side) -> bool {
        let fight = self.fight;
        let victims = |policy: &Self, attacker: usize| -> Vec<usize> {
            policy.targets[attacker].iter().map(|&victim| self.dominance.first_copy(fight, victim)).collect()
        };
        let rules = |habit: &Habit| (habit.targeting == Targeting::Brightest, habit.feeding, habit.thrift);
        rules(self.habit(side)) == rules(other.habit(side))
            && fight.members(side).all(|attacker| victims(self, attacker) == victims(other, attacker))
    }

    /// Whether two attackers of one side always have the same openings.
    pub fn have_same_openings(&self, a: Attacker, b: Attacker) -> bool {
        let kind = |it: Attacker| (it.is_wide, self.fight.fighters[it.fighter].tactic, &self.targets[it.fighter]);
        kind(a) == kind(b)
    }

    /// Lists what an attacker may do to its enemies, who are in this state. Its own spells are left out.
    pub fn openings(&self, attacker: Attacker, enemies: &[Condition], openings: &mut Vec<Attack>) {
        openings.clear();
        let Some(habitual) = self.habitual_opening(attacker.fighter, enemies) else { return };
        if self.fight.fighters[attacker.fighter].tactic != Tactic::Best {
            return openings.push(habitual);
        }
        let (side, members) = (self.fight.side_of(attacker.fighter), self.fight.enemies(attacker.fighter));
        let (habit, freedom, first) = (self.habit(side), self.freedom_of(attacker), members.start);
        let is_worth_a_look = |&victim: &usize| {
            enemies[victim - first].is_standing() && !self.dominance.rules_out(victim, first, enemies, attacker.is_wide)
        };
        let most = self.fight.rules.most_spells();
        let open = |victim: usize| {
            let spells = enemies[victim - first].spells;
            let each = |fed| openings.push(Attack { fed, ..Attack::bare(victim) });
            freedom.feeding.choices(spells, most, habit.feeding.meal(spells, most), each);
        };
        if (freedom.victims, freedom.strays) == (Freedom::FULL.victims, Freedom::FULL.strays) {
            return members.filter(is_worth_a_look).for_each(open);
        }
        let front = habit.order.iter().copied().filter(is_worth_a_look).take(freedom.victims);
        let lost = |victim: usize| self.hp_taken(victim, &enemies[victim - first]);
        let main =
            if freedom.may_switch { front.clone().min_by_key(|&it| Reverse(lost(it))) } else { front.clone().next() };
        let may_stray = front.clone().filter(|&it| Some(it) != main).map(lost).sum::<usize>() < freedom.strays;
        // Going back to the habit after a switch would leave two victims at any HP, and multiply the states.
        let has_switched = self.is_together[side as usize] && main != front.clone().next();
        let habitual = Some(habitual.victim).filter(|_| !has_switched);
        let others = front.filter(|&victim| (may_stray || Some(victim) == main) && Some(victim) != habitual);
        habitual.into_iter().chain(others).for_each(open);
    }

    /// Lists what an attacker may spend of its own, when its side is in this state. Spending nothing comes first.
    pub fn efforts(&self, attacker: Attacker, allies: &[Condition], efforts: &mut Vec<Spells>) {
        efforts.clear();
        let (fight, side) = (self.fight, self.fight.side_of(attacker.fighter));
        let first = fight.members(side).start;
        let (own, most) = (&allies[attacker.fighter - first], fight.rules.most_spells());
        if own.spells.count() == 0 || fight.fighters[attacker.fighter].tactic != Tactic::Best {
            return efforts.push(Spells::NONE);
        }
        let next_victim = || self.habit(side.enemy()).order.iter().find(|&&ally| allies[ally - first].is_standing());
        let is_pressed = own.vitality.hp < own.vitality.max || next_victim() == Some(&attacker.fighter);
        let freedom = self.freedom_of(attacker);
        let latitude = if is_pressed { freedom.spending_pressed } else { freedom.spending_unhurt };
        let habitual = self.habitual_effort(attacker.fighter, own, most);
        latitude.choices(own.spells, most, habitual, |spent| {
            if attacker.is_wide || latitude != Latitude::Any || !self.dominance.wastes(attacker.fighter, own, spent) {
                efforts.push(spent);
            }
        });
        // Feeding may take all the room that a roll has for spells.
        if efforts[0] != Spells::NONE && fight.has_spells(side.enemy()) {
            efforts.insert(0, Spells::NONE);
        }
    }

    /// The one attack that tactic or habit gives, when everyone is in this state.
    #[inline]
    pub fn habitual_attack(&self, attacker: usize, everyone: &[Condition]) -> Attack {
        let enemies = &everyone[self.fight.enemies(attacker)];
        let mut attack = self.habitual_opening(attacker, enemies).expect("nobody attacks once the fight is over");
        if everyone[attacker].spells.count() > 0 && self.fight.fighters[attacker].tactic == Tactic::Best {
            let room = self.fight.rules.most_spells() - attack.fed.count();
            attack.own = self.habitual_effort(attacker, &everyone[attacker], room);
        }
        attack
    }

    /// A quick floor on the states of a side, so that a hopeless fight is not explored.
    pub fn fewest_states(&self, side: Side) -> u64 {
        if self.freedom == [Freedom::FULL; 2] { self.dominance.fewest_states(self.fight, side) } else { 1 }
    }

    #[inline]
    fn habitual_opening(&self, attacker: usize, enemies: &[Condition]) -> Option<Attack> {
        let (first, most) = (self.fight.enemies(attacker).start, self.fight.rules.most_spells());
        let condition = |victim: usize| &enemies[victim - first];
        let mut standing = self.targets[attacker].iter().copied().filter(|&victim| condition(victim).is_standing());
        let (tactic, habit) = (self.fight.fighters[attacker].tactic, self.habit(self.fight.side_of(attacker)));
        let (by_brightness, feeding) = match tactic {
            Tactic::Best => (habit.targeting == Targeting::Brightest, habit.feeding),
            fixed => (fixed == Tactic::Beacon, Feeding::of(fixed)),
        };
        if tactic == Tactic::Cords
            && let Some(victim) = standing.clone().find(|&victim| condition(victim).cord.is_intact())
        {
            return Some(Attack { on_cord: true, ..Attack::bare(victim) });
        }
        let victim = if by_brightness {
            standing.min_by_key(|&victim| Reverse(condition(victim).spells.levels()))?
        } else {
            standing.next()?
        };
        Some(Attack { fed: feeding.meal(condition(victim).spells, most), ..Attack::bare(victim) })
    }

    fn habitual_effort(&self, attacker: usize, own: &Condition, room: usize) -> Spells {
        let thrift = self.habit(self.fight.side_of(attacker)).thrift;
        thrift.effort(own, room, self.chances.useful_levels(attacker), &self.fight.rules)
    }

    /// The HP that a fighter has lost, less what its spells took along if it may have spent them unprovoked.
    fn hp_taken(&self, fighter: usize, now: &Condition) -> usize {
        let (side, mut before) = (self.fight.side_of(fighter), self.fight.fighters[fighter].condition);
        if self.habit(side).thrift == Thrift::Lavish || self.freedom[side as usize].spending_unhurt != Latitude::Habit {
            before = before.after_spending(&before.spells.minus(&now.spells), &self.fight.rules);
        }
        before.vitality.hp.get().saturating_sub(now.vitality.hp.get()).into()
    }

    fn freedom_of(&self, attacker: Attacker) -> Freedom {
        let freedom = self.freedom[self.fight.side_of(attacker.fighter) as usize];
        if attacker.is_wide { freedom.for_advice() } else { freedom }
    }
}
