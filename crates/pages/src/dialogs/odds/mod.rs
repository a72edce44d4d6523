//! The odds, the best move and a spirit's forecast.

mod advice;
mod fight;

use maud::{Markup, html};
use silvercord_odds::{Forecast, Report, percent};
use silvercord_rules::clock::in_words;
use silvercord_rules::quantity::Essence;
use silvercord_rules::view::BeingView;

use super::{Supplied, refused, titled};
use crate::charts::columns;
use crate::forms::Field;
pub(super) use advice::advice;
pub(super) use fight::{fight, meter};

pub(super) fn forecast(being: &BeingView, spend: Option<&str>, supplied: &Supplied) -> Markup {
    titled(
        html! { "How long " (being.name) " can last" },
        html! {
            form data-redraws {
                (Field::plain("Essence to spend first", "spend").between(Essence::MIN, Essence::MAX).value(spend).hint("0"))
            }
            @if let Supplied::Report(Report::Forecast(forecast)) = supplied { (survival(forecast)) }
            @else { (refused(supplied)) }
        },
    )
}

fn survival(forecast: &Forecast) -> Markup {
    let days = forecast.days.iter().map(|day| (day.day.into(), day.survive));
    let unspent = forecast.without_spending.as_ref().and_then(|days| days.last());
    let lasts = |seconds: Option<u64>| seconds.map_or("over a year".to_owned(), in_words);
    html! {
        h3 {
            (percent(forecast.survive)) " to last " (forecast.days.len()) " days"
            @if let Some(day) = unspent { ", against " (percent(day.survive)) " without spending" }
        }
        (columns("The chance of still existing after each day", days, Some(1.0)))
        @if let Some(far) = &forecast.far_away {
            p {
                "Far Away from now on, the spirit burns out in " (lasts(far.earliest))
                @if far.latest != far.earliest { ", or " (lasts(far.latest)) " with the best luck" } "."
            }
        }
        p.lead { "Exact, from the table's check dice, if nothing else changes." }
    }
}

pub(super) fn chances(dice: &str, supplied: &Supplied) -> Markup {
    titled(
        "Exact chances",
        html! {
            form data-redraws { (Field::plain("Dice", "dice").value(Some(dice)).hint("4d6dl1")) }
            @if let Supplied::Report(Report::Distribution(totals)) = supplied {
                h3 { "The average is " (format!("{:.2}", totals.mean)) }
                @if let Some(prospect) = totals.prospect() { p { (prospect) } }
                // Dice that explode have a long tail, too thin to see.
                @let shown = totals.totals.iter().take_while(|it| it.at_least > 1e-4);
                (columns("The chance of each total", shown.map(|it| (it.total, it.chance)), None))
            } @else { (refused(supplied)) }
        },
    )
}
