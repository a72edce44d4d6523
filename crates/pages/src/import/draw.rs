//! The grid as HTML: a page of rows, beside the text that they were read from.

use std::collections::HashMap;

use maud::{Markup, html};
use silvercord_import::{BestiaryEntry, Cell, Doubt, Effect, Fault, Problem, Role, Shelving, Step};
use silvercord_rules::Table;
use silvercord_rules::wording::{capitalised, counted};

use super::grid::{Grid, ON_CLASH, PAGE, Row, SUGGESTION, TAKE};
use super::question::Question;
use super::source::anchor;
use crate::forms::{select, tick};

const ROWS_SHOWN: usize = 50;
const PROBLEMS_SHOWN: usize = 100;

impl Grid {
    /// What was found, and what would become of it at this table and in this bestiary.
    pub fn draw(&self, table: &Table, bestiary: &[BestiaryEntry]) -> Markup {
        let beings: Vec<_> = self.taken().map(|row| row.being.clone()).collect();
        let steps: HashMap<_, _> =
            self.taken().map(|row| &row.key).zip(silvercord_import::plan(table, &beings)).collect();
        let monsters = self.taken().filter_map(|row| Some((&row.key, (BestiaryEntry::of(&row.being)?, row.on_clash))));
        let (keys, monsters): (Vec<_>, Vec<_>) = monsters.unzip();
        let shelvings: HashMap<_, _> = keys.into_iter().zip(Shelving::plan(bestiary, monsters)).collect();

        let pages = self.rows.len().div_ceil(ROWS_SHOWN).max(1);
        let page = self.edits.get(PAGE).and_then(|page| page.parse().ok()).unwrap_or(0).min(pages - 1);
        let shown = self.rows.chunks(ROWS_SHOWN).nth(page).unwrap_or_default();
        let left_out = self.sources.iter().enumerate().flat_map(|(index, source)| {
            let is_open = |it: &&Problem| it.being.is_none() && self.edits.get(&source.answer(it.line)).is_none();
            source.import.problems.iter().filter(is_open).map(move |problem| (index, problem))
        });
        let left_out: Vec<_> = left_out.collect();
        html! { @if !self.sources.is_empty() {
            (self.summary(beings.len(), page, pages))
            (self.not_understood(&left_out))
            div.beside {
                div.source tabindex="0" role="group" aria-label="What was read" {
                    @for (index, source) in self.sources.iter().enumerate() {
                        @let rows = shown.iter().filter(|row| row.source == index).map(|row| row.being.line);
                        @let problems = left_out.iter().take(PROBLEMS_SHOWN).filter(|(source, _)| *source == index);
                        (source.draw(index, rows.chain(problems.map(|(_, problem)| problem.line))))
                    }
                }
                div.grid { @for row in shown { (self.row(row, steps.get(&row.key), shelvings.get(&row.key))) } }
            }
            @if !self.rows.is_empty() {
                div.footer { p.error data-own role="alert" {} div.row {
                    button.primary type="submit" value="table" { "Add to the table" }
                    button type="submit" value="bestiary" { "Only to the bestiary" }
                    span role="status" { (beings.len()) " of " (self.rows.len()) " ticked" }
                } }
            }
        } }
    }

    fn summary(&self, taken: usize, page: usize, pages: usize) -> Markup {
        let asks = |row: &Row| row.is_taken && self.questions(row).next().is_some();
        let questions = self.rows.iter().filter(|row| asks(row)).count();
        let suggestions = || self.rows.iter().flat_map(|row| &row.being.suggested);
        let for_all = |label: &str, sort: &str, is_on: bool| {
            html! {
                button type="button" name=(sort) value=(if is_on { "on" } else { "" }) data-for-all { (label) }
            }
        };
        let label = |(page, rows): (usize, &[Row])| {
            let (first, to_check) = (page * ROWS_SHOWN + 1, if rows.iter().any(asks) { ", some to check" } else { "" });
            (page, format!("{first} to {}{to_check}", first + rows.len() - 1))
        };
        html! {
            h3 aria-live="polite" {
                (counted(self.rows.len() as u64, "being", "beings")) " found"
                @if questions > 0 { span.to-check { ", " (questions) " to check" } }
            }
            div.row.tools {
                @if self.rows.len() > 1 {
                    @if taken > 0 { (for_all("Untick all", TAKE, false)) }
                    @if taken < self.rows.len() { (for_all("Tick all", TAKE, true)) }
                }
                @if suggestions().any(|it| !it.confirmed) { (for_all("Accept every suggestion", SUGGESTION, true)) }
                @else if suggestions().next().is_some() { (for_all("Accept no suggestion", SUGGESTION, false)) }
                @if pages > 1 { (select("Showing", PAGE, self.rows.chunks(ROWS_SHOWN).enumerate().map(label), &page.to_string())) }
            }
        }
    }

    fn not_understood(&self, problems: &[(usize, &Problem)]) -> Markup {
        html! { @if !problems.is_empty() {
            h4 { "Not understood" }
            ul.problems {
                @for (source, problem) in problems.iter().take(PROBLEMS_SHOWN) {
                    li tabindex="0" data-source=(anchor(*source, problem.line)) {
                        @if problem.fault == Fault::Unsure(Doubt::UnreadBeing) {
                            (Question::of_unread_being(problem.line, &self.sources[*source]).draw())
                        } @else { (self.sources[*source].label()) ", " (problem) }
                    }
                }
                @if problems.len() > PROBLEMS_SHOWN { li { "And " (problems.len() - PROBLEMS_SHOWN) " more." } }
            }
        } }
    }

    /// A row's questions, less those that have been answered.
    fn questions<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = Question> {
        let questions = row.problems.iter().map(|problem| Question::new(row, problem, &self.sources[row.source]));
        questions.filter(|question| question.is_open(&self.edits))
    }

    fn row(&self, row: &Row, step: Option<&Step>, shelving: Option<&Shelving>) -> Markup {
        let being = &row.being;
        let is_monster = matches!(being.role, Role::Monster(_));
        let input = |cell, label: &str, class: &str| {
            let name = row.cell(cell);
            let value = self.edits.get(&name).map_or_else(|| being.cell(cell), str::to_owned);
            let is_wrong = row.faults.iter().any(|(wrong, _)| *wrong == cell);
            html! { label.field.(class) {
                span { (label) }
                input name=(name) value=(value) autocomplete="off" aria-invalid=[is_wrong.then_some("true")];
            } }
        };
        let assumed: Vec<_> = being.assumptions().map(ToString::to_string).collect();
        let mut notes: Vec<_> = being.details().iter().map(|fact| capitalised(fact)).collect();
        notes.extend((!assumed.is_empty()).then(|| format!("Assumed: {}", assumed.join("; "))));
        html! {
            div.untaken[!row.is_taken] data-key=(row.key) data-source=(anchor(row.source, being.line)) role="group" aria-label=(being.name) {
                div.cells {
                    (tick(html! { span.unseen { "Take " (being.name) } }, row.take(), "on", row.is_taken))
                    (input(Cell::Name, "Name", "name"))
                    (select("Role", row.cell(Cell::Role), Cell::ROLES.map(|role| (role, role)), &being.cell(Cell::Role)))
                    (input(Cell::Level, if is_monster { "HD" } else { "Level" }, "number"))
                    (input(Cell::Int, "Int", "number")) (input(Cell::Wis, "Wis", "number")) (input(Cell::Cha, "Cha", "number"))
                    (input(Cell::Magic, if is_monster { "Abilities" } else { "Spells" }, if row.has_long_list { "magic long" } else { "magic" }))
                }
                div.remarks {
                    @for (_, fault) in &row.faults { p.wrong { (fault) } }
                    @for question in self.questions(row) { (question.draw()) }
                    (fate(row, step, shelving))
                    @for suggestion in &being.suggested {
                        @let label = html! { (capitalised(&suggestion.hint.to_string())) "? " small { "from “" (suggestion.because) "”" } };
                        (tick(label, row.suggestion(suggestion), "on", suggestion.confirmed))
                    }
                    @if !notes.is_empty() { small { (notes.join(". ")) "." } }
                }
            }
        }
    }
}

/// What becomes of a ticked being, where that is more than coming in as it is.
fn fate(row: &Row, step: Option<&Step>, shelving: Option<&Shelving>) -> Markup {
    let clash = || {
        let chosen = ON_CLASH.iter().find(|(_, it)| *it == row.on_clash).map_or("", |(value, _)| value);
        let labels = ["Keep both", "Replace the old one", "Keep only the old one"];
        select(
            "The bestiary has another of this name",
            row.clash(),
            ON_CLASH.iter().map(|(value, _)| value).zip(labels),
            chosen,
        )
    };
    html! {
        @match step.map(|step| (step.effect, &step.name)) {
            Some((Effect::Number, name)) => p { "At the table it is " (name) "." },
            Some((Effect::Update, name)) => p { "This updates " (name) ", who is at the table already." },
            _ => {}
        }
        @match shelving {
            Some(Shelving::Numbered(entry)) => div.clash { (clash()) span { "The new one is kept as " (entry.name) "." } },
            Some(Shelving::Replacing(_) | Shelving::Skipped) => div.clash { (clash()) },
            _ => {}
        }
    }
}
