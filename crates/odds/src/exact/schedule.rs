//! The order of attacks, as chains that each run to the end of a round.

use silvercord_rules::Tactic;

use crate::fight::{Fight, Side};
use crate::policy::{Attacker, Policy};

/// A set of turns, one bit each.
pub(crate) type Turns = u128;

/// The point between rounds, before initiative is rolled. Other points lie between two attacks.
pub(super) const NEW_ROUND: usize = 0;

/// Which order a round goes in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    First(Side),
    /// It is the round that has already begun.
    UnderWay,
}

impl Order {
    #[inline]
    fn index(self) -> usize {
        if let Self::First(side) = self { side as usize } else { Side::BOTH.len() }
    }
}

/// One fighter's attack, in one of the possible orders.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Turn {
    /// Its place in the schedule.
    pub number: usize,
    pub attacker: Attacker,
    pub side: Side,
    /// The point that leads to it.
    pub from: Entry,
    /// The point that it leads to.
    pub next: usize,
    /// Its place among the turns that choose what to do, if it is one.
    pub chooser: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    /// It opens half of all rounds.
    Initiative,
    /// It follows another attack.
    Point(usize),
    /// It is the next attack of the round under way.
    Opening,
}

#[derive(Debug, Clone)]
pub(crate) struct Schedule {
    /// Each chain is listed backwards, so a turn comes just after the one that it leads to.
    pub turns: Vec<Turn>,
    /// For each point, the turns that can come next.
    pub points: Vec<Turns>,
    /// The turns that the fight can start with.
    pub first: Turns,
    pub choosers: usize,
    /// Whether it only stands for an order that is rolled, so that any turn can find a side in any state.
    pub is_shuffled: bool,
    /// For each fighter, the number of its turn in each order.
    numbers: Vec<[u8; 3]>,
}

impl Schedule {
    pub fn of(policy: &Policy) -> Self {
        let fight = policy.fight;
        let (is_shuffled, numbers) = (!fight.goes_by_sides(), vec![[0; 3]; fight.fighters.len()]);
        let mut schedule = Self { turns: Vec::new(), points: vec![0], first: 0, choosers: 0, is_shuffled, numbers };
        for side in Side::BOTH {
            let attackers: Vec<usize> = fight.members(side).chain(fight.members(side.enemy())).collect();
            schedule.points[NEW_ROUND] |= schedule.chain(fight, &attackers, Order::First(side));
        }
        schedule.first = schedule.points[NEW_ROUND];
        if !policy.under_way.is_empty() {
            schedule.first = schedule.chain(fight, policy.under_way, Order::UnderWay);
            schedule.turns.last_mut().expect("the chain has a turn").attacker.is_wide = policy.wide_opening;
        }
        schedule
    }

    /// Adds a chain, and returns its first turn.
    fn chain(&mut self, fight: &Fight, attackers: &[usize], order: Order) -> Turns {
        let entry = if order == Order::UnderWay { Entry::Opening } else { Entry::Initiative };
        let mut next = NEW_ROUND;
        for (place, &fighter) in attackers.iter().enumerate().rev() {
            let (number, attacker) = (self.turns.len(), Attacker { fighter, is_wide: false });
            let chooser = (fight.fighters[fighter].tactic == Tactic::Best).then_some(self.choosers);
            self.choosers += usize::from(chooser.is_some());
            let from = if place == 0 { entry } else { Entry::Point(self.points.len()) };
            self.turns.push(Turn { number, attacker, side: fight.side_of(fighter), from, next, chooser });
            self.numbers[fighter][order.index()] = number as u8;
            if let Entry::Point(point) = from {
                self.points.push(1 << number);
                next = point;
            }
        }
        1 << (self.turns.len() - 1)
    }

    #[inline]
    pub fn turn_of(&self, fighter: usize, order: Order) -> &Turn {
        &self.turns[usize::from(self.numbers[fighter][order.index()])]
    }

    /// The turns in a set, with their numbers.
    pub fn among(&self, mut set: Turns) -> impl Iterator<Item = (usize, &Turn)> {
        std::iter::from_fn(move || {
            let number = set.trailing_zeros() as usize;
            set &= set.checked_sub(1)?;
            Some((number, &self.turns[number]))
        })
    }

    /// The turns that can come straight after these.
    pub fn after(&self, set: Turns) -> Turns {
        self.among(set).fold(0, |next, (_, turn)| next | self.points[turn.next])
    }

    pub fn select(&self, wanted: impl Fn(&Turn) -> bool) -> Turns {
        self.turns.iter().enumerate().fold(0, |set, (number, turn)| set | Turns::from(wanted(turn)) << number)
    }
}
