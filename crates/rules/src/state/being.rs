//! A character, monster or spirit.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::id::{BeingId, PlaceId, SeatId};
use super::mind::{Binding, Mind, Trip};
use super::sheet::{Nature, Sheet, Side, Spell};
use super::sightings::Sightings;
use crate::mechanics::combat::{Ability, Axis, Cord, Scores, Vitality};
use crate::mechanics::house::Coin;
use crate::value::clock::Clock;
use crate::value::keyword::keywords;
use crate::value::name::{Name, Text};
use crate::value::picture::Pictures;
use crate::value::quantity::{Count, Damage, Essence, Score, Silver};

macro_rules! parts {
    ($($(#[doc = $doc:literal])* $(#[serde $serde:tt])? $field:ident: $type:ty => $variant:ident,)+) => {
        /// A character, monster or spirit.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Being {
            $($(#[doc = $doc])* $(#[serde $serde])? pub $field: $type),+
        }

        /// The new value of one part of a being. The log saves only the parts that changed.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Part {
            $($(#[doc = $doc])* $variant(Box<$type>)),+
        }

        impl Being {
            /// Puts a part in, and returns the one that it replaces.
            pub(crate) fn swap(&mut self, part: Part) -> Part {
                match part {
                    $(Part::$variant(mut value) => {
                        std::mem::swap(&mut self.$field, &mut *value);
                        Part::$variant(value)
                    })+
                }
            }

            /// Calls `changed` with the old and the new value of each part that differs in `now`.
            pub(crate) fn compare(self, now: &Self, mut changed: impl FnMut(Part, Part)) {
                $(if self.$field != now.$field {
                    changed(Part::$variant(Box::new(self.$field)), Part::$variant(Box::new(now.$field.clone())));
                })+
            }
        }
    };
}

parts! {
    name: Name => Name,
    /// What was entered for it.
    sheet: Sheet => Sheet,
    mind: Mind => Mind,
    /// Where its mind is.
    place: PlaceId => Place,
    body: Option<Body> => Body,
    magic: Magic => Magic,
    /// Its repertoire.
    forms: Vec<Name> => Forms,
    role: Role => Role,
    secrets: Secrets => Secrets,
    ledger: Ledger => Ledger,
    /// What it has done this round.
    used: Budget => Used,
    /// Who saw it leave, and for where.
    sightings: Sightings => Sightings,
    /// Its latest attack, so that it can be made again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_attack: Option<LastAttack> => LastAttack,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offer: Option<Offer> => Offer,
    #[serde(default, skip_serializing_if = "Pictures::is_empty")]
    pictures: Pictures => Pictures,
}

impl Being {
    /// Its three scores, if it has them all. A monster always does (A29).
    pub fn scores(&self) -> Option<Scores> {
        let [int, wis, cha] = self.sheet.scores;
        if !matches!(self.sheet.nature, Nature::Monster(_)) {
            return Some(Scores([int?, wis?, cha?]));
        }
        let Scores(assigned) = Scores::assigned(self.sheet.best, self.sheet.worst);
        Some(Scores([int.unwrap_or(assigned[0]), wis.unwrap_or(assigned[1]), cha.unwrap_or(assigned[2])]))
    }

    /// Whether that seat plays it. A Malignant has passed to the referee (S15).
    pub fn is_played_by(&self, seat: SeatId) -> bool {
        !self.role.malignant && self.role.players.contains(&seat)
    }

    /// Whether it is on the plane and not defeated.
    pub fn is_standing(&self) -> bool {
        self.mind.astral().is_some_and(|trip| trip.vitality.is_standing())
    }

    /// The state of its body, if it has one.
    pub fn body_state(&self) -> Option<BodyState> {
        self.body.map(|body| body.state)
    }

    /// Where a watcher last saw it go (A25).
    pub fn trail_for(&self, watcher: BeingId) -> Option<PlaceId> {
        self.sightings.destination(watcher)
    }

    /// How many forms it can keep, once its Intelligence is known (A15).
    pub fn repertoire_size(&self) -> Option<Score> {
        self.scores().map(|scores| scores.of(Ability::Int))
    }

    /// Whether it can keep no more forms.
    pub fn repertoire_is_full(&self) -> bool {
        self.repertoire_size().is_some_and(|size| self.forms.len() >= size.get().into())
    }

    /// How it would arrive on the plane now, if its sheet has a level and scores (A2, A4).
    pub fn arrival(&self) -> Option<Trip> {
        let level = self.scores().and(self.sheet.level)?;
        Some(Trip {
            vitality: Vitality::full(level, self.magic.ready.len()),
            form: self.sheet.self_image.clone(),
            cord: if self.body.is_some() { Cord::WHOLE } else { Cord::None },
            way: None,
        })
    }

    /// What the referee is offered for it, while that still makes sense.
    pub(crate) fn open_offer(&self) -> Option<Offer> {
        self.offer.filter(|offer| match *offer {
            Offer::Weakness { cord } => {
                self.is_standing() && self.mind.astral().is_some_and(|trip| !cord || trip.cord.is_intact())
            }
            Offer::Distance { far } => self.mind.spirit().is_some_and(|spirit| spirit.far != far),
        })
    }

    /// One for each Influence that its spirit has gained on this trip (S16).
    pub(crate) fn sanity_attacks_on_waking(&self) -> u32 {
        self.mind.spirit().map_or(self.ledger.gained_before_destruction.get().into(), |it| it.gained.len() as u32)
    }

    /// Where its spirit's binding is, if that is known.
    pub(crate) fn binding_place(&self) -> Option<PlaceId> {
        let spirit = self.mind.spirit()?;
        match spirit.binding.as_ref()? {
            Binding::Body => self.body.map(|body| body.place),
            Binding::Object(_) => spirit.bound_at,
        }
    }

    /// How brightly it shines to predators: its spell levels in all (A10).
    pub fn beacon(&self) -> u32 {
        self.magic.ready.iter().map(|spell| u32::from(spell.level.get())).sum()
    }
}

/// A physical body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub place: PlaceId,
    pub state: BodyState,
}

keywords! {
    /// Whether a body lives, and is still linked to its mind. An empty one may have an occupant.
    BodyState { Alive = "alive", Empty = "empty", Dead = "dead" }
}

/// The spells that a being holds, and the abilities on their way back.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Magic {
    pub ready: Vec<Spell>,
    /// Each with the moment that it returns.
    pub returning: Vec<(Spell, Clock)>,
}

/// A being's place in the game, apart from the fiction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Role {
    pub side: Side,
    pub hidden: bool,
    pub revealed: Revealed,
    pub players: Vec<SeatId>,
    pub malignant: bool,
}

/// What the referee has shown the players (V3).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Revealed {
    pub numbers: bool,
    pub weaknesses: bool,
    pub notes: bool,
}

/// What the referee has recorded about a being.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrets {
    pub weaknesses: Vec<Weakness>,
    pub notes: Vec<Text>,
}

/// A psychological weakness (A18).
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Weakness {
    pub text: Text,
    pub damage: Damage,
}

impl fmt::Display for Weakness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} damage)", self.text, self.damage)
    }
}

/// What outlasts a trip. The fields after `since` count from the latest `settle`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    pub has_projected: bool,
    pub permanent_essence: Essence,
    pub sanity_attacks: Count,
    pub lifetime_influences: Count,
    /// The Influences that its spirit had gained when it was destroyed, which count if the body wakes (S16).
    #[serde(default)]
    pub gained_before_destruction: Count,
    /// The goal that it stayed for and saw through (S5).
    pub concluded: Option<Text>,
    pub since: Clock,
    pub silver_paid: Silver,
    /// The parts of that which were paid before money was given another name, each with its name then.
    #[serde(default)]
    pub paid_in_earlier_coin: Vec<(Silver, Coin)>,
    pub spells_spent: Vec<(Spell, Count)>,
    pub forms_learnt: Vec<Name>,
}

impl Ledger {
    /// What has been paid since money last got another name.
    pub fn paid_in_present_coin(&self) -> Silver {
        self.paid_in_earlier_coin.iter().fold(self.silver_paid, |left, (paid, _)| left.minus(*paid))
    }
}

/// The three things that a being may do once a round (A23).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Budget {
    pub moved: bool,
    pub shifted: bool,
    pub attacked: bool,
    /// It has said that its turn is over (A24).
    #[serde(default)]
    pub done: bool,
}

/// A change that the rules leave to the referee, who is offered it and need not answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Offer {
    /// The last hit on it, or on its cord, may have struck a weakness (A18).
    Weakness { cord: bool },
    /// It has left its binding's place, or reached it (S11).
    Distance { far: bool },
}

/// Where an attack was aimed.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LastAttack {
    pub victim: Name,
    pub axis: Axis,
    pub cord: bool,
}
