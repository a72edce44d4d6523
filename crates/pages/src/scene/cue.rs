//! What has just happened, drawn from the cues in a viewer's own log. `cues.js` plays each over the scene.

use maud::{Markup, html};
use silvercord_rules::Sentence;
use silvercord_rules::state::{Cue, Roll};

use super::aspect::Aspect;
use super::picture::Likeness;

/// A page that is told of more at once plays only the last of them.
const MOST_AT_ONCE: usize = 12;

pub(crate) fn draw<'s>(sentences: impl DoubleEndedIterator<Item = &'s Sentence>) -> Markup {
    let newest = sentences.rev().filter_map(|told| Some((told.cue.as_deref()?, told))).take(MOST_AT_ONCE);
    let newest: Vec<_> = newest.collect();
    html! { @for (cue, told) in newest.into_iter().rev() { (one(cue, told.working.as_deref())) } }
}

fn one(cue: &Cue, working: Option<&str>) -> Markup {
    let id = |name| Aspect::Mind.id(name);
    match cue {
        Cue::Attack { attacker, victim, idea, cord, roll, reason, hit } => html! {
            div.cue data-cue="attack" data-from=[attacker.as_ref().map(id)] data-to=(id(victim)) data-success[*hit] {
                @if let Some(idea) = idea { q { (idea) } }
                (result(roll.as_ref(), *hit, working, html! {
                    @if let Some(reason) = reason { (reason) " " }
                    b { @if !hit { "A miss." } @else if *cord { "The cord is hit." } @else { "A hit." } }
                }))
            }
        },
        Cue::Shift { being, face, success } => html! {
            div.cue data-cue="shift" data-from=(id(being)) data-success[*success] {
                @let roll = Roll { faces: vec![*face], kept: *face };
                (result(Some(&roll), *success, working, html! { b { @if *success { "A new form." } @else { "The form slips away." } } }))
            }
        },
        Cue::Thought { being, heard } => {
            html! { div.bubble data-cue="thought" data-from=(id(being)) { p { (heard) } } }
        }
        Cue::Reach { being, thing } => html! {
            div.bubble data-cue="reach" data-from=(id(being)) { (Likeness::of_words(thing.as_str()).draw()) p { (thing) } }
        },
    }
}

/// The dice and what came of them. One who may not see the roll gets a die with a mark in place of its number.
fn result(roll: Option<&Roll>, success: bool, working: Option<&str>, verdict: Markup) -> Markup {
    html! {
        div.result {
            div.dice {
                @if let Some(Roll { faces, kept }) = roll {
                    @let counted = faces.iter().position(|face| face == kept);
                    @for (index, face) in faces.iter().enumerate() { (die(&face.to_string(), counted != Some(index))) }
                } @else {
                    (die(if success { "✦" } else { "–" }, false))
                }
            }
            p { (verdict) }
            @if let Some(working) = working { p.working { (working) } }
        }
    }
}

fn die(face: &str, is_dropped: bool) -> Markup {
    html! {
        svg.die.dropped[is_dropped] viewBox="-50 -50 100 100" {
            path d="M0-48L42-24V24L0 48L-42 24V-24Z" {}
            path.facets d="M0-32L31 21H-31ZM0-48V-32L42-24L31 21L42 24M0-32L-42-24L-31 21L-42 24M-31 21L0 48L31 21" {}
            text y="14" { (face) }
        }
    }
}
