//! What to do about a refusal.

use std::fmt;

use crate::command::{Command, Param, Set, SheetField, quote};
use crate::value::name::Name;

/// A way forward. Its `Display` is for someone who types, and a page turns it into a button or a field.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    /// Words that suit any front end.
    Advice(String),
    /// Words that help only someone who types commands.
    Typing(String),
    /// A command that the speaker can give now.
    Command(Command),
    /// A command that the speaker cannot give, and the referee can.
    AskReferee(Command),
    /// The same command goes ahead with this flag.
    AddFlag(&'static Param),
    /// The fields that a sheet lacks.
    Fill(Name, Vec<&'static SheetField>),
}

impl Hint {
    /// For someone who types commands.
    pub fn typing(words: impl Into<String>) -> Self {
        Self::Typing(words.into())
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Advice(words) | Self::Typing(words) => f.write_str(words),
            Self::Command(command) => write!(f, "Try `{command}`."),
            Self::AskReferee(command) => write!(f, "Ask the referee to `{}` them.", command.verb()),
            Self::AddFlag(flag) => write!(f, "Add {flag} to go ahead."),
            Self::Fill(name, fields) => {
                let flags: String = fields.iter().map(|field| format!(" {}", field.param.usage())).collect();
                write!(f, "Add that with `{} {}{flags}`.", Set::VERB, quote(name.as_str()))
            }
        }
    }
}
