//! What a spirit does. Each form shows its cost before it is paid.

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::command::{Bind, Create, Eat, Harm, Leave, Param, Touch};
use silvercord_rules::state::Binding;
use silvercord_rules::view::{BeingView, SpiritNumbers};

use super::frame::{force, titled};
use super::sheet_form;
use crate::context::Context;
use crate::controls::Button;
use crate::forms::{Field, Form, given, group, option, select, tick};
use crate::gauge::gauge;

fn numbers(being: &BeingView) -> Option<&SpiritNumbers> {
    being.spirit.as_ref()?.numbers.as_ref()
}

pub(super) fn leave(context: &Context, being: &BeingView) -> Markup {
    let form = Form::new(Leave::VERB, "Leave").with(given(Leave::name, &being.name));
    titled(
        html! { (being.name) " leaves the body" },
        html! {
            p.lead {
                "A spirit can still help its friends, but other spirits can harm it, "
                "and it is back only when the body wakes."
            }
            (sheet_form::lacking(context, being, Leave::VERB).unwrap_or(form))
        },
    )
}

fn reach(context: &Context, influences: &[Name], [influence, far, last]: [&Param; 3]) -> Markup {
    let each = influences.iter().enumerate().map(|(index, it)| option(influence, it, index == 0, it.as_str(), ""));
    html! {
        (group("Through which Influence?", html! { div.row { @for option in each { (option) } } }))
        (tick("From Far Away, for 1 more Essence", far, "on", false))
        (force(context))
        div.last { (tick("Do it anyway, and be destroyed", last, "on", false)) }
    }
}

pub(super) fn touch(context: &Context, being: &BeingView) -> Option<Markup> {
    let fields = html! {
        (given(Touch::name, &being.name))
        (Field::new("What is touched?", Touch::thing).hint("The latch of the door"))
        (reach(context, &numbers(being)?.influences, [Touch::influence, Touch::far, Touch::last]))
    };
    Some(titled(html! { (being.name) " touches the world" }, Form::new(Touch::VERB, "Touch").with(fields)))
}

pub(super) fn create(context: &Context, being: &BeingView) -> Option<Markup> {
    let fields = html! {
        (given(Create::name, &being.name))
        div.pair {
            (Field::new("What is made?", Create::thing).hint("A candle flame"))
            (Field::new("Size", Create::size).value(Some(5)))
        }
        (reach(context, &numbers(being)?.influences, [Create::influence, Create::far, Create::last]))
    };
    Some(titled(html! { (being.name) " creates something" }, Form::new(Create::VERB, "Create").with(fields)))
}

pub(super) fn bind(being: &BeingView) -> Markup {
    let has_strayed = numbers(being).is_some_and(|spirit| spirit.lost_body);
    titled(
        html! { (being.name) " takes a new binding" },
        html! {
            p.lead {
                "A spirit gathers Essence from its binding, and burns it when Far Away. "
                "Bound to anything else, it loses track of its body."
            }
            @if has_strayed {
                div.row {
                    @let bind = Bind::new(being.name.clone(), Binding::Body.name());
                    (Button::sends("Bind to the body again", bind).icon("body"))
                }
            }
            (Form::new(Bind::VERB, "Bind").with(html! {
                (given(Bind::name, &being.name)) (Field::new("The object", Bind::object))
            }))
        },
    )
}

pub(super) fn eat(being: &BeingView, food: &BeingView) -> Markup {
    let flavours = food.flavours.iter().map(|influence| (influence.as_str(), influence.as_str()));
    let influences = std::iter::once(("", "The first that is new")).chain(flavours);
    titled(
        html! { (being.name) " eats what is left of " (food.name) },
        html! {
            p.lead {
                "Food changes the eater. Each Influence gained is a step towards madness, "
                "and an attack on sanity on waking."
            }
            (Form::new(Eat::VERB, "Eat").with(html! {
                (given(Eat::name, &being.name)) (given(Eat::food, &food.name))
                @if food.flavours.len() > 1 {
                    (select("The Influence to gain, if one is gained", Eat::influence, influences, ""))
                }
            }))
        },
    )
}

/// The rules leave a fight between spirits to the group's own game, so this takes its result or its dice.
pub(super) fn strike(context: &Context, being: &BeingView) -> Markup {
    let victims: Vec<_> = context.spirits_beside(being).collect();
    let form = Form::new(Harm::VERB, "Strike").with(html! {
        (group("At whom?", html! {
            @for (index, victim) in victims.iter().enumerate() {
                (option(Harm::name, &victim.name, index == 0, victim.name.as_str(), gauge(victim)))
            }
        }))
        (Field::new("The Essence lost: a number, or your game's dice", Harm::amount).hint("2, or 1d6+1").focused())
        (given(Harm::by, &being.name))
    });
    titled(html! { (being.name) " strikes a spirit" }, form)
}
