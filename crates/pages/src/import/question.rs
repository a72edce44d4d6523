//! What the reader was not sure of, with a button for each answer. An answer is an edit, like any correction.

use maud::{Markup, html};
use silvercord_import::{Cell, Doubt, Fault, Problem, Spell};
use silvercord_rules::wording::listed;

use super::edits::{A_BEING, Edits};
use super::grid::Row;
use super::source::Source;

pub(super) struct Question {
    words: String,
    answers: Vec<Answer>,
}

struct Answer {
    label: String,
    /// The control that it sets, and to what.
    name: String,
    value: String,
}

fn answer(label: &str, name: String, value: &str) -> Answer {
    Answer { label: label.to_owned(), name, value: value.to_owned() }
}

impl Question {
    /// A problem of a being that was read. One that is no doubt has no answers, and only says what to do.
    pub fn new(row: &Row, problem: &Problem, source: &Source) -> Self {
        let (being, line) = (&row.being, problem.line);
        let set = |label: &str, cell, value: &str| answer(label, row.cell(cell), value);
        let pick = |cell, value: &str| set(value, cell, value);
        let (name, spells) = (being.name.as_str(), being.cell(Cell::Magic));
        let doubt = match &problem.fault {
            Fault::Unsure(doubt) => doubt,
            Fault::NoLevel => {
                let answers = vec![set("Level 1", Cell::Level, "1"), set("Leave it blank", Cell::Level, "")];
                return Self { words: "No level was found. Type one, or choose:".to_owned(), answers };
            }
            fault => return Self { words: format!("Line {line}: {fault}"), answers: Vec::new() },
        };
        let (words, answers) = match doubt {
            Doubt::Name { other } => {
                ("Which is the name?".to_owned(), vec![pick(Cell::Name, name), pick(Cell::Name, other)])
            }
            Doubt::WeakName => ("Is this the name? Type another, or keep".to_owned(), vec![pick(Cell::Name, name)]),
            Doubt::Role => ("Which is it?".to_owned(), Cell::ROLES.map(|role| pick(Cell::Role, role)).into()),
            Doubt::Part { above } => (
                format!("Is this a being of its own, or a part of {above}?"),
                vec![answer("Its own", row.take(), "on"), answer("A part, so leave it out", row.take(), "")],
            ),
            Doubt::Remark => (
                format!("Line {line} has more values. Whose are they?"),
                vec![
                    answer("They only describe this one", source.answer(line), ""),
                    answer("Another being’s", source.answer(line), A_BEING),
                ],
            ),
            Doubt::UnreadBeing => return Self::of_unread_being(line, source),
            Doubt::Twice { what, cell, other } => (
                format!("{what} is given again on line {line}. Which is right?"),
                vec![
                    pick(*cell, &being.cell(*cell)),
                    pick(*cell, other),
                    answer("That line is another being", source.answer(line), A_BEING),
                ],
            ),
            Doubt::Unread { what, cell } => (
                format!("Line {line} names {what}, but no number was found. Type it, or"),
                vec![set("Leave it blank", *cell, "")],
            ),
            Doubt::MarkedSpells { marked } => {
                let is_marked = |spell: &&Spell| marked.iter().any(|name| name == spell.name.as_str());
                let (marked, unmarked): (Vec<_>, Vec<_>) = being.spells.iter().partition(is_marked);
                let parts = [marked, unmarked].into_iter().filter(|it| (1..being.spells.len()).contains(&it.len()));
                let only = |part: Vec<&Spell>| {
                    let list: Vec<_> = part.iter().map(ToString::to_string).collect();
                    let label = format!("Only {}", listed(part.iter().map(|spell| &spell.name), "and"));
                    set(&label, Cell::Magic, &list.join(", "))
                };
                let all = std::iter::once(set("All of them", Cell::Magic, &spells));
                ("Some spells seem to be marked. Which are memorised?".to_owned(), all.chain(parts.map(only)).collect())
            }
            Doubt::UnreadSpells { spells: unread } => {
                let more = format!("{spells}, {}", unread.join(", "));
                (
                    format!("Has {name} memorised {}, from line {line}?", listed(unread, "and")),
                    vec![set("Yes", Cell::Magic, more.trim_start_matches(", ")), set("No", Cell::Magic, &spells)],
                )
            }
        };
        Self { words, answers }
    }

    pub fn of_unread_being(line: usize, source: &Source) -> Self {
        let name = || source.answer(line);
        Self {
            words: format!("{}, line {line}, has scores that were not read. Is it a being?", source.label()),
            answers: vec![answer("Yes, give it a row", name(), A_BEING), answer("No", name(), "")],
        }
    }

    /// Whether none of its controls has been set, by a button or by typing.
    pub fn is_open(&self, edits: &Edits) -> bool {
        self.answers.iter().all(|answer| edits.get(&answer.name).is_none())
    }

    pub fn draw(&self) -> Markup {
        html! { div.question {
            span { (self.words) }
            @for Answer { label, name, value } in &self.answers { button type="button" name=(name) value=(value) { (label) } }
        } }
    }
}
