//! Where faces come from.

use rand::rngs::{StdRng, Xoshiro256PlusPlus};
use rand::{Rng, SeedableRng};

/// A source of die rolls.
pub trait Dice {
    /// Rolls one die, giving a face from 1 to `sides`.
    fn roll(&mut self, sides: u32) -> u32;
}

/// Unpredictable dice for live play: a cryptographic generator seeded by the operating system.
#[derive(Debug)]
pub struct SystemDice(StdRng);

impl SystemDice {
    /// Takes a fresh seed from the operating system.
    pub fn new() -> Self {
        Self(rand::make_rng())
    }
}

impl Default for SystemDice {
    fn default() -> Self {
        Self::new()
    }
}

impl Dice for SystemDice {
    fn roll(&mut self, sides: u32) -> u32 {
        fair_face(&mut self.0, sides)
    }
}

/// Repeatable dice (xoshiro256++): a seed gives the same faces on every platform and in every release.
#[derive(Clone, Debug)]
pub struct SeededDice(Xoshiro256PlusPlus);

impl SeededDice {
    /// Starts the sequence that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl Dice for SeededDice {
    #[inline]
    fn roll(&mut self, sides: u32) -> u32 {
        fair_face(&mut self.0, sides)
    }
}

/// Lemire's unbiased multiply-and-reject. It lives here because `rand` may change how it samples a range.
#[inline]
fn fair_face(generator: &mut impl Rng, sides: u32) -> u32 {
    loop {
        let scaled = (generator.next_u64() >> 32) * u64::from(sides);
        let fraction = scaled as u32;
        if fraction >= sides || fraction >= sides.wrapping_neg() % sides {
            return (scaled >> 32) as u32 + 1;
        }
    }
}
