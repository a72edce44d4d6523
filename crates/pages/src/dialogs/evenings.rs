//! The recap of one evening.

use maud::{Markup, html};
use silvercord_rules::command::ShowRecap;
use silvercord_rules::{Command, Evening};

use super::frame::titled;
use super::supply::Supplied;
use crate::context::Context;

/// Through a player's eyes it is that player's recap, which is safe to hand round.
pub(super) fn recap(context: &Context, evening: Option<Evening>) -> Command {
    ShowRecap { as_: context.view.you.parse().ok().filter(|_| context.is_borrowed()), evening }.into()
}

pub(super) fn evenings(context: &Context, supplied: &Supplied) -> Markup {
    let dates: &[String] = if let Supplied::Evenings(dates) = supplied { dates } else { &[] };
    titled(
        "One evening's recap",
        html! {
            @if dates.is_empty() { p.lead { "Nothing has happened yet." } }
            ul.listing { @for (index, date) in dates.iter().enumerate().rev() {
                @let number = index + 1;
                li data-key=(number) {
                    span { strong { "Evening " (number) } small { (date) } }
                    button type="button" data-recap=(recap(context, Some(Evening::Number(number)))) {
                        "Save" span.unseen { " evening " (number) }
                    }
                }
            } }
        },
    )
}
