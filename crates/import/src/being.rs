//! An imported being. What was read, what was assumed and what is only suggested stay apart.

use std::fmt;

use serde::{Serialize, Serializer};
use silvercord_rules::clock::Span;
use silvercord_rules::quantity::{Bonus, Count, Level, Silver, SpellLevel};
use silvercord_rules::state::Kind;
use silvercord_rules::{Ability, Name, Score, Text};

use crate::Carried;

/// A monster or a character. Every field but `assumed` and `suggested` was read from the file.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Being {
    pub name: Name,
    /// The line where its entry starts, from 1.
    pub line: usize,
    #[serde(flatten)]
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub int: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wis: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cha: Option<Score>,
    /// What a character has memorised, with an item for each copy. A monster has abilities instead.
    pub spells: Vec<Spell>,
    /// Gaps that were filled, and choices that were made.
    pub assumed: Vec<Assumption>,
    /// Guesses, which do nothing until they are confirmed.
    pub suggested: Vec<Suggestion>,
}

impl Being {
    /// A character with nothing but a name: the first words of a line, or else its number.
    pub(crate) fn blank(text: &str, line: usize) -> Option<Self> {
        let opening = text.split(|letter: char| letter.is_ascii_digit() || ":;(".contains(letter)).next()?;
        let words: Vec<_> = opening.split_whitespace().filter(|it| it.contains(char::is_alphabetic)).take(3).collect();
        let name = words.join(" ").trim_matches(['*', ',']).parse().or_else(|_| format!("Line {line}").parse()).ok()?;
        let (role, (spells, assumed, suggested)) = (Role::Character(Character::default()), Default::default());
        Some(Self { name, line, role, int: None, wis: None, cha: None, spells, assumed, suggested })
    }

    /// What is assumed, less what a confirmed suggestion or a correction has settled.
    pub fn assumptions(&self) -> impl Iterator<Item = &Assumption> {
        let confirmed = || self.suggested.iter().filter(|it| it.confirmed).map(|it| &it.hint);
        self.assumed.iter().filter(move |assumption| match assumption {
            Assumption::Native => !confirmed().any(|hint| matches!(hint, Hint::Kind(_))),
            Assumption::UsualScores => [self.int, self.wis, self.cha].contains(&None),
            _ => true,
        })
    }

    /// Confirms every suggestion.
    pub fn confirm_suggestions(&mut self) {
        self.suggested.iter_mut().for_each(|suggestion| suggestion.confirmed = true);
    }
}

/// What only monsters have, or only characters.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub enum Role {
    Monster(Monster),
    Character(Character),
}

/// What was read of a monster.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Monster {
    /// Whole dice (A28).
    pub hit_dice: Level,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Ability>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst: Option<Ability>,
    /// What the file itself calls spell-like abilities.
    pub abilities: Vec<Power>,
    /// The first sentence of its description.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
}

/// What was read of a character, for either rule set.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Character {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub silver: Option<Silver>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mana: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mental: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub con_bonus: Option<Bonus>,
    pub knacks: Vec<Name>,
    pub specialties: Vec<Name>,
    pub goals: Vec<Text>,
    /// Whether the file has a list of spells that is empty, which is not the same as having no list.
    #[serde(skip)]
    pub has_no_spells: bool,
    /// Whether the referee plays them.
    #[serde(skip)]
    pub is_npc: bool,
    /// What they bring from another table.
    #[serde(skip)]
    pub carried: Option<Box<Carried>>,
}

/// One memorised spell.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Spell {
    pub name: Name,
    pub level: SpellLevel,
}

/// A spell-like ability (A30).
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Power {
    pub name: Name,
    /// How long it takes to come back, where the file says how often it is used.
    pub rate: Option<Span>,
}

/// A gap that was filled, or a choice that was made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Assumption {
    #[error("the name is the file's")]
    NameFromFile,
    #[error("the name is the heading above it")]
    NameFromHeading,
    #[error("the lowest of \"{0}\" is its hit dice")]
    LowestHitDice(String),
    #[error("\"{0}\" counts as one hit die")]
    OneHitDie(String),
    #[error("the hit points of \"{0}\" are counted in eight-sided dice")]
    DiceFromPoints(String),
    #[error("its table of ages is passed over")]
    AgesPassedOver,
    #[error("level 1, since they have no experience")]
    FirstLevel,
    #[error("the usual level for {0}")]
    UsualSpellLevels(String),
    #[error("spells that are only known, or in a book, are not memorised")]
    KnownSpellsPassedOver,
    #[error("its level is its hit dice")]
    LevelIsHitDice,
    #[error("the highest of \"{0}\" is their level")]
    HighestLevel(String),
    #[error("an NPC, since they have a morale score")]
    Npc,
    #[error("the usual scores for a monster, where none is given")]
    UsualScores,
    #[error("a native of the plane")]
    Native,
}

impl Serialize for Assumption {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A guess for the referee to confirm.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Suggestion {
    #[serde(flatten)]
    pub hint: Hint,
    /// The words in the file that led to it.
    pub because: String,
    /// Whether the referee has accepted it. Only then does it reach a command.
    pub confirmed: bool,
}

/// What a suggestion would set.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Hint {
    Kind(Kind),
    Scores { best: Ability, worst: Ability },
    Ability(Power),
}

impl fmt::Display for Spell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.level)
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rate {
            Some(rate) => write!(f, "{} (back in {rate})", self.name),
            None => self.name.fmt(f),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => write!(f, "kind {kind}"),
            Self::Scores { best, worst } => write!(f, "best {}, worst {}", best.label(), worst.label()),
            Self::Ability(power) => write!(f, "ability {power}"),
        }
    }
}
