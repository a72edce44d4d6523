//! The bar at the top, and the round that is being played.

use std::collections::HashSet;

use maud::{Markup, html};
use silvercord_rules::Draft;
use silvercord_rules::view::{EncounterView, ViewerRole};

use crate::context::Context;
use crate::controls::{Button, icon};
use crate::dialogs::Dialog;
use crate::live::Fragments;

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
            @else if context.is_referee() && view.beings.iter().any(|being| being.astral.is_some()) {
                p { "No encounter, so nothing is counted." }
                (Button::sends("Start an encounter", "encounter").icon("dice").shortcut("e"))
            }
        }
    };
    page.add("scene", "round", markup);
}

fn tools(context: &Context) -> Markup {
    let reverse = |label, command: &'static str, entry: Option<u64>| {
        let why = entry.is_none().then(|| format!("There is nothing to {command}."));
        Button::sends(label, Draft::new(command).flags("entry", entry)).icon(command).closed(why)
    };
    html! {
        @if context.is_referee() {
            @if context.adventure().is_some() {
                (Button::opens("Guide", Dialog::Guide).icon("book").shortcut("g").class("glow"))
            }
            (Button::opens("Add", Dialog::Add).icon("plus").shortcut("+"))
            (Button::opens("Time", Dialog::Wait).icon("clock").shortcut("w"))
            (Button::opens("Players", Dialog::Players).icon("people").shortcut("p").class("wide"))
            (reverse("Undo", "undo", context.view.undo).shortcut("u"))
            (reverse("Redo", "redo", context.view.redo).shortcut("y").class("wide"))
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
        @if context.is_referee() {
            div.row {
                @if !encounter.order.is_empty() { (Button::sends("Next turn", "next").primary().shortcut("n")) }
                (Button::sends("Next round", "round").shortcut("r"))
                (Button::sends("End", "end"))
            }
        }
    }
}
