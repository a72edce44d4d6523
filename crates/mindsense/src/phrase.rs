//! A phrase: what is said, and what is heard in its place.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    book::{Glossary, SHARED},
    heard::Heard,
    said::Said,
};

/// The most characters on either side of a table's phrase.
pub const MAX_PHRASE_CHARS: usize = 400;

/// Why a phrase was refused, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PhraseError {
    /// The pattern is empty, or could match without a word.
    #[error("give at least one word that is always said, as in \"# sanity\"")]
    NothingSaid,
    /// The replacement is empty.
    #[error("give the words that are heard, or = to leave what is said as it is")]
    NothingHeard,
    /// One side is longer than [`MAX_PHRASE_CHARS`].
    #[error("each side of a phrase can have {MAX_PHRASE_CHARS} characters; split it into several phrases")]
    TooLong,
    /// This closing bracket is missing.
    #[error("a bracket is left open; add the closing {0}")]
    Unclosed(char),
    /// This closing bracket has no opening one.
    #[error("{0} closes nothing; remove it or add its opening bracket")]
    Unopened(char),
    /// A `?(…)` or `!(…)` holds another.
    #[error("one ?(…) or !(…) cannot hold another; write them side by side")]
    NestedCondition,
    /// The digits after a `#` are no range.
    #[error("#{0} is not a range; write the lowest and the highest number, as in #1..5")]
    BadRange(String),
    /// A step of a scale is malformed or out of order.
    #[error("\"{0}\" is not a step; give each a rising number and its words, as in {{1: weak | 5: strong}}")]
    BadStep(String),
    /// No list has this name.
    #[error("there is no list <{name}>; use one of {known}, or write the choices as (this|that)")]
    UnknownList {
        /// The name that was asked for.
        name: String,
        /// The names that exist.
        known: String,
    },
    /// The replacement repeats a list that the pattern lacks.
    #[error("{{{0}}} repeats <{0}>, which is not in what is said; add it there, or remove the braces")]
    NotSaid(String),
    /// The replacement needs a number that the pattern lacks.
    #[error("what is heard depends on a number; put # where the number is said")]
    NoNumber,
    /// A scale in percent needs two numbers.
    #[error("a scale in % compares two numbers; put both in what is said, as in \"#/# sanity\"")]
    NoTotal,
}

/// A compiled phrase. With nothing `heard`, it shields its words from other rules.
#[derive(Debug)]
pub(crate) struct Rule {
    pub said: Said,
    pub heard: Option<Heard>,
}

impl Rule {
    pub fn parse(said: &str, heard: &str, glossary: &Glossary) -> Result<Rule, PhraseError> {
        let said = Said::parse(said, glossary)?;
        let heard = match heard.trim() {
            "" => return Err(PhraseError::NothingHeard),
            "=" => None,
            heard => Some(Heard::parse(heard, glossary)?),
        };
        Ok(Rule { said, heard })
    }

    pub fn check(&self) -> Result<(), PhraseError> {
        self.heard.as_ref().map_or(Ok(()), |heard| heard.check(&self.said.nodes))
    }
}

/// A table's own addition to the phrasebook. It is always valid, and cheap to clone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Source", into = "Source")]
pub struct Phrase(Arc<(Source, Rule)>);

/// A phrase as it is typed and saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Source {
    said: String,
    heard: String,
}

impl Phrase {
    /// Compiles a phrase from the pattern language of `docs/mind-sense.md`.
    pub fn new(said: &str, heard: &str) -> Result<Phrase, PhraseError> {
        Source { said: said.into(), heard: heard.into() }.try_into()
    }

    /// The pattern for what is said, as it was typed.
    pub fn said(&self) -> &str {
        &self.0.0.said
    }

    /// The template for what is heard, as it was typed.
    pub fn heard(&self) -> &str {
        &self.0.0.heard
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.0.1
    }
}

impl TryFrom<Source> for Phrase {
    type Error = PhraseError;

    fn try_from(source: Source) -> Result<Phrase, PhraseError> {
        if [&source.said, &source.heard].iter().any(|side| side.chars().count() > MAX_PHRASE_CHARS) {
            return Err(PhraseError::TooLong);
        }
        let rule = Rule::parse(&source.said, &source.heard, &SHARED)?;
        rule.check()?;
        Ok(Phrase(Arc::new((source, rule))))
    }
}

impl From<Phrase> for Source {
    fn from(phrase: Phrase) -> Source {
        phrase.0.0.clone()
    }
}

impl PartialEq for Phrase {
    fn eq(&self, other: &Phrase) -> bool {
        self.0.0 == other.0.0
    }
}

impl Eq for Phrase {}
