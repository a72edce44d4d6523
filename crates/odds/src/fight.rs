//! A fight, reduced to what bears on its odds. Every effect comes from the rules crate.

use std::collections::BTreeMap;
use std::ops::Range;

use silvercord_rules::Tactic;
use silvercord_rules::combat::{Axis, Cord, Edge, Scores, Vitality, hit_chance};
use silvercord_rules::house::{HouseRules, Initiative};
use silvercord_rules::quantity::{Damage, Hp};

use crate::spells::Spells;

/// One of the two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Party,
    Foes,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Party, Self::Foes];

    /// 1 for the party, which wants the chance to win high, and -1 for the foes.
    pub(crate) fn sign(self) -> f64 {
        if self == Self::Party { 1.0 } else { -1.0 }
    }

    pub(crate) fn enemy(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What can change about a fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition {
    pub spells: Spells,
    pub cord: Cord,
    pub vitality: Vitality,
}

impl Condition {
    /// All the defeated are alike.
    pub(crate) const DEFEATED: Self =
        Self { spells: Spells::NONE, cord: Cord::None, vitality: Vitality { hp: Hp::MIN, max: Hp::MIN } };

    pub(crate) fn is_standing(&self) -> bool {
        self.vitality.is_standing()
    }

    /// After these of its spells are spent, by anyone.
    #[inline]
    pub(crate) fn after_spending(self, spent: &Spells, rules: &HouseRules) -> Self {
        let vitality = (0..spent.count()).fold(self.vitality, |vitality, _| vitality.spell_spent(rules.spell_hp));
        Self { spells: self.spells.minus(spent), vitality, ..self }
    }

    /// After a hit, which in the odds always does the least damage.
    pub(crate) fn after_hit(self, on_cord: bool, rules: &HouseRules) -> Self {
        if on_cord {
            Self { cord: self.cord.struck(Damage::MIN, rules.cord_strength), ..self }
        } else {
            Self { vitality: self.vitality.harmed(Damage::MIN), ..self }
        }
    }

    /// The hits that its cord can still take, or 1 if a new house rule left it over the limit.
    pub(crate) fn cord_left(&self, rules: &HouseRules) -> usize {
        match self.cord {
            Cord::Intact { damage } => rules.cord_strength.get().saturating_sub(damage).max(1).into(),
            Cord::None | Cord::Broken => 0,
        }
    }

    /// The hit dice that it could do without and still stand, with one left.
    pub(crate) fn spare_hit_dice(&self) -> u16 {
        let hit_dice = self.vitality.max.get().saturating_sub(self.spells.count() as u16);
        hit_dice.min(self.vitality.hp.get()).saturating_sub(1)
    }

    /// All that it has to lose. Whatever changes a condition lowers this.
    pub(crate) fn reserves(&self, rules: &HouseRules) -> usize {
        usize::from(self.vitality.hp.get()) + self.spells.count() + self.cord_left(rules)
    }
}

/// A standing being, as the fight starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub scores: Scores,
    pub condition: Condition,
    pub tactic: Tactic,
}

/// Two sides of at least one fighter each. Fighters are known by their place in the list.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Fight {
    /// The party in order, and then the foes.
    pub fighters: Vec<Fighter>,
    /// How many of them are the party.
    pub party: usize,
    /// Edges by attacker and victim.
    pub edges: BTreeMap<(usize, usize), Edge>,
    pub rules: HouseRules,
}

/// One attack, apart from its axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Attack {
    pub victim: usize,
    pub on_cord: bool,
    pub own: Spells,
    pub fed: Spells,
}

impl Attack {
    /// With no spells.
    pub fn bare(victim: usize) -> Self {
        Self { victim, on_cord: false, own: Spells::NONE, fed: Spells::NONE }
    }

    pub fn bonus(&self) -> usize {
        self.own.levels() + self.fed.levels()
    }
}

impl Fight {
    /// This fight with one tactic for a whole side.
    #[must_use]
    pub fn with_tactic(mut self, side: Side, tactic: Tactic) -> Self {
        let members = self.members(side);
        self.fighters[members].iter_mut().for_each(|fighter| fighter.tactic = tactic);
        self
    }

    #[inline]
    pub(crate) fn members(&self, side: Side) -> Range<usize> {
        match side {
            Side::Party => 0..self.party,
            Side::Foes => self.party..self.fighters.len(),
        }
    }

    /// The conditions that a side starts in.
    pub(crate) fn conditions(&self, side: Side) -> impl Iterator<Item = Condition> {
        self.fighters[self.members(side)].iter().map(|fighter| fighter.condition)
    }

    pub(crate) fn side_of(&self, fighter: usize) -> Side {
        if fighter < self.party { Side::Party } else { Side::Foes }
    }

    #[inline]
    pub(crate) fn enemies(&self, fighter: usize) -> Range<usize> {
        self.members(self.side_of(fighter).enemy())
    }

    /// Whether anyone has this tactic.
    pub(crate) fn plays(&self, tactic: Tactic) -> bool {
        self.fighters.iter().any(|fighter| fighter.tactic == tactic)
    }

    /// Whether anyone on a side has this tactic.
    pub(crate) fn side_plays(&self, side: Side, tactic: Tactic) -> bool {
        self.fighters[self.members(side)].iter().any(|fighter| fighter.tactic == tactic)
    }

    pub(crate) fn all_play(&self, side: Side, tactic: Tactic) -> bool {
        self.fighters[self.members(side)].iter().all(|fighter| fighter.tactic == tactic)
    }

    /// Whether a side starts with any spells that a roll could take.
    pub(crate) fn has_spells(&self, side: Side) -> bool {
        self.rules.most_spells() > 0 && self.conditions(side).any(|member| member.spells.count() > 0)
    }

    /// Whether whole sides take turns. In a duel every kind of initiative comes to that.
    pub(crate) fn goes_by_sides(&self) -> bool {
        self.rules.initiative != Initiative::Individual || self.fighters.len() == 2
    }

    /// Everyone's reserves together, which bounds how much can happen.
    pub(crate) fn size(&self) -> usize {
        self.fighters.iter().map(|fighter| fighter.condition.reserves(&self.rules)).sum()
    }

    pub(crate) fn edge(&self, attacker: usize, victim: usize) -> Edge {
        self.edges.get(&(attacker, victim)).copied().unwrap_or(Edge::None)
    }

    pub(crate) fn chance(&self, attacker: usize, victim: usize, axis: Axis, on_cord: bool, bonus: usize) -> f64 {
        let scores = self.fighters[victim].scores;
        let ac = if on_cord { scores.cord_ac() } else { scores.ac(axis) };
        let bonus = self.fighters[attacker].scores.bonus(axis) + bonus as i32;
        hit_chance(bonus, ac, self.edge(attacker, victim), &self.rules)
    }

    /// The axes for an attack, from the likeliest to hit to the least likely.
    pub(crate) fn axes(&self, attacker: usize, attack: &Attack) -> Vec<Axis> {
        let [mine, theirs] = [attacker, attack.victim].map(|fighter| self.fighters[fighter].scores);
        let ac = |axis| i32::from(if attack.on_cord { theirs.cord_ac() } else { theirs.ac(axis) }.get());
        let mut axes = Axis::ALL.to_vec();
        axes.sort_by_key(|&axis| ac(axis) - mine.bonus(axis));
        axes
    }
}
