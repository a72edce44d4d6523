//! Places coming into being, and becoming known (A25, V4).

use crate::access::sight;
use crate::refusal::Result;
use crate::state::{Event, Place, PlaceId, Viewer};
use crate::transaction::{Transaction, next_number};
use crate::value::name::Name;

/// The place with this name. A new one is created, and everyone knows of it if it is `listed`.
pub(crate) fn reach(tx: &mut Transaction, name: &Name, listed: bool) -> Result<PlaceId> {
    let id = match tx.table().place_named(name) {
        // Another spelling would tell a player that someone had been there first (V4).
        Some(id) if !tx.viewpoint().sees_place(id) && is_bare_secret(&tx.table()[id]) => id,
        Some(id) => return Ok(id),
        None => PlaceId(next_number(tx.table().places.keys().next_back().map(|id| id.0))?),
    };
    tx.emit(Event::Place(id, Some(Place::new(name.clone(), listed))));
    Ok(id)
}

fn is_bare_secret(place: &Place) -> bool {
    *place == Place::new(place.name.clone(), false)
}

/// The place that a sheet names. A player can name only one that they know (V6), and the referee's can be new.
pub(crate) fn for_sheet(tx: &mut Transaction, name: &Name, listed: bool) -> Result<PlaceId> {
    if tx.speaker == Viewer::Referee { reach(tx, name, listed) } else { tx.viewpoint().find_place(name) }
}

/// Lets these viewers know of a place from now on.
pub(crate) fn make_known(tx: &mut Transaction, id: PlaceId, viewers: &[Viewer]) {
    let place = &tx.table()[id];
    let new = viewers.iter().filter(|viewer| **viewer != Viewer::Referee && !place.is_known_to(**viewer));
    if new.clone().next().is_some() {
        let known_to = place.known_to.iter().chain(new).copied().collect();
        tx.emit(Event::Place(id, Some(Place { known_to, ..place.clone() })));
    }
}

/// Has players remember wherever their characters now are, however they got there.
pub(crate) fn remember_occupied(tx: &mut Transaction) {
    if tx.table().places.values().all(|place| place.listed) {
        return;
    }
    for (viewer, place) in sight::places_occupied(tx.table()) {
        make_known(tx, place, &[viewer]);
    }
}
