//! The browser table: views in, HTML and SVG out, with no I/O.
//!
//! A [`shell`] is a static page with empty lists. [`Live`] fills them over a socket with keyed fragments, and a
//! [`Dialog`] is fetched when someone opens it. Every control carries a command, so the page's script knows no rules.

mod actions;
mod asks;
pub mod assets;
mod charts;
mod chat;
mod context;
mod controls;
mod dialogs;
mod forms;
mod header;
pub mod home;
pub mod import;
mod live;
mod paper;
mod scene;
mod sheet;
pub mod shell;
mod story;
pub mod wording;

pub use context::Context;
pub use dialogs::{Dialog, Link, Need, Privilege, Supplied};
pub use live::Live;
pub use story::passages;
