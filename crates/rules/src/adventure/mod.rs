//! Adventures: starting one, beginning its scenes and taking its steps, and writing one at the table.

mod cast;
mod describe;
mod lookup;
pub(crate) mod play;
pub(crate) mod record;
pub(crate) mod start;
pub(crate) mod write;

pub(crate) use cast::forget_removed;
pub(crate) use lookup::{current, segment};
