//! The arithmetic of astral fights, on small `Copy` types. Commands and the odds solver both call it.

use serde::{Deserialize, Serialize};

use super::house::{HouseRules, RollUnder, SpellHp};
use crate::value::keyword::keywords;
use crate::value::quantity::{CordStrength, Damage, Hp, Level, Score};

/// The die of attacks and shifts.
pub const D20: u32 = 20;

keywords! {
    /// One of the three scores that matter on the plane.
    Ability { Int = "int" | "intelligence", Wis = "wis" | "wisdom", Cha = "cha" | "charisma" }
}

impl Ability {
    /// Its short name on a sheet.
    pub fn label(self) -> &'static str {
        ["Int", "Wis", "Cha"][self as usize]
    }
}

keywords! {
    /// What an attack aims at (A6).
    Axis { World = "world" | "int", Perception = "perception" | "wis", Identity = "self" | "cha" }
}

impl Axis {
    /// The score that gives both the bonus and the AC.
    pub fn ability(self) -> Ability {
        Ability::ALL[self as usize]
    }

    /// What it strikes at, in the fiction's words.
    pub fn aim(self) -> &'static str {
        ["beliefs about the world", "trust in the senses", "sense of self"][self as usize]
    }
}

impl Score {
    /// What the score adds to a roll (C3).
    pub fn modifier(self) -> i32 {
        match self.get() {
            ..=3 => -3,
            4..=5 => -2,
            6..=8 => -1,
            9..=12 => 0,
            13..=15 => 1,
            16..=17 => 2,
            18.. => 3,
        }
    }
}

/// Intelligence, Wisdom and Charisma, in that order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Scores(pub [Score; 3]);

impl Scores {
    /// A monster's scores where its stat block has none (A29).
    pub fn assigned(best: Option<Ability>, worst: Option<Ability>) -> Self {
        let best = best.unwrap_or(if worst == Some(Ability::Int) { Ability::Wis } else { Ability::Int });
        let worst = worst.unwrap_or(if best == Ability::Cha { Ability::Wis } else { Ability::Cha });
        let mut scores = [Score::clamped(10); 3];
        scores[worst as usize] = Score::clamped(7);
        scores[best as usize] = Score::clamped(14);
        Self(scores)
    }

    /// One of the three.
    pub fn of(self, ability: Ability) -> Score {
        self.0[ability as usize]
    }

    /// The attack bonus on an axis (A6).
    pub fn bonus(self, axis: Axis) -> i32 {
        self.of(axis.ability()).modifier()
    }

    /// The AC against an axis (A6).
    pub fn ac(self, axis: Axis) -> Score {
        self.of(axis.ability())
    }

    /// The AC of the cord (A7).
    pub fn cord_ac(self) -> Score {
        self.0[0].max(self.0[1]).max(self.0[2])
    }
}

keywords! {
    /// Whether an attack keeps the better or the worse of two dice (A17).
    Edge { Advantage = "advantage" | "adv", Disadvantage = "disadvantage" | "dis", None = "none" }
}

impl Edge {
    /// The edge from rulings in the two directions, which cancel.
    pub fn between(attacker_beats: bool, victim_beats: bool) -> Self {
        match (attacker_beats, victim_beats) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::None,
        }
    }

    /// What a sentence calls it.
    pub fn phrase(self) -> &'static str {
        if self == Self::None { "no edge" } else { self.word() }
    }

    /// How many d20 are rolled.
    pub fn dice(self) -> u32 {
        if self == Self::None { 1 } else { 2 }
    }

    /// The face that counts.
    pub fn keep(self, faces: &[u32]) -> u32 {
        let faces = faces.iter().copied();
        if self == Self::Disadvantage { faces.min() } else { faces.max() }.unwrap_or(1)
    }
}

/// Whether the kept face hits (A16).
#[inline]
pub fn hits(face: u32, bonus: i32, ac: Score, rules: &HouseRules) -> bool {
    match face {
        1 | D20 if rules.naturals.is_on() => face == D20,
        _ => i64::from(face) + i64::from(bonus) >= ac.into(),
    }
}

/// What a working adds when the face alone decides the roll.
pub(crate) fn natural(face: u32, rules: &HouseRules) -> &'static str {
    match face {
        1 if rules.naturals.is_on() => ", a natural 1",
        D20 if rules.naturals.is_on() => ", a natural 20",
        _ => "",
    }
}

/// The chance that an attack hits.
pub fn hit_chance(bonus: i32, ac: Score, edge: Edge, rules: &HouseRules) -> f64 {
    let hitting = (1..=D20).filter(|&face| hits(face, bonus, ac, rules)).count() as u32;
    let pairs = match edge {
        Edge::None => hitting * D20,
        Edge::Advantage => D20 * D20 - (D20 - hitting).pow(2),
        Edge::Disadvantage => hitting.pow(2),
    };
    f64::from(pairs) / f64::from(D20 * D20)
}

/// Whether a roll for a new form succeeds (A13). `bonus` is the spell levels spent.
pub fn shifts(face: u32, bonus: i32, charisma: Score, rules: &HouseRules) -> bool {
    let target = i64::from(charisma) + i64::from(bonus);
    match (face, rules.roll_under) {
        (1 | D20, _) if rules.naturals.is_on() => face == 1,
        (_, RollUnder::Equal) => i64::from(face) <= target,
        (_, RollUnder::Strict) => i64::from(face) < target,
    }
}

/// The chance to take a new form.
pub fn shift_chance(bonus: i32, charisma: Score, rules: &HouseRules) -> f64 {
    (1..=D20).filter(|&face| shifts(face, bonus, charisma, rules)).count() as f64 / f64::from(D20)
}

/// Current and maximum Astral HP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vitality {
    pub hp: Hp,
    #[serde(rename = "max_hp")]
    pub max: Hp,
}

impl Vitality {
    /// Full health for a level or hit dice, and a number of spells (A4, A28).
    pub fn full(level: Level, spells: usize) -> Self {
        let max = Hp::clamped(i64::from(level).max(1) + spells as i64);
        Self { hp: max, max }
    }

    /// Whether it is not defeated (A8).
    #[inline]
    pub fn is_standing(self) -> bool {
        self.hp > Hp::MIN
    }

    /// After losing some HP.
    #[inline]
    #[must_use]
    pub fn harmed(self, amount: impl Into<i64>) -> Self {
        Self { hp: self.hp.minus(amount), ..self }
    }

    /// After healing, which stops at the maximum.
    #[must_use]
    pub fn healed(self, amount: impl Into<i64>) -> Self {
        Self { hp: self.hp.plus(amount).min(self.max), ..self }
    }

    /// After one of its spells is spent, by anyone (A12).
    #[inline]
    #[must_use]
    pub fn spell_spent(self, rule: SpellHp) -> Self {
        let max = self.max.minus(1);
        match rule {
            SpellHp::Clamp => Self { hp: self.hp.min(max), max },
            SpellHp::Linked => Self { hp: self.hp.minus(1), max },
            SpellHp::Kept => self,
        }
    }

    /// After an ability comes back (A30).
    #[must_use]
    pub fn spell_regained(self, rule: SpellHp) -> Self {
        let max = self.max.plus(1);
        match rule {
            SpellHp::Linked if self.is_standing() => Self { hp: self.hp.plus(1), max },
            SpellHp::Linked | SpellHp::Clamp => Self { max, ..self },
            SpellHp::Kept => self,
        }
    }

    /// After a correction to the sheet moves the maximum. The wounds stay as they were.
    #[must_use]
    pub fn resized(self, change: i64) -> Self {
        let max = self.max.plus(change);
        let hp = if self.is_standing() { self.hp.plus(change).max(Hp::clamped(1)) } else { self.hp };
        Self { hp: hp.min(max), max }
    }
}

/// A being's link to its body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cord {
    /// It never had one.
    None,
    /// It holds, with the damage taken on this trip.
    Intact { damage: u8 },
    /// It is cut.
    Broken,
}

impl Cord {
    /// A cord at full strength.
    pub const WHOLE: Self = Self::Intact { damage: 0 };

    /// Whether it holds.
    #[inline]
    pub fn is_intact(self) -> bool {
        matches!(self, Self::Intact { .. })
    }

    /// After a hit (A19).
    #[inline]
    #[must_use]
    pub fn struck(self, hit: Damage, strength: CordStrength) -> Self {
        match self {
            Self::Intact { damage } => match damage.saturating_add(hit.get()) {
                damage if damage < strength.get() => Self::Intact { damage },
                _ => Self::Broken,
            },
            Self::None | Self::Broken => self,
        }
    }
}
