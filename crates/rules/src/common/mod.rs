//! The commands that players give in both games: talking, rolling and moving.

pub(crate) mod chat;
pub(crate) mod movement;
pub(crate) mod picture;
pub(crate) mod roll;
