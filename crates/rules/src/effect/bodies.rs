//! Cords that break and mend, and the minds that enter and leave bodies (A20–A22).

use super::{trails, turn_order};
use crate::access::permission;
use crate::mechanics::combat::Cord;
use crate::refusal::{Refusal, Result};
use crate::state::{BeingId, Body, BodyState, Mind, Sentence, Tone, Viewer};
use crate::transaction::Transaction;

pub(crate) fn set_body(tx: &mut Transaction, id: BeingId, state: BodyState) {
    if let Some(body) = &mut tx.edit(id).body {
        body.state = state;
    }
}

/// Leaves a living body with no link to its mind.
pub(crate) fn abandon_body(tx: &mut Transaction, id: BeingId) {
    if tx[id].body_state() == Some(BodyState::Alive) {
        set_body(tx, id, BodyState::Empty);
    }
}

/// Gives a traveller a cord at full strength.
pub(crate) fn tie_cord(tx: &mut Transaction, id: BeingId) -> Result {
    permission::vacant_body::<Refusal>(tx.table(), id)?;
    tx.edit_trip(id).cord = Cord::WHOLE;
    set_body(tx, id, BodyState::Alive);
    Ok(())
}

/// Breaks an intact cord, which leaves the body empty.
pub(crate) fn cut_cord(tx: &mut Transaction, id: BeingId) {
    tx.edit_trip(id).cord = Cord::Broken;
    abandon_body(tx, id);
    tx.tell_of(id, Tone::Grave, format!("{}'s silver cord snaps, and the body is left empty.", tx[id].name));
}

/// Moves a being on the plane into an empty body.
pub(crate) fn move_in(tx: &mut Transaction, id: BeingId, owner: BeingId) {
    let saw_it_go = tx.onlookers(id).all();
    tx.edit(id).mind = Mind::Possessing(tx.trip(id).clone(), owner);
    tell_of_body(tx, owner, id, &saw_it_go, "moves into");
}

/// Puts the occupant of a body, if it has one, back on the plane.
pub(crate) fn throw_out(tx: &mut Transaction, owner: BeingId) {
    let Some(id) = tx.table().occupant(owner) else { return };
    let saw_it_go = tx.onlookers(id).all();
    tx.edit(id).mind = Mind::Astral(tx.trip(id).clone());
    tell_of_body(tx, owner, id, &saw_it_go, "is thrown out of");
    turn_order::arrive(tx, id);
}

/// Takes a being out of the body that it has borrowed, if it has.
pub(crate) fn give_back(tx: &mut Transaction, id: BeingId) {
    if let Some(owner) = tx[id].mind.borrowed_body() {
        throw_out(tx, owner);
    }
}

/// Those on the plane see who it is. The owner feels something, and the awake see only the body move.
fn tell_of_body(tx: &mut Transaction, owner: BeingId, occupant: BeingId, saw: &[Viewer], deed: &str) {
    let (name, owner_name, is_in) = (tx.name(occupant), tx.name(owner), tx.table().occupant(owner).is_some());
    tx.tell_each(
        |viewpoint| {
            let body = &viewpoint.table[owner];
            let knows_owner = viewpoint.knows(owner);
            let sees_occupant = saw.contains(&viewpoint.viewer) || viewpoint.sees(occupant);
            let sees_body = knows_owner && body.body.is_some_and(|body| viewpoint.looks_at(body.place));
            let senses = sees_occupant || (knows_owner && viewpoint.sees_into_body(body));
            (senses || sees_body).then_some((senses, sees_occupant, knows_owner))
        },
        |&(senses, sees_occupant, knows_owner)| {
            let who = if sees_occupant { name.as_str() } else { "Something unseen" };
            match (senses, knows_owner, is_in) {
                (true, true, _) => Sentence::new(Tone::Grave, format!("{who} {deed} {owner_name}'s body.")),
                (true, false, _) => Sentence::new(Tone::Grave, format!("{who} {deed} a body.")),
                (false, _, true) => Sentence::new(Tone::Story, format!("{owner_name} wakes.")),
                (false, _, false) => Sentence::new(Tone::Story, format!("{owner_name} collapses.")),
            }
        },
    );
}

/// Puts a mind back in its own body, awake.
pub(crate) fn awaken(tx: &mut Transaction, id: BeingId, story: String) -> Result {
    tx.edit(id).offer = None;
    let body = permission::vacant_body::<Refusal>(tx.table(), id)?;
    let saw_it_go = tx.onlookers(id).all();
    trails::end_with_trip(tx, id);
    let being = tx.edit(id);
    (being.mind, being.place) = (Mind::Awake, body.place);
    being.body = Some(Body { state: BodyState::Alive, ..body });

    let saw_it_wake = tx.audience(|viewpoint| viewpoint.sees(id) && !saw_it_go.contains(&viewpoint.viewer));
    tx.tell(saw_it_go, Tone::Story, story);
    tx.tell(saw_it_wake, Tone::Story, format!("{} wakes.", tx[id].name));
    Ok(())
}
