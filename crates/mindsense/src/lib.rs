//! Mind-sense: table talk about game mechanics, as the characters hear it.
//!
//! ```
//! use silvercord_mindsense::{Phrase, translate};
//!
//! assert_eq!(translate("I'm a third-level fighter.", &[]), "I'm a seasoned warrior.");
//! assert_eq!(translate("Two rooms on this level.", &[]), "Two rooms on this level.");
//!
//! let sanity = Phrase::new("# sanity", "{0: a fraying mind | 40: a steady mind}")?;
//! assert_eq!(translate("I have 12 sanity.", &[sanity]), "I have a fraying mind.");
//! # Ok::<(), silvercord_mindsense::PhraseError>(())
//! ```
//!
//! The code knows a little English and no game: what is said and heard is in `phrasebook/`.

mod book;
mod english;
mod heard;
mod matcher;
mod number;
mod phrase;
mod said;
mod token;

use std::ops::Range;

use matcher::Thought;
use phrase::Rule;
pub use phrase::{MAX_PHRASE_CHARS, Phrase, PhraseError};

/// The thought as other minds hear it. The table's `extra` phrases win over the built-in ones.
pub fn translate(thought: &str, extra: &[Phrase]) -> String {
    let thought = Thought::new(thought);
    let built_in = |gap| find(&thought, gap, |at| book::BOOK.starting_with(&thought.tokens[at]));

    // The table's phrases claim their words first, and the phrasebook gets the gaps between them.
    let mut found = Vec::new();
    let mut done = 0;
    for own in find(&thought, 0..thought.tokens.len(), |_| extra.iter().rev().map(Phrase::rule)) {
        found.extend(built_in(done..own.0.start));
        done = own.0.end;
        found.push(own);
    }
    found.extend(built_in(done..thought.tokens.len()));

    let changes = found.into_iter().filter_map(|(span, rule)| {
        let heard = rule.heard.as_ref()?.render(&thought, &rule.said, span.clone());
        Some((thought.bytes(span), heard))
    });
    english::splice(thought.text, changes)
}

/// Reads `within` from the left, taking the longest match at each token, and of equals the first.
fn find<'r, Rules: Iterator<Item = &'r Rule>>(
    thought: &Thought,
    within: Range<usize>,
    rules_at: impl Fn(usize) -> Rules,
) -> Vec<(Range<usize>, &'r Rule)> {
    let mut found = Vec::new();
    let mut at = within.start;
    while at < within.end {
        let matches = rules_at(at).filter_map(|rule| Some((at..thought.longest(&rule.said, at..within.end)?, rule)));
        let best = matches.reduce(|best, next| if next.0.end > best.0.end { next } else { best });
        at = best.as_ref().map_or(at + 1, |(span, _)| span.end);
        found.extend(best);
    }
    found
}
