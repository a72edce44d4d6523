//! What is entered for a being.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::mechanics::combat::Ability;
use crate::mechanics::essence;
use crate::mechanics::tactic::Tactic;
use crate::value::clock::Span;
use crate::value::keyword::keywords;
use crate::value::name::{Name, Text};
use crate::value::quantity::{Bonus, Count, Essence, Level, Score, Silver, SpellLevel};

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

    /// The self-image of a being with this name, until another is entered.
    pub fn usual_self_image(self, name: &Name) -> Name {
        if matches!(self, Self::Monster(_)) { name.clone() } else { Name::trusted("self") }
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
    #[serde(default)]
    pub tactic: Tactic,
}

impl Sheet {
    /// A sheet with nothing entered, for a being of this name.
    pub(crate) fn blank(nature: Nature, name: &Name) -> Self {
        Self {
            nature,
            level: None,
            scores: [None; 3],
            best: None,
            worst: None,
            class: None,
            self_image: nature.usual_self_image(name),
            usual_spells: Vec::new(),
            silver: None,
            meditates: false,
            taught: false,
            divine: false,
            mana: None,
            mental: None,
            con_bonus: Bonus::default(),
            knacks: Vec::new(),
            specialties: Vec::new(),
            goals: Vec::new(),
            sees_spirits: false,
            tactic: Tactic::default(),
        }
    }

    /// Whether a monster's scores rest on a best or a worst that the referee has not chosen (A29).
    pub fn scores_are_assumed(&self) -> bool {
        matches!(self.nature, Nature::Monster(_))
            && self.scores.contains(&None)
            && (self.best.is_none() || self.worst.is_none())
    }

    /// A character's Essence before any permanent gain, if the sheet has what that takes (S2).
    pub fn essence(&self) -> Option<Essence> {
        Some(essence::from_sheet(self.mana?, self.mental?))
    }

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

/// A memorised spell or a spell-like ability.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spell {
    pub name: Name,
    pub level: SpellLevel,
    /// How long an ability takes to come back (A30).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refresh: Option<Span>,
}

impl Spell {
    /// Where in `spells` the one that a user means is. `Name:Level` tells apart two of one name.
    pub(crate) fn index_in(spells: &[Self], name: &Name) -> Option<usize> {
        spells.iter().position(|spell| spell.name.is(name)).or_else(|| {
            let wanted: Self = name.as_str().parse().ok()?;
            spells.iter().position(|spell| spell.name.is(&wanted.name) && spell.level == wanted.level)
        })
    }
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

keywords! {
    /// Whom a being fights for.
    Side { Party = "party", Foes = "foes" | "foe", Neutral = "neutral" }
}
