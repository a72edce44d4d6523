//! The game's plain values: names, numbers, time and fixed words. Each checks itself as it is read.

pub mod clock;
pub mod code;
pub mod hit_dice;
pub mod keyword;
pub mod limits;
pub mod name;
pub mod picture;
pub mod quantity;
pub mod wording;
