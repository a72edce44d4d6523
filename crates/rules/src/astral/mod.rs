//! The commands of astral projection (A1–A31).

pub(crate) mod act;
pub(crate) mod attack;
pub(crate) mod cords;
pub(crate) mod encounter;
pub(crate) mod memorise;
pub(crate) mod shift;
pub(crate) mod think;
pub(crate) mod travel;
pub(crate) mod turns;
