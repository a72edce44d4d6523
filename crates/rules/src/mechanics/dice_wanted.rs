//! Dice that someone is asked to roll.

use serde::Serialize;

/// Physical dice that a command still needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
pub struct DiceWanted {
    pub count: u32,
    pub sides: u32,
}

impl std::fmt::Display for DiceWanted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}
