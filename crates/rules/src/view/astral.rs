//! What shows of a being on the plane.

use serde::Serialize;

use crate::mechanics::combat::{Axis, Cord, Vitality};
use crate::state::{Being, Budget, Spell, Table, Trip, Way};
use crate::value::clock::Span;
use crate::value::keyword::keywords;
use crate::value::name::Name;
use crate::value::quantity::{Score, SpellLevel};

keywords! {
    /// The state of a silver cord.
    CordView { Intact = "intact", Broken = "broken", None = "none" }
}

/// A spell in orbit.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct SpellView {
    pub name: Name,
    pub level: SpellLevel,
    /// How soon an ability comes back. It shows with the numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refresh: Option<Span>,
}

/// A being on the plane.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct AstralView {
    pub form: Name,
    pub cord: CordView,
    pub place: Name,
    pub holy_symbol: bool,
    #[serde(flatten)]
    pub numbers: Option<AstralNumbers>,
}

/// The numbers of a being on the plane.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct AstralNumbers {
    #[serde(flatten)]
    pub vitality: Vitality,
    pub ac: Ac,
    /// The attack bonus for world, perception and self.
    pub bonus: [i32; 3],
    pub cord_damage: u8,
    pub way: Option<Way>,
    /// What it has done this round.
    pub used: Budget,
    /// Whether other projectors hear its thoughts (A27).
    pub shares_thoughts: bool,
}

/// Armour classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Ac {
    pub world: Score,
    pub perception: Score,
    #[serde(rename = "self")]
    pub identity: Score,
    pub cord: Option<Score>,
}

impl Ac {
    /// The AC that an attack on this axis must reach.
    pub fn against(self, axis: Axis) -> Score {
        match axis {
            Axis::World => self.world,
            Axis::Perception => self.perception,
            Axis::Identity => self.identity,
        }
    }
}

impl From<Cord> for CordView {
    fn from(cord: Cord) -> Self {
        match cord {
            Cord::Intact { .. } => Self::Intact,
            Cord::Broken => Self::Broken,
            Cord::None => Self::None,
        }
    }
}

impl SpellView {
    pub(super) fn all(spells: &[Spell], numbers: bool) -> Vec<Self> {
        spells
            .iter()
            .map(|it| Self { name: it.name.clone(), level: it.level, refresh: it.refresh.filter(|_| numbers) })
            .collect()
    }
}

impl AstralView {
    pub(super) fn new(table: &Table, being: &Being, trip: &Trip, place: Name, numbers: bool) -> Self {
        let cord_damage = if let Cord::Intact { damage } = trip.cord { damage } else { 0 };
        let numbers = being.scores().filter(|_| numbers).map(|scores| AstralNumbers {
            vitality: trip.vitality,
            ac: Ac {
                world: scores.ac(Axis::World),
                perception: scores.ac(Axis::Perception),
                identity: scores.ac(Axis::Identity),
                cord: trip.cord.is_intact().then(|| scores.cord_ac()),
            },
            bonus: scores.0.map(Score::modifier),
            cord_damage,
            way: trip.way,
            shares_thoughts: table.shares_thoughts(being),
            used: being.used,
        });
        Self { form: trip.form.clone(), cord: trip.cord.into(), place, holy_symbol: being.sheet.is_divine(), numbers }
    }
}
