//! A command on its way in, as typed or as built.

use std::borrow::Cow;

use crate::command::Command;
use crate::refusal::Result;

/// What [`crate::Game::play`] takes.
#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    /// A refusal can point into it, and the log keeps it as it was typed.
    Line(&'a str),
    Command(&'a Command),
}

impl<'a> Input<'a> {
    /// The command, and the line for the log.
    pub(super) fn read(self) -> Result<(Cow<'a, Command>, Cow<'a, str>)> {
        Ok(match self {
            Self::Line(line) => (Cow::Owned(line.parse()?), line.trim().into()),
            Self::Command(command) => (Cow::Borrowed(command), command.to_string().into()),
        })
    }
}

impl<'a> From<&'a str> for Input<'a> {
    fn from(line: &'a str) -> Self {
        Self::Line(line)
    }
}

impl<'a> From<&'a String> for Input<'a> {
    fn from(line: &'a String) -> Self {
        Self::Line(line)
    }
}

impl<'a> From<&'a Command> for Input<'a> {
    fn from(command: &'a Command) -> Self {
        Self::Command(command)
    }
}
