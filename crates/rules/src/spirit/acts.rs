//! What a spirit does, and where it stands (S7–S12).

use crate::access::perception::Sense;
use crate::command::{Bind, Create, Far, Fast, Near, Param, SetRealm, Touch, Unmake};
use crate::effect::{fate, things};
use crate::mechanics::essence;
use crate::refusal::{Hint, Refusal, Result, require};
use crate::state::{BeingId, Binding, Cue, Realm, Sentence, Thing, Tone};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::name::Name;
use crate::value::quantity::Essence;
use crate::value::wording::listed;

/// A spirit reaching into the physical world.
struct Reach<'c> {
    thing: &'c Name,
    influence: &'c Name,
    far: bool,
    /// Whether it may cost the last of its Essence, and the flag that says so.
    last: (bool, &'static Param),
}

pub(crate) fn touch(tx: &mut Transaction, &Touch { ref name, ref thing, ref influence, far, last }: &Touch) -> Result {
    let (id, reach) = (tx.actor(Touch::VERB, name)?, Reach { thing, influence, far, last: (last, Touch::last) });
    act(tx, id, &reach, essence::touch_cost(far), &format!("touches {thing}"))
}

pub(crate) fn create(tx: &mut Transaction, command: &Create) -> Result {
    let &Create { ref name, ref thing, size, ref influence, far, last } = command;
    let (id, reach) = (tx.actor(Create::VERB, name)?, Reach { thing, influence, far, last: (last, Create::last) });
    let place = tx[id].binding_place().filter(|place| far && tx.table().places.contains_key(place));
    let (place, made) =
        (place.unwrap_or(tx[id].place), Thing { name: thing.clone(), size, hidden: tx[id].role.hidden });
    act(tx, id, &reach, essence::creation_cost(size, far), &format!("creates {thing} (size {size})"))?;
    things::put(tx, place, made);
    Ok(())
}

pub(crate) fn unmake(tx: &mut Transaction, Unmake { thing, place }: &Unmake) -> Result {
    things::take_away(tx, tx.viewpoint().find_place(place)?, thing)
}

pub(super) fn no_such_influence<'a>(
    owner: &Name,
    held: impl Iterator<Item = &'a Name> + Clone,
    name: &Name,
) -> Refusal {
    let choices = listed(held.clone(), "or");
    let advice =
        if choices.is_empty() { "There is none to choose from.".to_owned() } else { format!("Choose from {choices}.") };
    let cause = format!("{owner} has no Influence over \"{name}\".");
    Refusal::unknown(Code::NoSuchInfluence, cause, name, held).hint(Hint::Advice(advice))
}

fn act(tx: &mut Transaction, id: BeingId, reach: &Reach, cost: Essence, deed: &str) -> Result {
    let (name, spirit) = (tx.name(id), tx.spirit(id));
    let influence = match spirit.influences().find(|own| own.is(reach.influence)) {
        Some(influence) => influence,
        None if tx.force => reach.influence,
        None => return Err(no_such_influence(&name, spirit.influences(), reach.influence)),
    };
    let (has, (last, last_flag)) = (spirit.essence, reach.last);
    require!(
        cost <= has || tx.force,
        CannotPay,
        "That costs {cost} Essence, and {name} has {has}.",
        "Try something smaller or nearer."
    );
    require!(
        cost < has || last || tx.force,
        LastEssence,
        "That costs {name}'s last {has} Essence, and would destroy them.",
        Hint::AddFlag(last_flag)
    );

    // Forcing waives what cannot be paid. It does not destroy the spirit unasked.
    let cost = if cost >= has && !last { has.minus(1) } else { cost.min(has) };
    let price = if cost == Essence::MIN {
        "It costs nothing".to_owned()
    } else {
        format!("It costs {cost} Essence, leaving {}", has.minus(cost))
    };
    let numbers = format!("{price}, and uses their Influence over {influence}.");
    let from = if reach.far { ", from Far Away" } else { "" };
    let (place, is_secret) = (tx[id].place, reach.far || tx[id].role.hidden);
    let startled =
        tx.audience(|viewpoint| !is_secret && !viewpoint.sees(id) && viewpoint.is_at(place, &[Sense::Waking]));

    let (onlookers, text) = (tx.onlookers(id), format!("{name} {deed}{from}."));
    let cue = Cue::Reach { being: name.clone(), thing: reach.thing.clone() };
    tx.say(onlookers.with_numbers, Sentence::new(Tone::Story, format!("{text} {numbers}")).with_cue(cue.clone()));
    tx.say(onlookers.without, Sentence::new(Tone::Story, text).with_cue(cue));
    tx.tell(startled, Tone::Story, format!("Something unseen {deed}."));
    tx.reply.add("cost", cost);
    tx.edit_spirit(id).essence = has.minus(cost);
    fate::perish_if_empty(tx, id, &format!("{name} has spent the last of themselves."));
    Ok(())
}

pub(crate) fn bind(tx: &mut Transaction, Bind { name, object }: &Bind) -> Result {
    let id = tx.actor(Bind::VERB, name)?;
    let (name, binding, has_body) = (tx.name(id), Binding::named(object.clone()), tx[id].body.is_some());
    require!(
        has_body || binding != Binding::Body,
        BodyUnavailable,
        "{name} has no body.",
        "Name an object to bind to."
    );
    let lost = if has_body && binding != Binding::Body { ", and have lost track of their body" } else { "" };
    tx.tell_with(
        tx.onlookers(id),
        Tone::Story,
        format!("{name} takes a new binding."),
        format!("They are bound to {binding}{lost}."),
    );
    let is_far = binding == Binding::Body && tx[id].body.is_some_and(|body| body.place != tx[id].place);
    let place = tx[id].place;
    let spirit = tx.edit_spirit(id);
    (spirit.binding, spirit.bound_at, spirit.far) = (Some(binding), Some(place), false);
    tx.edit(id).offer = None;
    if is_far { set_distance(tx, id, true) } else { Ok(()) }
}

pub(crate) fn far(tx: &mut Transaction, Far { name }: &Far) -> Result {
    set_distance(tx, tx.actor(Far::VERB, name)?, true)
}

pub(crate) fn near(tx: &mut Transaction, Near { name }: &Near) -> Result {
    set_distance(tx, tx.actor(Near::VERB, name)?, false)
}

fn set_distance(tx: &mut Transaction, id: BeingId, far: bool) -> Result {
    tx.edit_spirit(id).far = far;
    tx.edit(id).offer = None;
    let news =
        if far { "is Far Away from their binding, and burns 1 Essence an hour" } else { "is near their binding" };
    tx.tell_numbers(id, Tone::Story, format!("{} {news}.", tx[id].name));
    if far && tx.spirit(id).binding.is_none() {
        tx.tell_referee(format!("No binding is recorded for {}, so they gather nothing.", tx[id].name));
    }
    Ok(())
}

pub(crate) fn realm(tx: &mut Transaction, &SetRealm { ref name, realm }: &SetRealm) -> Result {
    let id = tx.actor(SetRealm::VERB, name)?;
    tx.edit_spirit(id).realm = realm;
    let news = match realm {
        Realm::World => "is in our world, where each day costs Essence",
        Realm::Beyond => "is beyond our world, where days cost nothing",
    };
    tx.tell_numbers(id, Tone::Story, format!("{} {news}.", tx[id].name));
    Ok(())
}

pub(crate) fn fast(tx: &mut Transaction, Fast { name, fasting }: &Fast) -> Result {
    let id = tx.actor(Fast::VERB, name)?;
    tx.edit_spirit(id).fasting = fasting.is_on();
    let news = if fasting.is_on() { "fasts, and gathers nothing" } else { "will gather at the end of each day" };
    tx.tell_numbers(id, Tone::Story, format!("{} {news}.", tx[id].name));
    Ok(())
}
