//! Who is watching each table, and what each of them has been shown.

use std::collections::HashMap;
use std::sync::Arc;

use silvercord_rules::{Name, Table, Viewer};
use silvercord_store::{Playable, SavedTable, Span, Store, TableId};

use super::send_queue::{Outbox, SendQueue};
use super::watcher::{Watcher, When};
use crate::limits;
use crate::problem::{Problem, Result};

#[derive(Default)]
pub(crate) struct Watchers(HashMap<TableId, Vec<Watcher>>);

impl Watchers {
    pub fn is_watched(&self, id: TableId) -> bool {
        self.0.contains_key(&id)
    }

    /// The players who have a socket open.
    pub fn connected(&self, id: TableId, table: &Table) -> Vec<Name> {
        connected(self.0.get(&id).map_or(&[], Vec::as_slice), table)
    }

    /// Adds a watcher, and catches it up from passage `after`. If that cannot be done, its log starts afresh.
    pub fn add(&mut self, mut watcher: Watcher, after: Option<u64>, table: &SavedTable, outbox: &mut Outbox) -> Result {
        let total = table.passages(watcher.viewer);
        let after =
            after.filter(|after| total.checked_sub(*after).is_some_and(|missed| missed <= limits::LARGEST_PAGE));
        let (span, size) =
            after.map_or((Span::Newest, limits::USUAL_PAGE), |after| (Span::After(after), total - after));
        let passages = &table.page(watcher.viewer, span, size)?.passages;

        let at_table = self.0.entry(table.id()).or_default();
        watcher.connected = watcher.connected.take().map(|_| connected(at_table, table.game().table()));
        watcher.send_update(table, passages, When::Opening { reset: after.is_none() }, outbox);
        at_table.push(watcher);
        send_connected(at_table, table, outbox);
        Ok(())
    }

    pub fn remove(&mut self, id: TableId, queue: &Arc<SendQueue>, store: &mut Store, outbox: &mut Outbox) {
        let Some(at_table) = self.0.get_mut(&id) else { return };
        at_table.retain(|watcher| !Arc::ptr_eq(&watcher.queue, queue));
        if at_table.is_empty() {
            self.0.remove(&id);
        } else if let Ok(table) = store.table(id) {
            send_connected(at_table, &table, outbox);
        }
    }

    /// Tokens on a client's message.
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
        let Some(at_table) = self.0.get_mut(&id) else { return };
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
        let at_table = self.0.get_mut(&table.id()).into_iter().flatten();
        at_table.filter(|watcher| watcher.is_still_at(table.game().table()) && !watcher.queue.is_closed())
    }
}

fn connected(at_table: &[Watcher], table: &Table) -> Vec<Name> {
    let is_here = |seat| at_table.iter().any(|watcher| watcher.access.viewer == Viewer::Seat(seat));
    table.seats.iter().filter(|(id, _)| is_here(**id)).map(|(_, seat)| seat.name.clone()).collect()
}

fn send_connected(at_table: &mut [Watcher], table: &SavedTable, outbox: &mut Outbox) {
    let now = connected(at_table, table.game().table());
    for watcher in at_table.iter_mut().filter(|watcher| watcher.connected.as_ref().is_some_and(|before| *before != now))
    {
        watcher.connected = Some(now.clone());
        watcher.send_update(table, &[], When::Always, outbox);
    }
}
