//! What can be wrong with a phrase.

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
