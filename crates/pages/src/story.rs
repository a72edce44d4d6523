//! The log, as a story whose rolls open to their working.

use maud::{Markup, html};
use silvercord_rules::{Passage, Sentence};

/// An entry longer than this, such as an import, folds up behind its first line.
const LINES_UNFOLDED: usize = 16;

/// Entries of a viewer's log, each with its number in that log.
pub fn passages<'p>(passages: impl IntoIterator<Item = (u64, &'p Passage)>) -> Markup {
    html! {
        @for (number, passage) in passages {
            li data-number=(number) title=(passage.clock) {
                @let count = passage.lines.len();
                @let (first, rest) = passage.lines.split_at(if count > LINES_UNFOLDED { 1 } else { count });
                @for told in first { (line(told)) }
                @if !rest.is_empty() {
                    details.note { summary { (rest.len()) " more lines" } div { @for told in rest { (line(told)) } } }
                }
            }
        }
    }
}

fn line(told: &Sentence) -> Markup {
    let sentence = html! { span.said { @if !told.prefix().is_empty() { b { (told.prefix()) } } span { (told.text) } } };
    match &told.working {
        Some(working) => html! { details class=(told.tone) { summary { (sentence) } p.working { (working) } } },
        None => html! { p class=(told.tone) { (sentence) } },
    }
}
