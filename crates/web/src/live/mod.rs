//! Live updates. A [`Feed`] makes the messages; all feeds share credentials, catching up, heartbeats and limits.

mod feed;
mod seat_requests;
mod send_queue;
pub(crate) mod socket;
mod watcher;
mod watchers;

pub use feed::{Feed, Update};
pub(crate) use seat_requests::{RequestState, SeatRequests};
pub(crate) use send_queue::Outbox;
pub(crate) use watchers::Watchers;
