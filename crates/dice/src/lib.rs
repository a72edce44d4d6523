//! Dice expressions that roll, show their working and give their exact distribution.
//!
//! ```
//! use silvercord_dice::Expr;
//!
//! let attack: Expr = "2d20kh1+3".parse()?;
//! let roll = attack.with_faces(&[15, 6]);
//! assert_eq!(format!("{roll} = {}", roll.total()), "2d20kh1 [15, (6)] + 3 = 18");
//! assert!((attack.distribution()?.at_least(14) - 0.75).abs() < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod distribution;
mod expr;
mod parse;
mod roll;
mod source;

pub use distribution::{Distribution, TooLarge};
pub use expr::{Expr, Pool};
pub use parse::{ParseError, Problem};
pub use roll::Roll;
pub use source::{Dice, SeededDice, SystemDice};

/// What an expression may hold. Parsing checks these, so whatever parses also halts and cannot overflow.
pub mod limits {
    /// Bytes of text. Any expression within the other limits prints shorter than this, so it can be read back.
    pub const LENGTH: usize = 2_000;
    /// Numbers, pools, signs and pairs of brackets in one expression.
    pub const PARTS: usize = 99;
    /// Brackets and minus signs inside one another.
    pub const DEPTH: usize = 16;
    /// Dice in one expression.
    pub const DICE: u32 = 1_000;
    /// Sides on a die.
    pub const SIDES: u32 = 1_000_000;
    /// The size of any number that can come up, along the way or as the total.
    pub const MAGNITUDE: i64 = 1_000_000_000_000;
    /// Different totals in a distribution.
    pub const OUTCOMES: usize = 100_000;
    /// Multiplications spent on one distribution.
    pub const WORK: u64 = 100_000_000;
}
