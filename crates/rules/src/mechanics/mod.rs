//! The arithmetic of both games, on small types that know nothing of a table. The odds solver calls it too.

pub mod combat;
pub mod dice_wanted;
pub mod essence;
pub mod house;
pub mod initiative;
pub mod suggestion;
pub mod tactic;
pub mod upkeep;
