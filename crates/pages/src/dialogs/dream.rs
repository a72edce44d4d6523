//! Dreaming up a native, a place or a spirit, and suggesting a thought to attack with.

use maud::{Markup, html};
use silvercord_rules::command::{Dream, Dreamt, Threat};
use silvercord_rules::wording::capitalised;

use super::frame::titled;
use crate::context::Context;
use crate::controls::{Button, facts, icon};
use crate::dialog::Dialog;
use crate::refusal;
use crate::scene::picture::Likeness;

/// The part of the Add dialog that leads here.
pub(super) fn offer(context: &Context) -> Markup {
    let (seed, threat) = (context.dream_seed(), Threat::Risky);
    html! {
        h3 { "Or dream one up" }
        div.row { @for &what in Dreamt::ALL {
            (Button::opens(html! { span.unseen { "Dream up " } (capitalised(what.word())) }, Dialog::Dream { what, threat, seed }).icon("star"))
        } }
    }
}

pub(super) fn dream(context: &Context, what: Dreamt, threat: Threat, seed: u32) -> Option<Markup> {
    let asked = Dream { threat: Some(threat), seed: Some(seed), ..Dream::new(what) };
    let idea = match context.dream(&asked)? {
        Ok(idea) => idea,
        Err(refusal) => return Some(titled("Nothing comes", html! { p { (refusal::words(&refusal)) } })),
    };
    let (seed, add) = (idea.seed, Dream { seed: Some(idea.seed), ..asked });
    let content = html! {
        div.dreamt { (Likeness::of_words(&idea.looks).draw()) p { (idea.about) } }
        (facts(idea.facts))
        @if what != Dreamt::Place {
            div.row role="group" aria-label="How great a threat" { @for &other in Threat::ALL {
                (Button::opens(capitalised(other.word()), Dialog::Dream { what, threat: other, seed }).pressed(other == threat))
            } }
        }
        div.row.guide-tools {
            (Button::sends("Add", add.clone()).primary())
            (Button::sends("Add hidden", Dream { hidden: true, ..add }))
            (Button::opens("Another", Dialog::Dream { what, threat, seed: seed.wrapping_add(1) }).icon("dice"))
        }
    };
    Some(titled(idea.name.as_str(), content))
}

/// A button for the attack's form, which fills in its idea for the axis that is chosen.
pub(super) fn suggest_thought() -> Markup {
    // The idea's box is too narrow on a phone, so the whole thought is shown here too.
    html! {
        button.quiet.suggest-thought type="button" title="Suggest a thought" {
            (icon("dice")) span data-own aria-live="polite" { "Suggest a thought" }
        }
    }
}
