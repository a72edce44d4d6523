//! The pattern language of `docs/mind-sense.md`, in which both the phrasebook and a table's phrases are written.

mod error;
mod glossary;
mod heard;
mod matcher;
mod rule;
mod said;

pub use error::{MAX_PHRASE_CHARS, PhraseError};
pub use glossary::Glossary;
pub use matcher::Thought;
pub use rule::{Match, Rule, RuleSet, longest, scan};
