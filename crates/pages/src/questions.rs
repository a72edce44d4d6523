//! What waits for this viewer: open questions, and players who have no character yet.

use maud::{Markup, html};
use silvercord_rules::combat::Edge;
use silvercord_rules::command::{Answer, Assign};
use silvercord_rules::quantity::Damage;
use silvercord_rules::state::{Nature, Weakness};
use silvercord_rules::view::{BeingView, Claim, QuestionKind, QuestionView};
use silvercord_rules::wording::capitalised;
use silvercord_rules::{DiceWanted, Name};

use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, extras, given, select};
use crate::fragments::{Fragments, Id};

pub(crate) fn add(page: &mut Fragments, context: &Context) {
    for question in &context.view.questions {
        let id = Id::new("question", &(question.number, &question.text));
        let markup = html! { article.ask id=(id) { (asked(context, question)) } };
        page.add("asks", id, markup);
    }
    if !context.is_referee() {
        return;
    }
    // Only the adventure's setup has happened, and nobody has sat down.
    if let Some((adventure, _)) = context.adventure()
        && context.view.undo == Some(1)
        && context.view.seats.is_empty()
    {
        let markup = html! {
            article.ask #welcome {
                @if adventure.scenes.is_empty() {
                    p { "Your adventure has a title. Write its scenes next, and find them under Guide." }
                    div.row { (Button::opens("Write the first scene", Dialog::Write { scene: 1, step: 0 }).primary()) }
                } @else {
                    p { "The table is laid. The guide has what to read aloud, and your next steps." }
                    div.row {
                        (Button::opens("Read the guide", Dialog::Guide { scene: None }).primary())
                        (Button::opens("Invite players", Dialog::Players))
                    }
                }
            }
        };
        page.add("asks", "welcome", markup);
    }
    let is_ready = |being: &&BeingView| {
        being.stats.as_ref().is_some_and(|it| it.nature == Nature::Character && it.players.is_empty())
    };
    let ready: Vec<_> = context.view.beings.iter().filter(is_ready).collect();
    let playing: Vec<&Name> =
        context.view.beings.iter().flat_map(|being| &being.stats).flat_map(|it| &it.players).collect();
    for seat in context.view.seats.iter().filter(|seat| !ready.is_empty() && !playing.contains(&&seat.name)) {
        let id = Id::named("newcomer", &seat.name);
        let markup = html! {
            article.ask id=(id) {
                p { "Whom does " (seat.name) " play?" }
                div.row {
                    @for being in &ready {
                        (Button::sends(being.name.as_str(), Assign::new(being.name.clone(), seat.name.clone())))
                    }
                }
            }
        };
        page.add("asks", id, markup);
    }
}

fn asked(context: &Context, QuestionView { number, text, closed, kind }: &QuestionView) -> Markup {
    if !context.can_act() {
        return html! { p { (text) } };
    }
    let goes_ahead = |label: &str, answer: Answer| Button::sends(label, answer).closed(closed.clone());
    let text = html! { (text) @if let Some(why) = closed { " " em { (why) } } };
    match kind {
        QuestionKind::Proposal { claim, weaknesses, .. } if context.is_referee() => html! {
            p { (text) }
            div.row {
                (goes_ahead("Allow", Answer::yes(*number)).primary())
                @for Weakness { text, damage } in weaknesses {
                    @let ruling = Answer { damage: Some(*damage), ..Answer::yes(*number) };
                    (goes_ahead(&format!("Hits “{text}”: {damage}"), ruling))
                }
                @if claim.is_some() { (goes_ahead("As a plain attack", Answer::plain(*number))) }
                (Button::sends("Turn down", Answer::no(*number)))
            }
            @if let Some(claim) = claim.as_ref().filter(|_| closed.is_none()) { (part_by_part(*number, claim)) }
        },
        QuestionKind::Proposal { .. } => html! {
            p { (text) " " em { "Waiting for the referee." } }
            div.row { (Button::sends("Withdraw", Answer::no(*number))) }
        },
        QuestionKind::Dice { dice, can_decline } => html! {
            p { (text) }
            (Form::new(Answer::VERB, "These are my dice").with(html! {
                (given(Answer::number, number)) (faces(dice))
            }))
            div.row {
                (goes_ahead("Let the table roll", Answer::roll(*number)))
                @if *can_decline { (Button::sends("Never mind", Answer::no(*number))) }
            }
        },
        QuestionKind::Goal { goals, .. } => html! {
            p { (text) }
            (Form::new(Answer::VERB, "Stay for this").with(html! {
                (given(Answer::number, number)) (given(Answer::literal, "on"))
                (Field::new("A new goal", Answer::words))
            }))
            div.row {
                @for goal in goals { (Button::sends(goal.as_str(), Answer::with_words(*number, goal.clone())).primary()) }
                (Button::sends("None: let the spirit go", Answer::no(*number)).class("danger"))
            }
        },
        QuestionKind::Forget { form, forms, .. } => html! {
            p { (text) }
            div.row {
                @for known in forms {
                    (Button::sends(format!("Forget {}", known.as_form()), Answer::with_words(*number, known.into())))
                }
                (Button::sends("Wear it just this once", Answer::with_words(*number, form.into())).primary())
            }
        },
    }
}

fn part_by_part(number: u32, claim: &Claim) -> Markup {
    let edge = |edge: &Edge| {
        let remembered = if *edge == claim.remembered_edge { ", as the table remembers" } else { "" };
        (*edge, format!("{}{remembered}", capitalised(edge.phrase())))
    };
    let damages = (Damage::MIN.get()..=Damage::MAX.get()).map(|damage| (damage, damage));
    extras(
        "Rule on each part",
        false,
        Form::new(Answer::VERB, "Rule").inline().with(html! {
            (given(Answer::number, number)) (given(Answer::words, Answer::yes(number).words))
            (select("Edge", Answer::edge, Edge::ALL.iter().map(edge), claim.edge.word()))
            (select("Damage", Answer::damage, damages, &claim.damage.to_string()))
        }),
    )
}

/// One box for each physical die.
fn faces(dice: &[DiceWanted]) -> Markup {
    let each = dice.iter().flat_map(|pool| (0..pool.count).map(|_| pool.sides)).zip(1..);
    html! {
        div.faces {
            @for (sides, nth) in each { (Field::new(&format!("Die {nth} (d{sides})"), Answer::words).between(1, sides)) }
        }
    }
}
