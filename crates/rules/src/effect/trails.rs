//! Who saw whom leave, and so can follow (A25).

use crate::access::perception::{Sight, perceives};
use crate::access::sight::is_public_friend;
use crate::state::{Being, BeingId, PlaceId, Sighting, Sightings, Table};
use crate::transaction::Transaction;

/// Moves a being. Those whom it leaves can follow it, and those whom it joins have no trail of it to follow any more.
pub(crate) fn leave_trail(tx: &mut Transaction, id: BeingId, to: PlaceId) {
    drop_overtaken(tx, id);
    let left = watchers(tx.table(), id);
    tx.edit(id).place = to;
    let joined = watchers(tx.table(), id);

    let stands = |it: &Sighting| left.binary_search(&it.by).or(joined.binary_search(&it.by)).is_err();
    let fresh = left.iter().map(|&by| Sighting { by, to });
    tx.edit(id).sightings = tx[id].sightings.iter().filter(stands).chain(fresh).collect();
    drop_overtaken(tx, id);
}

/// Ends the trails that a being has no more use for: those that lead to where it is, and those of anyone in its sight.
pub(crate) fn drop_overtaken(tx: &mut Transaction, id: BeingId) {
    let (table, watcher) = (tx.table(), &tx[id]);
    let is_overtaken = |leader: &Being| {
        leader.trail_for(id).is_some_and(|to| to == watcher.place || perceives(table, watcher, leader) == Sight::Mind)
    };
    for leader in table.ids_of(is_overtaken) {
        tx.edit(leader).sightings.forget_watcher(id);
    }
}

/// Those who see a being and could go after it, in table order. Nobody whom a player has, or may claim, sees a hidden one (V4).
fn watchers(table: &Table, id: BeingId) -> Vec<BeingId> {
    let mover = &table[id];
    let could_follow = |watcher: &Being| {
        watcher.mind.status() == mover.mind.status()
            && perceives(table, watcher, mover) == Sight::Mind
            && (!mover.role.hidden || (watcher.role.players.is_empty() && !is_public_friend(watcher)))
    };
    table.beings().filter(|(other, being)| *other != id && could_follow(being)).map(|(other, _)| other).collect()
}

/// Ends the trails that a being left, and those that it could have followed.
pub(crate) fn lose_trails(tx: &mut Transaction, id: BeingId) {
    if tx[id].sightings != Sightings::default() {
        tx.edit(id).sightings = Sightings::default();
    }
    end_with_trip(tx, id);
}

/// Ends the trails that a being could have followed, and its own for those who are by its body.
/// Anyone else keeps theirs, or they would learn how its trip ended out of their sight (V2).
pub(crate) fn end_with_trip(tx: &mut Transaction, id: BeingId) {
    for leader in tx.table().ids_of(|leader| leader.trail_for(id).is_some()) {
        tx.edit(leader).sightings.forget_watcher(id);
    }
    let is_by_body = |it: &Sighting| tx[id].body.is_some_and(|body| body.place == tx[it.by].place);
    for Sighting { by, .. } in tx[id].sightings.iter().filter(is_by_body).collect::<Vec<_>>() {
        tx.edit(id).sightings.forget_watcher(by);
    }
}

/// Ends the trails that lead to a place.
pub(crate) fn lose_trails_to(tx: &mut Transaction, place: PlaceId) {
    for leader in tx.table().ids_of(|leader| leader.sightings.destinations().any(|to| to == place)) {
        tx.edit(leader).sightings.forget_place(place);
    }
}
