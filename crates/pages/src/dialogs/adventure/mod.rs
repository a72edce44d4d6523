//! The adventure: its Guide, writing it, and choosing one.

pub(super) mod choose;
pub(super) mod editor;
pub(super) mod guide;
mod sentences;
mod sheet_sentences;

use maud::{Markup, html};
use silvercord_rules::quantity::Ordinal;
use silvercord_rules::state::Position;

use crate::controls::icon;

/// A position as the `--scene` and `--step` of a command.
fn flags(at: Position) -> (Option<Ordinal>, Option<Ordinal>) {
    let ordinal = |number: usize| (number > 0).then(|| Ordinal::clamped(number as i64));
    (ordinal(at.scene), ordinal(at.step))
}

fn download() -> Markup {
    html! { button type="button" data-download-adventure { (icon("import")) span { "Download" } } }
}
