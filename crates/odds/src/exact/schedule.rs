//! The order of attacks, as chains that each run to the end of a round.

use silvercord_rules::Tactic;

use crate::fight::{Fight, Side};

/// A set of turns, one bit each.
pub(super) type Turns = u128;

/// The point between rounds, before initiative is rolled. Other points lie between two attacks.
pub(super) const NEW_ROUND: usize = 0;

/// One fighter's attack, in one of the possible orders.
#[derive(Debug, Clone, Copy)]
pub(super) struct Turn {
    pub attacker: usize,
    pub side: Side,
    /// The point that leads to it.
    pub from: Entry,
    /// The point that it leads to.
    pub next: usize,
    /// Its place among the turns that choose what to do, if it is one.
    pub chooser: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    /// It opens half of all rounds.
    Initiative,
    /// It follows another attack.
    Point(usize),
    /// It is the attack that advice was asked for.
    Advice,
}

#[derive(Debug)]
pub(super) struct Schedule {
    /// Each chain is listed backwards, so a turn comes just after the one that it leads to.
    pub turns: Vec<Turn>,
    /// For each point, the turns that can come next.
    pub points: Vec<Turns>,
    /// The turns that the fight can start with.
    pub first: Turns,
    pub choosers: usize,
}

impl Schedule {
    /// `under_way` lists those who have yet to attack, if a round has begun.
    pub fn of(fight: &Fight, under_way: &[usize]) -> Self {
        let mut schedule = Self { turns: Vec::new(), points: vec![0], first: 0, choosers: 0 };
        for side in Side::BOTH {
            let order: Vec<usize> = fight.members(side).chain(fight.members(side.enemy())).collect();
            schedule.points[NEW_ROUND] |= schedule.chain(fight, &order, Entry::Initiative);
        }
        schedule.first = match under_way {
            [] => schedule.points[NEW_ROUND],
            order => schedule.chain(fight, order, Entry::Advice),
        };
        schedule
    }

    /// Adds a chain, and returns its first turn.
    fn chain(&mut self, fight: &Fight, order: &[usize], entry: Entry) -> Turns {
        let mut next = NEW_ROUND;
        for (place, &attacker) in order.iter().enumerate().rev() {
            let side = fight.side_of(attacker);
            let chooser = (fight.tactic(side) == Tactic::Best).then_some(self.choosers);
            self.choosers += usize::from(chooser.is_some());
            let from = if place == 0 { entry } else { Entry::Point(self.points.len()) };
            self.turns.push(Turn { attacker, side, from, next, chooser });
            if let Entry::Point(point) = from {
                self.points.push(1 << (self.turns.len() - 1));
                next = point;
            }
        }
        1 << (self.turns.len() - 1)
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
