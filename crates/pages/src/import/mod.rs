//! Importing: a form to paste or drop into, and a grid to check and correct before anything is added.
//!
//! The page sends its files and its [`Edits`] each time, and is sent back the grid that they make. The same
//! [`Grid`] then says what comes in, so that is always what was shown.

mod draw;
mod edits;
mod grid;
mod question;
mod source;

use maud::{Markup, html};

pub use self::edits::Edits;
pub use self::grid::Grid;
pub use self::source::Source;
use crate::controls::icon;

pub(crate) fn form() -> Markup {
    html! {
        form.import data-import novalidate {
            label.field.drop {
                span { "Paste stat blocks or a character sheet, or drop files here" }
                textarea name="pasted" rows="4" placeholder="Moth Abbot: AC 14, HD 4+1, Morale 9" {}
            }
            div.pair {
                label.field { span { "Text, Markdown, spreadsheets, JSON or Foundry files" } input type="file" multiple; }
                div.parties data-own {
                    button type="button" { (icon("people")) span { "Bring a party" } }
                    label.field hidden { span { "Bring the party from" } select { option value="" { "Another table…" } } }
                }
            }
            // A draft like any other, so the corrections outlast a reload.
            input name="edits" value="{}" hidden;
            div.found data-own {}
            p.error data-own role="alert" {}
        }
    }
}
