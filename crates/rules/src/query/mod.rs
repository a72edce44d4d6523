//! The commands that change nothing, and the pages of the manual that are made from the code.

pub mod complete;
pub(crate) mod guide;
pub mod help;
pub(crate) mod library;
pub(crate) mod lineup;
pub(crate) mod recap;
pub(crate) mod request;
pub mod rulebook;
pub(crate) mod summary;
pub(crate) mod symbols;
pub mod text;
