//! Cut cords, and the bodies that they leave empty (A20–A22).

use super::combat::Cord;
use super::encounter;
use crate::action::Action;
use crate::log::{Told, Tone};
use crate::name::Name;
use crate::refusal::{Result, refuse, require};
use crate::state::{BeingId, Body, BodyState, Mind, Status, Viewer};
use crate::turn::Turn;

pub(crate) fn set_body(turn: &mut Turn, id: BeingId, state: BodyState) {
    if let Some(body) = &mut turn.edit(id).body {
        body.state = state;
    }
}

/// Leaves a living body with no link to its mind.
pub(crate) fn abandon_body(turn: &mut Turn, id: BeingId) {
    if turn[id].body_state() == Some(BodyState::Alive) {
        set_body(turn, id, BodyState::Empty);
    }
}

/// A being's own body, if it could go back into it.
pub(crate) fn vacant_body(turn: &Turn, id: BeingId) -> Result<Body> {
    let name = &turn[id].name;
    let Some(body) = turn[id].body else {
        refuse!(BodyUnavailable, "{name} has no body of their own. They can possess an empty one.")
    };
    require!(
        body.state != BodyState::Dead,
        BodyUnavailable,
        "{name}'s body is dead. If it lives again, say so with `set --body alive`."
    );
    require!(
        turn.table().occupant(id).is_none(),
        BodyUnavailable,
        "{name}'s body is occupied. `evict` the occupant first."
    );
    Ok(body)
}

/// Gives a traveller a cord at full strength.
pub(crate) fn tie_cord(turn: &mut Turn, id: BeingId) -> Result {
    vacant_body(turn, id)?;
    turn.edit_trip(id).cord = Cord::WHOLE;
    set_body(turn, id, BodyState::Alive);
    Ok(())
}

pub(crate) fn restore_cord(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.subject(name, &[Status::Astral], "restore-cord")?;
    let name = turn.name(id);
    require!(
        !turn.trip(id).cord.is_intact(),
        CordIntact,
        "{name}'s cord is not broken. `set --cord intact` mends a frayed one."
    );
    tie_cord(turn, id)?;
    turn.tell_of(
        id,
        Tone::Success,
        format!("{name} remembers belonging to a body, and the silver cord is whole again."),
    );
    Ok(())
}

pub(crate) fn possess(turn: &mut Turn, name: &Name, body: &Name) -> Result {
    let (id, owner) = (turn.actor(name, Action::Possess)?, turn.find(body)?);
    let (name, owner_name) = (turn.name(id), turn.name(owner));
    require!(
        id != owner,
        BodyUnavailable,
        "{name} cannot possess their own body. It takes outside help, with `restore-cord`."
    );
    require!(
        turn.eyes().sees_into_body(&turn[owner]),
        OutOfReach,
        "{name} cannot sense {owner_name}'s body from here. Go to where it lies."
    );
    require!(
        turn[owner].body_state() == Some(BodyState::Empty) && turn.table().occupant(owner).is_none(),
        BodyUnavailable,
        "{owner_name} has no empty body. A body is empty while its cord is broken, and holds one occupant."
    );

    let saw_it_go = turn.onlookers(id).all();
    turn.edit(id).mind = Mind::Possessing(turn.trip(id).clone(), owner);
    tell_of_body(turn, owner, id, &saw_it_go, "moves into");
    Ok(())
}

pub(crate) fn evict(turn: &mut Turn, body: &Name) -> Result {
    let owner = turn.find(body)?;
    require!(
        turn.table().occupant(owner).is_some(),
        BodyUnavailable,
        "Nobody is occupying {}. Name the body's owner, not its occupant.",
        turn[owner].name
    );
    throw_out(turn, owner);
    Ok(())
}

/// Puts the occupant of a body, if it has one, back on the plane.
pub(crate) fn throw_out(turn: &mut Turn, owner: BeingId) {
    let Some(id) = turn.table().occupant(owner) else { return };
    let saw_it_go = turn.onlookers(id).all();
    turn.edit(id).mind = Mind::Astral(turn.trip(id).clone());
    tell_of_body(turn, owner, id, &saw_it_go, "is thrown out of");
    encounter::arrive(turn, id);
}

/// Takes a being out of the body that it has borrowed, if it has.
pub(crate) fn give_back(turn: &mut Turn, id: BeingId) {
    if let Some(owner) = turn[id].mind.borrowed_body() {
        throw_out(turn, owner);
    }
}

/// Those on the plane see who it is. The owner feels something, and the awake see only the body move.
fn tell_of_body(turn: &mut Turn, owner: BeingId, occupant: BeingId, saw: &[Viewer], deed: &str) {
    let (name, owner_name, is_in) = (turn.name(occupant), turn.name(owner), turn.table().occupant(owner).is_some());
    turn.tell_each(
        |eyes| {
            let body = &eyes.table[owner];
            let knows_owner = eyes.knows(owner);
            let sees_occupant = saw.contains(&eyes.viewer) || eyes.sees(occupant);
            let sees_body = knows_owner && body.body.is_some_and(|body| eyes.looks_at(body.place));
            let senses = sees_occupant || (knows_owner && eyes.sees_into_body(body));
            (senses || sees_body).then_some((senses, sees_occupant, knows_owner))
        },
        |&(senses, sees_occupant, knows_owner)| {
            let who = if sees_occupant { name.as_str() } else { "Something unseen" };
            match (senses, knows_owner, is_in) {
                (true, true, _) => Told::new(Tone::Grave, format!("{who} {deed} {owner_name}'s body.")),
                (true, false, _) => Told::new(Tone::Grave, format!("{who} {deed} a body.")),
                (false, _, true) => Told::new(Tone::Story, format!("{owner_name} wakes.")),
                (false, _, false) => Told::new(Tone::Story, format!("{owner_name} collapses.")),
            }
        },
    );
}
