//! A simple way for a side to fight: an order of victims, and a rule each for feeding and spending.

use silvercord_rules::Tactic;
use silvercord_rules::house::HouseRules;

use crate::chances::Chances;
use crate::fight::{Condition, Fight, Side};
use crate::spells::Spells;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Habit {
    /// The enemies, first victim first.
    pub order: Vec<usize>,
    pub targeting: Targeting,
    pub feeding: Feeding,
    pub thrift: Thrift,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Targeting {
    /// Everyone follows the order.
    Together,
    /// Each leaves the order for a later victim that it hits much more often.
    Apart,
    /// As `beacon` does.
    Brightest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feeding {
    Never,
    /// The highest spell alone.
    One,
    /// As many as a roll takes, from the highest down.
    Highest,
    /// As many as a roll takes, from the lowest up.
    Lowest,
}

/// When a fighter spends a spell of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Thrift {
    Never,
    /// When losing them all would cost no HP.
    Careful,
    /// When this one costs no HP.
    Steady,
    /// Whenever it leaves the spender standing.
    Lavish,
}

impl Habit {
    /// The habit with which a side attacks as this fixed tactic does.
    pub fn like(tactic: Tactic, fight: &Fight, side: Side) -> Self {
        Self {
            order: fight.members(side.enemy()).collect(),
            targeting: if tactic == Tactic::Beacon { Targeting::Brightest } else { Targeting::Together },
            feeding: Feeding::of(tactic),
            thrift: Thrift::Never,
        }
    }

    /// The enemies in the order that one attacker goes for them.
    pub(super) fn targets(&self, fight: &Fight, chances: &Chances, attacker: usize) -> Vec<usize> {
        if self.targeting != Targeting::Apart {
            return self.order.clone();
        }
        // A hit brings forward the fall of its victim and of all who come after, and so saves that much of their harm.
        let mut harm_left: f64 = self.order.iter().map(|&victim| chances.mean_dealt(fight, victim)).sum();
        let mut worths = Vec::new();
        for &victim in &self.order {
            let share = chances.bare(attacker, victim) / chances.mean_taken(fight, victim).max(f64::MIN_POSITIVE);
            worths.push((share * harm_left, victim));
            harm_left -= chances.mean_dealt(fight, victim);
        }
        worths.sort_by(|a, b| b.0.total_cmp(&a.0));
        worths.into_iter().map(|(_, victim)| victim).collect()
    }
}

impl Feeding {
    #[inline]
    pub(super) fn of(fixed: Tactic) -> Self {
        if matches!(fixed, Tactic::Greedy | Tactic::Beacon) { Self::One } else { Self::Never }
    }

    /// What it takes from a victim with these spells.
    #[inline]
    pub fn meal(self, spells: Spells, most: usize) -> Spells {
        match self {
            _ if spells.count() == 0 => Spells::NONE,
            Self::Never => Spells::NONE,
            Self::One => spells.highest_few(most.min(1)),
            Self::Highest => spells.highest_few(most),
            Self::Lowest => spells.lowest_few(most),
        }
    }
}

impl Thrift {
    /// What a fighter spends: up to `room` spells from the highest down, and no more once they add `useful_levels`.
    pub(super) fn effort(self, own: &Condition, room: usize, useful_levels: usize, rules: &HouseRules) -> Spells {
        let hp_after = |spent: &Spells| own.after_spending(spent, rules).vitality.hp;
        let allows = |spent: &Spells| match self {
            Self::Never => false,
            Self::Careful => hp_after(&own.spells) == own.vitality.hp,
            Self::Steady => hp_after(spent) == own.vitality.hp,
            Self::Lavish => hp_after(spent).get() > 0,
        };
        let mut spent = Spells::NONE;
        for level in own.spells.iter().take(room) {
            let more = spent.plus(&Spells::one(level));
            if spent.levels() >= useful_levels || !allows(&more) {
                break;
            }
            spent = more;
        }
        spent
    }
}
