//! Every command, by topic.

mod astral;
mod looking;
mod setup;
mod spirit;
mod table;

use super::{Flag, Spec};
use crate::keyword::did_you_mean;
use crate::refusal::{Code, Refusal, Result};

const DICE: &[Flag] = &[
    Flag("--dice FACE,...", "The faces of physical dice, in the order of rolling."),
    Flag("--roll", "Lets the table roll this once, where it would ask for physical dice."),
];
const PREVIEW: &[Flag] = &[Flag("--preview", "Shows what would happen. Nothing is rolled, spent or logged.")];
const GATHER: &[Flag] = &[Flag(
    "--gather fail|partial|full,...",
    "Results for the spirits' Constitution checks that fall due, in time order. Referee only.",
)];

/// Commands that belong together.
pub struct Topic {
    pub title: &'static str,
    pub specs: &'static [Spec],
}

/// All the commands, in the order of the reference.
pub static TOPICS: &[Topic] = &[
    Topic { title: "Setting up", specs: setup::SPECS },
    Topic { title: "The astral plane", specs: astral::SPECS },
    Topic { title: "Spirits", specs: spirit::SPECS },
    Topic { title: "At the table", specs: table::SPECS },
    Topic { title: "Looking things up", specs: looking::SPECS },
];

/// Every command.
pub fn specs() -> impl Iterator<Item = &'static Spec> {
    TOPICS.iter().flat_map(|topic| topic.specs)
}

/// The command that a word starts.
pub fn find(word: &str) -> Option<&'static Spec> {
    specs().find(|spec| spec.is_named(word))
}

pub(super) fn named(word: &str) -> Result<&'static Spec> {
    find(word).ok_or_else(|| {
        let shown: String = word.chars().take(40).collect();
        let hint = did_you_mean(&shown, specs().map(Spec::name));
        Refusal::new(Code::UnknownCommand, format!("There is no command \"{shown}\".{hint} `help` lists them all."))
    })
}
