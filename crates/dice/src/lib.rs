//! Dice expressions that roll, show their working and give their exact distribution.
//!
//! ```
//! use silvercord_dice::{Expr, RollSpec};
//!
//! let attack: Expr = "2d20kh1+3".parse()?;
//! let roll = attack.with_faces(&[15, 6]);
//! assert_eq!(format!("{roll} = {}", roll.total()), "2d20kh1 [15, (6)] + 3 = 18");
//! assert!((attack.distribution()?.at_least(14) - 0.75).abs() < 1e-12);
//!
//! let listen: RollSpec = "2-in-6 listen at the door".parse()?;
//! assert!((listen.chance_of_success()?.unwrap() - 1.0 / 3.0).abs() < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod die;
mod distribution;
mod expr;
mod label;
mod parse;
mod roll;
mod source;
mod spec;

pub use distribution::{Distribution, TooLarge};
pub use expr::{Expr, Pool};
pub use parse::{ParseError, Problem};
pub use roll::Roll;
pub use source::{Dice, SeededDice, SystemDice};
pub use spec::{Attempt, RollSpec};

/// What an expression may hold. Parsing checks these, so whatever parses also halts and cannot overflow.
pub mod limits {
    /// Bytes of text. Any expression within the other limits prints shorter than this, so it can be read back.
    pub const LENGTH: usize = 2_000;
    /// Numbers, pools, signs and pairs of brackets in one expression.
    pub const PARTS: usize = 99;
    /// Brackets and minus signs inside one another.
    pub const DEPTH: usize = 16;
    /// Dice in one roll, over all its repeats. One that is rerolled until it stands counts for its average throws.
    pub const DICE: u32 = 1_000;
    /// Repeats of one roll.
    pub const REPEATS: u32 = 100;
    /// Explosions of one die, after which its highest face stands. Even a d2 gets there once in a trillion rolls.
    pub const EXPLOSIONS: u32 = 40;
    /// Rerolls of one die. The last is made among the faces that stand, so the limit changes no chance.
    pub const REROLLS: u32 = 100;
    /// Characters in a label.
    pub const LABEL: usize = 80;
    /// Sides on a die.
    pub const SIDES: u32 = 1_000_000;
    /// The size of any number that can come up, along the way or as the total.
    pub const MAGNITUDE: i64 = 1_000_000_000_000;
    /// Different totals in a distribution.
    pub const OUTCOMES: usize = 100_000;
    /// Multiplications spent on one distribution.
    pub const WORK: u64 = 100_000_000;
}
