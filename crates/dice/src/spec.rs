//! A whole roll as a player writes it: `6x 1d20+2 >= 15 sneak`.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::die::Comparison;
use crate::distribution::{self, Distribution, TooLarge};
use crate::expr::{Expr, Pool};
use crate::label;
use crate::parse::{ParseError, Parser};
use crate::roll::Roll;
use crate::source::Dice;

/// An expression, with how often it is rolled, what it must reach, and what it is for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RollSpec {
    repeats: u32,
    expr: Expr,
    target: Option<(Comparison, Expr)>,
    /// Whether it was written as `2-in-6`, which is `1d6 <= 2`.
    is_chance_in: bool,
    label: Option<Box<str>>,
}

/// One of the repeats of a [`RollSpec`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    roll: Roll,
    target: Option<(Comparison, Roll)>,
    bonus: i64,
}

impl FromStr for RollSpec {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parser = Parser::new(text)?;
        let repeats = parser.repeats()?;
        let chance_in = parser.chance_in()?;
        let is_chance_in = chance_in.is_some();
        let label_start = parser.stop_at(|from| label::start(text, from));
        let (expr, target) = match chance_in {
            Some((die, most)) => (die, Some((Comparison::AtMost, most))),
            None => {
                let expr = parser.expression()?;
                let target = parser.comparison().map(|comparison| Ok((comparison, parser.expression()?)));
                (expr, target.transpose()?)
            }
        };
        parser.end()?;
        Ok(Self { repeats, expr, target, is_chance_in, label: label::read(text, label_start)? })
    }
}

impl RollSpec {
    /// How many times it is rolled.
    pub fn repeats(&self) -> u32 {
        self.repeats
    }

    /// What it is for.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The pools of every repeat, in the order in which they are rolled.
    pub fn pools(&self) -> impl Iterator<Item = Pool> {
        let once = || self.expr.pools().chain(self.target.iter().flat_map(|(_, target)| target.pools()));
        (0..self.repeats).flat_map(move |_| once())
    }

    /// Rolls every repeat.
    pub fn roll(&self, dice: &mut dyn Dice) -> Vec<Attempt> {
        let sides = self.pools().flat_map(|pool| std::iter::repeat_n(pool.sides, pool.count as usize));
        let faces: Vec<_> = sides.map(|sides| dice.roll(sides)).collect();
        self.roll_on(&faces, dice)
    }

    /// Goes on from a face for each die of the [`pools`](Self::pools), with `more` for rerolls and explosions.
    pub fn roll_on(&self, mut faces: &[u32], more: &mut dyn Dice) -> Vec<Attempt> {
        let mut roll = |expr: &Expr| {
            let own;
            (own, faces) = faces.split_at(expr.dice() as usize);
            expr.roll_on(own.to_vec(), more)
        };
        let attempt = |_| Attempt {
            roll: roll(&self.expr),
            target: self.target.as_ref().map(|(comparison, target)| (*comparison, roll(target))),
            bonus: 0,
        };
        (0..self.repeats).map(attempt).collect()
    }

    /// The chance of every total of one repeat.
    pub fn distribution(&self) -> Result<Distribution, TooLarge> {
        self.expr.distribution()
    }

    /// The chance that one repeat succeeds, if it has a target.
    pub fn chance_of_success(&self) -> Result<Option<f64>, TooLarge> {
        let chance = |(comparison, target): &(Comparison, Expr)| {
            Ok(distribution::difference(&self.expr, target)?.within(comparison.passing(0)))
        };
        self.target.as_ref().map(chance).transpose()
    }
}

impl Attempt {
    /// Helps the roll by `bonus`. Where a low roll is wanted, that raises the target and not the total.
    #[must_use]
    pub fn with_bonus(self, bonus: i64) -> Self {
        Self { bonus, ..self }
    }

    /// What it comes to.
    pub fn total(&self) -> i64 {
        self.roll.total() + self.bonuses().0
    }

    /// Whether it meets its target, if it has one.
    pub fn succeeds(&self) -> Option<bool> {
        let (comparison, target) = self.target.as_ref()?;
        Some(comparison.passing(target.total() + self.bonuses().1).contains(&self.total()))
    }

    /// The working, with `bonus` as the words for the bonus, such as ` + 1 (Sleep)`.
    pub fn working(&self, bonus: &str) -> String {
        let (to_total, to_target) = if self.wants_low() { ("", bonus) } else { (bonus, "") };
        let total = format!("{}{to_total} = {}", self.roll, self.total());
        let Some((comparison, target)) = &self.target else { return total };
        let words = match comparison {
            Comparison::Below => "less than",
            Comparison::AtMost => "at most",
            Comparison::Equal => "exactly",
            Comparison::AtLeast => "at least",
            Comparison::Above => "more than",
        };
        format!("{total}, needing {words} {target}{to_target}")
    }

    fn wants_low(&self) -> bool {
        matches!(self.target, Some((Comparison::Below | Comparison::AtMost, _)))
    }

    /// What is added to the total, and what to the target.
    fn bonuses(&self) -> (i64, i64) {
        if self.wants_low() { (0, self.bonus) } else { (self.bonus, 0) }
    }
}

impl fmt::Display for RollSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.repeats > 1 {
            write!(f, "{}x ", self.repeats)?;
        }
        match (&self.target, self.expr.pools().next()) {
            (Some((_, most)), Some(die)) if self.is_chance_in => write!(f, "{most}-in-{}", die.sides)?,
            (Some((comparison, target)), _) => write!(f, "{} {comparison} {target}", self.expr)?,
            (None, _) => self.expr.fmt(f)?,
        }
        match self.label() {
            Some(label) if label::stands_alone(label) => write!(f, " {label}"),
            Some(label) => write!(f, " # {label}"),
            None => Ok(()),
        }
    }
}

impl Serialize for RollSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
