//! Whom a being can attack, follow, possess or eat, and what it can become. Rules check one target, and views list all that pass.

use foldhash::HashSet;

use super::permission::{must_be, permit};
use super::sight::Viewpoint;
use crate::command::Verb;
use crate::refusal::{Failure, Hint, Refusal, Result, refuse, require};
use crate::state::{Being, BeingId, BodyState, PlaceId, Remains, Side, Status};
use crate::value::code::Code;
use crate::value::name::Name;

pub(crate) fn must_be_victim<E: Failure>(
    viewpoint: &Viewpoint,
    id: BeingId,
    victim: BeingId,
    force: bool,
) -> Result<(), E> {
    let (attacker, target) = (&viewpoint.table[id], &viewpoint.table[victim]);
    let (name, victim_name) = (&attacker.name, &target.name);
    require!(id != victim, BadValue, "{name} cannot attack themselves.", "Name another victim.");
    require!(viewpoint.sees(victim), OutOfReach, "{name} cannot sense {victim_name}'s mind here.", "Find them first.");
    must_be(viewpoint, victim, &[Status::Astral])?;
    require!(target.is_standing(), Defeated, "{victim_name} is already defeated.", "Choose another victim.");
    require!(
        force || attacker.place == target.place,
        OutOfReach,
        "{victim_name} is not where {name} is.",
        "Move or follow first."
    );
    Ok(())
}

pub(crate) fn must_have_cord(victim: &Being, is_aimed_at: bool) -> Result {
    let (name, has_cord) = (&victim.name, victim.mind.astral().is_some_and(|trip| trip.cord.is_intact()));
    require!(has_cord || !is_aimed_at, NoCord, "{name} has no intact cord.", "Attack the mind instead.");
    Ok(())
}

pub(crate) fn must_not_wear(being: &Being, form: &Name) -> Result {
    require!(
        being.mind.trip().is_none_or(|trip| !trip.form.is(form)),
        SameForm,
        format!("{} already wears {form}.", being.name),
        "Any change to it makes a new form, so name that."
    );
    Ok(())
}

/// A being that the viewer does not know of leaves its name free, so that it stays a secret (V4).
pub(crate) fn must_be_free_name(viewpoint: &Viewpoint, name: &Name, claimant: Option<BeingId>) -> Result {
    let holder = viewpoint.table.being_named(name).filter(|id| Some(*id) != claimant && viewpoint.knows(*id));
    let Some(holder) = holder.map(|id| &viewpoint.table[id].name) else { return Ok(()) };
    refuse!(NameTaken, "Someone is already called {holder}.", "Choose another name.")
}

/// The referee's foes who can still attack, and have one of the party at hand.
pub(crate) fn ready_foes(viewpoint: &Viewpoint) -> Vec<BeingId> {
    let table = viewpoint.table;
    let on = |side| table.beings().filter(move |(_, being)| being.role.side == side && being.is_standing());
    let places: HashSet<_> = on(Side::Party).map(|(_, being)| being.place).collect();
    let foes = on(Side::Foes).filter(|(_, foe)| places.contains(&foe.place) && !table.is_played(foe));
    foes.map(|(id, _)| id).filter(|id| permit::<()>(viewpoint, Verb::Attack, *id, false).is_ok()).collect()
}

/// Where following another leads (A25).
pub(crate) fn trail<E: Failure>(viewpoint: &Viewpoint, id: BeingId, other: BeingId, force: bool) -> Result<PlaceId, E> {
    let (table, leader) = (viewpoint.table, &viewpoint.table[other]);
    match leader.trail_for(id) {
        Some(place) => Ok(place),
        None if force => Ok(table.whereabouts(leader)),
        None => refuse!(
            NoTrail,
            format!("{} did not see {} leave.", table[id].name, leader.name),
            "Move to a place by name."
        ),
    }
}

pub(crate) fn must_be_empty_body<E: Failure>(viewpoint: &Viewpoint, id: BeingId, owner: BeingId) -> Result<(), E> {
    let (table, body) = (viewpoint.table, &viewpoint.table[owner]);
    let (name, owner_name) = (&table[id].name, &body.name);
    require!(
        id != owner,
        BodyUnavailable,
        "{name} cannot possess their own body.",
        "Only outside help restores a cord."
    );
    require!(
        viewpoint.sees_into_body(body),
        OutOfReach,
        "{name} cannot sense {owner_name}'s body from here.",
        "Go to where it lies."
    );
    require!(
        body.body_state() == Some(BodyState::Empty) && table.occupant(owner).is_none(),
        BodyUnavailable,
        "{owner_name} has no empty body.",
        "A body is empty while its cord is broken, and holds one occupant."
    );
    Ok(())
}

/// The free Essence that a spirit can eat (S14).
pub(crate) fn meal<'t, E: Failure>(
    viewpoint: &Viewpoint<'t>,
    id: BeingId,
    food: BeingId,
    force: bool,
) -> Result<&'t Remains, E> {
    let Being { name, mind, place, .. } = &viewpoint.table[food];
    let Some(remains) = mind.remains().filter(|_| viewpoint.sees(food)) else {
        return Err(E::from_refusal(|| nothing_to_eat(Code::NothingToEat, name)));
    };
    require!(
        force || viewpoint.table[id].place == *place,
        OutOfReach,
        "What is left of {name} lies elsewhere.",
        "Move there first."
    );
    Ok(remains)
}

pub(crate) fn nothing_to_eat(code: Code, food: &Name) -> Refusal {
    let advice = Hint::Advice("It may have been eaten already.".to_owned());
    Refusal::new(code, format!("There is no free Essence of {food} here.")).hint(advice)
}
