//! Moving and following, for travellers and spirits alike (A25, C1).

use crate::access::targets;
use crate::command::{Follow, Move};
use crate::effect::{places, trails};
use crate::refusal::{Refusal, Result};
use crate::state::{BeingId, PlaceId, Tone};
use crate::transaction::Transaction;

pub(crate) fn go(tx: &mut Transaction, Move { name, place }: &Move) -> Result {
    let id = tx.actor(Move::VERB, name)?;
    let to = places::reach(tx, place, false)?;
    travel(tx, id, to, None);
    Ok(())
}

pub(crate) fn follow(tx: &mut Transaction, Follow { name, other }: &Follow) -> Result {
    let (id, other) = (tx.actor(Follow::VERB, name)?, tx.find(other)?);
    let to = targets::trail::<Refusal>(&tx.viewpoint(), id, other, tx.force)?;
    travel(tx, id, to, Some(other));
    tx.edit(other).sightings.retain(|sighting| sighting.by != id);
    Ok(())
}

fn travel(tx: &mut Transaction, id: BeingId, to: PlaceId, after: Option<BeingId>) {
    let (name, place, stays) = (tx.name(id), tx.table()[to].name.clone(), tx[id].place == to);
    let saw_it_go = tx.onlookers(id).all();
    let knew_the_leader = after.map_or(Vec::new(), |leader| tx.audience(|viewpoint| viewpoint.knows(leader)));
    let (saw_it_follow, others): (Vec<_>, _) = saw_it_go.iter().partition(|viewer| knew_the_leader.contains(viewer));

    if tx.table().encounter.is_some() && tx[id].mind.astral().is_some() {
        tx.edit(id).used.moved = true;
    }
    places::make_known(tx, to, &saw_it_go);
    if !stays {
        trails::leave_trail(tx, id, to);
    }
    if let Some(leader) = after {
        tx.tell(saw_it_follow, Tone::Story, format!("{name} follows {} to {place}.", tx[leader].name));
    }
    tx.tell(others, Tone::Story, format!("{name} {} {place}.", if stays { "lingers at" } else { "goes to" }));
    let saw_it_come = tx.audience(|viewpoint| viewpoint.sees(id) && !saw_it_go.contains(&viewpoint.viewer));
    tx.tell(saw_it_come, Tone::Story, format!("{name} arrives at {place}."));
}
