//! Why a command was not carried out.

use std::ops::Range;

use serde::Serialize;

use crate::keyword::{did_you_mean, keywords};
use crate::name::Name;

macro_rules! codes {
    ($($variant:ident $word:literal $meaning:literal)+) => {
        keywords! {
            /// The stable name of a kind of refusal.
            Code { $(#[doc = $meaning] $variant = $word),+ }
        }

        impl Code {
            /// What this code says.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),+ }
            }
        }
    };
}

codes! {
    Syntax "syntax" "The line is not well formed."
    UnknownCommand "unknown-command" "No command has that word."
    BadValue "bad-value" "A value is unreadable or outside its range."
    Limit "limit" "The command would pass one of the stated limits."
    UnknownName "unknown-name" "The speaker knows nothing by that name."
    NameTaken "name-taken" "The name is in use."
    RefereeOnly "referee-only" "Only the referee may do this."
    NotYours "not-yours" "The being is not one of the speaker's characters."
    NotSeated "not-seated" "The speaker has no seat that can act."
    NumbersHidden "numbers-hidden" "The answer would give away numbers that are not revealed."
    MissingField "missing-field" "The sheet lacks a value that the rule needs."
    WrongState "wrong-state" "The being is not in a state that allows this."
    Defeated "defeated" "A defeated being cannot act or be attacked."
    OutOfReach "out-of-reach" "The two are not in one place."
    NotYourTurn "not-your-turn" "It is someone else's turn."
    AlreadyActed "already-acted" "That action is used up for this round."
    NoEncounter "no-encounter" "No encounter is running."
    InEncounter "in-encounter" "An encounter is already running."
    Untrained "untrained" "The character cannot meditate their way out."
    CannotPay "cannot-pay" "There is too little silver or Essence."
    LastEssence "last-essence" "Spending the last Essence needs confirming."
    NoSuchSpell "no-such-spell" "The being does not hold that spell."
    TooManySpells "too-many-spells" "More spells were offered than one roll may use."
    SameForm "same-form" "The being already wears that form."
    KnownForm "known-form" "A known form takes no dice and no spells."
    RepertoireFull "repertoire-full" "There is no room for another form."
    NoCord "no-cord" "The being has no intact cord."
    CordIntact "cord-intact" "The being's cord is intact."
    BodyUnavailable "body-unavailable" "The body is missing, dead, occupied or not empty."
    NoTrail "no-trail" "The follower did not see the other leave."
    NoSuchInfluence "no-such-influence" "The spirit does not have that Influence."
    RankTooLow "rank-too-low" "The spirit is too weak to touch physical things."
    NothingToEat "nothing-to-eat" "There is no free Essence by that name."
    WrongDice "wrong-dice" "The typed dice are too few, too many or impossible."
    DiceNeeded "dice-needed" "The table uses physical dice, and none were typed."
    TypedDiceOff "typed-dice-off" "The referee has turned typed dice off for this seat."
    RulingNeeded "ruling-needed" "The same proposal is already waiting for the referee."
    NoFight "no-fight" "No party and foes stand in one place."
    NothingToUndo "nothing-to-undo" "There is nothing to take back."
    NothingToRedo "nothing-to-redo" "There is nothing to restore."
    Stale "stale" "The table has moved on since the speaker last looked."
    Storage "storage" "The saved table could not be read or written."
}

/// Physical dice that a command still needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
pub struct DiceWanted {
    pub count: u32,
    pub sides: u32,
}

impl std::fmt::Display for DiceWanted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

/// A command that changed nothing, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    /// What is wrong, and what to do about it.
    pub message: String,
    /// The bytes of the line that are at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Range<usize>>,
    /// Dice to roll. Send the same line again with ` --dice` and their faces added at its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<DiceWanted>,
    /// Whose dice those are, where one command rolls for several. It follows the word "for".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    /// A name that is at fault, until it has been found in the line.
    #[serde(skip)]
    pub(crate) word: Option<Box<Name>>,
}

impl Refusal {
    /// A refusal that points at no part of the line.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), at: None, dice: None, purpose: None, word: None }
    }

    pub(crate) fn at(self, bytes: Range<usize>) -> Self {
        Self { at: Some(bytes), ..self }
    }

    /// Says what the dice are for, if this asks for dice.
    pub(crate) fn wanting_dice_for(self, purpose: String) -> Self {
        if self.dice.is_none() {
            return self;
        }
        Self { message: format!("{} They are for {purpose}.", self.message), purpose: Some(purpose), ..self }
    }

    /// `name` is none of `known`. The message suggests the nearest.
    pub(crate) fn unknown<'a>(
        code: Code,
        name: &Name,
        known: impl IntoIterator<Item = &'a Name>,
        problem: impl std::fmt::Display,
        advice: impl std::fmt::Display,
    ) -> Self {
        let hint = did_you_mean(name.as_str(), known.into_iter().map(Name::as_str));
        Self { word: Some(Box::new(name.clone())), ..Self::new(code, format!("{problem}{hint} {advice}")) }
    }
}

pub(crate) type Result<T = (), E = Refusal> = std::result::Result<T, E>;

/// Returns a refusal from the function around it.
macro_rules! refuse {
    ($code:ident, $($message:tt)+) => {
        return Err($crate::refusal::Refusal::new($crate::refusal::Code::$code, format!($($message)+)))
    };
}

/// Refuses unless the condition holds.
macro_rules! require {
    ($condition:expr, $code:ident, $($message:tt)+) => {
        if !$condition {
            $crate::refusal::refuse!($code, $($message)+);
        }
    };
}
pub(crate) use {refuse, require};
