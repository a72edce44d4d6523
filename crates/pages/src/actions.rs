//! What the chosen being can do now, within reach of a thumb.

use maud::{Markup, html};
use silvercord_rules::command::{Follow, Possess, Resist, Resistance, Return, Verb};
use silvercord_rules::state::{Budget, Status};
use silvercord_rules::view::{BeingView, Choice, ViewerRole};

use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::fragments::Fragments;
use crate::gauge::gauge;

/// More victims than this are left to the attack dialog.
const VICTIMS_AT_HAND: usize = 2;

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>) {
    let content = match actor {
        Some(being) => html! { (vitals(context, being)) @if context.can_act() { (buttons(context, being)) } },
        None if !context.can_act() => html! {},
        None if context.view.role == ViewerRole::Player => html! {
            @if context.view.has_malignant { p { "Your character has become a Malignant, whom the referee plays." } }
            @else { p { "You have no character yet. Make one, or the referee can give you one." } }
            div.row { (Button::opens("Make a character", Dialog::Character).primary().icon("plus")) }
        },
        None => html! {
            p { "Nobody is here yet. Add a monster or a character, or invite players to make their own." }
            div.row {
                (Button::opens("Add someone", Dialog::Add).primary().icon("plus"))
                (Button::opens("Invite players", Dialog::Players).icon("people"))
            }
        },
    };
    page.add("actions", "at-hand", html! { div #at-hand { (content) } });
}

fn vitals(context: &Context, being: &BeingView) -> Markup {
    let used = being
        .astral
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| it.used)
        .filter(|_| context.view.encounter.is_some());
    html! {
        div.vitals {
            h2 { (being.name) }
            (gauge(being))
        }
        @if let Some(Budget { moved, shifted, attacked }) = used {
            ul.budget aria-label="Left this round" {
                @for (what, is_used) in [("attack", attacked), ("shift", shifted), ("move", moved)] {
                    li.used[is_used] { (what) span.unseen { (if is_used { " used" } else { " left" }) } }
                }
            }
        }
    }
}

fn buttons(context: &Context, being: &BeingView) -> Markup {
    let (mut buttons, mut reasons) = (Vec::new(), Vec::new());
    for choice in &being.choices {
        // The dialog asks for what a sheet lacks, so that closes nothing here.
        let closed = choice.closed.as_ref().filter(|_| choice.needs.is_empty());
        let offered = offers(context, being, choice);
        reasons.extend(closed.filter(|why| !offered.is_empty() && !reasons.contains(why)));
        buttons.extend(offered.into_iter().map(|button| button.closed(closed.cloned())));
    }
    html! {
        @for (class, is_urgent) in [("urgent", true), ("usual", false)] {
            div.row.deeds.(class) {
                @for button in buttons.iter().filter(|button| button.is_primary() == is_urgent) { (button) }
            }
        }
        @if being.status == Some(Status::Gone) && !context.is_referee() {
            p { "The referee decides what becomes of " (being.name) "." }
            div.row { (Button::opens("Make another character", Dialog::Character).icon("plus")) }
        }
        @for why in reasons { p.why { (why) } }
    }
}

/// The buttons for one choice. The chat box speaks, and the sheet has the rest.
fn offers(context: &Context, being: &BeingView, choice: &Choice) -> Vec<Button> {
    let name = || being.name.clone();
    let for_each =
        |button: &dyn Fn(_) -> Button| choice.targets.iter().cloned().map(|it| button(it).primary()).collect();
    let button = match choice.command {
        Verb::Attack => return attacks(context, being, choice),
        Verb::Follow if choice.closed.is_none() => {
            return for_each(&|other| {
                Button::sends(format!("Follow {other}"), Follow::new(name(), other)).icon("trail")
            });
        }
        Verb::Possess => {
            return for_each(&|body| {
                Button::sends(format!("Possess {body}'s body"), Possess::new(name(), body)).icon("body")
            });
        }
        Verb::Eat => {
            return for_each(&|food| {
                Button::opens(format!("Eat {food}"), Dialog::Eat { being: name(), food }).icon("drop")
            });
        }
        Verb::Resist => {
            let results = [("Sanity attack resisted", Resistance::Pass), ("Not resisted", Resistance::Fail)];
            return results.map(|(label, result)| Button::sends(label, Resist::new(name(), result)).primary()).into();
        }
        Verb::Shift => Button::opens("Shift", Dialog::Shift { being: name() }).icon("shift").shortcut("s"),
        Verb::Move => Button::opens("Move", Dialog::Move { being: name() }).icon("move").shortcut("m"),
        Verb::Return => Button::sends("Go home", Return::new(name())).icon("body"),
        Verb::Project => Button::opens("Project", Dialog::Project { being: name() }).icon("star"),
        Verb::Memorise => Button::opens("Spells", Dialog::Memorise { being: name() }).icon("book"),
        Verb::Leave => Button::opens("Leave the body", Dialog::Leave { being: name() }).icon("spirit").primary(),
        Verb::Touch => Button::opens("Touch", Dialog::Touch { being: name() }).icon("touch"),
        Verb::Create => Button::opens("Create", Dialog::Create { being: name() }).icon("star"),
        Verb::Bind => Button::opens("Bind", Dialog::Bind { being: name() }).icon("bind"),
        _ => return Vec::new(),
    };
    vec![button]
}

fn attacks(context: &Context, being: &BeingView, choice: &Choice) -> Vec<Button> {
    let dialog = |victim| Dialog::Attack { being: being.name.clone(), victim };
    let victims = choice.targets.iter().filter_map(|victim| context.view.being(victim));
    let enemies = victims.take_while(|victim| victim.party != being.party && choice.closed.is_none());
    let at_hand = |victim: &BeingView| {
        Button::opens(format!("Attack {}", victim.name), dialog(Some(victim.name.clone()))).icon("attack").primary()
    };
    let mut buttons: Vec<_> = enemies.take(VICTIMS_AT_HAND).map(at_hand).collect();
    if choice.targets.len() > buttons.len() {
        let label = if buttons.is_empty() { "Attack" } else { "Attack…" };
        buttons.push(Button::opens(label, dialog(None)).icon("attack").shortcut("a"));
    }
    buttons
}
