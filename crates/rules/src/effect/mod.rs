//! Consequences that the commands of both games share. These know no command, and the rules above call them.

pub(crate) mod bodies;
pub(crate) mod fate;
pub(crate) mod offers;
pub(crate) mod places;
pub(crate) mod questions;
pub(crate) mod spells;
pub(crate) mod things;
pub(crate) mod time;
pub(crate) mod trails;
pub(crate) mod turn_order;
