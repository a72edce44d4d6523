//! Places that show only as symbols, the trails that lead to them, and those who are known only by name.

use foldhash::HashMap;
use maud::{Markup, html};
use silvercord_rules::command::{Move, Verb};
use silvercord_rules::view::{BeingView, PlaceView};
use silvercord_rules::{Command, Name};

use super::appearances;
use super::picture::Likeness;
use super::place::secrecy;
use crate::context::Context;
use crate::controls::{Button, icon};
use crate::dialog::Dialog;
use crate::fingerprints::fingerprint;
use crate::fragments::{Fragments, Id};

pub(super) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>, far: &[&PlaceView]) {
    let mover = actor.filter(|actor| context.can_act() && !context.is_referee() && actor.can(Verb::Move));
    let mover = mover.map(|mover| &mover.name);
    let beings = &context.view.beings;
    let mut gone_to: HashMap<&Name, Vec<&Name>> = HashMap::default();
    for (being, trail) in beings.iter().flat_map(|being| being.trails.iter().map(move |trail| (being, trail))) {
        let gone = gone_to.entry(&trail.to).or_default();
        if gone.last() != Some(&&being.name) {
            gone.push(&being.name);
        }
    }
    let is_away = |being: &&BeingView| being.place.is_none() || appearances(being).next().is_none();
    let away: Vec<_> = beings.iter().filter(is_away).map(|being| (&being.name, being.mine)).collect();
    let far: Vec<_> = far.iter().map(|place| (*place, gone_to.remove(&place.name).unwrap_or_default())).collect();
    page.add_lazily("scene", "afar", fingerprint(&(&far, &away, mover)), || draw(context, mover, &far, &away));
}

/// Each place comes with those who went there, and each name with whether it is the viewer's own.
fn draw(context: &Context, mover: Option<&Name>, far: &[(&PlaceView, Vec<&Name>)], away: &[(&Name, bool)]) -> Markup {
    html! {
        section #afar aria-label="Farther off" {
            @if !far.is_empty() {
                h2 { "Farther off" }
                ul.symbols { @for (place, gone_there) in far {
                    @let symbol = symbol(place, gone_there, mover.is_some());
                    li data-key=(Id::named("far", &place.name)) { (tappable(context, mover, &place.name, symbol)) }
                } }
            }
            @if !away.is_empty() {
                h2 { "Out of sight" }
                div.row { @for &(name, mine) in away {
                    @if mine { button.quiet type="button" data-choose=(name) { (name) } }
                    @else { (Button::opens(name.as_str(), Dialog::Being { being: name.clone() }).class("quiet")) }
                } }
            }
        }
    }
}

fn symbol(place: &PlaceView, gone_there: &[&Name], can_go: bool) -> Markup {
    html! {
        (Likeness::of_place(place).draw())
        span {
            strong { (place.name) }
            small {
                @if can_go { span.invitation { "Go there" } " " }
                (secrecy(place))
                @for name in gone_there { span.trail { (icon("trail")) (name) " went here" } " " }
                @if let Some(symbol) = &place.symbol { (symbol) }
                @else if let Some(outer) = &place.within { "within " (outer) }
            }
        }
    }
}

/// A tap takes a player there, and lets the referee edit it.
fn tappable(context: &Context, mover: Option<&Name>, place: &Name, symbol: Markup) -> Markup {
    html! {
        @if let Some(mover) = mover {
            button type="button" data-line=(Command::from(Move::new(mover.clone(), place.clone()))) {
                (symbol)
            }
        } @else if context.is_referee() {
            button type="button" data-open=(Dialog::Place { place: Some(place.clone()) }.json()) { (symbol) }
        } @else {
            div { (symbol) }
        }
    }
}
