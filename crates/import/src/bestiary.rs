//! Beings kept for any table, and how imported ones join them without replacing any.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use silvercord_rules::command::{Action, AddCharacter, AddMonster, AddSpirit, Revise, SheetValues, Summon};
use silvercord_rules::quantity::Copies;
use silvercord_rules::state::Kind;
use silvercord_rules::{Command, Name, Table};

use crate::commands::next_free;
use crate::{Being, Role};

/// A being in the bestiary.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestiaryEntry {
    pub name: Name,
    /// One line about it.
    pub about: String,
    /// The `monster`, `spirit` or `character` command that adds it.
    pub command: Command,
}

/// The name and the sheet of a command that adds a being, by either kind of reference.
macro_rules! added_by {
    ($action:expr) => {
        match $action {
            Action::AddMonster(AddMonster { name, sheet, .. })
            | Action::AddSpirit(AddSpirit { name, sheet, .. })
            | Action::AddCharacter(AddCharacter { name, sheet }) => Some((name, sheet)),
            _ => None,
        }
    };
}

impl BestiaryEntry {
    /// The entries that Silvercord comes with.
    pub fn built_in() -> Vec<Self> {
        serde_json::from_str(include_str!("bestiary.json")).expect("the built-in bestiary is valid")
    }

    /// The entry for a command that adds a being.
    pub fn new(command: Command, about: String) -> Option<Self> {
        Some(Self { name: added_by!(&command.action)?.0.clone(), about, command })
    }

    /// An imported monster, with the suggestions that are confirmed. An imported character has no entry.
    pub fn of(being: &Being) -> Option<Self> {
        let Role::Monster(monster) = &being.role else { return None };
        Self::new(being.command(), monster.about.clone().unwrap_or_default())
    }

    /// What it is given when it is added.
    pub fn sheet(&self) -> SheetValues {
        added_by!(&self.command.action).map(|(_, sheet)| (**sheet).clone()).unwrap_or_default()
    }

    /// What sort of being it is, and how strong: `undead, 4 HD` or `spirit, rank 2`.
    pub fn sort(&self) -> String {
        match self.sheet() {
            SheetValues { hd: Some(dice), kind, .. } => {
                format!("{}, {} HD", kind.unwrap_or(Kind::Native), dice.whole())
            }
            SheetValues { rank: Some(rank), .. } => format!("spirit, rank {rank}"),
            SheetValues { level: Some(level), .. } => format!("character, level {level}"),
            _ => "character".to_owned(),
        }
    }

    /// Whether every word of `search` is in its name, its sort, its line or its command, in any letter case.
    pub fn matches(&self, search: &str) -> bool {
        search.split_whitespace().next().is_none() || {
            let text = format!("{} {} {} {}", self.name, self.sort(), self.about, self.command).to_lowercase();
            search.to_lowercase().split_whitespace().all(|word| text.contains(word))
        }
    }

    /// The commands that bring it to a table as a summons asks. A name that is taken gets a number.
    pub fn summon(&self, summon: &Summon, table: &Table) -> Vec<Command> {
        let copies = summon.count.unwrap_or(Copies::MIN);
        let mut placed = self.changed(|_, sheet| (sheet.at, sheet.hidden) = (summon.at.clone(), summon.hidden));
        let is_free = |name: &Name| table.being_named(name).is_none_or(|id| table[id].role.hidden && !summon.hidden);
        match &mut placed.command.action {
            Action::AddMonster(AddMonster { count, .. }) | Action::AddSpirit(AddSpirit { count, .. }) => {
                *count = Some(copies);
            }
            _ if copies > Copies::MIN || !is_free(&self.name) => {
                let mut last = usize::from(!is_free(&self.name));
                let names = (0..copies.get()).map(|_| next_free(&self.name, &mut last, is_free));
                return names.map(|free| placed.changed(|name, _| *name = free).command).collect();
            }
            _ => {}
        }
        vec![placed.command]
    }

    /// The entry with a revision's values in place of its own.
    #[must_use]
    pub fn revised(&self, Revise { about, clear, sheet: values, .. }: &Revise) -> Self {
        let revised = self.changed(|name, sheet| {
            sheet.overlay(values, clear);
            *name = sheet.rename.take().unwrap_or_else(|| name.clone());
        });
        Self { about: about.as_ref().map_or(revised.about, ToString::to_string), ..revised }
    }

    fn changed(&self, change: impl FnOnce(&mut Name, &mut SheetValues)) -> Self {
        let mut entry = self.clone();
        if let Some((name, sheet)) = added_by!(&mut entry.command.action) {
            change(name, sheet);
            entry.name = name.clone();
        }
        entry
    }

    /// The same being under another name. It keeps its form, so that rulings on forms hold for both.
    fn renamed(&self, new: Name) -> Self {
        self.changed(|name, sheet| {
            let old = std::mem::replace(name, new);
            sheet.form.get_or_insert(old);
        })
    }

    /// What it shares with its numbered copies.
    fn likeness(&self) -> String {
        self.changed(|name, sheet| *name = sheet.form.take().unwrap_or_else(|| name.clone())).command.to_string()
    }
}

/// What to do with a monster whose name the bestiary already has for a different one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum OnClash {
    /// The new one gets a number.
    #[default]
    KeepBoth,
    Replace,
    KeepOld,
}

/// What becomes of an imported monster in the bestiary.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shelving {
    New(BestiaryEntry),
    /// It is there already, just as it is.
    Same,
    /// Its name is taken, and so it has a number after it.
    Numbered(BestiaryEntry),
    Replacing(BestiaryEntry),
    /// Its name is taken, and it was to be left out.
    Skipped,
}

impl Shelving {
    /// What becomes of each monster, in order. Of two with one name, the second never replaces the first.
    pub fn plan(bestiary: &[BestiaryEntry], monsters: impl IntoIterator<Item = (BestiaryEntry, OnClash)>) -> Vec<Self> {
        let monsters: Vec<_> = monsters.into_iter().collect();
        let key = |entry: &BestiaryEntry| entry.name.key().to_owned();
        let mut replaceable: HashSet<_> = bestiary.iter().map(key).collect();
        let (mut taken, imported) =
            (replaceable.clone(), monsters.iter().map(|(it, _)| key(it)).collect::<HashSet<_>>());
        let mut held: HashSet<_> = bestiary.iter().map(BestiaryEntry::likeness).collect();
        let mut last_numbers = HashMap::new();
        let shelve = |(entry, on_clash): (BestiaryEntry, OnClash)| {
            let is_new = held.insert(entry.likeness());
            match on_clash {
                _ if taken.insert(key(&entry)) => Self::New(entry),
                _ if !is_new => {
                    replaceable.remove(entry.name.key());
                    Self::Same
                }
                OnClash::KeepOld => Self::Skipped,
                OnClash::Replace if replaceable.remove(entry.name.key()) => Self::Replacing(entry),
                _ => {
                    let last = last_numbers.entry(key(&entry)).or_insert(1);
                    let is_free = |name: &Name| !imported.contains(name.key()) && taken.insert(name.key().to_owned());
                    Self::Numbered(entry.renamed(next_free(&entry.name, last, is_free)))
                }
            }
        };
        monsters.into_iter().map(shelve).collect()
    }

    /// The entry to be written, if there is one.
    pub fn entry(&self) -> Option<&BestiaryEntry> {
        match self {
            Self::New(entry) | Self::Numbered(entry) | Self::Replacing(entry) => Some(entry),
            Self::Same | Self::Skipped => None,
        }
    }
}
