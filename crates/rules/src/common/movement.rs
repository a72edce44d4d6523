//! Moving and following, for travellers and spirits alike (A25, C1).

use std::collections::BTreeMap;

use crate::access::sight::Viewpoint;
use crate::access::targets;
use crate::command::{Follow, Move};
use crate::effect::{offers, places, trails};
use crate::refusal::{Refusal, Result};
use crate::state::{BeingId, PlaceId, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::name::Name;
use crate::value::wording::{did_you_mean, listed};

/// What a viewer sees of one being's move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seen {
    Following,
    Lingering,
    Going,
    Arriving,
}

pub(crate) fn go(tx: &mut Transaction, Move { name, place, with, all }: &Move) -> Result {
    let movers = tx.actors(Move::VERB, name, with, *all)?;
    let slip = possible_slip(&tx.viewpoint(), place);
    let to = places::reach(tx, place, false)?;
    travel(tx, &movers, to, None);
    if let Some(note) = slip {
        tx.tell(vec![tx.speaker], Tone::Note, note);
    }
    Ok(())
}

/// Any name leads somewhere (A25), so a misspelt one would go unnoticed. Only what the speaker knows counts (V4).
fn possible_slip(viewpoint: &Viewpoint, place: &Name) -> Option<String> {
    let is_known = viewpoint.table.place_named(place).is_some_and(|id| viewpoint.knows_place(id));
    let known = (!is_known).then(|| viewpoint.places())?.iter().map(|id| viewpoint.table[*id].name.as_str());
    let nearest = did_you_mean(place.as_str(), known);
    (!nearest.is_empty()).then(|| format!("{place} is somewhere new.{nearest}"))
}

/// The first follower finds the trail, and the others go along.
pub(crate) fn follow(tx: &mut Transaction, Follow { name, other, with, all }: &Follow) -> Result {
    let (mut movers, other) = (tx.actors(Follow::VERB, name, with, *all)?, tx.find(other)?);
    let to = targets::trail::<Refusal>(&tx.viewpoint(), movers[0], other, tx.force)?;
    let first = movers[0];
    movers.retain(|id| *id == first || *id != other);
    travel(tx, &movers, to, Some(other));
    for id in movers {
        tx.edit(other).sightings.forget_watcher(id);
    }
    Ok(())
}

fn travel(tx: &mut Transaction, movers: &[BeingId], to: PlaceId, after: Option<BeingId>) {
    let knew_the_leader = after.map_or(Vec::new(), |leader| tx.audience(|viewpoint| viewpoint.knows(leader)));
    let origins: Vec<_> = movers.iter().map(|id| (*id, tx[*id].place)).collect();
    let saw_them_go: Vec<_> = movers.iter().map(|id| (*id, tx.onlookers(*id).all())).collect();
    let mut sights: BTreeMap<(Seen, Viewer), Vec<BeingId>> = BTreeMap::new();
    for (id, viewers) in &saw_them_go {
        for viewer in viewers {
            let seen = match knew_the_leader.contains(viewer) {
                true => Seen::Following,
                false if tx[*id].place == to => Seen::Lingering,
                false => Seen::Going,
            };
            sights.entry((seen, *viewer)).or_default().push(*id);
        }
        places::make_known(tx, to, viewers);
    }
    for &id in movers {
        if tx.table().encounter.is_some() && tx[id].mind.astral().is_some() {
            tx.edit(id).used.moved = true;
        }
        if tx[id].place != to {
            trails::leave_trail(tx, id, to);
        }
    }
    for (id, viewers) in &saw_them_go {
        for viewer in tx.audience(|viewpoint| viewpoint.sees(*id) && !viewers.contains(&viewpoint.viewer)) {
            sights.entry((Seen::Arriving, viewer)).or_default().push(*id);
        }
    }

    let mut audiences: BTreeMap<(Seen, Vec<BeingId>), Vec<Viewer>> = BTreeMap::new();
    for ((seen, viewer), ids) in sights {
        audiences.entry((seen, ids)).or_default().push(viewer);
    }
    for ((seen, ids), viewers) in audiences {
        let [one, many] = match seen {
            Seen::Following => ["follows", "follow"],
            Seen::Lingering => ["lingers at", "linger at"],
            Seen::Going => ["goes to", "go to"],
            Seen::Arriving => ["arrives at", "arrive at"],
        };
        let (names, verb) =
            (listed(ids.iter().map(|id| &tx[*id].name), "and"), if ids.len() == 1 { one } else { many });
        let leader = after.filter(|_| seen == Seen::Following).map(|id| format!(" {} to", tx[id].name));
        let text = format!("{names} {verb}{} {}.", leader.unwrap_or_default(), tx.table()[to].name);
        tx.tell(viewers, Tone::Story, text);
    }
    for (id, from) in origins {
        offers::after_moving(tx, id, from);
    }
}
