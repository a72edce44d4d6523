//! The commands of out-of-body spirits (S1–S16).

pub(crate) mod acts;
pub(crate) mod feeding;
pub(crate) mod journey;
