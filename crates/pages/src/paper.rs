//! Sheets and a one-page reference, for groups that play on paper.

use maud::{Markup, html};
use silvercord_rules::combat::{Axis, Vitality};
use silvercord_rules::house::HouseRule;
use silvercord_rules::view::BeingView;
use silvercord_rules::{essence, rulebook};

use crate::context::Context;
use crate::controls::facts;
use crate::scene::sigil;

/// More boxes than this would not fit, so the number stands alone.
const MOST_BOXES: i64 = 40;
const BLANK_BOXES: i64 = 20;
/// The rules that a table needs at hand. The rest describe the setting, or what software does.
const AT_HAND: [&str; 28] = [
    "A1", "A3", "A4", "A6", "A7", "A9", "A10", "A12", "A13", "A15", "A16", "A17", "A18", "A19", "A20", "A23", "A29",
    "S2", "S4", "S5", "S7", "S8", "S11", "S12", "S13", "S14", "S15", "S16",
];

/// A page for each of the viewer's characters, and a blank one.
pub(crate) fn sheets(context: &Context) -> Markup {
    let characters = context.own().filter(|being| being.body.is_some() && being.party).map(Some);
    html! { @for being in characters.chain([None]) {
        article.page {
            header {
                @if let Some(being) = being { (sigil::of_form(being.name.key())) h1 { (being.name) } }
                @else { h1 { "Name " span.blank {} } }
            }
            (astral(being))
            (spirit(being))
        }
    } }
}

fn boxes(label: &str, count: Option<i64>) -> Markup {
    html! {
        p.boxes {
            strong { (label) " " @if let Some(count) = count { (count) } @else { span.blank.short {} } }
            @for _ in 0..count.unwrap_or(BLANK_BOXES).min(MOST_BOXES) { i {} }
        }
    }
}

/// Items with a box each, and then blank lines up to `least`.
fn lines(title: &str, items: Vec<String>, least: usize) -> Markup {
    html! {
        div {
            h3 { (title) }
            ul.lines { @for item in &items { li { i {} (item) } } @for _ in items.len()..least { li { i {} } } }
        }
    }
}

fn names<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn astral(being: Option<&BeingView>) -> Markup {
    let stats = being.and_then(|being| being.stats.as_ref());
    let scores = stats.map_or([None; 3], |stats| [stats.int, stats.wis, stats.cha]);
    let spells = being.map_or(&[][..], |being| &being.spells);
    let hp = stats.and_then(|stats| stats.level).map(|level| Vitality::full(level, spells.len()).max.into());
    let cord = stats.and_then(|it| Some(silvercord_rules::combat::Scores([it.int?, it.wis?, it.cha?]).cord_ac()));
    html! {
        section {
            h2 { "On the astral plane" }
            (boxes("Astral HP", hp))
            table {
                thead { tr { th { "An attack on" } th { "Score" } th { "Your AC" } th { "Your bonus" } } }
                tbody {
                    @for (axis, score) in Axis::ALL.iter().zip(scores) {
                        tr {
                            th { (axis.aim()) }
                            td { (axis.ability().label()) }
                            td { @if let Some(score) = score { (score) } }
                            td { @if let Some(score) = score { (format!("{:+}", score.modifier())) } }
                        }
                    }
                    tr {
                        th { "the silver cord" }
                        td { "the best" }
                        td { @if let Some(ac) = cord { (ac) } }
                        td { i {} " cut" }
                    }
                }
            }
            div.columns {
                @let spells = spells.iter().map(|it| format!("{} +{}", it.name, it.level));
                (lines("Spells: each adds its level to a roll", names(spells), 6))
                @let forms = being.iter().flat_map(|it| &it.running).flat_map(|it| &it.forms);
                (lines("Known forms: as many as Int", names(forms), 6))
            }
        }
    }
}

fn spirit(being: Option<&BeingView>) -> Markup {
    let stats = being.and_then(|being| being.stats.as_ref());
    let permanent = being.and_then(|being| being.running.as_ref()).map(|it| it.permanent_essence).unwrap_or_default();
    let now = being.and_then(|being| being.spirit.as_ref()?.numbers.as_ref());
    let usual = || stats.and_then(|it| Some(essence::from_sheet(it.mana?, it.mental?).plus(permanent)));
    let essence = now.map(|spirit| spirit.max_essence).or_else(usual).map(Into::into);
    html! {
        section {
            h2 { "As a spirit of rank " (essence::CHARACTER_RANK) }
            (boxes("Essence", essence))
            p {
                "Bound to "
                @if let Some(binding) = now.and_then(|it| it.binding.as_ref()) { (binding) "." } @else { span.blank {} }
                " Hours Far Away " span.blank.short {}
            }
            div.columns {
                @let influences = stats.iter().flat_map(|it| it.knacks.iter().chain(&it.specialties));
                (lines("Influences: Knacks and Specialties", names(influences), 4))
                (lines("Gained: each is a sanity attack", names(now.iter().flat_map(|it| &it.gained)), 4))
            }
            (lines("Short-term goals", names(stats.iter().flat_map(|it| &it.goals)), 2))
        }
    }
}

pub(crate) fn summary(context: &Context) -> Markup {
    html! {
        article.page {
            header { h1 { (context.title) ": what to carry back" } }
            @for summary in context.summaries() { section { h2 { (summary.name) } (facts(summary.rows())) } }
        }
    }
}

pub(crate) fn reference(context: &Context) -> Markup {
    let unmarked =
        |text: &str| ["[T] ", "[R] ", "[O] "].iter().fold(text.to_owned(), |text, mark| text.replace(mark, ""));
    html! {
        article.page.reference {
            header { h1 { (context.title) ": the rules at hand" } }
            div {
                h2 { "House rules in force" }
                p { "Those in bold differ from the usual. The rules below are worded for this table." }
                p { @for rule in HouseRule::ALL {
                    @let value = context.view.rules.value(*rule);
                    @if value == rule.default_value() { (rule) " " (value) ". " }
                    @else { b { (rule) " " (value) ". " (rule.about()) " " } }
                } }
                @let chapters = rulebook::chapters();
                @for chapter in chapters.filter(|it| it.rules.iter().any(|rule| AT_HAND.contains(&rule.id))) {
                    h2 { (chapter.title) }
                    @for rule in chapter.rules.iter().filter(|rule| AT_HAND.contains(&rule.id)) {
                        p { b { (rule.title) ". " } (unmarked(&rule.text_under(&context.view.rules))) }
                    }
                }
            }
        }
    }
}
