//! Every hit chance in a fight, looked up instead of worked out again.

use silvercord_rules::combat::{Axis, D20};
use silvercord_rules::quantity::Score;

use crate::fight::{Attack, Fight, Side};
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
    useful_levels: Vec<usize>,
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
        let (mut can_stall, mut useful_levels) = (false, vec![0; fight.fighters.len()]);
        for (attacker, aims) in by_attacker.iter_mut().enumerate() {
            for victim in fight.enemies(attacker) {
                for (bonus, reach) in aims[victim * stride..][..stride].iter_mut().enumerate() {
                    let on_cord = bonus == stride - 1;
                    let bonus = if on_cord { 0 } else { bonus };
                    let chances = Axis::ALL.iter().map(|&axis| fight.chance(attacker, victim, axis, on_cord, bonus));
                    let (best, worst) = chances.fold((0.0, 1.0), |(best, worst), p| (p.max(best), p.min(worst)));
                    *reach = Reach { best, worst };
                    can_stall |= worst == 0.0;
                }
                let by_bonus = &aims[victim * stride..][..stride - 1];
                let useful = by_bonus.partition_point(|reach| reach.best < by_bonus[stride - 2].best);
                useful_levels[attacker] = useful.max(useful_levels[attacker]);
            }
        }
        Self { by_attacker, stride, useful_levels, can_stall }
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

    /// The victim's part of an aim.
    #[inline]
    pub fn aim(&self, attack: &Attack) -> usize {
        if attack.on_cord { self.cord(attack.victim) } else { self.victim(attack.victim) + Self::bonus(&attack.fed) }
    }

    /// On the likeliest axis.
    #[inline]
    pub fn of_attack(&self, attacker: usize, attack: &Attack) -> f64 {
        self.by(attacker)[self.aim(attack) + Self::bonus(&attack.own)].best
    }

    /// On the likeliest axis, with no spells.
    pub fn bare(&self, attacker: usize, victim: usize) -> f64 {
        self.of_attack(attacker, &Attack::bare(victim))
    }

    /// How often a fighter hits the average enemy.
    pub fn mean_dealt(&self, fight: &Fight, fighter: usize) -> f64 {
        fight.enemies(fighter).map(|enemy| self.bare(fighter, enemy)).sum::<f64>() / fight.enemies(fighter).len() as f64
    }

    /// How often the average enemy hits a fighter.
    pub fn mean_taken(&self, fight: &Fight, fighter: usize) -> f64 {
        fight.enemies(fighter).map(|enemy| self.bare(enemy, fighter)).sum::<f64>() / fight.enemies(fighter).len() as f64
    }

    /// The spell levels past which an attacker hits nobody more often.
    pub fn useful_levels(&self, attacker: usize) -> usize {
        self.useful_levels[attacker]
    }

    pub fn bonus(spent: &Spells) -> usize {
        spent.levels().min(USEFUL_LEVELS)
    }
}
