//! The definition of a command. Its usage line is also its grammar.

use super::Args;
use crate::refusal::Result;
use crate::reply::Reply;
use crate::request::Request;
use crate::sight::Eyes;
use crate::turn::Turn;

/// What a command does.
#[derive(Clone, Copy)]
pub(crate) enum Run {
    /// Changes the game, as one step of undo.
    Move(fn(&mut Turn, &Args) -> Result),
    /// Goes in the log, and undo passes over it unless it changed the game.
    Aside(fn(&mut Turn, &Args) -> Result),
    Query(fn(&Eyes, &Args) -> Result<Reply>),
    /// Needs something that the rules do not have: the solver, the saved log or the bestiary.
    Request(fn(&Eyes, &Args) -> Result<Request>),
    Undo,
    Redo,
}

/// A flag's usage, such as `--cord`, `--edge a|b` or `--spend SPELL...`, and what it does.
#[derive(Debug, Clone, Copy)]
pub struct Flag(pub &'static str, pub &'static str);

impl Flag {
    /// `--force`, with what it lets the referee do in one command.
    pub(super) const fn force(about: &'static str) -> Self {
        Self("--force", about)
    }

    /// Its name, without the dashes.
    pub fn name(self) -> &'static str {
        self.0[2..].split_once(' ').map_or(&self.0[2..], |(name, _)| name)
    }

    /// The label of its value, if it takes one.
    pub fn value(self) -> Option<&'static str> {
        self.0.split_once(' ').map(|(_, label)| label.trim_end_matches("..."))
    }

    /// Whether it may be given more than once.
    pub fn repeats(self) -> bool {
        self.0.ends_with("...")
    }

    pub(super) fn is_named(self, name: &str) -> bool {
        starts_with_word(&self.0[2..], name)
    }
}

/// A positional word in a usage line: `NAME`, `[NAME]`, `NAME...`, or `TEXT...` for the rest of the line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Param(&'static str);

impl Param {
    pub fn label(self) -> &'static str {
        self.0.trim_matches(['[', ']', '.'])
    }

    pub fn is_optional(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn repeats(self) -> bool {
        self.0.trim_end_matches(']').ends_with("...")
    }

    pub fn is_free_text(self) -> bool {
        self.0 == "TEXT..."
    }
}

/// One command.
#[derive(Clone, Copy)]
pub struct Spec {
    /// Its word and its positional words.
    pub usage: &'static str,
    pub about: &'static str,
    /// A line that uses it.
    pub example: &'static str,
    /// Other spellings of its word.
    pub aliases: &'static [&'static str],
    /// Whether players may use it too (V6).
    pub for_players: bool,
    flags: &'static [Flag],
    shared_flags: &'static [&'static [Flag]],
    pub(crate) run: Run,
}

impl Spec {
    pub(super) const fn referee(usage: &'static str, about: &'static str, run: Run) -> Self {
        Self { usage, about, example: usage, aliases: &[], for_players: false, flags: &[], shared_flags: &[], run }
    }

    pub(super) const fn anyone(usage: &'static str, about: &'static str, run: Run) -> Self {
        Self { for_players: true, ..Self::referee(usage, about, run) }
    }

    pub(super) const fn with(self, flags: &'static [Flag]) -> Self {
        Self { flags, ..self }
    }

    pub(super) const fn sharing(self, shared_flags: &'static [&'static [Flag]]) -> Self {
        Self { shared_flags, ..self }
    }

    pub(super) const fn like(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub(super) const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// The word that starts it.
    pub fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    /// Its own flags. Every command that is logged accepts `--force`, which is listed only where it does something.
    pub fn flags(&self) -> impl Iterator<Item = Flag> {
        self.flags.iter().chain(self.shared_flags.iter().copied().flatten()).copied()
    }

    pub(super) fn flag(&self, name: &str) -> Option<Flag> {
        let force = matches!(self.run, Run::Move(_) | Run::Aside(_)).then_some(Flag::force(""));
        self.flags().chain(force).find(|flag| flag.is_named(name))
    }

    pub(super) fn is_named(&self, word: &str) -> bool {
        starts_with_word(self.usage, word) || self.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(word))
    }

    /// What the positional word at this index must be.
    pub(super) fn param(&self, index: usize) -> Option<Param> {
        self.params().nth(index).or_else(|| self.params().last().filter(|last| last.repeats()))
    }

    pub(super) fn params(&self) -> impl Iterator<Item = Param> {
        self.usage.split_ascii_whitespace().skip(1).map(Param)
    }
}

fn starts_with_word(usage: &str, word: &str) -> bool {
    let Some((start, rest)) = usage.as_bytes().split_at_checked(word.len()) else { return false };
    rest.first().is_none_or(|next| *next == b' ') && start.eq_ignore_ascii_case(word.as_bytes()) && !word.contains(' ')
}
