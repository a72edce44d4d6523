//! Who is watching each table, and what each of them has been shown.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use silvercord_rules::{Name, Table, View, Viewer};
use silvercord_store::{Playable, SavedTable, Span, Store, TableId};

use super::feed::{Change, Feed, Update};
use super::mailbox::{Mailbox, Post};
use crate::limits;
use crate::pass::Pass;
use crate::problem::{Problem, Result};

/// One socket, as the keeper knows it.
pub(crate) struct Watcher {
    pub pass: Arc<Pass>,
    pub viewer: Viewer,
    pub mailbox: Arc<Mailbox>,
    pub feed: Box<dyn Feed>,
    /// The last view that the feed was given.
    pub view: View,
    /// Only the referee's page is told who is connected.
    pub connected: Option<Vec<Name>>,
}

impl Watcher {
    /// Gives the feed the view that is kept here, and the rest of an update.
    fn with_feed(
        &mut self,
        table: &SavedTable,
        tell: impl FnOnce(&mut dyn Feed, Update) -> Option<String>,
    ) -> Option<String> {
        let update = Update {
            name: table.name(),
            game: table.game(),
            viewer: self.viewer,
            speaker: self.pass.viewer,
            view: &self.view,
            change: Change::Beings(&[]),
            passages: &[],
            reset: false,
            connected: self.connected.as_deref().unwrap_or_default(),
        };
        tell(self.feed.as_mut(), update)
    }

    /// Takes a new view. Gives the beings that differ in it, or `None` if more than beings does.
    fn look_again(&mut self, table: &SavedTable) -> Option<Vec<usize>> {
        let mut before = std::mem::replace(&mut self.view, table.game().view(self.viewer));
        let (were, are) = (take(&mut before.beings), take(&mut self.view.beings));
        (before.undo, before.redo) = (self.view.undo, self.view.redo);
        let only_beings = before == self.view && were.len() == are.len();
        let changed = only_beings.then(|| (0..are.len()).filter(|&index| were[index] != are[index]).collect());
        self.view.beings = are;
        changed
    }

    fn has_a_place_at(&self, table: &Table) -> bool {
        !matches!(self.viewer, Viewer::Seat(seat) if !table.seats.contains_key(&seat))
    }
}

impl Drop for Watcher {
    /// No socket stays open with nobody writing to it.
    fn drop(&mut self) {
        self.mailbox.close(Problem::Unavailable);
    }
}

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
    pub fn enter(&mut self, mut watcher: Watcher, after: Option<u64>, table: &SavedTable, post: &mut Post) -> Result {
        let total = table.passages(watcher.viewer);
        let after =
            after.filter(|after| total.checked_sub(*after).is_some_and(|missed| missed <= limits::LARGEST_PAGE));
        let (span, size) =
            after.map_or((Span::Newest, limits::USUAL_PAGE), |after| (Span::After(after), total - after));
        let passages = &table.page(watcher.viewer, span, size)?.passages;

        let room = self.0.entry(table.id()).or_default();
        watcher.connected = watcher.connected.take().map(|_| connected(room, table.game().table()));
        let opening = watcher.with_feed(table, |feed, update| {
            feed.update(&Update { change: Change::Opening, passages, reset: after.is_none(), ..update })
        });
        post.add(&watcher.mailbox, opening);
        room.push(watcher);
        tell_who_is_connected(room, table, post);
        Ok(())
    }

    pub fn leave(&mut self, id: TableId, mailbox: &Arc<Mailbox>, store: &mut Store, post: &mut Post) {
        let Some(room) = self.0.get_mut(&id) else { return };
        room.retain(|watcher| !Arc::ptr_eq(&watcher.mailbox, mailbox));
        if room.is_empty() {
            self.0.remove(&id);
        } else if let Ok(table) = store.table(id) {
            tell_who_is_connected(room, &table, post);
        }
    }

    /// Passes on a client's message.
    pub fn hear(&mut self, from: &Arc<Mailbox>, message: &str, table: &SavedTable, post: &mut Post) {
        if let Some(watcher) = self.watchers(table).find(|watcher| Arc::ptr_eq(&watcher.mailbox, from)) {
            post.add(from, watcher.with_feed(table, |feed, now| feed.hear(message, &now)));
        }
    }

    /// Tells of the entry that is pending. Whoever it changes nothing for is sent nothing at all.
    pub fn tell_of_command(&mut self, table: &SavedTable, post: &mut Post) {
        for watcher in self.watchers(table) {
            let (passage, changed) = (table.pending_passage(watcher.viewer), watcher.look_again(table));
            if passage.is_some() || changed.as_ref().is_none_or(|beings| !beings.is_empty()) {
                let (change, passages) =
                    (changed.as_deref().map_or(Change::Anything, Change::Beings), passage.as_slice());
                let message =
                    watcher.with_feed(table, |feed, update| feed.update(&Update { change, passages, ..update }));
                post.add(&watcher.mailbox, message);
            }
        }
    }

    /// Closes the sockets that have lost their right to watch, and brings the rest up to date with the saved table.
    pub fn refresh(&mut self, id: TableId, store: &mut Store, post: &mut Post) {
        let Some(room) = self.0.get_mut(&id) else { return };
        let table = store.table(id).map_err(Problem::from);
        for watcher in room {
            match watcher.pass.must_be_valid().and(table.as_ref().map_err(Problem::clone)) {
                Err(why) => watcher.mailbox.close(why),
                Ok(table) if !watcher.has_a_place_at(table.game().table()) => {
                    watcher.mailbox.close(Problem::NotFound("That player has left the table."));
                }
                Ok(table) => {
                    let changed = watcher.look_again(table);
                    let change = changed.as_deref().map_or(Change::Anything, Change::Beings);
                    let message = watcher.with_feed(table, |feed, update| feed.update(&Update { change, ..update }));
                    post.add(&watcher.mailbox, message);
                }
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

fn tell_who_is_connected(room: &mut [Watcher], table: &SavedTable, post: &mut Post) {
    let now = connected(room, table.game().table());
    for watcher in room.iter_mut().filter(|watcher| watcher.connected.as_ref().is_some_and(|before| *before != now)) {
        watcher.connected = Some(now.clone());
        let message = watcher.with_feed(table, |feed, update| feed.update(&update));
        post.add(&watcher.mailbox, message);
    }
}
