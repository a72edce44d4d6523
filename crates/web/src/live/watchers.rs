//! Who is watching each table, and who is asking for a seat there.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use silvercord_pages::SeatRequest;
use silvercord_rules::{Name, Table, View, Viewer};
use silvercord_store::{Playable, SavedTable, Span, Store, TableId};

use super::seat_requests::SeatRequests;
use super::send_queue::{Outbox, SendQueue};
use super::watcher::{Attendance, Watcher, When};
use crate::limits;
use crate::problem::{Problem, Result};

#[derive(Default)]
pub(crate) struct Watchers {
    by_table: HashMap<TableId, Vec<Watcher>>,
    seat_requests: HashMap<TableId, SeatRequests>,
}

impl Watchers {
    pub fn is_watched(&self, id: TableId) -> bool {
        self.by_table.contains_key(&id)
    }

    /// The players who have a socket open.
    pub fn connected(&self, id: TableId, table: &Table) -> Vec<Name> {
        let watchers = self.by_table.get(&id).map_or(&[][..], Vec::as_slice);
        let is_here = |seat| watchers.iter().any(|watcher| watcher.access.viewer == Viewer::Seat(seat));
        table.seats.iter().filter(|(id, _)| is_here(**id)).map(|(_, seat)| seat.name.clone()).collect()
    }

    /// What a viewer sees now. One who has a socket open has had it worked out already.
    pub fn view(&self, table: &SavedTable, viewer: Viewer) -> Cow<'_, View> {
        let mut watchers = self.by_table.get(&table.id()).into_iter().flatten();
        let watcher =
            watchers.find(|it| it.viewer == viewer && it.view.is_up_to_date(table.game()) && !it.queue.is_closed());
        watcher.map_or_else(|| Cow::Owned(table.game().view(viewer)), |it| Cow::Borrowed(it.view.get()))
    }

    /// After changing them, call [`Watchers::send_attendance`].
    pub fn seat_requests(&mut self, id: TableId) -> &mut SeatRequests {
        self.seat_requests.entry(id).or_default()
    }

    pub fn attendance(&self, id: TableId, table: &Table) -> Attendance {
        let connected = self.connected(id, table);
        let waiting = self.seat_requests.get(&id).into_iter().flat_map(SeatRequests::waiting);
        let seat_requests = waiting.filter_map(|(viewer, number)| {
            let Viewer::Seat(seat) = viewer else { return None };
            let name = table.seats.get(&seat)?.name.clone();
            Some(SeatRequest { is_connected: connected.contains(&name), name, number })
        });
        Attendance { seat_requests: seat_requests.collect(), connected }
    }

    /// Updates the referee's pages, if the attendance has changed.
    pub fn send_attendance(&mut self, table: &SavedTable, outbox: &mut Outbox) {
        let now = self.attendance(table.id(), table.game().table());
        let is_outdated = |watcher: &&mut Watcher| watcher.attendance.as_ref().is_some_and(|before| *before != now);
        for watcher in self.watchers(table).filter(is_outdated) {
            watcher.attendance = Some(now.clone());
            watcher.send_update(table, &[], When::Always, outbox);
        }
    }

    /// Adds a watcher, and catches it up from passage `after`. If that cannot be done, its log starts afresh.
    pub fn add(&mut self, mut watcher: Watcher, after: Option<u64>, table: &SavedTable, outbox: &mut Outbox) -> Result {
        let total = table.passages(watcher.viewer);
        let after =
            after.filter(|after| total.checked_sub(*after).is_some_and(|missed| missed <= limits::LARGEST_PAGE));
        let (span, size) =
            after.map_or((Span::Newest, limits::USUAL_PAGE), |after| (Span::After(after), total - after));
        let passages = &table.page(watcher.viewer, span, size)?.passages;

        watcher.attendance = watcher.attendance.take().map(|_| self.attendance(table.id(), table.game().table()));
        watcher.send_update(table, passages, When::Opening { reset: after.is_none() }, outbox);
        self.by_table.entry(table.id()).or_default().push(watcher);
        self.send_attendance(table, outbox);
        Ok(())
    }

    pub fn remove(&mut self, id: TableId, queue: &Arc<SendQueue>, store: &mut Store, outbox: &mut Outbox) {
        let Some(at_table) = self.by_table.get_mut(&id) else { return };
        at_table.retain(|watcher| !Arc::ptr_eq(&watcher.queue, queue));
        if at_table.is_empty() {
            self.by_table.remove(&id);
        } else if let Ok(table) = store.table(id) {
            self.send_attendance(&table, outbox);
        }
    }

    /// Passes on a client's message.
    pub fn receive(&mut self, from: &Arc<SendQueue>, message: &str, table: &SavedTable, outbox: &mut Outbox) {
        if let Some(watcher) = self.watchers(table).find(|watcher| Arc::ptr_eq(&watcher.queue, from)) {
            watcher.receive(table, message, outbox);
        }
    }

    /// Sends the entry that is pending. Whoever it changes nothing for is sent nothing at all.
    pub fn send_command(&mut self, table: &SavedTable, outbox: &mut Outbox) {
        for watcher in self.watchers(table) {
            watcher.send_update(table, table.pending_passage(watcher.viewer).as_slice(), When::Changed, outbox);
        }
    }

    /// Closes the sockets that have lost their access, and brings the rest up to date with the saved table.
    pub fn refresh(&mut self, id: TableId, store: &mut Store, outbox: &mut Outbox) {
        let Some(at_table) = self.by_table.get_mut(&id) else { return };
        let table = store.table(id).map_err(Problem::from);
        for watcher in at_table {
            match watcher.access.must_be_valid().and(table.as_ref().map_err(Problem::clone)) {
                Err(why) => watcher.queue.close(why),
                Ok(table) if !watcher.is_still_at(table.game().table()) => {
                    watcher.queue.close(Problem::NotFound("That player has left the table."));
                }
                Ok(table) => watcher.send_update(table, &[], When::Always, outbox),
            }
        }
    }

    fn watchers(&mut self, table: &SavedTable) -> impl Iterator<Item = &mut Watcher> {
        let at_table = self.by_table.get_mut(&table.id()).into_iter().flatten();
        at_table.filter(|watcher| watcher.is_still_at(table.game().table()) && !watcher.queue.is_closed())
    }
}
