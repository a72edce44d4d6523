//! The messages that a socket sends.

use std::collections::BTreeMap;

use serde::Serialize;
use silvercord_pages::SeatRequest;
use silvercord_rules::view::BeingView;
use silvercord_rules::{Difference, Game, Name, View, Viewer};
use silvercord_store::Numbered;

/// Turns what a viewer sees into one socket's messages. It runs on the writer, so every table waits for it.
pub trait Feed: Send {
    /// The message for this update, if any. A command that changes neither the view nor the log is no update.
    ///
    /// If a commit fails, its messages are dropped, and so is one more that brings the feed back to the saved game.
    fn update(&mut self, update: &Update) -> Option<String>;

    /// The answer to a text message from the client, if any.
    fn receive(&mut self, _message: &str, _now: &Update) -> Option<String> {
        None
    }

    /// A message to send with each ping, for a client that cannot see pings.
    fn heartbeat(&self) -> Option<&'static str> {
        None
    }
}

/// A table as one viewer now sees it, and what is new to this socket.
#[derive(Debug, Clone, Copy)]
pub struct Update<'a> {
    /// The table's name.
    pub name: &'a Name,
    /// Secrets included. Show only what `view` allows.
    pub game: &'a Game,
    pub viewer: Viewer,
    /// Whose token it is: the referee's, if they are looking through the viewer's eyes.
    pub speaker: Viewer,
    pub view: &'a View,
    /// From the last view that this feed was given.
    pub difference: &'a Difference,
    /// The new passages of the viewer's log.
    pub passages: &'a [Numbered],
    /// Whether `passages` is the newest page, and replaces whatever log the client has.
    pub reset: bool,
    /// The players who have a socket open. It is empty except on the referee's own page feed.
    pub connected: &'a [Name],
    /// Who is asking for a seat. It is empty on the same feeds.
    pub seat_requests: &'a [SeatRequest],
}

/// The feed for programs.
pub(crate) struct JsonFeed;

#[derive(Default, Serialize)]
struct Message<'a> {
    log: &'a [Numbered],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reset: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<&'a View>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    beings: BTreeMap<usize, &'a BeingView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undo: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redo: Option<u64>,
}

impl Feed for JsonFeed {
    fn update(&mut self, &Update { view, difference, passages, reset, .. }: &Update) -> Option<String> {
        let mut message = Message { log: passages, reset, undo: view.undo, redo: view.redo, ..Message::default() };
        match difference {
            Difference::Beings(changed) if changed.is_empty() && passages.is_empty() => return None,
            Difference::Beings(changed) => {
                message.beings.extend(changed.iter().map(|&index| (index, &view.beings[index])))
            }
            Difference::Anything => message.view = Some(view),
        }
        Some(serde_json::to_string(&message).expect("a view is plain data"))
    }
}
