//! The bar at the top, and the round that is being played.

use std::collections::HashSet;

use maud::{Markup, html};
use silvercord_rules::command::{EndEncounter, NextRound, NextTurn, Redo, StartEncounter, Undo, Verb};
use silvercord_rules::view::{EncounterView, ViewerRole};

use crate::context::Context;
use crate::controls::{Button, icon};
use crate::dialog::Dialog;
use crate::fragments::Fragments;

pub(crate) fn add(page: &mut Fragments, context: &Context) {
    let view = context.view;
    let who = match view.role {
        ViewerRole::Player if context.is_borrowed() => format!("through {}'s eyes", view.you),
        ViewerRole::Player => view.you.clone(),
        ViewerRole::Referee => "referee".to_owned(),
        ViewerRole::Screen => "table screen".to_owned(),
    };
    page.add("top", "title", html! {
        div #title data-role=(view.role) data-title=(context.title) data-you=(view.you) data-acts[context.can_act()] {
            h1 { (context.title) }
            p { time { (view.clock) } " · " (who) }
        }
    });
    page.add("top", "tools", html! { nav #tools aria-label="Table" { (tools(context)) } });
    let markup = html! {
        section #round aria-label="Round" {
            @if let Some(encounter) = &view.encounter { (round(context, encounter)) }
            @else if view.can(Verb::StartEncounter) {
                p { "No encounter, so nothing is counted." }
                (Button::sends("Start an encounter", StartEncounter::new()).icon("dice").shortcut("e"))
            }
        }
    };
    page.add("scene", "round", markup);
}

fn tools(context: &Context) -> Markup {
    let (undo, redo) = (context.view.undo, context.view.redo);
    let nothing_to = |what: &str, entry: Option<u64>| entry.is_none().then(|| format!("There is nothing to {what}."));
    html! {
        @if context.is_referee() {
            @if context.adventure().is_some() {
                (Button::opens("Guide", Dialog::Guide).icon("book").shortcut("g").class("glow"))
            }
            (Button::opens("Add", Dialog::Add).icon("plus").shortcut("+"))
            (Button::opens("Time", Dialog::Wait { days: None, hours: None, minutes: None }).icon("clock").shortcut("w"))
            (Button::opens("Players", Dialog::Players).icon("people").shortcut("p").class("wide"))
            (Button::sends("Undo", Undo { entry: undo }).icon("undo").closed(nothing_to("undo", undo)).shortcut("u"))
            @let button = Button::sends("Redo", Redo { entry: redo }).icon("redo").closed(nothing_to("redo", redo));
            (button.shortcut("y").class("wide"))
        }
        @if context.is_borrowed() {
            button.primary type="button" data-look="" { (icon("eye")) span { "Back to my own eyes" } }
        }
        (Button::opens("Menu", Dialog::Menu).icon("menu").shortcut("?"))
    }
}

fn round(context: &Context, encounter: &EncounterView) -> Markup {
    let own: HashSet<_> = context.own().map(|being| being.name.as_str()).collect();
    html! {
        h2 { "Round " (encounter.round) }
        ol.order.long[encounter.order.len() > 2] {
            @for (index, who) in encounter.order.iter().enumerate() {
                @let is_now = encounter.turn == Some(index);
                li aria-current=[is_now.then_some("step")] {
                    @if own.contains(who.as_str()) { button type="button" data-choose=(who) { (who) } }
                    @else { span { (who) } }
                    @if is_now { " " em { "now" } }
                }
            }
            @if encounter.order.is_empty() { li { "in any order" } }
        }
        @if context.view.can(Verb::NextRound) {
            div.row {
                @if !encounter.order.is_empty() { (Button::sends("Next turn", NextTurn::new()).primary().shortcut("n")) }
                (Button::sends("Next round", NextRound::new()).shortcut("r"))
                (Button::sends("End", EndEncounter::new()))
            }
        }
    }
}
