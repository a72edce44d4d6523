//! Getting to the plane, moving about and going home, alone or together.

use std::collections::HashSet;

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::command::{Move, Project, Return, Verb};
use silvercord_rules::state::Way;
use silvercord_rules::view::BeingView;
use silvercord_rules::wording::listed;

use super::frame::{force, titled};
use super::sheet_form;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, extras, given, group, option, tick};
use crate::scene::picture::Likeness;
use crate::scene::place::secrecy;

/// A larger pack moves all together, or one by one.
const COMPANIONS_LISTED: usize = 12;

pub(super) fn go(context: &Context, being: &BeingView, picked: &[Name]) -> Option<Markup> {
    let choice = being.choice(Verb::Move)?;
    let targets: HashSet<_> = context.all_targets(being, Verb::Move).into_iter().collect();
    let elsewhere = context.view.places.iter().filter(|place| targets.contains(&place.name));
    let companions = context.companions(being, Verb::Move);
    let with: Vec<_> = companions.iter().filter(|name| picked.contains(name)).cloned().collect();
    let (all, again) =
        (!with.is_empty() && with == companions, |with| Dialog::Move { being: being.name.clone(), with });
    let named = if all { &[] } else { with.as_slice() };
    let toggled = |name: &Name| companions.iter().filter(|it| with.contains(it) != (*it == name)).cloned().collect();
    Some(titled(
        html! { @if with.is_empty() { "Where does " (being.name) " go?" } @else { "Where do they go?" } },
        html! {
            @if !companions.is_empty() {
                div.row role="group" aria-label="Together with" {
                    @let everyone = again(if all { Vec::new() } else { companions.clone() });
                    (Button::opens(format!("All {} together", companions.len() + 1), everyone).icon("people").pressed(all))
                    @for name in companions.iter().take(COMPANIONS_LISTED) {
                        (Button::opens(format!("With {name}"), again(toggled(name))).pressed(with.contains(name)))
                    }
                }
            }
            div.tiles { @for place in elsewhere {
                @let label = html! {
                    (Likeness::of_place(place).draw()) strong { (place.name) }
                    @if place.hidden || place.symbol.is_some() {
                        small { (secrecy(place)) @if let Some(symbol) = &place.symbol { (symbol) } }
                    }
                };
                @let go = Move { with: named.to_vec(), all, ..Move::new(being.name.clone(), place.name.clone()) };
                (Button::for_choice(label, go, choice))
            } }
            (Form::new(Move::VERB, "Go").with(html! {
                (given(Move::name, &being.name))
                (Field::new("Any place that can be imagined", Move::place))
                @if all { (given(Move::all, "on")) }
                @for name in named { (given(Move::with, name)) }
                (force(context))
            }))
        },
    ))
}

pub(super) fn home(context: &Context, being: &BeingView) -> Option<Markup> {
    let (choice, alone) = (being.choice(Verb::Return)?, Return::new(being.name.clone()));
    let companions = context.companions(being, Verb::Return);
    let everyone = html! {
        strong { "All " (companions.len() + 1) " go home" }
        small { (listed([&being.name].into_iter().chain(&companions), "and")) }
    };
    Some(titled(
        "Who goes home?",
        html! {
            div.tiles {
                @if !companions.is_empty() {
                    (Button::for_choice(everyone, Return { all: true, ..alone.clone() }, choice).icon("people"))
                }
                (Button::for_choice(html! { strong { "Only " (being.name) } }, alone, choice).icon("body"))
            }
        },
    ))
}

pub(super) fn project(context: &Context, being: &BeingView) -> Markup {
    let rules = &context.view.rules;
    let price = format!("A minute, and {} {} each.", rules.drug_cost, rules.coin);
    let ways = [
        (Way::Drugs, "Drugs", price.as_str()),
        (Way::Meditation, "Meditation", "Ten minutes, for a monk with a teacher or an earlier trip."),
        (Way::Magic, "Magic", "A spell or an item."),
        (Way::NearDeath, "Near death", "Back only when the body is revived. Risky with no doctor."),
    ];
    let ways = ways.into_iter().filter(|(way, ..)| being.status.is_some_and(|status| way.is_open_to(status)));
    let could_come =
        |other: &&BeingView| other.name != being.name && other.party && other.choice(Verb::Project).is_some();
    let companions: Vec<_> = context.own().filter(could_come).collect();
    // A party that the referee runs from paper usually goes as one.
    let comes = |other: &BeingView| {
        being.party
            && !being.has_player()
            && !other.has_player()
            && other.place == being.place
            && other.can(Verb::Project)
    };
    let form = Form::new(Project::VERB, "Project").with(html! {
        (given(Project::name, &being.name))
        p.lead { "The mind leaves, tied by a silver cord to the body that lies here." }
        @if has_no_self_image(being) {
            @let label = format!("How does {} picture themselves? They arrive in that shape.", being.name);
            (Field::new(&label, Project::as_).hint("Just as they are, or perhaps a grey heron"))
        }
        (group("By which way?", html! {
            @for (way, title, detail) in ways { (option(Project::by, way, false, title, detail)) }
        }))
        (Field::new("The doctor, spell or item, if there is one", Project::with))
        @if !companions.is_empty() {
            (group("Together with", html! {
                div.row { @for other in &companions {
                    (tick(other.name.as_str(), Project::companions, &other.name, comes(other)))
                } }
            }))
        }
        (self_images(&companions))
        (force(context))
    });
    let form = sheet_form::lacking(context, being, Project::VERB).unwrap_or(form);
    titled(html! { (being.name) " leaves for the astral plane" }, form)
}

fn self_images(companions: &[&BeingView]) -> Markup {
    let unasked: Vec<_> = companions.iter().filter(|it| has_no_self_image(it)).map(|it| &it.name).collect();
    html! { @if !unasked.is_empty() {
        (extras("The others' self-images", false, html! { @for name in unasked {
            div data-joined=(Project::and_as) data-key=(name) {
                input type="hidden" value=(name);
                (Field::plain(&format!("{name} arrives as"), "").hint("Just as they are"))
            }
        } }))
    } }
}

/// It is asked for once, before the first trip.
fn has_no_self_image(being: &BeingView) -> bool {
    being.running.as_ref().is_some_and(|running| !running.has_projected)
        && being.stats.as_ref().is_some_and(|stats| stats.self_image == stats.nature.usual_self_image(&being.name))
}
