//! Places coming into being, and becoming known (A25, V4).

use crate::access::sight::Viewpoint;
use crate::refusal::Result;
use crate::state::{BeingId, Event, Place, PlaceId};
use crate::transaction::{Transaction, next_number};
use crate::value::name::Name;

/// The place with this name. A new one is created, and players know of it if it is named `openly`.
pub(crate) fn reach(tx: &mut Transaction, name: &Name, openly: bool) -> Result<PlaceId> {
    let fresh = Place { name: name.clone(), symbol: None, within: None, listed: openly };
    let id = match tx.table().place_named(name) {
        // Another spelling would tell a player that someone had been there first (V4).
        Some(id) if !tx.viewpoint().sees_place(id) && is_bare_secret(&tx.table()[id]) => id,
        Some(id) => return Ok(id),
        None => PlaceId(next_number(tx.table().places.keys().next_back().map(|id| id.0))?),
    };
    tx.emit(Event::Place(id, Some(fresh)));
    Ok(id)
}

fn is_bare_secret(place: &Place) -> bool {
    !place.listed && place.symbol.is_none() && place.within.is_none()
}

/// Lets players know of a place, if any of them watches this being on its way there.
pub(crate) fn disclose(tx: &mut Transaction, goer: BeingId, id: PlaceId) {
    let is_watched =
        || Viewpoint::everyone(tx.table()).any(|viewpoint| !viewpoint.is_referee() && viewpoint.sees(goer));
    if !tx.table()[id].listed && !tx[goer].role.hidden && is_watched() {
        tx.emit(Event::Place(id, Some(Place { listed: true, ..tx.table()[id].clone() })));
    }
}
