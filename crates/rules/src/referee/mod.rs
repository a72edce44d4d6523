//! Setting a table up and correcting it, in either rule set (C6).

pub(crate) mod cast;
pub(crate) mod correct;
pub(crate) mod fate;
pub(crate) mod places;
pub(crate) mod rulings;
pub(crate) mod seats;
pub(crate) mod secrets;
mod sheet;
