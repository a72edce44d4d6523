//! Beings kept on a shelf, ready to enter any table.

use serde::{Deserialize, Serialize};
use silvercord_rules::command::{Action, AddMonster, AddSpirit, Summon};
use silvercord_rules::quantity::Copies;
use silvercord_rules::{Command, Name};

use crate::{Being, Role};

/// A monster or spirit on the shelf.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestiaryEntry {
    pub name: Name,
    /// One line about it.
    pub about: String,
    /// The `monster` or `spirit` command that adds it.
    pub command: Command,
}

impl BestiaryEntry {
    /// The entries that Silvercord comes with.
    pub fn built_in() -> Vec<Self> {
        serde_json::from_str(include_str!("bestiary.json")).expect("the built-in bestiary is valid")
    }

    /// An imported monster, with the suggestions that are confirmed. A character has no entry.
    pub fn of(being: &Being) -> Option<Self> {
        let Role::Monster(monster) = &being.role else { return None };
        let about = monster.about.clone().unwrap_or_else(|| being.facts().join("; "));
        Some(Self { name: being.name.clone(), about, command: being.command() })
    }

    /// Whether every word of `search` is in its name, its line or its command, in any letter case.
    pub fn matches(&self, search: &str) -> bool {
        let text = format!("{} {} {}", self.name, self.about, self.command).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    /// The command that brings it in as a summons asks. A name that is taken gets a number.
    pub fn summon(self, summon: Summon) -> Command {
        let mut command = self.command;
        if let Action::AddMonster(AddMonster { count, sheet, .. }) | Action::AddSpirit(AddSpirit { count, sheet, .. }) =
            &mut command.action
        {
            *count = Some(summon.count.unwrap_or(Copies::MIN));
            (sheet.at, sheet.hidden) = (summon.at, summon.hidden);
        }
        command
    }
}
