//! A split party: the table screen says so, and the referee can point it at one group.

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::command::PointScreen;
use silvercord_rules::view::SplitView;
use silvercord_rules::wording::listed;

use crate::context::Context;
use crate::controls::Button;
use crate::fragments::Fragments;

/// The table screen's notice.
pub(crate) fn add(page: &mut Fragments, context: &Context) {
    let Some(SplitView { shown, .. }) = context.view.split.as_ref().filter(|_| !context.is_referee()) else { return };
    let markup = html! {
        article.ask #split {
            p {
                "The party is split. "
                @if shown.is_empty() { "This shows only what every player knows." }
                @else { "This is what " (listed(shown, "and")) " can see." }
            }
        }
    };
    page.add("asks", "split", markup);
}

/// The referee's buttons, one for each group.
pub(crate) fn chooser(context: &Context) -> Markup {
    let Some(SplitView { shown, groups }) = &context.view.split else { return html! {} };
    let button = |label: &str, group: &[Name]| {
        Button::sends(label, PointScreen::new(group.first().cloned())).pressed(group == shown).stays()
    };
    html! {
        @if !groups.is_empty() {
            h3 { "The party is split, and the table screen shows" }
            div.row {
                (button("What all the players know", &[]))
                @for group in groups { (button(&listed(group, "and"), group)) }
            }
        }
    }
}
