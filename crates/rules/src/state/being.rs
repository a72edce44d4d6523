//! A character, monster or spirit.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Mind, PlaceId, SeatId};
use crate::astral::combat::{Ability, Scores};
use crate::clock::{Clock, Span};
use crate::keyword::keywords;
use crate::name::{Name, Text};
use crate::quantity::{Bonus, Count, Damage, Essence, Level, Score, Silver, SpellLevel};

/// A being's number, which rises in the order of joining the table. It never reaches a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BeingId(pub(crate) u32);

macro_rules! parts {
    ($($(#[$doc:meta])* $field:ident: $type:ty => $variant:ident,)+) => {
        /// A character, monster or spirit.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Being {
            $($(#[$doc])* pub $field: $type),+
        }

        /// The new value of one part of a being. The log saves only the parts that changed.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Part {
            $($(#[$doc])* $variant(Box<$type>)),+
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
    /// Who saw it leave, and for where, in table order.
    sightings: Vec<Sighting> => Sightings,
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
        let index = self.sightings.binary_search_by_key(&watcher, |sighting| sighting.by).ok()?;
        Some(self.sightings[index].to)
    }

    /// How brightly it shines to predators: its spell levels in all (A10).
    pub fn beacon(&self) -> u32 {
        self.magic.ready.iter().map(|spell| u32::from(spell.level.get())).sum()
    }
}

keywords! {
    /// The kinds of astral inhabitant (A31).
    Kind { Native = "native", Elemental = "elemental", Undead = "undead", Mortal = "mortal" }
}

/// What sort of being it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Nature {
    /// A player's character.
    Character,
    /// A character whom the referee plays.
    Npc,
    /// An inhabitant of the plane.
    Monster(Kind),
    /// A spirit that never had a body.
    Spirit,
}

impl Nature {
    /// Whether it counts as a projector for mind-sense (A27).
    pub fn is_mortal(self) -> bool {
        matches!(self, Self::Character | Self::Npc | Self::Monster(Kind::Mortal))
    }

    /// Whether it shows in the physical world while it is on the plane (A31).
    pub fn shows_in_both(self) -> bool {
        matches!(self, Self::Monster(Kind::Elemental | Kind::Undead))
    }

    /// Whom it fights for until the referee says otherwise.
    pub fn usual_side(self) -> Side {
        if self == Self::Character { Side::Party } else { Side::Foes }
    }

    /// A word or two for it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Npc => "NPC",
            Self::Monster(Kind::Mortal) => "stuck mortal",
            Self::Monster(kind) => kind.word(),
            Self::Spirit => "spirit",
        }
    }
}

/// What was entered for a being. A character needs only the fields of the rule set that it uses.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub nature: Nature,
    /// Its level, or its whole hit dice.
    pub level: Option<Level>,
    /// Intelligence, Wisdom and Charisma, where they were given.
    pub scores: [Option<Score>; 3],
    pub best: Option<Ability>,
    pub worst: Option<Ability>,
    pub class: Option<Name>,
    pub self_image: Name,
    /// What `memorise` restores.
    pub usual_spells: Vec<Spell>,
    pub silver: Option<Silver>,
    pub meditates: bool,
    pub taught: bool,
    pub divine: bool,
    pub mana: Option<Count>,
    pub mental: Option<Count>,
    pub con_bonus: Bonus,
    pub knacks: Vec<Name>,
    pub specialties: Vec<Name>,
    pub goals: Vec<Text>,
    pub sees_spirits: bool,
}

impl Sheet {
    /// Whether its class has meditative powers (A1).
    pub fn is_monk_like(&self) -> bool {
        self.meditates || self.class_is(&["monk"])
    }

    /// Whether it keeps a holy symbol on the plane (A2).
    pub fn is_divine(&self) -> bool {
        self.divine || self.class_is(&["cleric", "paladin"])
    }

    fn class_is(&self, classes: &[&str]) -> bool {
        self.class.as_ref().is_some_and(|class| classes.contains(&class.key()))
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

/// A memorised spell or a spell-like ability.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spell {
    pub name: Name,
    pub level: SpellLevel,
    /// How long an ability takes to come back (A30).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refresh: Option<Span>,
}

impl FromStr for Spell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, level) = text.rsplit_once(':').ok_or("A spell needs its level after a colon, like Fireball:3.")?;
        let name = name.parse().map_err(|error| format!("{error}"))?;
        Ok(Self { name, level: level.parse().map_err(|error| format!("{error}"))?, refresh: None })
    }
}

impl fmt::Display for Spell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.level)
    }
}

/// The spells that a being holds, and the abilities on their way back.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Magic {
    pub ready: Vec<Spell>,
    /// Each with the moment that it returns.
    pub returning: Vec<(Spell, Clock)>,
}

keywords! {
    /// Whom a being fights for.
    Side { Party = "party", Foes = "foes" | "foe", Neutral = "neutral" }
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

/// What outlasts a trip. The last four fields count from the latest `settle`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    pub has_projected: bool,
    pub permanent_essence: Essence,
    pub sanity_attacks: Count,
    pub lifetime_influences: Count,
    /// The goal that it stayed for and saw through (S5).
    pub concluded: Option<Text>,
    pub since: Clock,
    pub silver_paid: Silver,
    pub spells_spent: Vec<(Spell, Count)>,
    pub forms_learnt: Vec<Name>,
}

/// The three things that a being may do once a round (A23).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Budget {
    pub moved: bool,
    pub shifted: bool,
    pub attacked: bool,
}

/// A watcher saw this being leave for a place (A25).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub by: BeingId,
    pub to: PlaceId,
}
