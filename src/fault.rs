//! Shows a refusal on standard error, pointing at the place in the line.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use silvercord_rules::Refusal;
use silvercord_rules::limits::LINE_BYTES;

use crate::page::{self, wrap};

/// Where a refused line came from.
pub enum Origin<'a> {
    Script { name: &'a str, line: usize },
    Keyboard,
}

/// Tells the referee why `line` was refused.
pub fn report(refusal: &Refusal, line: &str, origin: Origin) {
    let (width, message) = (page::width(), refusal.to_string());
    // A script's author may want the code. Someone at the keyboard only wants to know what to type instead.
    let title = match origin {
        Origin::Script { .. } => Level::ERROR.with_name("refused").primary_title(&message).id(refusal.code.word()),
        Origin::Keyboard => {
            Level::ERROR.with_name("refused").primary_title(wrap(&message, width - "refused: ".len()).join("\n"))
        }
    };
    // The renderer makes only ASCII controls harmless. The stand-in is as long as these, so places stay right.
    let line = &line.replace(|letter| ('\u{80}'..='\u{9f}').contains(&letter), "¤");
    let place = refusal.at.clone().filter(|at| line.get(at.clone()).is_some());
    let whole = 0..line.len();
    let group = match (origin, place) {
        (Origin::Script { name, line: number }, None) if line.len() > LINE_BYTES => {
            title.element(annotate_snippets::Origin::path(name).line(number))
        }
        (Origin::Script { name, line: number }, place) => {
            let marked = AnnotationKind::Primary.span(place.unwrap_or(whole));
            title.element(Snippet::source(line).path(name).line_start(number).annotation(marked))
        }
        (Origin::Keyboard, Some(place)) => {
            title.element(Snippet::source(line).line_numbering(false).annotation(AnnotationKind::Primary.span(place)))
        }
        (Origin::Keyboard, None) => Group::with_title(title),
    };
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().term_width(width).render(&[group]));
}
