//! One socket as the writer knows it, and the view that it was last sent.

use std::hash::BuildHasher;
use std::mem::take;
use std::sync::Arc;

use foldhash::quality::RandomState;
use silvercord_pages::SeatRequest;
use silvercord_rules::{Name, Table, View, Viewer};
use silvercord_store::{Numbered, Playable, SavedTable};

use super::feed::{Change, Feed, Update};
use super::send_queue::{Outbox, SendQueue};
use crate::access::Access;
use crate::problem::Problem;

pub(crate) struct Watcher {
    pub access: Arc<Access>,
    pub viewer: Viewer,
    pub queue: Arc<SendQueue>,
    pub feed: Box<dyn Feed>,
    /// Only the referee's page is told.
    pub attendance: Option<Attendance>,
    pub last_view: LastView,
}

/// Who has a socket open at a table, and who is asking for a seat.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Attendance {
    pub connected: Vec<Name>,
    pub seat_requests: Vec<SeatRequest>,
}

/// When a feed is given an update.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    Opening {
        reset: bool,
    },
    /// Only if the viewer's view or log has changed.
    Changed,
    Always,
}

impl Watcher {
    pub(super) fn send_update(&mut self, table: &SavedTable, passages: &[Numbered], when: When, outbox: &mut Outbox) {
        let mut view = table.game().view(self.viewer);
        let changed = self.last_view.replace(&mut view);
        let change = match (when, changed.as_deref()) {
            (When::Changed, Some([])) if passages.is_empty() => return,
            (When::Opening { .. }, _) => Change::Opening,
            (_, Some(beings)) => Change::Beings(beings),
            (_, None) => Change::Anything,
        };
        let reset = when == When::Opening { reset: true };
        self.run_feed(table, &view, outbox, |feed, now| feed.update(&Update { change, passages, reset, ..now }));
    }

    pub(super) fn receive(&mut self, table: &SavedTable, message: &str, outbox: &mut Outbox) {
        self.run_feed(table, &table.game().view(self.viewer), outbox, |feed, now| feed.receive(message, &now));
    }

    pub(super) fn is_still_at(&self, table: &Table) -> bool {
        !matches!(self.viewer, Viewer::Seat(seat) if !table.seats.contains_key(&seat))
    }

    fn run_feed(
        &mut self,
        table: &SavedTable,
        view: &View,
        outbox: &mut Outbox,
        run: impl FnOnce(&mut dyn Feed, Update) -> Option<String>,
    ) {
        let now = Update {
            name: table.name(),
            game: table.game(),
            viewer: self.viewer,
            speaker: self.access.viewer,
            view,
            change: Change::Beings(&[]),
            passages: &[],
            reset: false,
            connected: self.attendance.as_ref().map_or(&[], |it| &it.connected),
            seat_requests: self.attendance.as_ref().map_or(&[], |it| &it.seat_requests),
        };
        outbox.add(&self.queue, run(self.feed.as_mut(), now));
    }
}

impl Drop for Watcher {
    /// No socket stays open with nobody writing to it.
    fn drop(&mut self) {
        self.queue.close(Problem::Unavailable);
    }
}

/// A view, with each being reduced to a hash: beings are most of a view, and comparing them in cold memory is slow.
#[derive(Default)]
pub(crate) struct LastView {
    rest: Option<View>,
    beings: Vec<u64>,
    hasher: RandomState,
}

impl LastView {
    /// Gives the beings that differ in a new view, or `None` if more than beings does. The view ends as it began.
    fn replace(&mut self, view: &mut View) -> Option<Vec<usize>> {
        let set_aside = (take(&mut view.beings), view.undo.take(), view.redo.take());
        let is_rest_same = self.rest.as_ref() == Some(view);
        if !is_rest_same {
            self.rest = Some(view.clone());
        }
        (view.beings, view.undo, view.redo) = set_aside;

        let hashes = view.beings.iter().map(|being| self.hasher.hash_one(being)).collect();
        let (were, are) = (std::mem::replace(&mut self.beings, hashes), &self.beings);
        (is_rest_same && were.len() == are.len()).then(|| (0..are.len()).filter(|&at| were[at] != are[at]).collect())
    }
}
