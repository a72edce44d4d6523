//! Out-of-body spirits (S1–S16).

pub(crate) mod acts;
pub mod essence;
pub(crate) mod feeding;
pub(crate) mod journey;
pub mod upkeep;
