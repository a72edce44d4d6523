//! The scene: the place where the action is, any others with someone in sight, and the symbols of the rest.

mod afar;
mod aspect;
pub(crate) mod cue;
mod figure;
pub(crate) mod matchups;
mod orbits;
pub(crate) mod picture;
pub(crate) mod place;
pub(crate) mod sigil;
mod ties;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use maud::html;
use silvercord_rules::Name;
use silvercord_rules::command::Verb;
use silvercord_rules::state::{Side, Status};
use silvercord_rules::view::{BeingView, Condition, ViewerRole};

use crate::context::Context;
use crate::dialog::Dialog;
use crate::fingerprints::{BeingFingerprints, Each, fingerprint};
use crate::fragments::Fragments;
use aspect::Aspect;
use figure::{Figure, Tap};
use place::Realm;

/// Where a being is drawn. Its body gets a figure of its own only when it is somewhere else.
fn appearances(being: &BeingView) -> impl Iterator<Item = (&Name, Realm, Aspect)> {
    let realm = match being.status {
        Some(Status::Astral | Status::Possessing) => Realm::Astral,
        Some(Status::Spirit) => Realm::Ephemeral,
        Some(Status::Gone) if being.remains.get() > 0 => Realm::Ephemeral,
        _ => Realm::Waking,
    };
    let is_gone = being.status == Some(Status::Gone);
    let mind = being.place.as_ref().filter(|_| realm != Realm::Waking).map(|place| (place, realm, Aspect::Mind));
    let carried = mind.is_some() && ties::holds_body(being);
    let body =
        being.body_place.as_ref().filter(|_| !carried || is_gone).map(|place| (place, Realm::Waking, Aspect::Body));
    mind.into_iter().chain(body)
}

/// Places come in this order: where the viewer's own minds are out, where the party is, and last where all is hidden.
fn interest(being: &BeingView, aspect: Aspect) -> (bool, bool, bool) {
    let is_out = aspect == Aspect::Mind && being.party;
    (is_out && being.mine, is_out || (being.party && being.status == Some(Status::Awake)), !being.is_hidden())
}

pub(crate) fn add(
    page: &mut Fragments,
    context: &Context,
    actor: Option<&BeingView>,
    fingerprints: &BeingFingerprints,
) {
    let view = context.view;
    let attacker = actor.filter(|actor| !context.is_referee() && context.can_act() && actor.can(Verb::Attack));
    let victims = attacker.and_then(|actor| actor.choice(Verb::Attack)).map_or(&[][..], |choice| &choice.targets);
    let brightest: HashSet<&Name> = view.brightest().map(|being| &being.name).collect();
    let tap = |being: &BeingView, aspect: Aspect| match attacker {
        _ if being.mine => Tap::Choose { is_chosen: actor.is_some_and(|actor| actor.name == being.name) },
        Some(attacker) if aspect == Aspect::Mind && being.side() == Side::Foes && victims.contains(&being.name) => {
            Tap::Open(Dialog::Attack { being: attacker.name.clone(), victim: Some(being.name.clone()) })
        }
        _ => Tap::Open(Dialog::Being { being: being.name.clone() }),
    };
    let mut present: HashMap<&Name, Vec<_>> = HashMap::default();
    for being in &view.beings {
        let (being_fingerprint, shines) = (fingerprints.of(view, being), brightest.contains(&being.name));
        for (place, realm, aspect) in appearances(being) {
            let figure = Figure { being, being_fingerprint, aspect, tap: tap(being, aspect), shines };
            present.entry(place).or_default().push((realm, figure));
        }
    }

    if context.is_referee() {
        meter(page, context);
    }
    let (mut unfolded, far): (Vec<_>, Vec<_>) = view.places.iter().partition(|place| present.contains_key(&place.name));
    unfolded
        .sort_by_key(|place| Reverse(present[&place.name].iter().map(|(_, it)| interest(it.being, it.aspect)).max()));
    for (index, place) in unfolded.iter().enumerate() {
        let here = &present[&place.name];
        place::add(page, context, place, here, index == 0);
        if index == 0 && context.is_referee() {
            let minds = here.iter().filter(|(_, figure)| figure.aspect == Aspect::Mind);
            matchups::add(page, view, &minds.map(|(_, figure)| figure.being).collect::<Vec<_>>());
        }
    }
    if unfolded.is_empty() {
        let is_parted = view.role == ViewerRole::Screen && !view.beings.is_empty();
        let why =
            if is_parted { "The party is apart, and no place is in everyone's sight." } else { "Nobody is in sight." };
        page.add("scene", "void", html! { p #void { (sigil::of_place("Threshold")) "The sky is empty. " (why) } });
    }
    afar::add(page, context, actor, &far);
}

/// A frame that the page fills with the odds whenever its version changes, so solving never delays a move.
fn meter(page: &mut Fragments, context: &Context) {
    let view = context.view;
    let on = |side| view.beings.iter().filter(move |being| being.referee.as_ref().is_some_and(|it| it.side == side));
    if on(Side::Party).next().is_none()
        || !on(Side::Foes).any(|foe| foe.astral.is_some() && foe.condition != Some(Condition::Defeated))
    {
        return;
    }
    let fighters = on(Side::Party)
        .chain(on(Side::Foes))
        .map(|it| (&it.name, &it.astral, &it.spells, &it.stats, &it.referee, it.status));
    let version = fingerprint(&(Each(fighters), &view.rules, &view.rulings, &view.latest_fight));
    let markup = html! {
        section #meter aria-label="Difficulty" data-pull=(Dialog::Meter.json())
            data-version=(format!("{version:x}")) data-own {}
    };
    page.add("scene", "meter", markup);
}
