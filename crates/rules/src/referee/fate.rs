//! Harm, healing, destruction and death (A8, A22, S5, S13).

use crate::astral::bodies::{abandon_body, give_back, set_body, throw_out};
use crate::astral::combat::{Cord, Vitality};
use crate::log::Tone;
use crate::name::{Name, Text};
use crate::quantity::{Amount, Essence};
use crate::questions;
use crate::refusal::{Result, require};
use crate::spirit::journey;
use crate::state::{Asked, BeingId, BodyState, Mind, Status};
use crate::turn::Turn;

const OUT_OF_BODY: &[Status] = &[Status::Astral, Status::Spirit];

pub(crate) fn hp_left(name: &Name, vitality: Vitality) -> String {
    format!("{name} has {} of {} Astral HP.", vitality.hp, vitality.max)
}

/// For a being that was standing when the command began.
pub(crate) fn tell_if_defeated(turn: &mut Turn, id: BeingId) {
    if !turn[id].is_standing() {
        turn.tell_of(id, Tone::Grave, format!("{} is defeated.", turn[id].name));
    }
}

pub(crate) fn harm(turn: &mut Turn, name: &Name, amount: Amount) -> Result {
    let id = turn.subject(name, OUT_OF_BODY, "harm")?;
    let (name, was_standing) = (turn.name(id), turn[id].is_standing());
    let left = adjust(turn, id, |vitality| vitality.harmed(amount), |essence| essence.minus(amount));
    turn.tell_with(
        turn.onlookers(id),
        Tone::Failure,
        format!("{name} is harmed."),
        format!("Losing {amount} leaves {left}."),
    );
    if was_standing {
        tell_if_defeated(turn, id);
    } else if turn[id].mind.spirit().is_some() {
        journey::perish_if_empty(turn, id, &format!("{name} is destroyed."));
    }
    Ok(())
}

pub(crate) fn heal(turn: &mut Turn, name: &Name, amount: Amount) -> Result {
    let id = turn.subject(name, OUT_OF_BODY, "heal")?;
    let left = adjust(turn, id, |vitality| vitality.healed(amount), |essence| essence.plus(amount));
    turn.tell_with(
        turn.onlookers(id),
        Tone::Success,
        format!("{} is healed.", turn[id].name),
        format!("Gaining {amount} makes {left}."),
    );
    Ok(())
}

/// Changes Astral HP or Essence, whichever the being has, and says what is left.
fn adjust(
    turn: &mut Turn,
    id: BeingId,
    hp: impl Fn(Vitality) -> Vitality,
    essence: impl Fn(Essence) -> Essence,
) -> String {
    if let Some(spirit) = turn.edit(id).mind.spirit_mut() {
        spirit.essence = essence(spirit.essence).min(spirit.max_essence);
        return format!("{} of {} Essence", spirit.essence, spirit.max_essence);
    }
    let trip = turn.edit_trip(id);
    trip.vitality = hp(trip.vitality);
    format!("{} of {} Astral HP", trip.vitality.hp, trip.vitality.max)
}

pub(crate) fn destroy(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.subject(name, &[Status::Astral, Status::Spirit, Status::Possessing], "destroy")?;
    let story = format!("{} is destroyed.", turn[id].name);
    if let Some(spirit) = turn.edit(id).mind.spirit_mut() {
        spirit.essence = Essence::MIN;
        journey::perish_if_empty(turn, id, &story);
    } else {
        give_back(turn, id);
        journey::pass_on(turn, id, story);
        abandon_body(turn, id);
    }
    Ok(())
}

pub(crate) fn die(turn: &mut Turn, name: &Name, goal: Option<Text>, ask: bool) -> Result {
    let id = turn.find(name)?;
    let name = turn.name(id);
    require!(turn[id].body.is_some(), BodyUnavailable, "{name} has no body of their own to die. Use `destroy`.");
    require!(
        turn[id].body_state() != Some(BodyState::Dead),
        BodyUnavailable,
        "{name}'s body is already dead. Use `destroy` to end the mind."
    );
    let place = turn[id].body.map(|body| body.place);
    let to = turn.audience(|eyes| {
        let is_there = place.is_some_and(|place| eyes.looks_at(place));
        eyes.controls(&turn[id]) || (is_there && !turn[id].role.hidden)
    });
    turn.tell(to, Tone::Grave, format!("{name}'s body dies."));
    throw_out(turn, id);
    set_body(turn, id, BodyState::Dead);

    match turn[id].mind.status() {
        Status::Spirit => {
            let keepers = turn.keepers(id);
            if goal.is_none() && (ask || keepers.len() > 1) {
                return questions::ask(turn, Asked::Goal { being: id }, keepers);
            }
            journey::stay_or_go(turn, id, goal);
            return Ok(());
        }
        Status::Astral | Status::Possessing if turn.trip(id).cord.is_intact() => {
            turn.edit_trip(id).cord = Cord::Broken;
            turn.tell_of(id, Tone::Grave, format!("{name}'s silver cord snaps. They are stuck on the plane."));
        }
        Status::Awake | Status::Unconscious => turn.edit(id).mind = Mind::Gone(None),
        Status::Astral | Status::Possessing | Status::Gone => {}
    }
    if goal.is_some() {
        turn.tell_referee(format!(
            "Only a spirit stays for a goal, and {name} was not one. To allow it, undo and let them leave the body first."
        ));
    }
    Ok(())
}
