//! A whole party from paper sheets, one row each. A row is sent as the line that the rules read.

use maud::{Markup, html};
use silvercord_rules::command::AddParty;

use super::frame::titled;
use super::spell_names::{self, CLASSES, SPELLS};
use crate::context::Context;
use crate::controls::{Button, icon};
use crate::dialog::{Dialog, RuleSet};
use crate::forms::Form;

const ROWS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Name,
    Number,
    Class,
    Spells,
    List,
}

/// Each column's heading, and the word that goes before its value in the line.
type Column = (&'static str, &'static str, Cell);

const ASTRAL: &[Column] = &[
    ("Name", "", Cell::Name),
    ("Class", "class", Cell::Class),
    ("Level", "level", Cell::Number),
    ("Int", "Int", Cell::Number),
    ("Wis", "Wis", Cell::Number),
    ("Cha", "Cha", Cell::Number),
    ("Spells", "spells", Cell::Spells),
];
const SPIRITS: &[Column] = &[
    ("Name", "", Cell::Name),
    ("Mana", "Mana", Cell::Number),
    ("Mental boxes", "mental", Cell::Number),
    ("Con bonus", "con-bonus", Cell::Number),
    ("Knacks", "knacks", Cell::List),
    ("Specialties", "specialties", Cell::List),
];

pub(super) fn grid(context: &Context, game: Option<RuleSet>) -> Markup {
    let usual = if context.plays(RuleSet::Astral) { RuleSet::Astral } else { RuleSet::Spirits };
    let (columns, example, other, switch) = match game.unwrap_or(usual) {
        RuleSet::Astral => (ASTRAL, "Ysolde, Cleric 5, 10 16 12", RuleSet::Spirits, "Switch to a spirit game"),
        RuleSet::Spirits => {
            (SPIRITS, "Mara, Mana 2, mental 5, knacks Fire", RuleSet::Astral, "Switch to an astral game")
        }
    };
    let form = Form::new(AddParty::VERB, "Add the party").with(html! {
        p.lead { "Tab goes along a row, and Enter to the next. A whole line in the first box works too: " i { (example) } }
        div.party-grid {
            div.headings aria-hidden="true" { @for (title, _, cell) in columns { span class=(class(*cell)) { (title) } } }
            @for index in 0..ROWS { (row(columns, index == 0)) }
            button.quiet type="button" data-another { (icon("plus")) span { "Another" } }
        }
        @if columns == ASTRAL { (spell_names::lists(None)) }
    });
    let switch = Button::opens(switch, Dialog::Party { game: Some(other) });
    titled("The party", html! { div.row { (switch) } (form) })
}

fn class(cell: Cell) -> &'static str {
    match cell {
        Cell::Number => "narrow",
        Cell::Name | Cell::Class => "medium",
        Cell::Spells | Cell::List => "broad",
    }
}

fn row(columns: &[Column], is_first: bool) -> Markup {
    html! {
        div data-joined=(AddParty::lines) data-joint=", " data-labelled { @for &(title, label, cell) in columns {
            @let completes = match cell { Cell::Class => Some(CLASSES), Cell::Spells => Some(SPELLS), _ => None };
            input class=(class(cell)) aria-label=(title) placeholder=(title) data-label=(label) autocomplete="off"
                inputmode=[(cell == Cell::Number && label != "con-bonus").then_some("numeric")] enterkeyhint="next"
                data-completes=[completes] data-several[cell == Cell::Spells] data-focus[is_first && cell == Cell::Name];
        } }
    }
}
