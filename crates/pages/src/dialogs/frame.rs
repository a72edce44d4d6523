//! The parts that many dialogs share.

use maud::{Markup, Render, html};
use silvercord_rules::Command;
use silvercord_rules::command::Options;

use super::supply::Supplied;
use crate::context::Context;
use crate::controls::Button;
use crate::forms::tick;
use crate::refusal;

pub(super) fn titled(title: impl Render, content: Markup) -> Markup {
    html! { h2 #dialog-title tabindex="-1" { (title) } (content) }
}

pub(super) fn refused(supplied: &Supplied) -> Markup {
    let Supplied::Refusal(refusal) = supplied else { return html! {} };
    html! { p.refused data-code=(refusal.code) { (refusal::words(refusal)) " " (refusal::button(refusal)) } }
}

/// The referee can waive what stands in the way (C6).
pub(super) fn force(context: &Context) -> Markup {
    html! { @if context.is_referee() { div.force { (tick("Force it all the same", Options::force, "on", false)) } } }
}

/// Things that each have a command to take them back.
pub(super) fn withdrawable(items: impl Iterator<Item = (String, Command)>) -> Markup {
    html! {
        ul.listing { @for (text, line) in items {
            li {
                span { (text) }
                (Button::sends(html! { "Withdraw" span.unseen { " " (text) } }, line).class("quiet").stays())
            }
        } }
    }
}
