//! Moving and following, for travellers and spirits alike (A25, C1).

use crate::action::Action;
use crate::log::Tone;
use crate::name::Name;
use crate::referee::places;
use crate::refusal::{Result, refuse};
use crate::sight::{Sight, perceives};
use crate::state::{Being, BeingId, PlaceId, Sighting, Table};
use crate::turn::Turn;

pub(crate) fn go(turn: &mut Turn, name: &Name, place: &Name) -> Result {
    let id = turn.actor(name, Action::Move)?;
    let to = places::reach(turn, place, !turn[id].role.hidden)?;
    travel(turn, id, to, None);
    Ok(())
}

pub(crate) fn follow(turn: &mut Turn, name: &Name, other: &Name) -> Result {
    let (id, other) = (turn.actor(name, Action::Follow)?, turn.find(other)?);
    let to = match turn[other].trail_for(id) {
        Some(place) => place,
        None if turn.force => turn.table().whereabouts(&turn[other]),
        None => refuse!(NoTrail, "{} did not see {} leave. Move to a place by name.", turn[id].name, turn[other].name),
    };
    travel(turn, id, to, Some(other));
    turn.edit(other).sightings.retain(|sighting| sighting.by != id);
    Ok(())
}

fn travel(turn: &mut Turn, id: BeingId, to: PlaceId, after: Option<BeingId>) {
    let (name, place, stays) = (turn.name(id), turn.table()[to].name.clone(), turn[id].place == to);
    let saw_it_go = turn.onlookers(id).all();
    let knew_the_leader = after.map_or(Vec::new(), |leader| turn.audience(|eyes| eyes.knows(leader)));
    let (saw_it_follow, others): (Vec<_>, _) = saw_it_go.iter().partition(|viewer| knew_the_leader.contains(viewer));

    if turn.table().encounter.is_some() && turn[id].mind.astral().is_some() {
        turn.edit(id).used.moved = true;
    }
    places::disclose(turn, id, to);
    if !stays {
        leave_trail(turn, id, to);
    }
    if let Some(leader) = after {
        turn.tell(saw_it_follow, Tone::Story, format!("{name} follows {} to {place}.", turn[leader].name));
    }
    turn.tell(others, Tone::Story, format!("{name} {} {place}.", if stays { "lingers at" } else { "goes to" }));
    let saw_it_come = turn.audience(|eyes| eyes.sees(id) && !saw_it_go.contains(&eyes.viewer));
    turn.tell(saw_it_come, Tone::Story, format!("{name} arrives at {place}."));
}

/// Moves a being. Those whom it leaves can follow it, and those whom it joins have no trail of it to follow any more.
fn leave_trail(turn: &mut Turn, id: BeingId, to: PlaceId) {
    let left = watchers(turn.table(), id);
    turn.edit(id).place = to;
    let joined = watchers(turn.table(), id);

    let sightings = &mut turn.edit(id).sightings;
    sightings.retain(|sighting| left.binary_search(&sighting.by).or(joined.binary_search(&sighting.by)).is_err());
    sightings.extend(left.into_iter().map(|by| Sighting { by, to }));
    sightings.sort_by_key(|sighting| sighting.by);
}

/// Those who see a being and could go after it, in table order. No player's character sees a hidden one (V4).
fn watchers(table: &Table, id: BeingId) -> Vec<BeingId> {
    let mover = &table[id];
    let could_follow = |watcher: &Being| {
        watcher.mind.status() == mover.mind.status()
            && perceives(table, watcher, mover) == Sight::Mind
            && (!mover.role.hidden || watcher.role.players.is_empty())
    };
    table.beings().filter(|(other, being)| *other != id && could_follow(being)).map(|(other, _)| other).collect()
}

/// Ends the trails that a being left, and those that it could have followed.
pub(crate) fn lose_trails(turn: &mut Turn, id: BeingId) {
    forget_sightings(turn, |mover, sighting| mover == id || sighting.by == id);
}

pub(crate) fn forget_sightings(turn: &mut Turn, is_lost: impl Fn(BeingId, &Sighting) -> bool) {
    let beings = turn.table().beings().filter(|(mover, being)| being.sightings.iter().any(|it| is_lost(*mover, it)));
    for mover in beings.map(|(mover, _)| mover).collect::<Vec<_>>() {
        turn.edit(mover).sightings.retain(|sighting| !is_lost(mover, sighting));
    }
}
