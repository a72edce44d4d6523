//! Every hit chance in a fight, looked up instead of worked out again.

use silvercord_rules::combat::{Axis, D20};
use silvercord_rules::quantity::Score;

use crate::fight::{Fight, Side};
use crate::spells::Spells;

/// More spell levels than this add nothing against any AC.
const USEFUL_LEVELS: usize = Score::MAX.get() as usize + D20 as usize;

/// The chance to hit on the likeliest axis, and on the least likely.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Reach {
    pub best: f64,
    pub worst: f64,
}

/// Each attacker has a list, indexed by an aim: [`Self::victim`] or [`Self::cord`], plus [`Self::bonus`] for spells.
#[derive(Debug)]
pub(crate) struct Chances {
    by_attacker: Vec<Vec<Reach>>,
    stride: usize,
    /// Whether some attack cannot hit, so that a fight might never end.
    pub can_stall: bool,
}

impl Chances {
    pub fn of(fight: &Fight) -> Self {
        let most_levels = |side| {
            let spendable =
                |fighter: usize| fight.fighters[fighter].condition.spells.iter().take(fight.rules.most_spells());
            fight.members(side).map(|fighter| Self::bonus(&spendable(fighter).collect())).max().unwrap_or(0)
        };
        let stride = most_levels(Side::Party) + most_levels(Side::Foes) + 2;
        let mut by_attacker = vec![vec![Reach::default(); fight.fighters.len() * stride]; fight.fighters.len()];
        let mut can_stall = false;
        for (attacker, aims) in by_attacker.iter_mut().enumerate() {
            for victim in fight.members(fight.side_of(attacker).enemy()) {
                for (bonus, reach) in aims[victim * stride..][..stride].iter_mut().enumerate() {
                    let on_cord = bonus == stride - 1;
                    let bonus = if on_cord { 0 } else { bonus };
                    let chances = Axis::ALL.iter().map(|&axis| fight.chance(attacker, victim, axis, on_cord, bonus));
                    let (best, worst) = chances.fold((0.0, 1.0), |(best, worst), p| (p.max(best), p.min(worst)));
                    *reach = Reach { best, worst };
                    can_stall |= worst == 0.0;
                }
            }
        }
        Self { by_attacker, stride, can_stall }
    }

    pub fn by(&self, attacker: usize) -> &[Reach] {
        &self.by_attacker[attacker]
    }

    pub fn victim(&self, victim: usize) -> usize {
        victim * self.stride
    }

    pub fn cord(&self, victim: usize) -> usize {
        self.victim(victim + 1) - 1
    }

    pub fn bonus(spent: &Spells) -> usize {
        spent.levels().min(USEFUL_LEVELS)
    }
}
