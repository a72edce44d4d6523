//! What is known of a command apart from its struct: its word, its help, who may give it and what it accepts.

use super::arguments::{Argument, Given, SyntaxError, Visit};
use super::field::{Section, SheetField};
use super::param::Param;
use super::param::param;
use super::value::Face;

/// How a command is carried out. Its [`Spec`] says which of these it takes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Options {
    pub force: bool,
    pub preview: bool,
    pub dice: Vec<Face>,
    pub roll: bool,
}

#[expect(non_upper_case_globals, reason = "each is named after its field")]
impl Options {
    /// Passes a rule's precondition (C6).
    pub const force: &Param = param!(true, force: bool,);
    /// Shows what would happen.
    pub const preview: &Param =
        param!(true, preview: bool, "Shows what would happen. Nothing is rolled, spent or logged.");
    /// The faces of physical dice (C5).
    pub const dice: &Param = param!(true, dice: Vec<Face>, "The faces of physical dice, in the order of rolling.");
    /// Has the table roll.
    pub const roll: &Param =
        param!(true, roll: bool, "Lets the table roll this once, where it would ask for physical dice.");

    pub(super) fn read(given: &[Given]) -> Result<Self, SyntaxError> {
        Ok(Self {
            force: Argument::read(Self::force, given)?,
            preview: Argument::read(Self::preview, given)?,
            dice: Argument::read(Self::dice, given)?,
            roll: Argument::read(Self::roll, given)?,
        })
    }

    pub(super) fn visit(&self, visit: &mut Visit) {
        self.force.visit(Self::force, visit);
        self.preview.visit(Self::preview, visit);
        self.dice.visit(Self::dice, visit);
        self.roll.visit(Self::roll, visit);
    }
}

/// The description of one command.
#[derive(Debug, Clone, Copy)]
pub struct Spec {
    /// The word that starts it.
    pub word: &'static str,
    /// Other spellings of that word.
    pub aliases: &'static [&'static str],
    /// The heading that help lists it under.
    pub topic: &'static str,
    /// Its first sentence.
    pub summary: &'static str,
    /// Any further sentences, each after a space.
    pub details: &'static str,
    /// A line that uses it.
    pub example: &'static str,
    /// Whether players may use it too (V6).
    pub for_players: bool,
    /// Whether it takes `--preview`.
    pub has_preview: bool,
    /// What `--force` passes. Every command accepts it, and help lists it where it does something.
    pub force: Option<&'static str>,
    pub(super) rolls_dice: bool,
    pub(super) params: &'static [&'static Param],
    /// The parts of a sheet whose fields it takes as flags.
    pub(super) takes_section: Option<fn(Section) -> bool>,
}

impl Spec {
    pub(super) const fn referee(word: &'static str) -> Self {
        Self {
            word,
            aliases: &[],
            topic: "",
            summary: "",
            details: "",
            example: word,
            for_players: false,
            has_preview: false,
            force: None,
            rolls_dice: false,
            params: &[],
            takes_section: None,
        }
    }

    pub(super) const fn anyone(word: &'static str) -> Self {
        Self { for_players: true, ..Self::referee(word) }
    }

    pub(super) const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub(super) const fn previews(self) -> Self {
        Self { has_preview: true, ..self }
    }

    pub(super) const fn rolls_dice(self) -> Self {
        Self { rolls_dice: true, ..self }
    }

    pub(super) const fn force(self, what_it_passes: &'static str) -> Self {
        Self { force: Some(what_it_passes), ..self }
    }

    /// The fields of a sheet that it takes.
    pub fn sheet_fields(&self) -> impl Iterator<Item = &'static SheetField> {
        let taken =
            |takes: fn(Section) -> bool| SheetField::ALL.iter().copied().filter(move |field| takes(field.section));
        self.takes_section.into_iter().flat_map(taken)
    }

    /// Its flags, apart from `--force`.
    pub fn flags(&self) -> impl Iterator<Item = &'static Param> {
        let own = self.params.iter().copied().filter(|param| param.is_flag);
        let dice = [Options::dice, Options::roll].into_iter().filter(|_| self.rolls_dice);
        let sheet = self.sheet_fields().map(|field| field.param);
        sheet.chain(own).chain(dice).chain(self.has_preview.then_some(Options::preview))
    }

    /// The flag with this name, in any letter case.
    pub(crate) fn flag(&self, name: &str) -> Option<&'static Param> {
        self.flags().chain([Options::force]).find(|flag| flag.name.eq_ignore_ascii_case(name))
    }

    /// Its positional words, in order.
    pub fn positionals(&self) -> impl Iterator<Item = &'static Param> + use<> {
        self.params.iter().copied().filter(|param| !param.is_flag)
    }

    /// What the positional word at this index is for.
    pub(crate) fn positional(&self, index: usize) -> Option<&'static Param> {
        self.positionals().nth(index).or_else(|| self.positionals().last().filter(|last| last.takes_the_rest()))
    }

    /// Its word and its positional words, as help writes them.
    pub fn usage(&self) -> String {
        self.positionals().fold(self.word.to_owned(), |usage, param| format!("{usage} {}", param.usage()))
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.iter().copied().chain([self.word])
    }
}
