//! Why saved data is not to be believed.

/// A reason that a table or a log entry cannot be real.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("it refers to a being that does not exist")]
    MissingBeing,
    #[error("it refers to a place that does not exist")]
    MissingPlace,
    #[error("it holds more than {0} {1}")]
    TooMany(usize, &'static str),
    #[error("it has {0}")]
    Impossible(&'static str),
}
