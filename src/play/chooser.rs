//! Asks which table to play, when none was named.

use silvercord_rules::{Name, Start, Tone};
use silvercord_store::TableInfo;

use super::keyboard::{Keyboard, Typed};
use crate::page::Page;
use crate::tables;

/// The most recent tables are listed. Any other can be chosen by its name.
const LISTED: usize = 12;
const FIRST_TABLE: &str = "First table";

/// A table, and an adventure to lay on it.
#[derive(Clone)]
pub struct Choice {
    pub name: Name,
    pub adventure: Option<Start>,
}

impl Choice {
    /// An adventure on the table that is named after it.
    pub fn of(start: Start) -> Self {
        Self { name: start.adventure.title().clone(), adventure: Some(start) }
    }

    fn named(name: Name) -> Self {
        Self { name, adventure: None }
    }
}

/// `None` if the referee leaves instead. A pipe holds commands and not answers, so it gets the latest table.
pub fn ask(saved: &[TableInfo], keyboard: &mut Keyboard, page: &mut Page) -> anyhow::Result<Option<Choice>> {
    if !keyboard.is_terminal() {
        let latest = saved.first().map_or_else(|| FIRST_TABLE.parse(), |table| Ok(table.name.clone()))?;
        return Ok(Some(Choice::named(latest)));
    }
    let recent = &saved[..saved.len().min(LISTED)];
    let mut choices: Vec<_> = recent.iter().map(|table| Choice::named(table.name.clone())).collect();
    let mut rows: Vec<_> = tables::rows(recent).collect();
    for adventure in silvercord_adventures::all() {
        let choice = Choice::of(adventure.start.clone());
        if !recent.iter().any(|table| table.name.is(&choice.name)) {
            rows.push(format!("{}, the {} starter adventure", adventure.title, adventure.key));
            choices.push(choice);
        }
    }
    page.say(Tone::Heading, "Which table?");
    (1..).zip(rows).for_each(|(number, row)| page.verbatim(format!("  {number:2}  {row}")));
    page.say(Tone::Note, "Type a number, or a name for a new table. Enter alone takes 1.");
    loop {
        page.show()?;
        let Typed::Line(line) = keyboard.answer("table> ")? else { return Ok(None) };
        let problem = match Some(line.trim()).filter(|line| !line.is_empty()).unwrap_or("1") {
            "quit" | "exit" => return Ok(None),
            typed => match (typed.parse::<usize>(), typed.parse::<Name>()) {
                (Ok(number), _) if (1..=choices.len()).contains(&number) => {
                    return Ok(Some(choices[number - 1].clone()));
                }
                (Ok(_), _) => format!("The numbers go from 1 to {}.", choices.len()),
                (_, Ok(name)) => return Ok(Some(Choice::named(name))),
                (_, Err(problem)) => problem.to_string(),
            },
        };
        page.say(Tone::Failure, problem);
    }
}
