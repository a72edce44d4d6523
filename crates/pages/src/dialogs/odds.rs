//! The odds, the best move and a spirit's forecast.

use maud::{Markup, html};
use silvercord_odds::{Difficulty, Forecast, Odds, Report, percent};
use silvercord_rules::clock::in_words;
use silvercord_rules::quantity::Essence;
use silvercord_rules::view::BeingView;
use silvercord_rules::wording::listed;

use super::frame::{refused, titled};
use super::supply::Supplied;
use crate::charts::{bar, columns};
use crate::chat;
use crate::context::Context;
use crate::controls::Button;
use crate::dialog::Dialog;
use crate::forms::{Field, select};

/// Options after these are rarely worth a look.
const OPTIONS_SHOWN: usize = 8;

const TACTICS: [(&str, &str); 6] = [
    ("", "Each by its own tactic"),
    ("plain", "Plain attacks"),
    ("greedy", "Feeds on spells"),
    ("beacon", "Hunts the brightest"),
    ("cords", "Goes for cords"),
    ("best", "Plays its best"),
];

fn verdict(odds: &Odds) -> Markup {
    html! {
        span.verdict data-difficulty=(odds.danger.difficulty.word()) {
            strong { (odds.danger.difficulty.word()) }
            svg aria-hidden="true" viewBox="0 0 100 8" preserveAspectRatio="none" {
                @for (index, (_, from)) in Difficulty::BANDS.iter().enumerate() {
                    rect.track.fill[odds.danger.level >= *from] x=(index * 20) width="18.5" height="8" {}
                }
            }
            span {
                "The party wins "
                @if !odds.basis.method.is_exact() { "about " }
                b { (percent(odds.win)) }
                " of the time"
            }
        }
    }
}

pub(super) fn meter(supplied: &Supplied) -> Markup {
    let Supplied::Report(Report::Odds(odds)) = supplied else { return html! {} };
    let label = html! { (verdict(odds)) small { "at " (odds.place) } };
    html! { (Button::opens(label, Dialog::Odds { party: None, foes: None })) }
}

pub(super) fn fight(party: Option<&str>, foes: Option<&str>, supplied: &Supplied) -> Markup {
    titled(
        "If they fight it out",
        html! {
            form.columns data-redraws {
                (select("The party", "party", TACTICS, party.unwrap_or_default()))
                (select("The foes", "foes", TACTICS, foes.unwrap_or_default()))
            }
            @if let Supplied::Report(Report::Odds(odds)) = supplied { (report(odds)) } @else { (refused(supplied)) }
        },
    )
}

fn report(odds: &Odds) -> Markup {
    let rounds = odds.rounds.ends_in.iter().zip(1..).map(|(chance, round)| (round, *chance));
    let caption =
        format!("The {}chance of ending in each round", if odds.rounds.estimated { "estimated " } else { "" });
    html! {
        p { (verdict(odds)) }
        @if odds.stalemate > 0.0 { p { "It never ends " (percent(odds.stalemate)) " of the time." } }
        h3 { "It lasts " (format!("{:.1}", odds.rounds.mean)) " rounds on average" }
        (columns(&caption, rounds, None))
        h3 { "What each stands to lose" }
        table.risks {
            thead {
                tr { @for heading in ["Who", "Defeated", "Cord cut", "Spells lost"] { th scope="col" { (heading) } } }
            }
            tbody { @for risks in &odds.fighters {
                tr {
                    th scope="row" { (risks.name) @if !risks.projected { " " small { "if they project" } } }
                    td { (bar(risks.fate.defeated)) }
                    td { (bar(risks.fate.cord_cut)) }
                    td { (format!("{:.1}", risks.fate.spells_spent + risks.fate.spells_eaten)) }
                }
            } }
        }
        p.lead { (odds.basis.sentence()) }
    }
}

pub(super) fn advice(context: &Context, being: &BeingView, supplied: &Supplied) -> Markup {
    let title = html! { (being.name) "'s best move" };
    let Supplied::Report(Report::Advice(advice)) = supplied else { return titled(title, refused(supplied)) };
    titled(
        title,
        html! {
            @if advice.next_round { p.lead { "They have attacked this round, so this is for the next one." } }
            blockquote { (advice.thought) }
            (chat::think_aloud(context, being, &advice.thought_command))
            ol.listing { @for (index, option) in advice.options.iter().take(OPTIONS_SHOWN).enumerate() {
                li {
                    span {
                        strong { (option.victim) "'s " (option.axis.aim()) }
                        small {
                            @if !option.spend.is_empty() { "burning " (listed(&option.spend, "and")) " · " }
                            @if !option.feed.is_empty() { "feeding on " (listed(&option.feed, "and")) " · " }
                            "hits " (percent(option.chance)) " · their side wins " (percent(advice.prospect(option)))
                        }
                    }
                    @if index == 0 { (Button::sends("Take the best", option.command.clone()).primary()) }
                    @else { (Button::sends("Take", option.command.clone())) }
                }
            } }
            p.lead { (advice.basis.sentence()) }
        },
    )
}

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
