//! What spirits have created, which stays in its place (S8).

use crate::refusal::{Refusal, Result};
use crate::state::{Event, PlaceId, Thing, Tone};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::limits;
use crate::value::name::Name;

/// A place shows only its newest things, since the rules set no limit on creating. The log keeps them all.
pub(crate) fn put(tx: &mut Transaction, id: PlaceId, thing: Thing) {
    let mut place = tx.table()[id].clone();
    // Hidden things are counted apart, so that they never stand in a player's way (V4).
    let alike: Vec<_> = (0..place.things.len()).filter(|&index| place.things[index].hidden == thing.hidden).collect();
    if alike.len() >= limits::LIST_ITEMS {
        place.things.remove(alike[0]);
    }

    let (name, is_hidden) = (thing.name.clone(), thing.hidden);
    place.things.push(thing);
    let text = format!("{name} takes shape at {}.", place.name);
    tx.emit(Event::Place(id, Some(place)));
    let unaware = tx.audience(|viewpoint| !is_hidden && viewpoint.looks_at(id) && !tx.has_heard(viewpoint.viewer));
    tx.tell(unaware, Tone::Story, text);
}

pub(crate) fn take_away(tx: &mut Transaction, id: PlaceId, name: &Name) -> Result {
    let mut place = tx.table()[id].clone();
    let Some(index) = place.things.iter().position(|thing| thing.name.is(name)) else {
        let cause = format!("Nothing called \"{name}\" was created at {}.", place.name);
        return Err(Refusal::unknown(Code::UnknownName, cause, name, place.things.iter().map(|thing| &thing.name)));
    };
    let thing = place.things.remove(index);
    let watchers = tx.audience(|viewpoint| viewpoint.is_referee() || (!thing.hidden && viewpoint.looks_at(id)));
    tx.tell(watchers, Tone::Story, format!("{} is gone from {}.", thing.name, place.name));
    tx.emit(Event::Place(id, Some(place)));
    Ok(())
}
