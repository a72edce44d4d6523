//! Places, and how they nest (C1, A25, A26).

use crate::command::{EditPlace, PlaceField};
use crate::effect::{places, trails};
use crate::refusal::{Result, require};
use crate::state::{Event, Place, PlaceId, Sentence, Tone};
use crate::transaction::Transaction;

pub(crate) fn place(tx: &mut Transaction, command: &EditPlace) -> Result {
    let name = &command.name;
    if command.withdraw {
        return withdraw(tx, tx.viewpoint().find_place(name)?);
    }
    let is_new = tx.table().place_named(name).is_none();
    let id = if command.rename.is_some() { tx.viewpoint().find_place(name)? } else { places::reach(tx, name, false)? };
    let saw_it = tx.audience(|viewpoint| viewpoint.sees_place(id));
    let mut place = tx.table()[id].clone();
    place.listed = !command.hidden && (place.listed || is_new || command.shown);
    if command.hidden || place.listed {
        place.known_to.clear();
    }
    for field in &command.clear {
        match field {
            PlaceField::Symbol => place.symbol = None,
            PlaceField::Within => place.within = None,
            PlaceField::Note => place.note = None,
        }
    }
    place.symbol = command.symbol.clone().or(place.symbol);
    place.note = command.note.clone().or(place.note);
    if let Some(outer) = &command.within {
        let outer = places::reach(tx, outer, place.listed)?;
        require!(
            tx.table().outwards(outer).all(|around| around != id),
            BadValue,
            "{name} cannot be inside itself.",
            "Name another place."
        );
        place.within = Some(outer);
    }
    if let Some(new) = command.rename.clone() {
        require!(
            tx.table().place_named(&new).is_none_or(|other| other == id),
            NameTaken,
            "A place is already called {new}.",
            "Choose another name."
        );
        place.name = new;
    }
    let (old_name, new_name, is_listed) = (tx.table()[id].name.clone(), place.name.clone(), place.listed);
    let symbol = place.symbol.as_ref().map(|symbol| format!(", seen from afar as {symbol}")).unwrap_or_default();
    let before = &tx.table()[id];
    let looks_the_same = (&before.name, &before.symbol, before.within) == (&place.name, &place.symbol, place.within);
    tx.emit(Event::Place(id, Some(place)));
    tx.table().check_places()?;
    if command.hidden {
        trails::lose_trails_to(tx, id);
    }

    tx.tell_each(
        |viewpoint| {
            let (saw, sees) = (!is_new && saw_it.contains(&viewpoint.viewer), viewpoint.sees_place(id));
            // A note is the referee's alone.
            (saw != sees || (sees && (!looks_the_same || viewpoint.is_referee()))).then_some((saw, sees))
        },
        |seen| {
            let text = match seen {
                (false, _) => format!("{new_name} takes shape{symbol}."),
                (true, false) => format!("{old_name} fades away."),
                (true, true) if old_name != new_name => format!("{old_name} is now called {new_name}{symbol}."),
                (true, true) => format!("{new_name} is changed{symbol}."),
            };
            Sentence::new(Tone::Note, text)
        },
    );
    if !is_listed {
        tx.tell_referee(format!(
            "{new_name} is hidden, so players know of it only if they go there or see someone go."
        ));
    }
    Ok(())
}

fn withdraw(tx: &mut Transaction, id: PlaceId) -> Result {
    let table = tx.table();
    let Place { name, within, .. } = table[id].clone();
    require!(id != PlaceId::THRESHOLD, BadValue, "{name} is where everyone starts, so it stays.", "It can be renamed.");
    let is_empty = table.places_in_use().all(|place| place != id);
    require!(is_empty, WrongState, "Someone is at {name}.", "Move or remove them first.");

    let parts = table.places.iter().filter(|(_, part)| part.within == Some(id));
    let lifted: Vec<_> =
        parts.map(|(part, place)| Event::Place(*part, Some(Place { within, ..place.clone() }))).collect();
    tx.tell(tx.audience(|viewpoint| viewpoint.sees_place(id)), Tone::Note, format!("{name} fades away."));
    lifted.into_iter().for_each(|event| tx.emit(event));
    trails::lose_trails_to(tx, id);
    // Its number can be given to another place.
    for spirit in tx.table().ids_of(|being| being.mind.spirit().is_some_and(|it| it.bound_at == Some(id))) {
        tx.edit_spirit(spirit).bound_at = None;
    }
    if tx.table().latest_fight == Some(id) {
        tx.emit(Event::LatestFight(None));
    }
    tx.emit(Event::Place(id, None));
    Ok(())
}
