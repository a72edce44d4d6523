//! One socket as the writer knows it, and the view that it was last sent.

use std::sync::Arc;

use silvercord_pages::SeatRequest;
use silvercord_rules::{CurrentView, Difference, Name, Table, Viewer};
use silvercord_store::{Numbered, Playable, SavedTable};

use super::feed::{Feed, Update};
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
    pub view: CurrentView,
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
        let difference = &match when {
            When::Opening { .. } => Difference::Anything,
            When::Changed => self.view.update(table.game(), table.pending_record()),
            When::Always => self.view.update(table.game(), None),
        };
        if when == When::Changed && *difference == Difference::NONE && passages.is_empty() {
            return;
        }
        let reset = when == When::Opening { reset: true };
        self.run_feed(table, outbox, |feed, now| feed.update(&Update { difference, passages, reset, ..now }));
    }

    pub(super) fn receive(&mut self, table: &SavedTable, message: &str, outbox: &mut Outbox) {
        self.run_feed(table, outbox, |feed, now| feed.receive(message, &now));
    }

    pub(super) fn is_still_at(&self, table: &Table) -> bool {
        !matches!(self.viewer, Viewer::Seat(seat) if !table.seats.contains_key(&seat))
    }

    fn run_feed(
        &mut self,
        table: &SavedTable,
        outbox: &mut Outbox,
        run: impl FnOnce(&mut dyn Feed, Update) -> Option<String>,
    ) {
        let now = Update {
            name: table.name(),
            game: table.game(),
            viewer: self.viewer,
            speaker: self.access.viewer,
            view: self.view.get(),
            difference: &Difference::NONE,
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
