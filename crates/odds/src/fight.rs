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
    /// The party's tactic, and the foes'.
    pub tactics: [Tactic; 2],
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
    pub fn bonus(&self) -> usize {
        self.own.levels() + self.fed.levels()
    }
}

impl Fight {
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

    pub(crate) fn tactic(&self, side: Side) -> Tactic {
        self.tactics[side as usize]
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

    /// What `greedy` takes from this victim.
    pub(crate) fn greedy_meal(&self, victim: &Condition) -> Spells {
        victim.spells.highest().into_iter().take(self.rules.most_spells()).collect()
    }
}
