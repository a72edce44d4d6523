//! Who is watching each table, and what each of them has been shown.

use std::collections::HashMap;
use std::sync::Arc;

use silvercord_rules::{Name, Table, Viewer};
use silvercord_store::{Playable, SavedTable, Span, Store, TableId};

use super::mailbox::{Mailbox, Outbox};
use super::watcher::{Watcher, When};
use crate::limits;
use crate::problem::{Problem, Result};

#[derive(Default)]
pub(crate) struct Rooms(HashMap<TableId, Vec<Watcher>>);

impl Rooms {
    pub fn is_watched(&self, id: TableId) -> bool {
        self.0.contains_key(&id)
    }

    /// The players who have a socket open.
    pub fn connected(&self, id: TableId, table: &Table) -> Vec<Name> {
        connected(self.0.get(&id).map_or(&[], Vec::as_slice), table)
    }

    /// Adds a watcher, and catches it up from passage `after`. If that cannot be done, its log starts afresh.
    pub fn enter(
        &mut self,
        mut watcher: Watcher,
        after: Option<u64>,
        table: &SavedTable,
        outbox: &mut Outbox,
    ) -> Result {
        let total = table.passages(watcher.viewer);
        let after =
            after.filter(|after| total.checked_sub(*after).is_some_and(|missed| missed <= limits::LARGEST_PAGE));
        let (span, size) =
            after.map_or((Span::Newest, limits::USUAL_PAGE), |after| (Span::After(after), total - after));
        let passages = &table.page(watcher.viewer, span, size)?.passages;

        let room = self.0.entry(table.id()).or_default();
        watcher.connected = watcher.connected.take().map(|_| connected(room, table.game().table()));
        watcher.tell(table, passages, When::Opening { reset: after.is_none() }, outbox);
        room.push(watcher);
        tell_who_is_connected(room, table, outbox);
        Ok(())
    }

    pub fn leave(&mut self, id: TableId, mailbox: &Arc<Mailbox>, store: &mut Store, outbox: &mut Outbox) {
        let Some(room) = self.0.get_mut(&id) else { return };
        room.retain(|watcher| !Arc::ptr_eq(&watcher.mailbox, mailbox));
        if room.is_empty() {
            self.0.remove(&id);
        } else if let Ok(table) = store.table(id) {
            tell_who_is_connected(room, &table, outbox);
        }
    }

    /// Passes on a client's message.
    pub fn hear(&mut self, from: &Arc<Mailbox>, message: &str, table: &SavedTable, outbox: &mut Outbox) {
        if let Some(watcher) = self.watchers(table).find(|watcher| Arc::ptr_eq(&watcher.mailbox, from)) {
            watcher.hear(table, message, outbox);
        }
    }

    /// Tells of the entry that is pending. Whoever it changes nothing for is sent nothing at all.
    pub fn tell_of_command(&mut self, table: &SavedTable, outbox: &mut Outbox) {
        for watcher in self.watchers(table) {
            watcher.tell(table, table.pending_passage(watcher.viewer).as_slice(), When::Changed, outbox);
        }
    }

    /// Closes the sockets that have lost their right to watch, and brings the rest up to date with the saved table.
    pub fn refresh(&mut self, id: TableId, store: &mut Store, outbox: &mut Outbox) {
        let Some(room) = self.0.get_mut(&id) else { return };
        let table = store.table(id).map_err(Problem::from);
        for watcher in room {
            match watcher.pass.must_be_valid().and(table.as_ref().map_err(Problem::clone)) {
                Err(why) => watcher.mailbox.close(why),
                Ok(table) if !watcher.has_a_place_at(table.game().table()) => {
                    watcher.mailbox.close(Problem::NotFound("That player has left the table."));
                }
                Ok(table) => watcher.tell(table, &[], When::Anyway, outbox),
            }
        }
    }

    fn watchers(&mut self, table: &SavedTable) -> impl Iterator<Item = &mut Watcher> {
        let room = self.0.get_mut(&table.id()).into_iter().flatten();
        room.filter(|watcher| watcher.has_a_place_at(table.game().table()) && !watcher.mailbox.is_closed())
    }
}

fn connected(room: &[Watcher], table: &Table) -> Vec<Name> {
    let is_here = |seat| room.iter().any(|watcher| watcher.pass.viewer == Viewer::Seat(seat));
    table.seats.iter().filter(|(id, _)| is_here(**id)).map(|(_, seat)| seat.name.clone()).collect()
}

fn tell_who_is_connected(room: &mut [Watcher], table: &SavedTable, outbox: &mut Outbox) {
    let now = connected(room, table.game().table());
    for watcher in room.iter_mut().filter(|watcher| watcher.connected.as_ref().is_some_and(|before| *before != now)) {
        watcher.connected = Some(now.clone());
        watcher.tell(table, &[], When::Anyway, outbox);
    }
}
