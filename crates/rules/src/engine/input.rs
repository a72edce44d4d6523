//! A command on its way in, as typed or as built.

use crate::adventure::start::Start;
use crate::command::Command;

/// What [`crate::Game::play`] takes.
#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    /// A refusal can point into it, and the log keeps it as it was typed.
    Line(&'a str),
    Command(&'a Command),
    /// Starts an adventure, as one step of undo.
    Adventure(&'a Start),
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

impl<'a> From<&'a Start> for Input<'a> {
    fn from(start: &'a Start) -> Self {
        Self::Adventure(start)
    }
}
