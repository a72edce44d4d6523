//! The server: many tables in one process, over HTTP and WebSocket.
//!
//! ```text
//! request ─guard─▶ route ─job─▶ writer: play, work out each socket's message, commit ─▶ replies and pushes
//! ```
//!
//! One thread speaks to the network, and never waits for the disk. Another, the writer, owns the store and every
//! game. It plays all the commands that are waiting, commits them with one sync, and only then lets anything out.
//! Odds, exports, restores and backups run on threads of their own.

pub mod limits;

mod access;
mod api;
mod app;
mod body;
mod browser;
mod command;
mod guard;
mod links;
mod live;
mod network;
mod problem;
mod restore;
mod server;
mod solver;
mod tunnel;
mod visitor;
mod writer;

pub use app::App;
pub use body::{Body, Query, read_body};
pub use command::{CommandReply, IdempotencyKey};
pub use links::{Links, PublicUrl, qr_text};
pub use live::{Feed, Update};
pub use problem::{Problem, Result};
pub use server::{Pages, Server, Settings, StartError};
pub use visitor::{Host, Referee, Visitor};
