//! What is known of one field of a sheet.

use std::fmt;
use std::str::FromStr;

use super::param::{Param, Placeholder, Values};
use super::value::values;
use crate::state::{Being, Nature, Table};
use crate::value::wording::{capitalised, did_you_mean};

/// Fields that belong together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    Name,
    /// What exists only on the plane.
    Trip,
    Spirit,
    /// What a spirit comes by after it has appeared.
    SpiritTrip,
    Remains,
    Level,
    Monster,
    /// The best and the worst, for a monster whose scores are not all given.
    AssignedScores,
    Scores,
    Spells,
    Abilities,
    /// Spells and abilities again, for correcting one and leaving the rest as they stand.
    UsualSpells,
    /// What a character's spirit is made from.
    Essence,
    Background,
    Manner,
    Repertoire,
    /// Weaknesses and notes, given as a being is added. Later they have commands of their own.
    Secrets,
    Place,
    Hidden,
    Body,
    /// What outlasts a trip.
    Lasting,
    /// What other commands fill, and `set` can only clear.
    ClearOnly,
}

impl Section {
    /// What `character` takes.
    pub const OF_CHARACTER: &[Self] = &[
        Self::Level,
        Self::Scores,
        Self::Spells,
        Self::Essence,
        Self::Background,
        Self::Manner,
        Self::Repertoire,
        Self::Secrets,
        Self::Place,
        Self::Hidden,
    ];
    /// What `monster` takes.
    pub const OF_MONSTER: &[Self] = &[
        Self::Monster,
        Self::AssignedScores,
        Self::Scores,
        Self::Abilities,
        Self::Manner,
        Self::Secrets,
        Self::Place,
        Self::Hidden,
    ];
    /// What `spirit` takes.
    pub const OF_SPIRIT: &[Self] = &[Self::Spirit, Self::Secrets, Self::Place, Self::Hidden];

    /// Whether an entry of the bestiary can have it.
    pub fn is_kept(self) -> bool {
        let is_added = [Self::OF_CHARACTER, Self::OF_MONSTER, Self::OF_SPIRIT].iter().any(|all| all.contains(&self));
        self == Self::Name || is_added && !matches!(self, Self::Place | Self::Hidden)
    }

    /// Whether the Edit form has it, for a being as it is now.
    pub fn is_editable_on(self, being: &Being) -> bool {
        let Being { sheet, mind, body, .. } = being;
        let is_monster = matches!(sheet.nature, Nature::Monster(_));
        match self {
            Self::Name | Self::Place => true,
            Self::Trip => mind.astral().is_some(),
            Self::Spirit | Self::SpiritTrip => mind.spirit().is_some(),
            Self::Remains => mind.remains().is_some(),
            Self::Monster => is_monster,
            Self::AssignedScores => is_monster && sheet.scores.contains(&None),
            Self::Scores | Self::UsualSpells | Self::Manner => sheet.nature != Nature::Spirit,
            Self::Level | Self::Essence | Self::Background | Self::Body | Self::Lasting => body.is_some(),
            Self::Spells | Self::Abilities | Self::Repertoire | Self::Secrets | Self::Hidden | Self::ClearOnly => false,
        }
    }
}

/// Who may give a field, or clear it (V6).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Editor {
    Player,
    Referee,
}

/// One field of a sheet.
#[derive(Debug)]
pub struct SheetField {
    pub param: &'static Param,
    /// What a form or a sentence calls it.
    pub label: &'static str,
    pub section: Section,
    pub editor: Editor,
    /// The other words that `--clear` knows it by, if it can be cleared at all.
    pub(super) clear_aliases: Option<&'static [&'static str]>,
    pub(super) clear: fn(&mut Being),
    pub(super) values: fn(&Being, &Table) -> Vec<String>,
}

impl SheetField {
    /// Whether it can be left empty, or put back to its default.
    pub fn is_clearable(&self) -> bool {
        self.clear_aliases.is_some()
    }

    /// What it holds for a being, as that would be typed. A switch that is on holds one empty value.
    pub(crate) fn values(&self, being: &Being, table: &Table) -> Vec<String> {
        (self.values)(being, table)
    }

    pub(crate) fn clear(&self, being: &mut Being) {
        (self.clear)(being);
    }
}

values!(&'static SheetField => Placeholder::new("FIELD", Values::ClearableFields));

impl PartialEq for SheetField {
    fn eq(&self, other: &Self) -> bool {
        self.param == other.param
    }
}

impl Eq for SheetField {}

impl std::hash::Hash for SheetField {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.param.name.hash(state);
    }
}

impl serde::Serialize for SheetField {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for SheetField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.param.name)
    }
}

impl FromStr for &'static SheetField {
    type Err = String;

    /// Reads the word after `--clear`.
    fn from_str(word: &str) -> Result<Self, String> {
        let is_named = |field: &&SheetField| {
            let aliases = field.clear_aliases.unwrap_or_default().iter();
            aliases.chain([&field.param.name]).any(|name| name.eq_ignore_ascii_case(word))
        };
        match SheetField::ALL.iter().copied().find(is_named) {
            Some(field) if field.is_clearable() => Ok(field),
            Some(field) => Err(format!("\"{}\" cannot be left empty.", capitalised(field.label))),
            None => {
                let nearest = did_you_mean(word, SheetField::ALL.iter().map(|field| field.param.name));
                Err(format!("A sheet has no field \"{word}\".{nearest}"))
            }
        }
    }
}
