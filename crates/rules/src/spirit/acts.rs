//! What a spirit does, and where it stands (S7–S12).

use super::{essence, journey};
use crate::action::Action;
use crate::keyword::{Switch, listed};
use crate::log::Tone;
use crate::name::Name;
use crate::quantity::{Essence, Size};
use crate::refusal::{Code, Refusal, Result, require};
use crate::sight::Sense;
use crate::state::{BeingId, Binding, Realm, Status};
use crate::turn::Turn;

/// A spirit reaching into the physical world.
pub(crate) struct Reach {
    pub name: Name,
    pub thing: Name,
    pub influence: Name,
    pub far: bool,
    pub last: bool,
}

pub(crate) fn touch(turn: &mut Turn, reach: &Reach) -> Result {
    let id = turn.actor(&reach.name, Action::Touch)?;
    act(turn, id, reach, essence::touch_cost(reach.far), &format!("touches {}", reach.thing))
}

pub(crate) fn create(turn: &mut Turn, reach: &Reach, size: Size) -> Result {
    let id = turn.actor(&reach.name, Action::Create)?;
    act(turn, id, reach, essence::creation_cost(size, reach.far), &format!("creates {} (size {size})", reach.thing))
}

pub(super) fn no_such_influence<'a>(
    owner: &Name,
    held: impl Iterator<Item = &'a Name> + Clone,
    name: &Name,
) -> Refusal {
    let choices = listed(held.clone(), "or");
    let advice =
        if choices.is_empty() { "There is none to choose from.".to_owned() } else { format!("Choose from {choices}.") };
    Refusal::unknown(Code::NoSuchInfluence, name, held, format!("{owner} has no Influence over \"{name}\"."), advice)
}

fn act(turn: &mut Turn, id: BeingId, reach: &Reach, cost: Essence, deed: &str) -> Result {
    let (name, spirit) = (turn.name(id), turn.spirit(id));
    let influence = match spirit.influences().find(|own| own.is(&reach.influence)) {
        Some(influence) => influence,
        None if turn.force => &reach.influence,
        None => return Err(no_such_influence(&name, spirit.influences(), &reach.influence)),
    };
    let has = spirit.essence;
    require!(
        cost <= has || turn.force,
        CannotPay,
        "That costs {cost} Essence, and {name} has {has}. Try something smaller or nearer."
    );
    require!(
        cost < has || reach.last || turn.force,
        LastEssence,
        "That costs {name}'s last {has} Essence, and would destroy them. Add --last to do it anyway."
    );

    // Forcing waives what cannot be paid. It does not destroy the spirit unasked.
    let cost = if cost >= has && !reach.last { has.minus(1) } else { cost.min(has) };
    let price = if cost == Essence::MIN {
        "It costs nothing".to_owned()
    } else {
        format!("It costs {cost} Essence, leaving {}", has.minus(cost))
    };
    let numbers = format!("{price}, and uses their Influence over {influence}.");
    let from = if reach.far { ", from Far Away" } else { "" };
    let (place, is_secret) = (turn[id].place, reach.far || turn[id].role.hidden);
    let startled = turn.audience(|eyes| !is_secret && !eyes.sees(id) && eyes.is_at(place, &[Sense::Waking]));

    turn.tell_with(turn.onlookers(id), Tone::Story, format!("{name} {deed}{from}."), numbers);
    turn.tell(startled, Tone::Story, format!("Something unseen {deed}."));
    turn.reply.add("cost", &cost);
    turn.edit_spirit(id).essence = has.minus(cost);
    journey::perish_if_empty(turn, id, &format!("{name} has spent the last of themselves."));
    Ok(())
}

pub(crate) fn bind(turn: &mut Turn, name: &Name, object: Name) -> Result {
    let id = turn.actor(name, Action::Bind)?;
    let (name, binding, has_body) = (turn.name(id), Binding::named(object), turn[id].body.is_some());
    require!(has_body || binding != Binding::Body, BodyUnavailable, "{name} has no body. Name an object to bind to.");
    let lost = if has_body && binding != Binding::Body { ", and have lost track of their body" } else { "" };
    turn.tell_with(
        turn.onlookers(id),
        Tone::Story,
        format!("{name} takes a new binding."),
        format!("They are bound to {binding}{lost}."),
    );
    let spirit = turn.edit_spirit(id);
    (spirit.binding, spirit.far) = (Some(binding), false);
    Ok(())
}

pub(crate) fn distance(turn: &mut Turn, name: &Name, far: bool) -> Result {
    let id = turn.subject(name, &[Status::Spirit], if far { "far" } else { "near" })?;
    turn.edit_spirit(id).far = far;
    let news =
        if far { "is Far Away from their binding, and burns 1 Essence an hour" } else { "is near their binding" };
    turn.tell_numbers(id, Tone::Story, format!("{} {news}.", turn[id].name));
    if far && turn.spirit(id).binding.is_none() {
        turn.tell_referee(format!("No binding is recorded for {}, so they gather nothing.", turn[id].name));
    }
    Ok(())
}

pub(crate) fn realm(turn: &mut Turn, name: &Name, realm: Realm) -> Result {
    let id = turn.subject(name, &[Status::Spirit], "realm")?;
    turn.edit_spirit(id).realm = realm;
    let news = match realm {
        Realm::World => "is in our world, where each day costs Essence",
        Realm::Beyond => "is beyond our world, where days cost nothing",
    };
    turn.tell_numbers(id, Tone::Story, format!("{} {news}.", turn[id].name));
    Ok(())
}

pub(crate) fn fast(turn: &mut Turn, name: &Name, fasting: Switch) -> Result {
    let id = turn.actor(name, Action::Fast)?;
    turn.edit_spirit(id).fasting = fasting.is_on();
    let news = if fasting.is_on() { "fasts, and gathers nothing" } else { "will gather at the end of each day" };
    turn.tell_numbers(id, Tone::Story, format!("{} {news}.", turn[id].name));
    Ok(())
}
