//! A table's own phrase: what is said, and what is heard in its place.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    book::SHARED,
    pattern::{MAX_PHRASE_CHARS, PhraseError, Rule},
};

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
