//! Places, and how they nest (C1, A25, A26).

use crate::command::Args;
use crate::keyword::keywords;
use crate::log::{Told, Tone};
use crate::movement::forget_sightings;
use crate::name::Name;
use crate::refusal::{Code, Refusal, Result, require};
use crate::sight::Eyes;
use crate::state::{BeingId, Event, Place, PlaceId};
use crate::turn::{Turn, next_number};

keywords! {
    /// What `place --clear` can empty.
    PlaceField { Symbol = "symbol", Within = "within" }
}

/// The place that a name means to this viewer.
pub(crate) fn find(eyes: &Eyes, name: &Name) -> Result<PlaceId> {
    eyes.table.place_named(name).filter(|id| eyes.sees_place(*id)).ok_or_else(|| {
        let known = eyes.table.places.iter().filter(|(id, _)| eyes.sees_place(**id)).map(|(_, place)| &place.name);
        Refusal::unknown(
            Code::UnknownName,
            name,
            known,
            format!("No place is called \"{name}\"."),
            "`show` lists the places.",
        )
    })
}

/// The place with this name. A new one is created, and players know of it if it is named `openly`.
pub(crate) fn reach(turn: &mut Turn, name: &Name, openly: bool) -> Result<PlaceId> {
    let fresh = Place { name: name.clone(), symbol: None, within: None, listed: openly };
    let id = match turn.table().place_named(name) {
        // Another spelling would tell a player that someone had been there first (V4).
        Some(id) if !turn.eyes().sees_place(id) && is_bare_secret(&turn.table()[id]) => id,
        Some(id) => return Ok(id),
        None => PlaceId(next_number(turn.table().places.keys().next_back().map(|id| id.0))?),
    };
    turn.emit(Event::Place(id, Some(fresh)));
    Ok(id)
}

fn is_bare_secret(place: &Place) -> bool {
    !place.listed && place.symbol.is_none() && place.within.is_none()
}

/// Lets players know of a place, if any of them watches this being on its way there.
pub(crate) fn disclose(turn: &mut Turn, goer: BeingId, id: PlaceId) {
    let is_watched = || Eyes::everyone(turn.table()).any(|eyes| !eyes.is_referee() && eyes.sees(goer));
    if !turn.table()[id].listed && !turn[goer].role.hidden && is_watched() {
        turn.emit(Event::Place(id, Some(Place { listed: true, ..turn.table()[id].clone() })));
    }
}

pub(crate) fn place(turn: &mut Turn, args: &Args) -> Result {
    let name: Name = args.next()?;
    if args.has("withdraw") {
        return withdraw(turn, find(&turn.eyes(), &name)?);
    }
    let is_new = turn.table().place_named(&name).is_none();
    let id = if args.has("rename") { find(&turn.eyes(), &name)? } else { reach(turn, &name, false)? };
    let saw_it = turn.audience(|eyes| eyes.sees_place(id));
    let mut place = turn.table()[id].clone();
    place.listed = !args.has("hidden") && (place.listed || is_new || args.has("shown"));
    for field in args.each("clear")? {
        match field {
            PlaceField::Symbol => place.symbol = None,
            PlaceField::Within => place.within = None,
        }
    }
    place.symbol = args.flag("symbol")?.or(place.symbol);
    if let Some(outer) = args.flag::<Name>("within")? {
        let outer = reach(turn, &outer, place.listed)?;
        require!(
            turn.table().outwards(outer).all(|around| around != id),
            BadValue,
            "{name} cannot be inside itself. Name another place."
        );
        place.within = Some(outer);
    }
    if let Some(new) = args.flag::<Name>("rename")? {
        require!(
            turn.table().place_named(&new).is_none_or(|other| other == id),
            NameTaken,
            "A place is already called {new}. Choose another name."
        );
        place.name = new;
    }
    let (old_name, new_name, is_listed) = (turn.table()[id].name.clone(), place.name.clone(), place.listed);
    let symbol = place.symbol.as_ref().map(|symbol| format!(", seen from afar as {symbol}")).unwrap_or_default();
    turn.emit(Event::Place(id, Some(place)));
    turn.table().check_places()?;

    turn.tell_each(
        |eyes| Some((!is_new && saw_it.contains(&eyes.viewer), eyes.sees_place(id))).filter(|it| it.0 || it.1),
        |seen| {
            let text = match seen {
                (false, _) => format!("{new_name} takes shape{symbol}."),
                (true, false) => format!("{old_name} fades away."),
                (true, true) if old_name != new_name => format!("{old_name} is now called {new_name}{symbol}."),
                (true, true) => format!("{new_name} is changed{symbol}."),
            };
            Told::new(Tone::Note, text)
        },
    );
    if !is_listed {
        turn.tell_referee(format!("{new_name} is hidden, so players cannot see it from outside."));
    }
    Ok(())
}

fn withdraw(turn: &mut Turn, id: PlaceId) -> Result {
    let table = turn.table();
    let Place { name, within, .. } = table[id].clone();
    require!(id != PlaceId::THRESHOLD, BadValue, "{name} is where everyone starts, so it stays. It can be renamed.");
    let is_empty =
        table.beings.values().all(|being| being.place != id && being.body.is_none_or(|body| body.place != id));
    require!(is_empty, WrongState, "Someone is at {name}. Move or remove them first.");

    let parts = table.places.iter().filter(|(_, part)| part.within == Some(id));
    let lifted: Vec<_> =
        parts.map(|(part, place)| Event::Place(*part, Some(Place { within, ..place.clone() }))).collect();
    turn.tell(turn.audience(|eyes| eyes.sees_place(id)), Tone::Note, format!("{name} fades away."));
    lifted.into_iter().for_each(|event| turn.emit(event));
    forget_sightings(turn, |_, sighting| sighting.to == id);
    turn.emit(Event::Place(id, None));
    Ok(())
}
