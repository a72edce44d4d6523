//! Exact odds, advice and forecasts.

mod chances;
mod control;
mod exact;
mod fight;
pub mod limits;
mod outcome;
mod policy;
mod simulate;
mod solve;
mod spells;

pub use control::{Cancelled, Control};
pub use fight::{Condition, Fight, Fighter, Side, Tactic};
pub use outcome::{Fate, Outcome, Rounds};
pub use solve::{Method, Ranked};
pub use spells::Spells;
