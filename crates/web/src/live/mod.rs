//! Live updates. A [`Feed`] chooses the words; all feeds share credentials, catching up, heartbeats and limits.

mod feed;
mod mailbox;
mod rooms;
pub(crate) mod socket;
mod watcher;

pub use feed::{Change, Feed, Update};
pub(crate) use mailbox::Outbox;
pub(crate) use rooms::Rooms;
