//! What waits for this viewer: open questions, and players who have no character yet.

use maud::{Markup, html};
use silvercord_rules::state::{Nature, Weakness};
use silvercord_rules::view::{BeingView, Question, QuestionView};
use silvercord_rules::{DiceWanted, Draft, Name};

use crate::context::Context;
use crate::controls::{Button, about};
use crate::dialogs::Dialog;
use crate::forms::{Field, Form, given};
use crate::live::{Fragments, fingerprint, key};

pub(crate) fn add(page: &mut Fragments, context: &Context) {
    for question in &context.view.questions {
        let id = format!("question-{:x}", fingerprint(&(question.number, &question.text)));
        let markup = html! { article.ask id=(id) { (asked(context, question)) } };
        page.add("asks", id, markup);
    }
    if !context.is_referee() {
        return;
    }
    // Only the adventure's setup has happened, and nobody has sat down.
    if context.adventure().is_some() && context.view.undo == Some(1) && context.view.seats.is_empty() {
        let markup = html! {
            article.ask #welcome {
                p { "The table is laid. The guide has what to read aloud, and your next steps." }
                div.row {
                    (Button::opens("Read the guide", Dialog::Guide).primary())
                    (Button::opens("Invite players", Dialog::Players))
                }
            }
        };
        page.add("asks", "welcome", markup);
    }
    let players_of = |being: &'_ BeingView| being.stats.as_ref().map(|stats| stats.players.clone()).unwrap_or_default();
    let is_ready = |being: &&BeingView| {
        being.stats.as_ref().is_some_and(|it| it.nature == Nature::Character && it.players.is_empty())
    };
    let ready: Vec<_> = context.view.beings.iter().filter(is_ready).collect();
    let playing: Vec<Name> = context.view.beings.iter().flat_map(players_of).collect();
    for seat in context.view.seats.iter().filter(|seat| !ready.is_empty() && !playing.contains(&seat.name)) {
        let id = key("newcomer", &seat.name);
        let markup = html! {
            article.ask id=(id) {
                p { "Whom does " (seat.name) " play?" }
                div.row {
                    @for being in &ready {
                        (Button::sends(being.name.as_str(), about("assign", &being.name).word(&seat.name)))
                    }
                }
            }
        };
        page.add("asks", id, markup);
    }
}

fn asked(context: &Context, QuestionView { number, text, question }: &QuestionView) -> Markup {
    let answer = |word: &str| Draft::new("answer").word(number).word(word);
    if !context.can_act() {
        return html! { p { (text) } };
    }
    match question {
        Question::Proposal { attack, weaknesses, .. } if context.is_referee() => html! {
            p { (text) }
            div.row {
                (Button::sends("Allow", answer("yes")).primary())
                @for Weakness { text, damage } in weaknesses {
                    (Button::sends(format!("Hits “{text}”: {damage}"), answer("yes").flag("damage", damage)))
                }
                @if *attack {
                    (Button::sends("As a plain attack", answer("yes").flag("edge", "none").flag("damage", 1)))
                }
                (Button::sends("Turn down", answer("no")))
            }
        },
        Question::Proposal { .. } => html! {
            p { (text) " " em { "Waiting for the referee." } }
            div.row { (Button::sends("Withdraw", answer("no"))) }
        },
        Question::Dice { dice } => html! {
            p { (text) }
            (Form::new("answer", "These are my dice").with(html! { (given("number", number)) (faces(dice, "face")) }))
            div.row {
                (Button::sends("Let the table roll", answer("roll")))
                (Button::sends("Never mind", answer("no")))
            }
        },
        Question::Goal { goals, .. } => html! {
            p { (text) }
            (Form::new("answer", "Stay for this").with(html! {
                (given("number", number)) (Field::text("A new goal", "goal").required())
            }))
            div.row {
                @for goal in goals { (Button::sends(goal.as_str(), answer(goal.as_str())).primary()) }
                (Button::sends("None: let the spirit go", answer("none")).class("danger"))
            }
        },
        Question::Forget { form, forms, .. } => html! {
            p { (text) }
            div.row {
                @for known in forms { (Button::sends(format!("Forget {known}"), answer(known.as_str()))) }
                (Button::sends("Wear it just this once", answer(form.as_str())).primary())
            }
        },
    }
}

/// One box for each physical die.
pub(crate) fn faces(dice: &[DiceWanted], name: &str) -> Markup {
    let each = dice.iter().flat_map(|pool| (0..pool.count).map(|_| pool.sides)).zip(1..);
    html! {
        div.faces {
            @for (sides, nth) in each { (Field::number(&format!("Die {nth} (d{sides})"), name, 1, sides).required()) }
        }
    }
}
