//! A command as a line again. Users' text can never become a flag or another word.

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use super::catalog::{Action, ChoosePicture, Command, Verb};
use super::param::{Arity, Layout, Param, Values};
use super::words::QUOTES;
use crate::value::name::Name;

/// Text as one word of a command.
pub fn quote(text: &str) -> Cow<'_, str> {
    let is_special = |letter: char| letter.is_whitespace() || QUOTES.contains(&letter);
    if !(text.is_empty() || text.contains(is_special) || text.starts_with(['—', '–']) || text.starts_with("--")) {
        return text.into();
    }
    let mut quoted = String::from('"');
    for letter in text.chars() {
        if letter == '\\' || QUOTES.contains(&letter) {
            quoted.push('\\');
        }
        quoted.push(letter);
    }
    (quoted + "\"").into()
}

impl Command {
    /// Each parameter that it has a value for, with that value as it would be typed.
    pub fn values(&self) -> Vec<(&'static Param, String)> {
        let mut values = Vec::new();
        let mut collect = |param, value| values.push((param, value));
        self.action.visit(&mut collect);
        self.options.visit(&mut collect);
        values
    }

    /// The beings that it names, in order.
    pub fn beings(&self) -> impl Iterator<Item = Name> + use<> {
        self.names(Values::Beings)
    }

    /// The places that it names, in order.
    pub fn places(&self) -> impl Iterator<Item = Name> + use<> {
        self.names(Values::Places)
    }

    fn names(&self, kind: Values) -> std::vec::IntoIter<Name> {
        let names = self.values().into_iter().filter(|(param, _)| self.kind_of(param) == kind);
        names.filter_map(|(_, name)| name.parse().ok()).collect::<Vec<_>>().into_iter()
    }

    /// What one of its parameters names.
    pub(super) fn kind_of(&self, param: &Param) -> Values {
        match &self.action {
            Action::ChoosePicture(it) if it.place && param == ChoosePicture::name => Values::Places,
            _ => param.placeholder.values,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = self.values();
        if self.verb().spec().positionals().any(|param| param.placeholder.layout == Layout::RestOfLine) {
            // Free text runs to the end of the line, so flags must come first.
            values.sort_by_key(|(param, _)| !param.is_flag);
        }
        self.verb().fmt(f)?;
        for (param, value) in values {
            f.write_char(' ')?;
            match (param.arity, param.placeholder.layout) {
                (Arity::Switch, _) => param.fmt(f)?,
                _ if param.is_flag => write!(f, "{param} {}", quote(&value))?,
                (_, Layout::RestOfLine) => f.write_str(&value)?,
                _ => f.write_str(&quote(&value))?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spec().word)
    }
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Verb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
