//! What a spirit starts with, pays and gains by eating.

use crate::value::quantity::{Count, Essence, Rank, Size};

/// The rank of a character's spirit (S1), and the lowest that can touch physical things (S7).
pub const CHARACTER_RANK: Rank = Rank::clamped(3);

/// A character's Essence before any permanent gain (S2).
pub fn from_sheet(mana: Count, mental_boxes: Count) -> Essence {
    Essence::clamped(3).plus(mana).plus(mental_boxes)
}

/// The cost of touching a physical thing (S7).
pub fn touch_cost(far: bool) -> Essence {
    Essence::clamped(far.into())
}

/// The cost of creating a physical thing (S8).
pub fn creation_cost(size: Size, far: bool) -> Essence {
    touch_cost(far).plus(2 + size.get().saturating_sub(5).div_ceil(2))
}

/// The free Essence that a destroyed spirit leaves (S13).
pub fn left_by(rank: Rank) -> Essence {
    if rank == Rank::MIN { Essence::MIN } else { Essence::clamped(2 * i64::from(rank)) }
}

/// A spirit after eating (S14).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Meal {
    pub essence: Essence,
    pub max: Essence,
    /// Whether the eater takes on one of the food's Influences.
    pub redefines: bool,
}

impl Meal {
    /// The result of eating a whole pool.
    pub fn of(eater: Rank, essence: Essence, max: Essence, food: Rank, pool: Essence) -> Self {
        let total = essence.plus(pool);
        if food < eater {
            Self { essence: total.min(max), max, redefines: false }
        } else {
            Self { essence: total, max: max.max(total), redefines: pool > essence }
        }
    }
}
