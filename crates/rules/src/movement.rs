//! Moving and following, for travellers and spirits alike (A25, C1).

use crate::action::Action;
use crate::log::Tone;
use crate::name::Name;
use crate::referee::places;
use crate::refusal::{Result, refuse};
use crate::sight::{Sight, perceives};
use crate::state::{BeingId, PlaceId, Sighting};
use crate::turn::Turn;

pub(crate) fn go(turn: &mut Turn, name: &Name, place: &Name) -> Result {
    let id = turn.actor(name, Action::Move)?;
    let to = places::reach(turn, place, !turn[id].role.hidden)?;
    travel(turn, id, to, None);
    Ok(())
}

pub(crate) fn follow(turn: &mut Turn, name: &Name, other: &Name) -> Result {
    let (id, other) = (turn.actor(name, Action::Follow)?, turn.find(other)?);
    let to = match turn[other].sightings.iter().find(|sighting| sighting.by == id) {
        Some(sighting) => sighting.to,
        None if turn.force => turn.table().whereabouts(&turn[other]),
        None => refuse!(NoTrail, "{} did not see {} leave. Move to a place by name.", turn[id].name, turn[other].name),
    };
    if !turn[id].role.hidden {
        places::list(turn, to);
    }
    travel(turn, id, to, Some(other));
    turn.edit(other).sightings.retain(|sighting| sighting.by != id);
    Ok(())
}

fn travel(turn: &mut Turn, id: BeingId, to: PlaceId, after: Option<BeingId>) {
    let (table, mover) = (turn.table(), &turn[id]);
    let (name, place) = (mover.name.clone(), table[to].name.clone());
    let could_follow = |(other, watcher): &(BeingId, &crate::state::Being)| {
        *other != id && watcher.mind.status() == mover.mind.status() && perceives(table, watcher, mover) == Sight::Mind
    };
    let watchers: Vec<BeingId> = table.beings().filter(could_follow).map(|(watcher, _)| watcher).collect();
    let counts = table.encounter.is_some() && mover.mind.astral().is_some();
    let saw_it_go = turn.onlookers(id).all();
    let (knew_the_leader, others): (Vec<_>, Vec<_>) = saw_it_go.iter().partition(|viewer| {
        after.is_some_and(|leader| crate::sight::Eyes::new(table, **viewer).sight(leader) > Sight::Unseen)
    });

    let being = turn.edit(id);
    being.used.moved |= counts;
    if being.place != to {
        being.sightings.retain(|sighting| watchers.binary_search(&sighting.by).is_err());
        being.sightings.extend(watchers.into_iter().map(|by| Sighting { by, to }));
        being.place = to;
    }
    if let Some(leader) = after {
        turn.tell(knew_the_leader, Tone::Story, format!("{name} follows {} to {place}.", turn[leader].name));
    }
    turn.tell(others, Tone::Story, format!("{name} goes to {place}."));
    let saw_it_come = turn.audience(|eyes| eyes.sees(id) && !saw_it_go.contains(&eyes.viewer));
    turn.tell(saw_it_come, Tone::Story, format!("{name} arrives at {place}."));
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
