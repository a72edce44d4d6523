//! The scene: places that unfold, each with a band for every realm that someone is in.

mod afar;
mod figure;
pub(crate) mod sigil;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::command::Verb;
use silvercord_rules::state::{Side, Status};
use silvercord_rules::view::{BeingView, Condition, PlaceView, ViewerRole};

use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::fragments::{Fragments, fingerprint, key};
use figure::{Aspect, Tap};

#[derive(Clone, Copy, PartialEq)]
enum Realm {
    Astral,
    Ephemeral,
    Waking,
}

const REALMS: [(Realm, &str, &str); 3] = [
    (Realm::Astral, "astral", "The astral plane"),
    (Realm::Ephemeral, "ephemeral", "The spirit realm"),
    (Realm::Waking, "waking", "The waking world"),
];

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
    let carried = mind.is_some()
        && being.body_place == being.place
        && (being.astral.is_some() || figure::is_tethered_to_body(being));
    let body =
        being.body_place.as_ref().filter(|_| !carried || is_gone).map(|place| (place, Realm::Waking, Aspect::Body));
    mind.into_iter().chain(body)
}

/// Places come in this order: where the viewer's own minds are out, where the party is, and last where all is hidden.
fn interest(being: &BeingView, aspect: Aspect) -> (bool, bool, bool) {
    let is_out = aspect == Aspect::Mind && being.party;
    (is_out && being.mine, is_out || (being.party && being.status == Some(Status::Awake)), !figure::is_hidden(being))
}

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>) {
    let view = context.view;
    let mut present: HashMap<&Name, Vec<_>> = HashMap::new();
    for being in &view.beings {
        appearances(being)
            .for_each(|(place, realm, aspect)| present.entry(place).or_default().push((being, realm, aspect)));
    }
    let attacker = actor.filter(|actor| !context.is_referee() && context.can_act() && actor.can(Verb::Attack));
    let victims = attacker.and_then(|actor| actor.choice(Verb::Attack)).map_or(&[][..], |choice| &choice.targets);
    let brightest: HashSet<&Name> = view.brightest().map(|being| &being.name).collect();
    let tap = |being: &BeingView, aspect: Aspect| match attacker {
        _ if being.mine => Tap::Choose { is_chosen: actor.is_some_and(|actor| actor.name == being.name) },
        Some(attacker) if aspect == Aspect::Mind && !being.party && victims.contains(&being.name) => {
            Tap::Open(Dialog::Attack { being: attacker.name.clone(), victim: Some(being.name.clone()) })
        }
        _ => Tap::Open(Dialog::Being { being: being.name.clone() }),
    };

    if context.is_referee() {
        meter(page, context);
    }
    let (mut unfolded, far): (Vec<_>, Vec<_>) = view.places.iter().partition(|place| present.contains_key(&place.name));
    unfolded.sort_by_key(|place| Reverse(present[&place.name].iter().map(|it| interest(it.0, it.2)).max()));
    for place in &unfolded {
        let id = key("place", &place.name);
        let bands = format!("{id}-bands");
        page.add("scene", id.clone(), place_card(context, place, &id, &bands));
        for (realm, class, label) in REALMS {
            let mut here: Vec<_> = present[&place.name].iter().filter(|it| it.1 == realm).collect();
            here.sort_by_key(|(being, ..)| !being.party);
            if here.is_empty() {
                continue;
            }
            let (band, figures) = (format!("{id}-{class}"), format!("{id}-{class}-figures"));
            page.add(
                &bands,
                band.clone(),
                html! { div.band.(class) id=(band) { h3 { (label) } ul id=(figures) data-list {} } },
            );
            for (being, _, aspect) in here {
                let id = key(if *aspect == Aspect::Mind { "mind" } else { "body" }, &being.name);
                let (tap, shines) = (tap(being, *aspect), brightest.contains(&being.name));
                let print = fingerprint(&(being, aspect, &tap, shines));
                page.add_lazily(&figures, id.clone(), print, || figure::draw(&id, being, *aspect, tap, shines));
            }
        }
    }
    if unfolded.is_empty() {
        let is_parted = view.role == ViewerRole::Screen && !view.beings.is_empty();
        let why =
            if is_parted { "The party is apart, and no place is in everyone's sight." } else { "Nobody is in sight." };
        page.add("scene", "void", html! { p #void { (sigil::of_place("Threshold")) "The sky is empty. " (why) } });
    }
    page.add("scene", "afar", afar::draw(context, actor, &far));
}

fn place_card(context: &Context, place: &PlaceView, id: &str, bands: &str) -> Markup {
    html! {
        section.place id=(id) aria-label=(place.name) {
            header {
                (sigil::of_place(place.name.key()))
                div {
                    h2 { (place.name) }
                    p {
                        @if let Some(outer) = &place.within { "within " (outer) @if place.symbol.is_some() { " · " } }
                        @if let Some(symbol) = &place.symbol { (symbol) }
                    }
                }
                @if context.is_referee() {
                    @let dialog = Dialog::Place { place: Some(place.name.clone()) };
                    (Button::opens(html! { "Edit " (place.name) }, dialog).icon("pen").class("quiet bare"))
                }
            }
            div id=(bands) data-list {}
        }
    }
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
    let fighters: Vec<_> = on(Side::Party)
        .chain(on(Side::Foes))
        .map(|it| (&it.name, &it.astral, &it.spells, &it.stats, it.party, it.status))
        .collect();
    let version = fingerprint(&(fighters, &view.rules, &view.rulings));
    let markup = html! {
        section #meter aria-label="Difficulty" data-pull=(Dialog::Meter.json())
            data-version=(format!("{version:x}")) data-own {}
    };
    page.add("scene", "meter", markup);
}
