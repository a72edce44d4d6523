//! The rules of Silvercord.

pub mod astral;
pub mod clock;
pub mod house;
pub mod keyword;
pub mod limits;
pub mod name;
pub mod quantity;
pub mod spirit;

pub use astral::combat::Ability;
pub use astral::hit_dice::HitDice;
pub use name::{Name, Text};
pub use quantity::Score;
