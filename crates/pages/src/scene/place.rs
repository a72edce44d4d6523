//! A place from inside (A26): its scenery, and a band for each realm that someone is in.

use maud::{Markup, html};
use silvercord_rules::command::Unmake;
use silvercord_rules::state::Side;
use silvercord_rules::view::PlaceView;
use silvercord_rules::wording::listed;
use silvercord_symbols::{Interior, Symbol};

use super::aspect::Aspect;
use super::figure::Figure;
use super::orbits::STEPS;
use super::picture::{self, Likeness};
use super::ties::Anchor;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::fingerprints::fingerprint;
use crate::fragments::{Fragments, Id};

/// The style sheet has this many places around the edge.
const SURROUNDING_PIECES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Realm {
    Astral,
    Ephemeral,
    Waking,
}

const REALMS: [(Realm, &str, &str); 3] = [
    (Realm::Astral, "astral", "The astral plane"),
    (Realm::Ephemeral, "ephemeral", "The spirit realm"),
    (Realm::Waking, "waking", "The waking world"),
];

/// `is_main` is for the place where the action is, which fills the screen. Others are drawn small, without scenery.
pub(super) fn add(page: &mut Fragments, context: &Context, place: &PlaceView, here: &[(Realm, Figure)], is_main: bool) {
    let (id, bands) = (Id::named("place", &place.name), Id::named("bands", &place.name));
    page.add_lazily("scene", id, fingerprint(&(place, is_main)), || frame(context, place, id, bands, is_main));
    for (realm, class, label) in REALMS {
        let figures: Vec<_> = here.iter().filter(|it| it.0 == realm).map(|it| &it.1).collect();
        if !figures.is_empty() {
            add_band(page, bands, Id::named(class, &place.name), (class, label), &figures);
        }
    }
    let minds = here.iter().map(|it| &it.1).filter(|figure| figure.aspect == Aspect::Mind);
    let anchors: Vec<_> = minds.filter_map(|figure| Anchor::of(figure.being)).collect();
    if !anchors.is_empty() {
        let id = Id::named("anchors", &place.name);
        let draw = || html! { div.anchors id=(id) { @for anchor in &anchors { (anchor.draw()) } } };
        page.add_lazily(bands, id, fingerprint(&anchors), draw);
    }
}

fn add_band(page: &mut Fragments, list: Id, id: Id, (class, label): (&str, &str), figures: &[&Figure]) {
    let wings = [Side::Party, Side::Neutral, Side::Foes].map(|side| {
        let members: Vec<_> = figures.iter().filter(|figure| figure.being.side() == side).collect();
        let columns = match members.len() {
            ..=2 => 1,
            3..=6 => 2,
            7..=12 => 3,
            _ => STEPS - 1,
        };
        (side, members, columns)
    });
    // The fullest side sets the size of everyone.
    let rows = wings.iter().map(|(_, members, columns)| members.len().div_ceil(*columns).min(STEPS - 1)).max();
    let sides = Id::new("sides", &id);
    let draw =
        || html! { div.band.(class) id=(id) data-step=[rows] { h3 { (label) } div.sides id=(sides) data-list {} } };
    page.add_lazily(list, id, fingerprint(&rows), draw);
    for (side, members, columns) in wings.into_iter().filter(|(_, members, _)| !members.is_empty()) {
        let [wing, list] = ["wing", "figures"].map(|kind| Id::new(kind, &(id, side)));
        let draw = || html! { div.side id=(wing) data-side=(side) data-step=(columns) { ul id=(list) data-list {} } };
        page.add_lazily(sides, wing, fingerprint(&columns), draw);
        for figure in members {
            page.add_lazily(list, figure.aspect.id(&figure.being.name), figure.fingerprint(), || figure.draw());
        }
    }
}

fn frame(context: &Context, place: &PlaceView, id: Id, bands: Id, is_main: bool) -> Markup {
    let outside = Likeness::of_place(place);
    html! {
        section.place.main[is_main] id=(id) aria-label=(place.name) {
            @if is_main { (scenery(place, &outside)) }
            svg.ties aria-hidden="true" data-own {}
            header {
                (outside.draw())
                div {
                    h2 { (place.name) }
                    p {
                        (secrecy(place))
                        @if let Some(outer) = &place.within { "within " (outer) @if place.symbol.is_some() { " · " } }
                        @if let Some(symbol) = &place.symbol { (symbol) }
                        @else if place.name.key() == "threshold" && place.within.is_none() { "where everyone starts out" }
                    }
                }
                @if context.is_referee() {
                    @let dialog = Dialog::Place { place: Some(place.name.clone()) };
                    (Button::opens(html! { "Edit " (place.name) }, dialog).icon("pen").class("quiet bare"))
                }
            }
            @if !place.things.is_empty() { (things(context, place)) }
            div.bands id=(bands) data-list {}
        }
    }
}

/// What spirits have created. The referee can take each away.
fn things(context: &Context, place: &PlaceView) -> Markup {
    html! {
        ul.things aria-label="Created here" { @for thing in &place.things {
            li data-key=(thing.name) {
                (Likeness::of_words(thing.name.as_str()).draw())
                span { (thing.name) " " small { "size " (thing.size) @if thing.hidden { ", hidden" } } }
                @if context.is_referee() {
                    @let unmake = Unmake::new(thing.name.clone(), place.name.clone());
                    (Button::sends(html! { "Take away " (thing.name) }, unmake).icon("close").class("quiet bare"))
                }
            }
        } }
    }
}

/// For the referee: that a place is hidden, and who knows of it all the same.
pub(crate) fn secrecy(place: &PlaceView) -> Markup {
    html! { @if place.hidden {
        b { "hidden" @if !place.known_to.is_empty() { ", known to " (listed(&place.known_to, "and")) } } " "
    } }
}

/// The symbol, which comes apart, and what it comes apart into.
fn scenery(place: &PlaceView, outside: &Likeness) -> Markup {
    let kind = place.picture.map(|it| it.0).or(Symbol::read(place.name.as_str()).main).or(outside.symbol.main);
    let Interior { surround, contents } = Interior::of(kind, place.symbol.as_ref().map_or("", |text| text.as_str()));
    html! {
        div.scenery data-key="scenery" {
            div.surround { @for piece in surround.iter().cycle().take(SURROUNDING_PIECES) { span { (picture::plain(piece)) } } }
            @if let Some((centre, circling)) = contents.split_first() {
                div.contents {
                    (picture::plain(centre))
                    @for (index, piece) in circling.iter().enumerate() {
                        span data-step=(index * STEPS / circling.len()) { (picture::plain(piece)) }
                    }
                }
            }
            span.whole { (outside.draw()) }
        }
    }
}
