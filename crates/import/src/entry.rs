//! An entry is what every reader finds: a name with labelled values.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use crate::label::{Field, Holding};
use crate::spells::{self, Listed};
use crate::{Assumption, Doubt, Fault, class, value};

pub(crate) const SCORES: [(Field, &str); 3] =
    [(Field::Int, "Intelligence"), (Field::Wis, "Wisdom"), (Field::Cha, "Charisma")];

/// A value as written.
#[derive(Debug, Clone)]
pub(crate) struct Labelled<'a> {
    pub field: Field,
    pub text: Cow<'a, str>,
    pub line: usize,
}

/// A paragraph of description, or with a title, a special ability.
#[derive(Debug, Clone)]
pub(crate) struct Passage<'a> {
    pub title: Option<Cow<'a, str>>,
    pub text: Cow<'a, str>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Entry<'a> {
    pub line: usize,
    pub name: Cow<'a, str>,
    pub values: Vec<Labelled<'a>>,
    pub passages: Vec<Passage<'a>>,
    /// Spells from a source that keeps name, level and copies apart.
    pub spells: Vec<(Holding, Listed)>,
    /// Its role, from a source that states it.
    pub is_monster: Option<bool>,
    pub assumed: Vec<Assumption>,
    /// What the reader was not sure of, each with its line.
    pub doubts: Vec<(usize, Doubt)>,
}

/// A name or other text, checked by the rules.
pub(crate) fn words<T: FromStr<Err: Display>>(what: &'static str, text: &str) -> Result<T, Fault> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Fault::unreadable(what, text, "Save the file as UTF-8."));
    }
    let is_evenly_spaced = text.split(' ').all(|word| !word.is_empty() && !word.contains(char::is_whitespace));
    let text: Cow<str> =
        if is_evenly_spaced { text.into() } else { text.split_whitespace().collect::<Vec<_>>().join(" ").into() };
    text.parse().map_err(|error| Fault::unreadable(what, &text, error))
}

impl<'a> Entry<'a> {
    pub fn push(&mut self, field: Field, text: impl Into<Cow<'a, str>>, line: usize) {
        self.values.push(Labelled { field, text: text.into(), line });
    }

    /// Every value of a field that says something.
    pub fn all(&self, field: Field) -> impl Iterator<Item = &Labelled<'a>> {
        self.values.iter().filter(move |found| found.field == field && !value::is_blank(&found.text))
    }

    /// The first value of a field that is a number, or else the first.
    pub fn get(&self, field: Field) -> Option<&Labelled<'a>> {
        self.all(field).min_by_key(|found| !value::is_numeric(&found.text))
    }

    pub fn has(&self, field: Field) -> bool {
        self.all(field).next().is_some()
    }

    pub fn name_after_file(&mut self, stem: &str) {
        self.name = stem.replace(['_', '-'], " ").into();
        self.assumed.push(Assumption::NameFromFile);
        self.doubts.push((self.line, Doubt::WeakName));
    }

    /// Whether there is enough here to be worth a being or a problem. A spell's "Level 3" is not.
    pub fn is_being(&self) -> bool {
        use Field::*;
        let count = |fields: &[Field]| fields.iter().filter(|field| self.has(**field)).count();
        // A sheet may go on to describe its spells, each with a level.
        if count(&[HitDice, Mana, Mental, Int, Wis, Cha, Class, Armour]) == 0
            && spells::well_known(&self.name).is_some()
        {
            return false;
        }
        let is_classed = || !self.has(Class) && self.class().is_some();
        count(&[HitDice, Mana, Mental]) > 0
            || count(&[Level, Class, Int, Wis, Cha, Armour, HitPoints, Move, Morale]) + usize::from(is_classed()) > 1
            || self.has(Armour) && self.values.iter().any(|found| found.field == HitDice)
            || self.has(Level) && self.values.iter().any(|found| matches!(found.field, Spells(_)))
    }

    /// The value that holds its level. Either label may hold both, as in `Class: Cleric 4` and `Level: 4th level Cleric`.
    pub fn stated_level(&self) -> Option<&Labelled<'a>> {
        let mut values = self.all(Field::Level).chain(self.all(Field::Class));
        values.find(|found| !value::levels_and_class(&found.text).0.is_empty())
    }

    /// Its class, and the line that gives it.
    pub fn class(&self) -> Option<(usize, String)> {
        self.all(Field::Class).chain(self.all(Field::Level)).find_map(|found| {
            let (levels, class) = value::levels_and_class(&found.text);
            let is_named =
                class.starts_with(char::is_uppercase) || class::is_named_in(&class) || class::is_abbreviated(&class);
            let is_class =
                class.contains(char::is_alphabetic) && (found.field == Field::Class || !levels.is_empty() && is_named);
            is_class.then_some((found.line, class))
        })
    }

    pub fn has_no_experience(&self) -> bool {
        self.get(Field::Experience).and_then(|found| value::number(found.text.trim())).is_some_and(|xp| xp == "0")
    }

    /// Its Intelligence, Wisdom and Charisma, where they are given as modifiers and not as scores.
    pub fn modifiers(&self) -> Option<[i8; 3]> {
        const HIGHEST: i8 = 5;
        let [int, wis, cha] = SCORES.map(|(field, _)| {
            let text = self.get(field)?.text.trim();
            let has_score = value::number(text).is_some_and(|score| score.parse().is_ok_and(|it: i8| it > HIGHEST));
            value::modifier(text).filter(|_| !has_score)
        });
        Some([int?, wis?, cha?])
    }

    /// The spells of all its lists, each with its line.
    pub fn listed_spells(&self) -> Vec<(usize, Holding, Listed)> {
        let mut listed: Vec<_> = self.spells.iter().map(|(holding, it)| (self.line, *holding, it.clone())).collect();
        for found in &self.values {
            if let Field::Spells(list) = found.field {
                listed
                    .extend(spells::read(&found.text, list.level).into_iter().map(|it| (found.line, list.holding, it)));
            }
        }
        listed
    }
}
