//! The menu, and the dialogs that belong to the whole evening.

use maud::{Markup, html};
use silvercord_rules::command::{NextRound, Redo, RollDice, SetDice, Settle, ShowSummary};
use silvercord_rules::house::HouseRule;
use silvercord_rules::state::DiceMode;

use silvercord_rules::view::ViewerRole;
use silvercord_rules::{Command, rulebook};

use super::astral::spells;
use super::frame::titled;
use crate::context::Context;
use crate::controls::{Button, facts, icon};
use crate::dialog::Dialog;
use crate::forms::{Field, Form, extras, select, tick};
use crate::split;

const SHORTCUTS: &[(&str, &str)] = &[
    ("/", "type a command"),
    ("T", "talk"),
    ("A, S, M", "attack, shift, move"),
    ("D", "done with my turn"),
    ("?", "this menu"),
    ("Esc", "close a dialog"),
];
const REFEREES_SHORTCUTS: &[(&str, &str)] = &[
    ("E", "start an encounter"),
    ("F", "the foes act"),
    ("N, R", "next turn, next round"),
    ("U, Y", "undo, redo"),
    ("W", "pass time"),
    ("+", "add to the table"),
    ("P", "players"),
    ("G", "the adventure's guide"),
];

pub(super) fn menu(context: &Context) -> Markup {
    let (view, is_referee) = (context.view, context.is_referee());
    let is_physical = view.dice == DiceMode::Physical;
    let shortcuts = SHORTCUTS.iter().chain(if is_referee { REFEREES_SHORTCUTS } else { &[] });
    titled(
        "Menu",
        html! {
            @if is_referee {
                h3 { "The table" }
                div.row {
                    (Button::opens("Players and invite", Dialog::Players).icon("people"))
                    (Button::opens("Odds", Dialog::Odds(Default::default())).icon("chart"))
                    (Button::opens("Adventures", Dialog::Adventures).icon("pen"))
                    (Button::opens("House rules", Dialog::HouseRules).icon("book"))
                    (Button::opens("Which form beats which", Dialog::Rulings).icon("shift"))
                    (Button::opens("Mind-sense phrases", Dialog::Phrases).icon("pen"))
                    @if view.can(NextRound::VERB) { (Button::sends("Skip to the next round", NextRound::new())) }
                    @if let Some(entry) = view.redo {
                        (Button::sends("Redo", Redo { entry: Some(entry) }).icon("redo"))
                    }
                }
            }
            div { (split::chooser(context)) }
            @if !is_referee && context.can_act() {
                div.row { (Button::opens("Make a character", Dialog::Character).icon("plus")) }
            }
            h3 { "Dice and rules" }
            div.row {
                @if context.can_act() {
                    (Button::opens("Roll dice", Dialog::Roll).icon("dice"))
                    @if view.dice != DiceMode::Off {
                        @let other = if is_physical { DiceMode::Rolled } else { DiceMode::Physical };

                        (Button::sends("I roll physical dice", SetDice::new(other)).pressed(is_physical).stays())
                    }
                }
                (Button::opens("The rules", Dialog::Rules).icon("book"))
            }
            h3 { "Take it home" }
            div.row {
                (Button::opens("What to carry back", Dialog::Summary))
                @if view.role != ViewerRole::Screen {
                    button type="button" data-recap=(super::evenings::recap(context, None)) { "Save the recap" }
                    (Button::opens("One evening's recap", Dialog::Evenings))
                }
                button type="button" data-print=(Dialog::PaperSheets.json()) { "Print sheets" }
                button type="button" data-print=(Dialog::PaperReference.json()) { "Print the reference" }
                @if is_referee {
                    button type="button" data-save-party { "Save the party" }
                    button type="button" data-export { "Export the table" }
                }
            }
            h3 { "This device" }
            div.row {
                button type="button" data-theme-switch { (icon("star")) span { "Night or day" } }
                button type="button" data-sound-switch { span { "Sound on or off" } }
                a.button href="/" { "All tables" }
            }
            (extras("Keyboard shortcuts", false, facts(shortcuts.map(|(keys, what)| (*keys, (*what).to_owned())))))
        },
    )
}

pub(super) fn rules(context: &Context) -> Markup {
    let in_force = |rule: &HouseRule| (rule.word(), format!("{}. {}", context.view.rules.value(*rule), rule.about()));
    titled(
        "The rules",
        html! {
            p.lead { (rulebook::MARKS) }
            @for chapter in rulebook::chapters() {
                (extras(chapter.title, false, html! {
                    @for rule in &chapter.rules { p { strong { (rule.id) " " (rule.title) ". " } (rule.text_under(&context.view.rules)) } }
                }))
            }
            (extras("House rules in force", false, facts(HouseRule::ALL.iter().map(in_force))))
        },
    )
}

pub(super) fn roll(context: &Context) -> Markup {
    let own = context.own().map(|being| (being.name.as_str(), being.name.as_str()));
    let rollers = std::iter::once(("", "Nobody in particular")).chain(own);
    titled(
        "Roll dice",
        html! {
            div.row {
                (Button::opens("Exact chances of any dice", Dialog::Chances { dice: "2d6".to_owned() }).icon("chart"))
            }
            (Form::new(RollDice::VERB, "Roll").with(html! {
                (Field::new("Dice", RollDice::expression).value(Some("1d20")))
                p.lead { "Write them as you would on paper: 1d20+2 sneak, 2-in-6, d66, 6x 3d6, or d6! to explode." }
                (select("For", RollDice::by, rollers, ""))
                @for being in context.own().filter(|being| being.astral.is_some()) {
                    (spells(&format!("Spend one of {}'s spells", being.name), RollDice::spend, &being.spells))
                }
                (tick("In secret", RollDice::secret, "on", false))
            }))
        },
    )
}

pub(super) fn summary(context: &Context) -> Markup {
    let summaries = context.summaries();
    titled(
        "What to carry back",
        html! {
            @if summaries.is_empty() { p.lead { "There is no character to sum up." } }
            @else {
                div.row {
                    button type="button" data-copy-from="summaries" { "Copy" }
                    @if !context.is_borrowed() {
                        button type="button" data-recap=(Command::from(ShowSummary::new(None))) data-suffix="summary.txt" { "Save" }
                    }
                    button type="button" data-print=(Dialog::PaperSummary.json()) { "Print" }
                }
            }
            div #summaries { @for summary in &summaries {
                div.rule { h3 { (summary.name) } (facts(summary.rows())) }
            } }
            @if context.is_referee() && !summaries.is_empty() {
                div.row { (Button::sends("It is all written down: start afresh", Settle::new(None)).stays()) }
            }
        },
    )
}
