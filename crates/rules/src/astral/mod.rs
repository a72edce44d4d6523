//! Astral projection (A1–A31).

pub(crate) mod attack;
pub(crate) mod bodies;
pub mod combat;
pub(crate) mod encounter;
pub(crate) mod fuel;
pub mod hit_dice;
pub mod initiative;
pub(crate) mod shift;
pub(crate) mod travel;
