//! The bar at the top.

use maud::{Markup, html};
use silvercord_rules::command::{Redo, Undo};
use silvercord_rules::view::{QuestionKind, ViewerRole};

use crate::adventure;
use crate::context::Context;
use crate::controls::{Button, icon};
use crate::dialog::Dialog;
use crate::fingerprints::fingerprint;
use crate::fragments::Fragments;

pub(crate) fn add(page: &mut Fragments, context: &Context) {
    let (view, call) = (context.view, call(context));
    page.add_lazily("top", "title", fingerprint(&(context.title, &view.you, view.clock, &call)), || {
        title(context, call)
    });
    let guide = (context.adventure().map(|(_, progress)| progress.recording), context.lacks_its_guide());
    let draw = || html! { nav #tools aria-label="Table" { (tools(context)) } };
    page.add_lazily("top", "tools", fingerprint(&(view.undo, view.redo, guide)), draw);
}

fn title(context: &Context, call: Option<String>) -> Markup {
    let view = context.view;
    let who = match view.role {
        ViewerRole::Player if context.is_borrowed() => format!("through {}'s eyes", view.you),
        ViewerRole::Player => view.you.clone(),
        ViewerRole::Referee => "referee".to_owned(),
        ViewerRole::Screen => "table screen".to_owned(),
    };
    html! {
        div #title data-role=(view.role) data-title=(context.title) data-you=(view.you) data-acts[context.can_act()]
            data-call=[call] {
            h1 { (context.title) }
            p { time { (view.clock.to_the_minute()) } " · " (who) }
        }
    }
}

/// Why the table is waiting for a player, if it is. The page puts it in its title, and buzzes when it is new.
fn call(context: &Context) -> Option<String> {
    let view = context.view;
    if view.role != ViewerRole::Player || context.is_borrowed() {
        return None;
    }
    if view.questions.iter().any(|question| !matches!(question.kind, QuestionKind::Proposal { .. })) {
        return Some("A question for you".to_owned());
    }
    let is_awaited = context.own().any(|being| being.turn.is_some_and(|turn| turn.is_awaited()));
    view.encounter.as_ref().filter(|_| is_awaited).map(|encounter| format!("Your turn, round {}", encounter.round))
}

fn tools(context: &Context) -> Markup {
    let (undo, redo) = (context.view.undo, context.view.redo);
    let nothing_to_undo = undo.is_none().then(|| "There is nothing to undo.".to_owned());
    html! {
        @if context.is_referee() {
            // It comes and goes at the far end, where it moves no other button.
            @if redo.is_some() {
                (Button::sends("Redo", Redo { entry: redo }).repeats().icon("redo").shortcut("y").class("wide"))
            }
            (adventure::guide_button(context))
            (Button::opens("Add", Dialog::Add).icon("plus").shortcut("+"))
            (Button::opens("Time", Dialog::Wait { days: None, hours: None, minutes: None }).icon("clock").shortcut("w"))
            (Button::opens("Players", Dialog::Players).icon("people").shortcut("p").class("wide"))
            (Button::sends("Undo", Undo { entry: undo }).repeats().icon("undo").closed(nothing_to_undo).shortcut("u"))
        }
        @if context.is_borrowed() {
            button.primary type="button" data-look="" { (icon("eye")) span { "Back to my own eyes" } }
        }
        (Button::opens("Menu", Dialog::Menu).icon("menu").shortcut("?"))
    }
}
