//! What beings, places and people are known by, whatever they are called.

use std::fmt;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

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
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Viewer {
    Referee,
    /// A shared display, which shows what all the players may see and cannot act.
    Screen,
    #[serde(untagged)]
    Seat(SeatId),
}

/// A derived one builds an error for each seat before it tries the untagged variant, and every saved sentence lists seats.
impl<'de> Deserialize<'de> for Viewer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ViewerVisitor)
    }
}

struct ViewerVisitor;

impl Visitor<'_> for ViewerVisitor {
    type Value = Viewer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`referee`, `screen` or a seat's number")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Viewer, E> {
        let seat = number.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))?;
        Ok(Viewer::Seat(SeatId(seat)))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Viewer, E> {
        match word {
            "referee" => Ok(Viewer::Referee),
            "screen" => Ok(Viewer::Screen),
            _ => Err(E::invalid_value(Unexpected::Str(word), &self)),
        }
    }
}
