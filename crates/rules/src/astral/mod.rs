//! Astral projection.

pub mod combat;
pub mod hit_dice;
pub mod initiative;
