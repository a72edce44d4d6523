//! The rest of what the referee can do to a being.

use maud::{Markup, html};
use silvercord_rules::Command;
use silvercord_rules::command::{
    CutCord, Destroy, Die, Forget, Harm, Heal, Hide, Learn, Malignant, RecordNote, RecordWeakness, Remove, Reveal,
    SetSide, Verb,
};
use silvercord_rules::quantity::Amount;
use silvercord_rules::state::Side;
use silvercord_rules::view::BeingView;

use super::frame::{titled, withdrawable};
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, Form, given, select, tick};

pub(super) fn more(context: &Context, being: &BeingView) -> Markup {
    let name = || being.name.clone();
    let (side, shown) = being.referee.as_ref().map(|it| (Some(it.side), it.revealed)).unwrap_or_default();
    let secret = |label, is_shown, [numbers, weaknesses, notes]: [bool; 3]| {
        let name = name();
        let toggle: Command = if is_shown {
            Hide { name, numbers, weaknesses, notes }.into()
        } else {
            Reveal { name, numbers, weaknesses, notes }.into()
        };
        Button::sends(label, toggle).pressed(is_shown).stays()
    };
    titled(
        being.name.as_str(),
        html! {
            div { (fates(context, being)) (out_of_turn(being)) }
            h3 { "Side" }
            div.row { @for other in Side::ALL {
                (Button::sends(other.word(), SetSide::new(name(), *other)).pressed(side == Some(*other)).stays())
            } }
            h3 { "Shown to the players" }
            div.row {
                (secret("numbers", shown.numbers, [true, false, false]))
                (secret("weaknesses", shown.weaknesses, [false, true, false]))
                (secret("notes", shown.notes, [false, false, true]))
            }
            (records(being))
        },
    )
}

fn fates(context: &Context, being: &BeingView) -> Markup {
    let name = || being.name.clone();
    let group = context.companions(being, Verb::Heal).len() + 1;
    let others =
        context.view.beings.iter().filter(|it| it.place == being.place && it.name != being.name).map(|it| &it.name);
    let buttons = being.choices.iter().filter_map(|choice| {
        Some(match choice.command {
            Verb::Hide => Button::for_choice("Hide from the players", Hide::new(name()), choice),
            Verb::CutCord => Button::for_choice("Cut the cord", CutCord::new(name()), choice),
            Verb::Die => Button::for_choice("The body dies", Die { ask: true, ..Die::new(name()) }, choice),
            Verb::Malignant => Button::for_choice("Becomes a Malignant", Malignant::new(name()), choice),
            Verb::Destroy => Button::for_choice("Destroy", Destroy::new(name()), choice).class("danger"),
            Verb::Remove => Button::for_choice("Remove from the game", Remove::new(name()), choice).class("danger"),
            _ => return None,
        })
    });
    html! {
        div.amounts {
            @if being.can(Harm::VERB) {
                (Form::new(Harm::VERB, "Harm").inline().with(html! {
                    (given(Harm::name, &being.name))
                    (Field::new("Harm", Harm::amount).value(Some(2)).hint("2, or 1d6"))
                    (Field::new("Dealt by", Harm::by).suggest(others))
                }))
            }
            @if being.can(Heal::VERB) {
                (Form::new(Heal::VERB, "Heal").inline().with(html! {
                    (given(Heal::name, &being.name))
                    (Field::new("Heal", Heal::amount).between(1, Amount::MAX).value(Some(2)))
                    @if group > 1 { (tick(format!("All {group} together"), Heal::all, "on", false)) }
                }))
            }
        }
        div.row {
            (Button::opens("Keep in the bestiary", Dialog::Keep { being: name() }).icon("book"))
            @for button in buttons { (button) }
        }
    }
}

fn out_of_turn(being: &BeingView) -> Markup {
    let name = || being.name.clone();
    let button = |verb| match verb {
        Verb::Attack => Some(Button::opens("Attack", Dialog::Attack { being: name(), victim: None })),
        Verb::Shift => Some(Button::opens("Shift", Dialog::Shift { being: name() })),
        Verb::Move => Some(Button::opens("Move", Dialog::Move { being: name(), with: Vec::new() })),
        _ => None,
    };
    let buttons: Vec<_> = being.choices.iter().filter(|it| it.forceable).filter_map(|it| button(it.command)).collect();
    html! { @if !buttons.is_empty() { h3 { "Again this round" } div.row { @for button in buttons { (button) } } } }
}

fn records(being: &BeingView) -> Markup {
    let name = || being.name.clone();
    let adding = |verb, submit, name, fields: Markup| {
        Form::new(verb, submit).inline().stays().with(html! { (given(name, &being.name)) (fields) })
    };
    let weaknesses = being.weaknesses.iter().map(|it| {
        (it.to_string(), RecordWeakness { withdraw: true, ..RecordWeakness::new(name(), it.text.clone()) }.into())
    });
    let notes = being
        .notes
        .iter()
        .map(|it| (it.to_string(), RecordNote { withdraw: true, ..RecordNote::new(name(), it.clone()) }.into()));
    let forms = being
        .running
        .iter()
        .flat_map(|it| &it.forms)
        .map(|it| (it.to_string(), Forget::new(name(), it.clone()).into()));
    html! {
        h3 { "Weaknesses" }
        (withdrawable(weaknesses))
        (adding(RecordWeakness::VERB, "Add weakness", RecordWeakness::name, html! {
            (Field::new("A fear or flaw", RecordWeakness::text))
            (select("Damage", RecordWeakness::damage, [(2, 2), (3, 3)], "2"))
        }))
        h3 { "Notes" }
        (withdrawable(notes))
        (adding(RecordNote::VERB, "Add note", RecordNote::name, html! {
            (Field::new("For your eyes only", RecordNote::text))
        }))
        @if being.running.as_ref().is_some_and(|it| it.max_forms.is_some()) {
            h3 { "Known forms" }
            (withdrawable(forms))
            (adding(Learn::VERB, "Add form", Learn::name, html! { (Field::new("A form", Learn::form)) }))
        }
    }
}
