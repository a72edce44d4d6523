//! The ways into an adventure from outside its dialogs: the bar's button, and the first page's offer.

use maud::{Markup, html};
use silvercord_rules::state::Position;

use crate::context::Context;
use crate::controls::{Button, icon};
use crate::dialog::Dialog;
use crate::forms::Field;

/// It opens the Guide or, during a recording, the part that is being recorded.
pub(crate) fn guide_button(context: &Context) -> Markup {
    html! { @match context.adventure().map(|(_, progress)| progress.recording) {
        Some(Some(Position { scene, step })) => {
            (Button::opens("Recording", Dialog::Write { scene, step }).icon("pen").shortcut("g").class("is-recording"))
        }
        Some(None) => (Button::opens("Guide", Dialog::Guide { scene: None }).icon("book").shortcut("g").class("glow")),
        None => @if context.lacks_its_guide() {
            button.glow type="button" data-post="/pages/{table}/guide" data-then-open=(Dialog::Guide { scene: None }.json())
                aria-keyshortcuts="g" { (icon("book")) span { "Guide" } }
        },
    } }
}

pub(crate) fn offer() -> Markup {
    html! {
        section aria-labelledby="own" {
            h2 #own { "Or an adventure of your own" }
            form #new-adventure .pair novalidate {
                (Field::plain("A new adventure's title", "title").hint("The Mill").required())
                button type="submit" { (icon("pen")) span { "Write it" } }
            }
            label.field {
                span { "Or drop its file on this page" }
                input #adventure-file type="file" accept=".md,.markdown,.txt";
            }
        }
    }
}
