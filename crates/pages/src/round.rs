//! The round that is being played: whose turn it is, and how the referee moves it on.

use std::collections::HashSet;

use maud::{Markup, html};
use silvercord_rules::command::{EndEncounter, NextRound, NextTurn, StartEncounter, Verb};
use silvercord_rules::view::{BeingView, EncounterView};
use silvercord_rules::wording::listed;

use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::fingerprints::{Each, fingerprint};
use crate::fragments::Fragments;

/// More names than this are only counted.
const NAMES_LISTED: usize = 3;

pub(crate) fn add(page: &mut Fragments, context: &Context) {
    let view = context.view;
    let beings = view.beings.iter().map(|it| (&it.name, it.mine, it.party, it.turn, it.can(Verb::Attack)));
    page.add_lazily("turns", "round", fingerprint(&(&view.encounter, &view.choices, Each(beings))), || draw(context));
}

fn draw(context: &Context) -> Markup {
    let view = context.view;
    html! {
        section #round aria-label="Round" {
            @if let Some(encounter) = &view.encounter {
                h2 { "Round " (encounter.round) }
                (order(context, encounter))
                @if view.can(Verb::NextRound) { div.row { (controls(context, encounter)) } }
            } @else if view.can(Verb::StartEncounter) && context.can_act() {
                p { "No encounter, so nothing is counted." }
                @if let Some(button) = foes_act(context) { (button) }
                (Button::sends("Start an encounter", StartEncounter::new()).icon("dice").shortcut("e"))
            }
        }
    }
}

fn order(context: &Context, encounter: &EncounterView) -> Markup {
    let own: HashSet<_> = context.own().map(|being| being.name.as_str()).collect();
    let in_round = || context.view.beings.iter().filter_map(|being| Some((being, being.turn?)));
    let late = names(in_round().filter(|(_, turn)| turn.late).map(|(being, _)| being));
    let awaited = names(in_round().filter(|(being, turn)| being.party && turn.is_awaited()).map(|(being, _)| being))
        .filter(|_| in_round().any(|(being, turn)| being.party && turn.now && turn.done));
    // Those who came late share the last turn, and have it to themselves once the rest are done.
    let mut up = in_round().filter(|(_, turn)| turn.is_awaited()).peekable();
    let is_left_to_late = up.peek().is_some() && up.all(|(_, turn)| turn.late);
    html! {
        ol.order.long[encounter.order.len() > 2 || late.is_some()] {
            @for (index, who) in encounter.order.iter().enumerate() {
                @let is_now = encounter.turn == Some(index) && !is_left_to_late;
                li aria-current=[is_now.then_some("step")] {
                    @if own.contains(who.as_str()) { button type="button" data-choose=(who) { (who) } }
                    @else { span { (who) } }
                    @if is_now { " " em { "now" } }
                }
            }
            @if encounter.order.is_empty() { li { "in any order" } }
            @if let Some(late) = late {
                li aria-current=[is_left_to_late.then_some("step")] { "last: " (late) @if is_left_to_late { " " em { "now" } } }
            }
            @if let Some(awaited) = awaited { li.awaited { "waiting for " (awaited) } }
            @if encounter.awaits_initiative { li.awaited { "waiting for initiative" } }
        }
    }
}

fn names<'v>(beings: impl Iterator<Item = &'v BeingView>) -> Option<String> {
    let names: Vec<_> = beings.map(|being| &being.name).collect();
    match names.as_slice() {
        [] => None,
        [first, rest @ ..] if names.len() > NAMES_LISTED => Some(format!("{first} and {} more", rest.len())),
        _ => Some(listed(names, "and")),
    }
}

/// The button for the foes' attacks, unless it is someone else's turn.
fn foes_act(context: &Context) -> Option<Button> {
    let is_up = |being: &BeingView| !being.party && being.can(Verb::Attack) && being.turn.is_none_or(|turn| turn.now);
    let is_round_over = context.view.encounter.as_ref().is_some_and(|encounter| encounter.awaits_initiative);
    (context.view.can(Verb::Act) && !is_round_over && context.view.beings.iter().any(is_up))
        .then(|| Button::opens("Foes act", Dialog::Act).icon("attack").shortcut("f"))
}

fn controls(context: &Context, encounter: &EncounterView) -> Markup {
    let next_round = Button::sends("Next round", NextRound::new()).shortcut("r");
    let (next, by_key) = if encounter.order.is_empty() {
        (next_round, None)
    } else {
        let label = if encounter.awaits_initiative { "Roll initiative" } else { "Next turn" };
        (Button::sends(label, NextTurn::new()).shortcut("n"), Some(next_round.class("key-only")))
    };
    html! {
        @if let Some(button) = foes_act(context) { (button.primary()) (next) } @else { (next.primary()) }
        @if let Some(button) = by_key { (button) }
        (Button::sends("End", EndEncounter::new()))
    }
}
