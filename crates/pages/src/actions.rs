//! What the chosen being can do now, within reach of a thumb.

use maud::{Markup, html};
use silvercord_rules::state::{Budget, Status};
use silvercord_rules::view::{BeingView, BodyView, ViewerRole};
use silvercord_rules::{Action, Choice};

use crate::context::Context;
use crate::controls::{Button, about};
use crate::dialogs::Dialog;
use crate::live::Fragments;
use crate::sheet::gauge;
use crate::wording::for_tapping;

/// More victims than this are left to the attack dialog.
const VICTIMS_AT_HAND: usize = 2;

pub(crate) fn add(page: &mut Fragments, context: &Context, actor: Option<&BeingView>) {
    let content = match actor {
        Some(being) => html! { (vitals(context, being)) @if context.can_act() { (buttons(context, being)) } },
        None if !context.can_act() => html! {},
        None if context.view.role == ViewerRole::Player => html! {
            p { "You have no character yet. Make one, or the referee can give you one." }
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
    let choices = context.choices(being);
    let offered: Vec<_> = choices
        .iter()
        .map(|choice| (choice, offers(context, being, choice)))
        .filter(|(_, it)| !it.is_empty())
        .collect();
    let mut reasons: Vec<_> = offered.iter().filter_map(|(choice, _)| choice.closed.as_deref()).collect();
    reasons.sort_unstable();
    reasons.dedup();
    let closing = offered
        .into_iter()
        .flat_map(|(choice, buttons)| buttons.into_iter().map(|it| it.closed(choice.closed.clone())));
    let buttons: Vec<_> = closing.collect();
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
        @for why in reasons { p.why { (for_tapping(why)) } }
    }
}

/// The buttons for one action: none where there is nothing to do it to.
fn offers(context: &Context, being: &BeingView, choice: &Choice) -> Vec<Button> {
    let (name, beings) = (&being.name, &context.view.beings);
    let being_name = || name.clone();
    let one = |button: Button| vec![button];
    match choice.action {
        Action::Attack => {
            let victims = context.victims(being);
            let attack = |victim: Option<&BeingView>| Dialog::Attack {
                being: being_name(),
                victim: victim.map(|it| it.name.clone()),
            };
            let enemies = victims
                .iter()
                .filter(|victim| victim.party != being.party && choice.closed.is_none())
                .take(VICTIMS_AT_HAND);
            let mut buttons: Vec<_> = enemies
                .map(|victim| {
                    Button::opens(format!("Attack {}", victim.name), attack(Some(victim))).icon("attack").primary()
                })
                .collect();
            if victims.len() > buttons.len() {
                let label = if buttons.is_empty() { "Attack" } else { "Attack…" };
                buttons.push(Button::opens(label, attack(None)).icon("attack").shortcut("a"));
            }
            buttons
        }
        Action::Shift => one(Button::opens("Shift", Dialog::Shift { being: being_name() }).icon("shift").shortcut("s")),
        Action::Move => one(Button::opens("Move", Dialog::Move { being: being_name() }).icon("move").shortcut("m")),
        Action::Follow if choice.closed.is_some() => Vec::new(),
        Action::Follow => {
            let seen_leaving = |other: &&BeingView| {
                other.trails.iter().any(|trail| trail.seen_by == *name && Some(&trail.to) != being.place.as_ref())
            };
            let follow = |other: &BeingView| {
                Button::sends(format!("Follow {}", other.name), about("follow", name).word(&other.name))
                    .icon("trail")
                    .primary()
            };
            beings.iter().filter(seen_leaving).map(follow).collect()
        }
        Action::Possess => {
            let empty = beings.iter().filter(|other| other.body == Some(BodyView::Empty) && other.name != *name);
            empty
                .map(|owner| {
                    Button::sends(format!("Possess {}'s body", owner.name), about("possess", name).word(&owner.name))
                        .icon("body")
                        .primary()
                })
                .collect()
        }
        Action::Return => one(Button::sends("Go home", about("return", name)).icon("body")),
        Action::Project => one(Button::opens("Project", Dialog::Project { being: being_name() }).icon("star")),
        Action::Memorise => one(Button::opens("Spells", Dialog::Memorise { being: being_name() }).icon("book")),
        Action::Leave => {
            one(Button::opens("Leave the body", Dialog::Leave { being: being_name() }).icon("spirit").primary())
        }
        Action::Touch => one(Button::opens("Touch", Dialog::Touch { being: being_name() }).icon("touch")),
        Action::Create => one(Button::opens("Create", Dialog::Create { being: being_name() }).icon("star")),
        Action::Bind => one(Button::opens("Bind", Dialog::Bind { being: being_name() }).icon("bind")),
        Action::Eat => {
            let pools = beings.iter().filter(|food| food.remains.get() > 0 && food.place == being.place);
            let eat = |food: &BeingView| Dialog::Eat { being: being_name(), food: food.name.clone() };
            pools.map(|food| Button::opens(format!("Eat {}", food.name), eat(food)).icon("drop").primary()).collect()
        }
        Action::Resist => vec![
            Button::sends("Sanity attack resisted", about("resist", name).word("pass")).primary(),
            Button::sends("Not resisted", about("resist", name).word("fail")).primary(),
        ],
        // The chat box speaks, and fasting is on the sheet.
        Action::Think | Action::Say | Action::Fast => Vec::new(),
    }
}
