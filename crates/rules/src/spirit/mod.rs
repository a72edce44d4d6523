//! Out-of-body spirits.

pub mod essence;
pub mod upkeep;
