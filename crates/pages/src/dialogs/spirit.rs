//! What a spirit does. Each form shows its cost before it is paid.

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::quantity::Size;
use silvercord_rules::state::Binding;
use silvercord_rules::view::{BeingView, SpiritNumbers};

use super::{actor, force, titled};
use crate::context::Context;
use crate::controls::{Button, about};
use crate::forms::{Field, Form, given, group, option, select, tick};

fn numbers(being: &BeingView) -> Option<&SpiritNumbers> {
    being.spirit.as_ref()?.numbers.as_ref()
}

pub(super) fn leave(being: &BeingView) -> Markup {
    titled(
        html! { (being.name) " leaves the body" },
        html! {
            p.lead {
                "A spirit can still help its friends, but other spirits can harm it, "
                "and it is back only when the body wakes."
            }
            (Form::new("leave", "Leave").previews().with(actor(being)))
        },
    )
}

fn reach(context: &Context, influences: &[Name]) -> Markup {
    let each = influences.iter().enumerate().map(|(index, it)| option("--influence", it, index == 0, it.as_str(), ""));
    html! {
        (group("Through which Influence?", html! { div.row { @for influence in each { (influence) } } }))
        (tick("From Far Away, for 1 more Essence", "--far", "on", false))
        (force(context))
        div.last { (tick("Do it anyway, and be destroyed", "--last", "on", false)) }
    }
}

pub(super) fn touch(context: &Context, being: &BeingView) -> Option<Markup> {
    let fields = html! {
        (actor(being))
        (Field::text("What is touched?", "thing").hint("The latch of the door").required())
        (reach(context, &numbers(being)?.influences))
    };
    Some(titled(html! { (being.name) " touches the world" }, Form::new("touch", "Touch").previews().with(fields)))
}

pub(super) fn create(context: &Context, being: &BeingView) -> Option<Markup> {
    let fields = html! {
        (actor(being))
        div.pair {
            (Field::text("What is made?", "thing").hint("A candle flame").required())
            (Field::number("Size", "--size", Size::MIN, Size::MAX).value(Some(5)).required())
        }
        (reach(context, &numbers(being)?.influences))
    };
    Some(titled(html! { (being.name) " creates something" }, Form::new("create", "Create").previews().with(fields)))
}

pub(super) fn bind(being: &BeingView) -> Markup {
    let has_strayed =
        being.body.is_some() && numbers(being).is_some_and(|spirit| spirit.binding != Some(Binding::Body));
    titled(
        html! { (being.name) " takes a new binding" },
        html! {
            p.lead {
                "A spirit gathers Essence from its binding, and burns it when Far Away. "
                "Bound to anything else, it loses track of its body."
            }
            @if has_strayed {
                div.row {
                    (Button::sends("Bind to the body again", about("bind", &being.name).word("body")).icon("body"))
                }
            }
            (Form::new("bind", "Bind").with(html! { (actor(being)) (Field::text("The object", "object").required()) }))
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
            (Form::new("eat", "Eat").previews().with(html! {
                (actor(being)) (given("food", &food.name))
                @if food.flavours.len() > 1 {
                    (select("The Influence to gain, if one is gained", "--influence", influences, ""))
                }
            }))
        },
    )
}
