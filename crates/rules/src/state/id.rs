//! What beings, places and people are known by, whatever they are called.

use serde::{Deserialize, Serialize};

/// A being's number, which rises in the order of joining the table. It never reaches a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BeingId(pub(crate) u32);

/// A place's number. It never reaches a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlaceId(pub(crate) u32);

impl PlaceId {
    /// Where everyone starts (C1).
    pub const THRESHOLD: Self = Self(0);
}

/// A seat's number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u16);

/// Someone who looks at the table, or speaks to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Viewer {
    Referee,
    /// A shared display, which shows what all the players may see and cannot act.
    Screen,
    #[serde(untagged)]
    Seat(SeatId),
}
