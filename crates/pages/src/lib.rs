//! The browser table: views in, HTML and SVG out, with no I/O.
//!
//! A [`shell`] is a static page with empty lists. [`Live`] fills them over a socket with keyed fragments, and a
//! [`Dialog`] is fetched when someone opens it. Every control carries a command, so the page's script knows no rules.

mod actions;
mod adventure;

pub mod assets;
mod charts;
mod chat;
mod chosen;
mod context;
mod controls;
mod dialog;
mod dialogs;
mod fingerprints;
mod forms;
mod fragments;
mod gauge;
mod header;
pub mod home;
pub mod hosting;
pub mod import;
mod live;
mod offers;
mod paper;
mod questions;
mod refusal;
mod round;
mod route_button;
mod scene;
mod seat_requests;
mod sheet;
pub mod shell;
mod split;
mod story;
pub mod warnings;

pub use context::Context;
pub use dialog::Dialog;
pub use dialogs::{Link, Need, Privilege, Supplied};
pub use live::Live;
pub use refusal::PageRefusal;
pub use seat_requests::SeatRequest;
pub use story::passages;
