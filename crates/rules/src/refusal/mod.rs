//! Why a command was not carried out: a code, a cause and a hint, kept apart until they are shown.

mod hint;

use std::fmt;
use std::ops::Range;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

pub use hint::Hint;

use crate::command::{Command, Param, SyntaxError};
use crate::mechanics::dice_wanted::DiceWanted;
use crate::state::Flaw;
use crate::value::code::Code;
use crate::value::name::{Name, fold};
use crate::value::wording::did_you_mean;

/// A command that changed nothing, and why. Its `Display` is the cause and the hint, for someone who types.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Refusal {
    pub code: Code,
    /// What is wrong, with no command syntax unless the fault is in the typing.
    pub cause: String,
    pub hint: Option<Box<Hint>>,
    /// The bytes of the line that are at fault.
    pub at: Option<Range<usize>>,
    /// The word or flag that is at fault, which is also a form's field.
    pub param: Option<&'static Param>,
    /// Dice to roll. Send the same command again with their faces added.
    pub dice: Option<DiceWanted>,
    /// Whose dice those are, where one command rolls for several. It follows the word "for".
    pub purpose: Option<Box<str>>,
    /// Whose each of those dice is, where they differ.
    pub rollers: Option<Box<Rollers>>,
    /// A name that is at fault, until it has been found in the line.
    name: Option<Box<Name>>,
}

/// A name for each die.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Rollers(pub Vec<String>);

impl Refusal {
    /// A refusal with no hint, which points at no part of the command.
    pub fn new(code: Code, cause: impl Into<String>) -> Self {
        let (cause, rollers) = (cause.into(), None);
        Self { code, cause, hint: None, at: None, param: None, dice: None, purpose: None, rollers, name: None }
    }

    /// The same refusal with this hint.
    #[must_use]
    pub fn hint(self, hint: impl Into<Option<Hint>>) -> Self {
        Self { hint: hint.into().map(Box::new), ..self }
    }

    /// The same refusal, blaming this word or flag.
    #[must_use]
    pub fn about(self, param: &'static Param) -> Self {
        Self { param: Some(param), ..self }
    }

    /// The same refusal, for a command that its speaker never saw and that it must not point into.
    #[must_use]
    pub fn unlocated(self) -> Self {
        Self { at: None, param: None, name: None, ..self }
    }

    pub(crate) fn wanting(self, dice: DiceWanted) -> Self {
        Self { dice: Some(dice), ..self }
    }

    /// Says what the dice are for, if this asks for dice.
    pub(crate) fn wanting_dice_for(self, purpose: String) -> Self {
        if self.dice.is_none() {
            return self;
        }
        Self { cause: format!("{} They are for {purpose}.", self.cause), purpose: Some(purpose.into()), ..self }
    }

    /// Names the dice, if this asks for one from each of these.
    pub(crate) fn rolled_by(self, rollers: &[&str]) -> Self {
        let missing = self.dice.map_or(0, |dice| dice.count as usize);
        let rollers = rollers[rollers.len().saturating_sub(missing)..].iter().map(ToString::to_string).collect();
        Self { rollers: self.dice.map(|_| Box::new(Rollers(rollers))), ..self }
    }

    /// `name` is none of `known`. The cause suggests the nearest.
    pub fn unknown<'a>(code: Code, cause: String, name: &Name, known: impl IntoIterator<Item = &'a Name>) -> Self {
        let nearest = did_you_mean(name.as_str(), known.into_iter().map(Name::as_str));
        Self { name: Some(Box::new(name.clone())), ..Self::new(code, cause + &nearest) }
    }

    /// Points at the part of a line that is to blame.
    pub(crate) fn located_in(mut self, line: &str) -> Self {
        let (name, param) = (self.name.take(), self.param);
        if self.at.is_none() && (name.is_some() || param.is_some()) {
            let is_named = |text: &str| name.as_ref().is_some_and(|name| fold(text.trim()) == name.key());
            self.at = Command::find_in(line, |given, text| Some(given) == param || is_named(text));
        }
        self
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.hint.as_ref().map_or(Ok(()), |hint| write!(f, " {hint}"))
    }
}

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("code", &self.code)?;
        object.serialize_entry("message", &self.to_string())?;
        self.at.iter().try_for_each(|at| object.serialize_entry("at", at))?;
        self.param.iter().try_for_each(|param| object.serialize_entry("field", &param.to_string()))?;
        self.dice.iter().try_for_each(|dice| object.serialize_entry("dice", dice))?;
        self.purpose.iter().try_for_each(|purpose| object.serialize_entry("purpose", purpose))?;
        self.rollers.iter().try_for_each(|rollers| object.serialize_entry("rollers", rollers))?;
        object.end()
    }
}

impl From<SyntaxError> for Refusal {
    fn from(SyntaxError { code, cause, advice, at, param }: SyntaxError) -> Self {
        Self { at: Some(at).filter(|at| at.end > 0), param, ..Self::new(code, cause).hint(advice.map(Hint::Typing)) }
    }
}

impl From<Flaw> for Refusal {
    fn from(flaw: Flaw) -> Self {
        let (code, cause, advice) = match flaw {
            Flaw::TooMany(most, what) => {
                (Code::Limit, format!("A table takes at most {most} {what}."), "Make do with fewer.")
            }
            Flaw::Impossible(what) => (Code::BadValue, format!("That would leave {what}."), "Give other values."),
            Flaw::MissingBeing | Flaw::MissingPlace => {
                (Code::Storage, format!("The table is damaged: {flaw}."), "Restore a backup.")
            }
        };
        Self::new(code, cause).hint(Hint::Advice(advice.to_owned()))
    }
}

pub(crate) type Result<T = (), E = Refusal> = std::result::Result<T, E>;

/// What a check fails with: a [`Refusal`], or `()` where only yes or no matters and no words should be built.
pub(crate) trait Failure {
    fn from_refusal(refusal: impl FnOnce() -> Refusal) -> Self;
}

impl Failure for Refusal {
    fn from_refusal(refusal: impl FnOnce() -> Refusal) -> Self {
        refusal()
    }
}

impl Failure for () {
    fn from_refusal(_: impl FnOnce() -> Refusal) {}
}

/// Returns a refusal from the function around it. A literal cause or hint is a format string.
macro_rules! refuse {
    ($code:ident, $cause:literal $(, $($hint:tt)*)?) => {
        $crate::refusal::refuse!($code, format!($cause) $(, $($hint)*)?)
    };
    ($code:ident, $cause:expr, $advice:literal $(,)?) => {
        $crate::refusal::refuse!($code, $cause, $crate::refusal::Hint::Advice(format!($advice)))
    };
    ($code:ident, $cause:expr $(, $hint:expr)? $(,)?) => {
        return Err($crate::refusal::Failure::from_refusal(|| {
            $crate::refusal::Refusal::new($crate::value::code::Code::$code, $cause)$(.hint($hint))?
        }))
    };
}

/// Refuses unless the condition holds.
macro_rules! require {
    ($condition:expr, $($refusal:tt)+) => {
        if !$condition {
            $crate::refusal::refuse!($($refusal)+);
        }
    };
}
pub(crate) use {refuse, require};
