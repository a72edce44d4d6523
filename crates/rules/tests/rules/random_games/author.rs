//! Makes up commands from `moves.txt`, most of which suit the table.

use silvercord_rules::command::quote;
use silvercord_rules::state::Being;
use silvercord_rules::{Dice, SeededDice, Table};

pub struct Author(pub SeededDice);

impl Author {
    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices: Vec<T> = choices.into_iter().collect();
        (!choices.is_empty()).then(|| choices.swap_remove(self.0.roll(choices.len() as u32) as usize - 1))
    }

    /// A line from a section of the moves. `is_secret` tells which beings `{hidden}` means.
    pub fn line(&mut self, section: &str, table: &Table, is_secret: impl Fn(&Being) -> bool) -> String {
        let section = include_str!("moves.txt").split("# ").find(|it| it.starts_with(section)).unwrap();
        let template = self.pick(section.lines().skip(1).filter(|line| !line.is_empty())).unwrap();
        let chosen = fill(template, ['[', ']'], |choices| self.pick(choices.split('|')).unwrap().to_owned());

        let mut first = None;
        let line = fill(&chosen, ['{', '}'], |kind| {
            let words: &[&str] = match kind {
                "form" => &["Owl", "Fog", "Wolf", "self"],
                "place" => &["Threshold", "Mill", "Cellar", "Moon"],
                "spell" => &["Sleep", "Web", "Dread"],
                "question" => {
                    let numbers = table.questions.open.iter().flat_map(|question| &question.numbers);
                    return self.pick(numbers).map_or(1, |(_, number)| *number).to_string();
                }
                _ => {
                    let fits = |being: &&Being| match kind {
                        "any" => true,
                        "hidden" => is_secret(being),
                        status => being.mind.status().word() == status,
                    };
                    let Some(being) = self.pick(table.beings.values().filter(fits)) else { return "Nobody".into() };
                    first.get_or_insert(being);
                    return quote(being.name.as_str()).into();
                }
            };
            self.pick(words).unwrap().to_string()
        });
        let player = first.and_then(|being| table.seats.get(being.role.players.first()?));
        match player.filter(|_| self.0.roll(2) == 1 && !line.contains("> ")) {
            Some(seat) => format!("{}> {line}", seat.name),
            None => line,
        }
    }
}

/// Replaces each bracketed part of a template.
fn fill(template: &str, brackets: [char; 2], mut replacement: impl FnMut(&str) -> String) -> String {
    let parts = template.split(brackets).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { replacement(part) } else { part.to_owned() }).collect()
}
