//! The commands that set a table up and correct it, in either rule set (C6).

pub(crate) mod cast;
pub(crate) mod clock;
pub(crate) mod correct;
pub(crate) mod edit_place;
pub(crate) mod harm;
mod names;

pub(crate) mod rulings;
pub(crate) mod seats;
pub(crate) mod secrets;
mod sheet;
