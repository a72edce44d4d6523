//! The states that a mind can be in (C2), each with the values that exist only in it.

use serde::{Deserialize, Serialize};

use super::id::{BeingId, PlaceId};
use crate::mechanics::combat::{Cord, Vitality};
use crate::mechanics::upkeep::Upkeep;
use crate::value::clock::Clock;
use crate::value::keyword::keywords;
use crate::value::name::{Name, Text};
use crate::value::quantity::{Essence, Rank};

/// Where a mind is, and how it fares there.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mind {
    Awake,
    /// With the Essence that its sheet gave just before the knockout, if it had the fields (S2).
    Unconscious(Option<Essence>),
    Astral(Trip),
    /// In another's body. The trip resumes when it leaves.
    Possessing(Trip, BeingId),
    Spirit(Spirit),
    /// With the free Essence that it left, until that is eaten.
    Gone(Option<Remains>),
}

keywords! {
    /// The name of a mind's state.
    Status {
        Awake = "awake", Unconscious = "unconscious", Astral = "astral",
        Possessing = "possessing", Spirit = "spirit", Gone = "gone",
    }
}

impl Status {
    /// What follows "is" in a sentence.
    pub fn phrase(self) -> &'static str {
        ["awake", "unconscious", "on the astral plane", "in another's body", "a spirit", "gone"][self as usize]
    }
}

impl Mind {
    /// The name of its state.
    pub fn status(&self) -> Status {
        match self {
            Self::Awake => Status::Awake,
            Self::Unconscious(_) => Status::Unconscious,
            Self::Astral(_) => Status::Astral,
            Self::Possessing(..) => Status::Possessing,
            Self::Spirit(_) => Status::Spirit,
            Self::Gone(_) => Status::Gone,
        }
    }

    /// Its trip, if it is on the plane now.
    pub fn astral(&self) -> Option<&Trip> {
        if let Self::Astral(trip) = self { Some(trip) } else { None }
    }

    /// Its trip, also while it is in another's body.
    pub fn trip(&self) -> Option<&Trip> {
        if let Self::Astral(trip) | Self::Possessing(trip, _) = self { Some(trip) } else { None }
    }

    pub(crate) fn trip_mut(&mut self) -> Option<&mut Trip> {
        if let Self::Astral(trip) | Self::Possessing(trip, _) = self { Some(trip) } else { None }
    }

    /// The being whose body it is in, if that is not its own.
    pub fn borrowed_body(&self) -> Option<BeingId> {
        if let Self::Possessing(_, owner) = self { Some(*owner) } else { None }
    }

    /// Its spirit, if it is one now.
    pub fn spirit(&self) -> Option<&Spirit> {
        if let Self::Spirit(spirit) = self { Some(spirit) } else { None }
    }

    /// The free Essence that it left, if that is still uneaten.
    pub fn remains(&self) -> Option<&Remains> {
        if let Self::Gone(remains) = self { remains.as_ref() } else { None }
    }

    /// Corrects the free Essence that it left, if it left any.
    pub(crate) fn set_remains(&mut self, pool: Essence) {
        if let Self::Gone(remains) = self {
            *remains = remains.take().filter(|_| pool > Essence::MIN).map(|remains| Remains { pool, ..remains });
        }
    }

    pub(crate) fn spirit_mut(&mut self) -> Option<&mut Spirit> {
        if let Self::Spirit(spirit) = self { Some(spirit) } else { None }
    }
}

keywords! {
    /// The ways onto the plane (A1).
    Way { Drugs = "drugs", NearDeath = "near-death", Meditation = "meditation", Magic = "magic" }
}

impl Way {
    /// Whether someone in this state can take it. The unconscious can go only by near-death.
    pub fn is_open_to(self, status: Status) -> bool {
        status == Status::Awake || self == Self::NearDeath
    }
}

/// A stay on the astral plane.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trip {
    pub vitality: Vitality,
    pub form: Name,
    pub cord: Cord,
    /// How it came, unless it lives here.
    pub way: Option<Way>,
}

keywords! {
    /// Whether a spirit is in our world, where days cost Essence (S12).
    Realm { World = "world", Beyond = "beyond" }
}

/// What a spirit is bound to.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Binding {
    Body,
    Object(Name),
}

impl Binding {
    /// The word `body` means the spirit's own.
    pub(crate) fn named(name: Name) -> Self {
        if name.key() == "body" { Self::Body } else { Self::Object(name) }
    }

    /// What a command calls it.
    pub fn name(&self) -> Name {
        match self {
            Self::Body => Name::trusted("body"),
            Self::Object(name) => name.clone(),
        }
    }
}

impl std::fmt::Display for Binding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Body => f.write_str("their body"),
            Self::Object(name) => name.fmt(f),
        }
    }
}

/// A stay in the ephemeral realm.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spirit {
    pub rank: Rank,
    pub essence: Essence,
    pub max_essence: Essence,
    /// The Influences that it came with.
    pub own: Vec<Name>,
    /// The Influences from this trip's meals.
    pub gained: Vec<Name>,
    pub binding: Option<Binding>,
    /// Where it left the object that it is bound to. Until it first moves, that is where it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound_at: Option<PlaceId>,
    pub far: bool,
    /// Seconds Far Away that do not yet make a whole hour.
    pub part_hour: u16,
    pub realm: Realm,
    pub fasting: bool,
    pub appeared: Clock,
    /// What keeps it here after its body has died (S5).
    pub goal: Option<Text>,
}

impl Spirit {
    /// A spirit at full Essence, near its binding and in our world.
    pub(crate) fn new(rank: Rank, essence: Essence, own: Vec<Name>, binding: Option<Binding>, now: Clock) -> Self {
        Self {
            rank,
            essence,
            max_essence: essence,
            own,
            gained: Vec::new(),
            binding,
            bound_at: None,
            far: false,
            part_hour: 0,
            realm: Realm::World,
            fasting: false,
            appeared: now,
            goal: None,
        }
    }

    /// All of its Influences.
    pub fn influences(&self) -> impl Iterator<Item = &Name> + Clone {
        self.own.iter().chain(&self.gained)
    }

    /// What time will do to it, as it is now.
    pub fn upkeep(&self) -> Upkeep {
        Upkeep {
            rank: self.rank,
            appeared: self.appeared,
            far: self.far,
            part_hour: self.part_hour.into(),
            in_our_world: self.realm == Realm::World,
            gathers: self.binding.is_some() && !self.fasting,
        }
    }
}

/// The free Essence of a destroyed spirit (S13).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remains {
    pub pool: Essence,
    pub rank: Rank,
    pub influences: Vec<Name>,
}
