//! What users type: names, which match loosely, and free text, which is only shown.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use caseless::Caseless;
use serde::{Deserialize, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use super::limits;
use super::quantity::SpellLevel;

/// Why some text cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadText {
    #[error("This is empty. Give it at least one letter.")]
    Empty,
    #[error("This is longer than {0} characters. Shorten it.")]
    TooLong(usize),
    #[error("This holds a control character, such as a line break. Take it out.")]
    Control,
}

fn checked(text: &str, most_chars: usize) -> Result<&str, BadText> {
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || PADDING.contains(&letter));
    if text.is_empty() {
        Err(BadText::Empty)
    } else if text.len() > most_chars && text.chars().nth(most_chars).is_some() {
        Err(BadText::TooLong(most_chars))
    } else if text.chars().any(is_control) {
        Err(BadText::Control)
    } else {
        Ok(text)
    }
}

/// A character that could steer a terminal or start a new line.
pub(crate) fn is_control(letter: char) -> bool {
    (letter.is_control() && letter != '\t') || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// The name of a being, place, form, spell or thing. It shows as typed.
///
/// `==` compares the spelling; [`Name::is`] asks whether two names mean the same.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(Arc<Spelling>);

/// Views copy thousands of names, so a name is one pointer.
struct Spelling {
    text: Box<str>,
    key: Box<str>,
}

impl Name {
    /// Whether this form is only the being itself, so that `Wraith 2, as Wraith` would say nothing.
    pub fn is_own_shape_of(&self, being: &Self) -> bool {
        let stem = being.key().trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        ["self", being.key(), stem].contains(&self.key())
    }

    /// What a sentence calls a form of this name. A character's first is `self`, which would read as the mind itself.
    pub fn as_form(&self) -> &str {
        if self.key() == "self" { "their own shape" } else { self.as_str() }
    }

    /// Whether the two match, whatever their letter case, Unicode normal form, spacing or style of apostrophe.
    pub fn is(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    /// Whether the two could be taken for each other on a screen, as with a Cyrillic letter for a Latin one.
    pub fn looks_like(&self, other: &Self) -> bool {
        let skeleton = |text: &str| fold(&unicode_security::skeleton(text).collect::<String>());
        skeleton(self.key()) == skeleton(other.key()) || skeleton(self.as_str()) == skeleton(other.as_str())
    }

    /// The name as typed.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// What all spellings of this name have in common.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// This name with a number after it, shortened if the two would be too long.
    pub fn numbered(&self, number: usize) -> Self {
        let number = format!(" {number}");
        let stem: String = self.as_str().chars().take(limits::NAME_CHARS - number.len()).collect();
        Self::trusted(&(stem + &number))
    }

    /// This spell's name with its level, which tells apart two of one name.
    pub fn with_level(&self, level: SpellLevel) -> Self {
        Self::trusted(&format!("{self}:{level}"))
    }

    /// What is left of a copy's name without its number, and that number.
    pub fn as_copy(&self) -> Option<(&str, usize)> {
        let (stem, number) = self.key().rsplit_once(' ')?;
        Some((stem, number.parse().ok()?))
    }

    /// For text that is known to be a valid name.
    pub(crate) fn trusted(text: &str) -> Self {
        Self(Arc::new(Spelling { text: text.into(), key: fold(text).into() }))
    }
}

/// What text can carry unseen: Unicode's default ignorable code points, and the blank of Braille.
fn is_invisible(letter: char) -> bool {
    matches!(letter,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}'..='\u{1160}' | '\u{17B4}'..='\u{17B5}' | '\u{180B}'..='\u{180F}'
        | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{2800}' | '\u{3164}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFF8}' | '\u{1BCA0}'..='\u{1BCA3}'
        | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

/// What pasting leaves at the ends of a text. Other invisible characters can be part of an emoji there.
const PADDING: [char; 6] = ['\u{AD}', '\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{FEFF}'];

/// What all spellings of a name have in common.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() && !text.contains('\t') && !text.contains("  ") {
        return text.to_ascii_lowercase();
    }
    // Unicode's compatibility caseless match.
    let folded: String = text
        .chars()
        .filter(|letter| !is_invisible(*letter))
        .nfd()
        .default_case_fold()
        .nfkd()
        .default_case_fold()
        .nfkd()
        .collect();
    folded.replace(['’', '‘'], "'").split_whitespace().collect::<Vec<_>>().join(" ")
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.as_str() == other.as_str()
    }
}

impl Eq for Name {}

impl std::hash::Hash for Name {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl FromStr for Name {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let name = Self::trusted(checked(text, limits::NAME_CHARS)?);
        if name.key().is_empty() { Err(BadText::Empty) } else { Ok(name) }
    }
}

/// Free text: a thought, a goal, a note.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Text(Arc<str>);

impl Text {
    /// The text as typed.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// For text that is known to be valid.
    pub(crate) fn trusted(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<&Name> for Text {
    fn from(name: &Name) -> Self {
        Self::trusted(name.as_str())
    }
}

impl FromStr for Text {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        checked(text, limits::TEXT_CHARS).map(|text| Self(text.into()))
    }
}

macro_rules! behaves_as_string {
    ($($name:ident: $most_chars:expr),+) => {$(
        /// This reads saved games, which can hold a name that shows as nothing.
        impl TryFrom<String> for $name {
            type Error = BadText;

            fn try_from(text: String) -> Result<Self, BadText> {
                checked(&text, $most_chars).map(Self::trusted)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:?}", self.as_str())
            }
        }
    )+};
}
behaves_as_string!(Name: limits::NAME_CHARS, Text: limits::TEXT_CHARS);

/// Where `name` stands in a list of names.
pub(crate) fn position(names: &[Name], name: &Name) -> Option<usize> {
    names.iter().position(|candidate| candidate.is(name))
}

/// The names, with each kept only the first time that it appears.
pub(crate) fn distinct(names: impl IntoIterator<Item = Name>) -> Vec<Name> {
    let mut kept = Vec::new();
    for name in names {
        if position(&kept, &name).is_none() {
            kept.push(name);
        }
    }
    kept
}
