//! Words, numbers and a little English grammar. Nothing here knows of patterns or games.

pub mod english;
pub mod number;
pub mod token;
