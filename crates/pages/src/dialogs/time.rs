//! Passing time, with a box for each Constitution check that falls due in it.

use maud::{Markup, html};
use silvercord_rules::command::{NamedCheck, Wait};
use silvercord_rules::limits;
use silvercord_rules::upkeep::Check;

use super::frame::titled;
use crate::context::Context;
use crate::forms::{Field, Form, extras, select};

/// Any later checks are left to the dice.
const CHECKS_SHOWN: usize = 60;

const RESULTS: [(Option<Check>, &str); 4] = [
    (None, "Roll it"),
    (Some(Check::Fail), "Failure"),
    (Some(Check::Partial), "Partial success"),
    (Some(Check::Full), "Full success"),
];

/// `typed` is what the boxes for days, hours and minutes hold so far.
pub(super) fn wait(context: &Context, typed: [&str; 3]) -> Markup {
    let units = [("Days", "days", limits::DAYS), ("Hours", "hours", 999), ("Minutes", "minutes", 999)];
    let counts = typed.map(|count| count.parse::<u32>().unwrap_or(0));
    let span: String = counts.iter().zip(units).map(|(count, (_, unit, _))| format!("{count}{unit}")).collect();
    let checks = span.parse().map(|span| context.checks_due(span)).unwrap_or_default();
    let form = Form::new(Wait::VERB, "Let it pass").redraws().with(html! {
        div.columns { @for (label, unit, most) in units {
            div data-joined=(Wait::duration) data-joint="" {
                (Field::plain(label, unit).between(0, most).hint("0")) input type="hidden" value=(unit);
            }
        } }
        @if !checks.is_empty() {
            (extras("Enter the Constitution checks", false, html! {
                div.columns { @for (name, at) in checks.iter().take(CHECKS_SHOWN) {
                    @let options = RESULTS.map(|(result, label)| (NamedCheck { name: name.clone(), result }, label));
                    (select(&format!("{name}, {at}"), Wait::check, options, ""))
                } }
            }))
        }
    });
    titled("Pass time", form)
}
