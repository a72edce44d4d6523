//! The usual answers to a question.

use super::catalog::Answer;
use super::spec::Options;
use crate::value::name::Text;

impl Answer {
    /// Agrees to a proposal.
    pub fn yes(number: u32) -> Self {
        Self::new(number, Text::trusted("yes"))
    }

    /// Lets an attack go ahead with none of its claims, and so with the edge that the table remembers (A17).
    pub fn plain(number: u32) -> Self {
        Self::new(number, Text::trusted("plain"))
    }

    /// Turns a question down, or withdraws it.
    pub fn no(number: u32) -> Self {
        Self::new(number, Text::trusted("no"))
    }

    /// Lets the table roll the dice that were asked for.
    pub fn roll(number: u32) -> Self {
        Self::new(number, Text::trusted(Options::roll.name))
    }

    /// Names a goal or a form, whatever else its words could mean.
    pub fn with_words(number: u32, words: Text) -> Self {
        Self { literal: true, ..Self::new(number, words) }
    }
}
