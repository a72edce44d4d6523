//! Each number in the game has its own type and range, so none is mixed up with another and none overflows.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A number that is missing, not whole, or outside its range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{what} is a whole number from {min} to {max}.")]
pub struct OutOfRange {
    what: &'static str,
    min: i64,
    max: i64,
}

/// Reads a number, with any of the signs that keyboards and word processors give for a minus.
fn whole_number(text: &str) -> Option<i64> {
    match text.trim().strip_prefix(['−', '–']) {
        Some(digits) => digits.parse::<u32>().ok().map(|size| -i64::from(size)),
        None => text.trim().parse().ok(),
    }
}

macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident($inner:ty) = $what:literal, $min:literal..=$max:literal;)+) => {
        /// Every quantity's description and range.
        pub const RANGES: &[(&str, i64, i64)] = &[$(($what, $min, $max)),+];

        $(
            $(#[$doc])*
            #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
            #[serde(try_from = "i64")]
            pub struct $name($inner);

            impl $name {
                /// The lowest value.
                pub const MIN: Self = Self($min);
                /// The highest value.
                pub const MAX: Self = Self($max);
                const OUT_OF_RANGE: OutOfRange = OutOfRange { what: $what, min: $min, max: $max };

                /// The value in range that is nearest to `value`.
                #[inline]
                pub const fn clamped(value: i64) -> Self {
                    Self(if value < $min { $min } else if value > $max { $max } else { value as $inner })
                }

                /// The plain number.
                #[inline]
                pub const fn get(self) -> $inner {
                    self.0
                }

                /// The sum, stopping at the ends of the range.
                #[inline]
                #[must_use]
                pub fn plus(self, amount: impl Into<i64>) -> Self {
                    Self::clamped(i64::from(self.0).saturating_add(amount.into()))
                }

                /// The difference, stopping at the ends of the range.
                #[inline]
                #[must_use]
                pub fn minus(self, amount: impl Into<i64>) -> Self {
                    Self::clamped(i64::from(self.0).saturating_sub(amount.into()))
                }
            }

            impl Default for $name {
                fn default() -> Self {
                    Self::clamped(0)
                }
            }

            impl From<$name> for i64 {
                #[inline]
                fn from(value: $name) -> i64 {
                    value.0.into()
                }
            }

            impl TryFrom<i64> for $name {
                type Error = OutOfRange;

                fn try_from(value: i64) -> Result<Self, OutOfRange> {
                    ($min..=$max).contains(&value).then(|| Self::clamped(value)).ok_or(Self::OUT_OF_RANGE)
                }
            }

            impl FromStr for $name {
                type Err = OutOfRange;

                fn from_str(text: &str) -> Result<Self, OutOfRange> {
                    whole_number(text).ok_or(Self::OUT_OF_RANGE)?.try_into()
                }
            }

            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    fmt::Display::fmt(&self.0, f)
                }
            }
        )+
    };
}

quantities! {
    /// Intelligence, Wisdom or Charisma.
    Score(u8) = "An ability score", 1..=99;
    /// A character's level, or a monster's whole hit dice.
    Level(u16) = "A level or a number of hit dice", 0..=1_000;
    /// A spell's level, which is also the bonus for spending it.
    SpellLevel(u8) = "A spell's level", 1..=20;
    /// Astral hit points.
    Hp(u16) = "Astral HP", 0..=10_000;
    /// What one astral hit takes.
    Damage(u8) = "An astral attack's damage", 1..=3;
    /// Coins in a purse.
    Silver(u32) = "An amount of silver", 0..=1_000_000_000;
    /// A spirit's life and fuel.
    Essence(u32) = "Essence", 0..=1_000_000;
    /// A spirit's standing.
    Rank(u8) = "A rank", 1..=20;
    /// The size of a thing that a spirit creates.
    Size(u16) = "A size", 0..=1_000;
    /// What is added to a Constitution check.
    Bonus(i16) = "A Constitution bonus", -100..=100;
    /// The total that a check must reach.
    Target(i16) = "A check's target", -1_000..=1_000;
    /// Mana, health boxes, sanity attacks and other tallies.
    Count(u16) = "Mana, health boxes or another count", 0..=10_000;
    /// Harm or healing.
    Amount(u32) = "Harm or healing", 0..=1_000_000;
    /// Damage that a cord takes to break.
    CordStrength(u8) = "A cord's strength", 1..=100;
    /// The length of a round.
    RoundSeconds(u16) = "A round's length in seconds", 0..=3_600;
    /// Spells that one roll may use.
    SpellsPerRoll(u16) = "The number of spells for a roll", 0..=400;
    /// Influences gained on one trip that make a Malignant.
    MalignantAt(u8) = "The number of Influences that makes a Malignant", 1..=100;
    /// Monsters that one command adds.
    Copies(u8) = "The number of copies", 1..=100;
    /// Which scene, step or action of an adventure.
    Ordinal(u16) = "The number of a scene, a step or an action", 1..=2_000;
    /// The length of a forecast.
    Days(u16) = "A number of days", 1..=366;
    /// Fights to simulate.
    Fights(u32) = "The number of simulated fights", 1..=10_000_000;
    /// Log entries to show.
    PageSize(u16) = "The number of log entries", 1..=1_000;
}
