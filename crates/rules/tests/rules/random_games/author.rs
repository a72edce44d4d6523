//! Makes up commands from `moves.txt`, most of which suit the table.

use silvercord_rules::command::{Verb, quote};
use silvercord_rules::state::{Being, BodyState};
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
        loop {
            let template = self.pick(section.lines().skip(1).filter(|line| !line.is_empty())).unwrap();
            if let Some(line) = self.fill_in(template, table, &is_secret) {
                return line;
            }
        }
    }

    /// The line, unless the table has nothing to fill a blank with.
    fn fill_in(&mut self, template: &str, table: &Table, is_secret: impl Fn(&Being) -> bool) -> Option<String> {
        let chosen = replace(template, ['[', ']'], |choices| self.pick(choices.split('|')).map(str::to_owned))?;
        let mut first = None;
        let line = replace(&chosen, ['{', '}'], |kind| match kind {
            "form" => self.pick(["Owl", "Fog", "Wolf", "self"]).map(str::to_owned),
            "place" => self.pick(["Threshold", "Threshold", "Mill", "Cellar", "Moon"]).map(str::to_owned),
            "spell" => self.pick(["Sleep", "Web", "Dread"]).map(str::to_owned),
            "question" => {
                let numbers = table.questions.open.iter().flat_map(|question| &question.numbers);
                self.pick(numbers).map(|(_, number)| number.to_string())
            }
            _ => {
                let being = self.pick(table.beings.values().filter(|being| match kind {
                    "any" => true,
                    "hidden" => is_secret(being),
                    "empty" => being.body_state() == Some(BodyState::Empty),
                    "food" => being.mind.remains().is_some(),
                    status => being.mind.status().word() == status,
                }))?;
                first.get_or_insert(being);
                Some(quote(being.name.as_str()).into())
            }
        })?;
        let is_for_players = line.split(' ').next()?.parse::<Verb>().is_ok_and(|verb| verb.spec().for_players);
        let player = first.and_then(|being| table.seats.get(being.role.players.first()?));
        Some(match player.filter(|_| is_for_players && self.0.roll(3) > 1) {
            Some(seat) => format!("{}> {line}", seat.name),
            None => line,
        })
    }
}

/// Replaces each bracketed part of a template.
fn replace(template: &str, brackets: [char; 2], mut with: impl FnMut(&str) -> Option<String>) -> Option<String> {
    let parts = template.split(brackets).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { with(part) } else { Some(part.to_owned()) }).collect()
}
