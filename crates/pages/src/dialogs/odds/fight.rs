//! The meter, and the odds of the fight that it opens.

use maud::{Markup, html};
use silvercord_odds::{
    Cause, Comparisons, Danger, Difficulty, HitDiceStep, Likeliest, Odds, Report, WhatIf, about, percent,
};
use silvercord_rules::view::{Condition, View};
use silvercord_rules::{Name, Tactic};

use crate::charts::{bar, columns};
use crate::controls::Button;
use crate::dialog::{Dialog, OddsChoices};
use crate::dialogs::{Supplied, refused, titled};
use crate::forms::select;

/// A defeat that is less likely than this is not worth a place on the meter.
const WORTH_A_MENTION: f64 = 0.005;

pub(crate) fn meter(supplied: &Supplied) -> Markup {
    let Supplied::Report(Report::Odds(odds)) = supplied else { return html! {} };
    let label = html! { (verdict(odds)) small { "At " (odds.place) ". " (glance(odds)) } };
    html! { (Button::opens(label, Dialog::Odds(OddsChoices::default()))) }
}

pub(crate) fn fight(view: &View, choices: &OddsChoices, supplied: &Supplied) -> Markup {
    let tactics = || [("", "Own tactics")].into_iter().chain(Tactic::ALL.iter().map(|&it| (it.word(), label(it))));
    let chosen = |choice: &Option<String>| choice.clone().unwrap_or_default();
    let places = places_with_foes(view);
    titled(
        "If they fight it out",
        html! {
            form.odds-choices data-redraws {
                (select("The party", "party", tactics(), &chosen(&choices.party)))
                (select("The foes", "foes", tactics(), &chosen(&choices.foes)))
                @if places.len() > 1 || !matches!(supplied, Supplied::Report(_)) && !places.is_empty() {
                    @let others = places.iter().map(|place| (place.as_str(), place.as_str()));
                    (select("Where", "at", [("", "The fight in hand")].into_iter().chain(others), &chosen(&choices.at)))
                }
            }
            @if let Supplied::Report(Report::Odds(odds)) = supplied { (report(odds)) } @else { (refused(supplied)) }
        },
    )
}

fn label(tactic: Tactic) -> &'static str {
    match tactic {
        Tactic::Plain => "Plain attacks",
        Tactic::Greedy => "Feeds on spells",
        Tactic::Beacon => "Hunts whoever has most spells",
        Tactic::Cords => "Goes for cords",
        Tactic::Best => "Plays its best",
    }
}

fn places_with_foes(view: &View) -> Vec<&Name> {
    let foes =
        view.beings.iter().filter(|it| !it.party && it.astral.is_some() && it.condition != Some(Condition::Defeated));
    let mut places: Vec<&Name> = Vec::new();
    for place in foes.filter_map(|foe| foe.place.as_ref()) {
        if !places.contains(&place) {
            places.push(place);
        }
    }
    places
}

/// The word, the scale, and the reason for the word.
fn verdict(odds: &Odds) -> Markup {
    let danger = &odds.danger;
    html! {
        span.verdict data-difficulty=(danger.difficulty.word()) {
            strong { (danger.difficulty.word()) }
            svg aria-hidden="true" viewBox="0 0 100 8" preserveAspectRatio="none" {
                @for (index, (_, from)) in Difficulty::BANDS.iter().enumerate() {
                    rect.track.fill[danger.level >= *from] x=(index * 20) width="18.5" height="8" {}
                }
            }
            span { (reason(danger, odds.win, odds.basis.method.is_exact())) }
        }
    }
}

fn reason(danger: &Danger, win: f64, is_exact: bool) -> Markup {
    let often = |chance| html! { (about(chance, is_exact)) b { (percent(chance)) } " of the time" };
    match (danger.cause, &danger.likeliest_cut) {
        (Cause::Cord, Some(Likeliest { name, chance })) => html! { (name) "'s cord is cut " (often(*chance)) },
        (Cause::Defeat, _) => {
            html! { (danger.likeliest_defeat.name) " falls " (often(danger.likeliest_defeat.chance)) }
        }
        (Cause::Losing | Cause::Cord, _) => html! { "The party wins " (often(win)) },
    }
}

/// What matters that the reason leaves out.
fn glance(odds: &Odds) -> Markup {
    let (cause, Likeliest { name, chance }) = (odds.danger.cause, &odds.danger.likeliest_defeat);
    html! {
        @if cause != Cause::Losing { "The party wins " (percent(odds.win)) ". " }
        @if cause != Cause::Defeat && *chance >= WORTH_A_MENTION { (name) " is likeliest to fall, at " (percent(*chance)) ". " }
        @if let Some(WhatIf { danger, .. }) = &odds.if_cords { "If they go for cords: " (word(danger.difficulty)) "." }
    }
}

fn word(difficulty: Difficulty) -> Markup {
    html! { b.difficulty data-difficulty=(difficulty.word()) { (difficulty.word()) } }
}

fn report(odds: &Odds) -> Markup {
    let rounds = odds.rounds.ends_in.iter().zip(1..).map(|(chance, round)| (round, *chance));
    let caption =
        format!("The {}chance of ending in each round", if odds.rounds.estimated { "estimated " } else { "" });
    html! {
        p { (verdict(odds)) }
        p.lead { "At " (odds.place) ". " @if odds.danger.cause != Cause::Losing { "The party wins " (percent(odds.win)) " of the time." } }
        @if odds.stalemate > 0.0 { p { "It never ends " (percent(odds.stalemate)) " of the time." } }
        @if let Some(comparisons) = &odds.comparisons { (what_ifs(comparisons, odds.if_cords.as_ref())) }
        h3 { "What each stands to lose" }
        table.risks {
            thead {
                tr { @for heading in ["Who", "Defeated", "Cord cut", "Spells lost"] { th scope="col" { (heading) } } }
            }
            tbody { @for risks in &odds.fighters {
                tr {
                    th scope="row" {
                        (risks.name)
                        @if !risks.projected { " " small { "if they project" } }
                        @if risks.tactic != Tactic::Best { " " small { (label(risks.tactic).to_lowercase()) } }
                    }
                    td { (bar(risks.fate.defeated)) }
                    td { (bar(risks.fate.cord_cut)) }
                    td { (format!("{:.1}", risks.fate.spells_spent + risks.fate.spells_eaten)) }
                }
            } }
        }
        h3 { "It lasts " (format!("{:.1}", odds.rounds.mean)) " rounds on average" }
        (columns(&caption, rounds, None))
        p.lead { (odds.basis.sentence()) }
    }
}

fn what_ifs(comparisons: &Comparisons, if_cords: Option<&WhatIf>) -> Markup {
    let tactics = [
        ("are careless", Some(&comparisons.careless)),
        ("are cunning", Some(&comparisons.cunning)),
        ("go for cords", if_cords),
    ];
    let steps = [("fewer", comparisons.easier), ("more", comparisons.harder)];
    html! {
        h3 { "If the foes…" }
        table.what-ifs { tbody {
            @for (how, what_if) in tactics {
                @if let Some(WhatIf { win, danger, is_exact }) = what_if {
                    tr { th scope="row" { (how) } td { (word(danger.difficulty)) } td { (reason(danger, *win, *is_exact)) } }
                }
            }
            @for (how, step) in steps {
                @if let Some(HitDiceStep { hit_dice, difficulty }) = step {
                    tr {
                        th scope="row" { "have " (how) " hit dice" }
                        td { (word(difficulty)) }
                        td { "With " b { (hit_dice) " " (how) } " in all" }
                    }
                }
            }
        } }
    }
}
