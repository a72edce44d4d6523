//! Text to tree, by recursive descent, checking every limit on the way.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use crate::die::{Comparison, Die, Reroll};
use crate::expr::{Expr, Group, Keep, Node, Operator};
use crate::limits;

/// Why some text is not a dice expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct ParseError {
    /// The bytes at fault. The range is empty if the text ended too soon.
    pub at: Range<usize>,
    /// What is wrong there.
    pub problem: Problem,
}

/// The kinds of [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("Expected dice or a number, as in 2d6+1.")]
    ExpectedValue,
    #[error("Expected the number of sides after the d, as in d20 or d%.")]
    ExpectedSides,
    #[error("Did not expect `{0}` here. Join dice and numbers with + - * or /, and pick dice with kh, kl, dh or dl.")]
    Unexpected(char),
    #[error("This bracket is never closed.")]
    Unclosed,
    #[error("A roll takes from 1 to {} dice.", limits::DICE)]
    DiceCount,
    #[error("A die has from 1 to {} sides.", limits::SIDES)]
    Sides,
    #[error("Keep at least one die, and no more than the {0} rolled.")]
    Kept(u32),
    #[error("Reroll some of the die's faces but not all, as in d6r1 or d6r<3.")]
    Rerolled,
    #[error("This die would explode every time.")]
    Endless,
    #[error("This could divide by 0.")]
    DivisionByZero,
    #[error("The first number cannot be more than the second, as in 2-in-6.")]
    Chance,
    #[error("A roll is repeated from 1 to {} times.", limits::REPEATS)]
    Repeats,
    #[error(
        "These words would only be a label, and change nothing. Put all the dice first, as in 2d20kh1+3 sneak, \
         or put # before the words."
    )]
    NotALabel,
    #[error("A label is plain text of at most {} characters.", limits::LABEL)]
    Label,
    #[error("This could come to more than {}, the largest number allowed.", limits::MAGNITUDE)]
    Magnitude,
    #[error("Brackets and minus signs go at most {} deep.", limits::DEPTH)]
    TooDeep,
    #[error("A roll has at most {} parts and {} bytes. Split this one up.", limits::PARTS, limits::LENGTH)]
    TooLong,
}

impl FromStr for Expr {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parser = Parser::new(text)?;
        let whole = parser.expression()?;
        parser.end().map(|()| whole)
    }
}

/// A subtree, with the least and greatest values that it can take.
struct Bounded {
    node: Node,
    bounds: (i64, i64),
}

pub(crate) struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// How many times every die is rolled.
    repeats: i64,
    dice: i64,
    parts: usize,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str) -> Result<Self, ParseError> {
        if text.len() > limits::LENGTH {
            return Err(ParseError { at: 0..text.len(), problem: Problem::TooLong });
        }
        Ok(Parser { text, at: 0, repeats: 1, dice: 0, parts: 0 })
    }

    pub(crate) fn expression(&mut self) -> Result<Expr, ParseError> {
        Ok(Expr(Arc::new(self.sum(0)?.node)))
    }

    pub(crate) fn end(&mut self) -> Result<(), ParseError> {
        self.peek().map_or(Ok(()), |stray| Err(self.here(Problem::Unexpected(stray))))
    }

    /// Reads no further than the byte that `stop` picks, given the present one.
    pub(crate) fn stop_at(&mut self, stop: impl FnOnce(usize) -> usize) -> usize {
        self.text = &self.text[..stop(self.at)];
        self.text.len()
    }

    /// The `6x` or `6#` before some dice, or else 1. With no dice after it, as in `2x3`, an `x` multiplies.
    pub(crate) fn repeats(&mut self) -> Result<u32, ParseError> {
        let repeats = self.number().filter(|_| self.eat('x') || (self.next_char() == Some('#') && self.eat('#')));
        let Some(repeats) = repeats.filter(|_| self.dice_follow()) else {
            self.at = 0;
            return Ok(1);
        };
        if !(1..=limits::REPEATS.into()).contains(&repeats) {
            return Err(self.since(0, Problem::Repeats));
        }
        self.repeats = repeats;
        Ok(repeats as u32)
    }

    fn dice_follow(&self) -> bool {
        let mut ahead = Parser { ..*self };
        while ahead.eat('(') {}
        ahead.number();
        ahead.eat_in() || (ahead.eat('d') && (ahead.eat('%') || ahead.number().is_some()))
    }

    /// `2-in-6`, as the die and the most that it may show.
    pub(crate) fn chance_in(&mut self) -> Result<Option<(Expr, Expr)>, ParseError> {
        let start = self.at;
        let Some(most) = self.number().filter(|_| self.eat_in()) else {
            self.at = start;
            return Ok(None);
        };
        self.eat('d');
        let sides = self.sides(start)?;
        if most > sides.into() {
            return Err(self.since(start, Problem::Chance));
        }
        let die = Node::Dice(Group { count: 1, die: Die::Plain { sides }, keep: Keep::All });
        Ok(Some((Expr(Arc::new(die)), Expr(Arc::new(Node::Number(most))))))
    }

    /// `-in-`, with or without its hyphens.
    fn eat_in(&mut self) -> bool {
        let start = self.at;
        self.eat('-');
        let found = self.eat('i') && self.eat('n');
        self.eat('-');
        if !found {
            self.at = start;
        }
        found
    }

    pub(crate) fn comparison(&mut self) -> Option<Comparison> {
        let (strict, or_equal) = match self.peek()? {
            '<' => (Comparison::Below, Comparison::AtMost),
            '>' => (Comparison::Above, Comparison::AtLeast),
            '≤' => (Comparison::AtMost, Comparison::AtMost),
            '≥' => (Comparison::AtLeast, Comparison::AtLeast),
            '=' => (Comparison::Equal, Comparison::Equal),
            _ => return None,
        };
        self.advance();
        Some(if self.eat('=') { or_equal } else { strict })
    }

    fn sum(&mut self, depth: usize) -> Result<Bounded, ParseError> {
        let start = self.at;
        let mut left = self.product(depth)?;
        loop {
            let operator = match self.peek() {
                Some('+') => Operator::Add,
                Some('-' | '−' | '–') => Operator::Subtract,
                _ => return Ok(left),
            };
            self.advance();
            let right = self.product(depth)?;
            left = self.join(start, operator, left, right)?;
        }
    }

    fn product(&mut self, depth: usize) -> Result<Bounded, ParseError> {
        let start = self.at;
        let mut left = self.value(depth)?;
        loop {
            let operator = match self.peek() {
                Some('*' | '×' | 'x' | 'X') => Operator::Multiply,
                Some('/' | '÷') => Operator::Divide,
                _ => return Ok(left),
            };
            self.advance();
            let right = self.value(depth)?;
            if operator == Operator::Divide && (right.bounds.0..=right.bounds.1).contains(&0) {
                return Err(self.since(start, Problem::DivisionByZero));
            }
            left = self.join(start, operator, left, right)?;
        }
    }

    fn value(&mut self, depth: usize) -> Result<Bounded, ParseError> {
        let first = self.peek();
        let start = self.at;
        if depth > limits::DEPTH {
            return Err(self.here(Problem::TooDeep));
        }
        match first {
            Some('-' | '−' | '–') => {
                self.advance();
                let Bounded { node, bounds } = self.value(depth + 1)?;
                self.part(start, Node::Negated(Box::new(node)), (-bounds.1, -bounds.0))
            }
            Some('(') => {
                self.advance();
                let Bounded { node, bounds } = self.sum(depth + 1)?;
                match self.peek() {
                    Some(')') => self.advance(),
                    Some(stray) => return Err(self.here(Problem::Unexpected(stray))),
                    None => return Err(ParseError { at: start..start + 1, problem: Problem::Unclosed }),
                }
                self.part(start, Node::Bracketed(Box::new(node)), bounds)
            }
            _ => match (self.number(), self.eat('d')) {
                (count, true) => self.group(start, count.unwrap_or(1)),
                (Some(number), false) => self.part(start, Node::Number(number), (number, number)),
                (None, false) => Err(self.here(Problem::ExpectedValue)),
            },
        }
    }

    /// What follows the `d`.
    fn group(&mut self, start: usize, count: i64) -> Result<Bounded, ParseError> {
        let mut die = match self.sides(start)? {
            66 => Die::Digits(2),
            666 => Die::Digits(3),
            sides => Die::Plain { sides },
        };
        if !(1..=limits::DICE.into()).contains(&count) {
            return Err(self.since(start, Problem::DiceCount));
        }
        die = self.rethrows(die)?;
        let keep = self.keep(count as u32)?;
        if keep != Keep::All {
            die = self.rethrows(die)?;
        }
        // A die that is rerolled until it stands counts for as many throws as it takes on average.
        let throws = match die {
            Die::Rethrown { sides, reroll: Some(reroll), .. } if !reroll.once => sides / reroll.standing(sides),
            _ => die.physical().0,
        };
        self.dice += self.repeats * count * i64::from(throws);
        if self.dice > limits::DICE.into() {
            return Err(self.since(start, Problem::DiceCount));
        }
        let (kept, (lowest, highest)) = (keep.ranks(count as u32).len() as i64, die.bounds());
        let group = Group { count: count as u32, die, keep };
        self.part(start, Node::Dice(group), (kept * i64::from(lowest), kept * i64::from(highest)))
    }

    fn sides(&mut self, start: usize) -> Result<u32, ParseError> {
        match if self.eat('%') { Some(100) } else { self.number() } {
            Some(sides) if (1..=limits::SIDES.into()).contains(&sides) => Ok(sides as u32),
            Some(_) => Err(self.since(start, Problem::Sides)),
            None => Err(self.here(Problem::ExpectedSides)),
        }
    }

    /// Adds a reroll and an explosion to `die`, in either order.
    fn rethrows(&mut self, mut die: Die) -> Result<Die, ParseError> {
        while let Some(sign @ ('r' | 'R' | '!')) = self.peek() {
            let start = self.at;
            let (sides, mut reroll, mut explodes) = match die {
                Die::Plain { sides } => (sides, None, false),
                Die::Rethrown { sides, reroll, explodes } if sign == '!' || reroll.is_none() => {
                    (sides, reroll, explodes)
                }
                _ => return Err(self.here(Problem::Unexpected(sign))),
            };
            self.advance();
            if sign != '!' {
                reroll = Some(self.reroll(start, sides)?);
            } else if self.next_char() == Some('=') {
                // `!=` would be read as an explosion, and then as the opposite of what it means.
                return Err(self.here(Problem::Unexpected('=')));
            } else {
                explodes = true;
            }
            let has_one_face =
                |reroll: Reroll| !reroll.once && reroll.standing(sides) == 1 && !reroll.faces(sides).contains(&sides);
            if explodes && (sides == 1 || reroll.is_some_and(has_one_face)) {
                return Err(self.since(start, Problem::Endless));
            }
            die = Die::Rethrown { sides, reroll, explodes };
        }
        Ok(die)
    }

    /// What follows the `r`.
    fn reroll(&mut self, start: usize, sides: u32) -> Result<Reroll, ParseError> {
        let once = !self.eat('r') && self.eat('o');
        let comparison = self.comparison().unwrap_or(Comparison::Equal);
        let face = self.number().unwrap_or(1).min(i64::from(sides) + 1) as u32;
        let reroll = Reroll { comparison, face, once };
        if (1..sides).contains(&reroll.standing(sides)) {
            Ok(reroll)
        } else {
            Err(self.since(start, Problem::Rerolled))
        }
    }

    fn keep(&mut self, count: u32) -> Result<Keep, ParseError> {
        self.peek();
        let start = self.at;
        let (kind, allowed): (fn(u32) -> Keep, _) = if self.eat('k') {
            (if self.eat('h') || !self.eat('l') { Keep::Highest } else { Keep::Lowest }, 1..count + 1)
        } else if !self.eat('d') {
            return Ok(Keep::All);
        } else if self.eat('h') {
            (Keep::DropHighest, 0..count)
        } else if self.eat('l') {
            (Keep::DropLowest, 0..count)
        } else {
            return Err(self.since(start, Problem::Unexpected('d')));
        };
        match u32::try_from(self.number().unwrap_or(1)) {
            Ok(picked) if allowed.contains(&picked) => Ok(kind(picked)),
            _ => Err(self.since(start, Problem::Kept(count))),
        }
    }

    fn join(&mut self, start: usize, operator: Operator, left: Bounded, right: Bounded) -> Result<Bounded, ParseError> {
        let bounds = operator.bounds(left.bounds, right.bounds);
        self.part(start, Node::Binary(operator, Box::new([left.node, right.node])), bounds)
    }

    /// Every node passes through here, to be counted and measured.
    fn part(&mut self, start: usize, node: Node, bounds: (i64, i64)) -> Result<Bounded, ParseError> {
        self.parts += 1;
        if self.parts > limits::PARTS {
            Err(self.since(0, Problem::TooLong))
        } else if bounds.0 < -limits::MAGNITUDE || bounds.1 > limits::MAGNITUDE {
            Err(self.since(start, Problem::Magnitude))
        } else {
            Ok(Bounded { node, bounds })
        }
    }

    /// Saturates, leaving the caller to say which limit was passed.
    fn number(&mut self) -> Option<i64> {
        self.peek().filter(char::is_ascii_digit)?;
        let mut number = 0_i64;
        while let Some(digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at) {
            number = number.saturating_mul(10).saturating_add((digit - b'0').into());
            self.at += 1;
        }
        Some(number)
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek().is_some_and(|next| next.eq_ignore_ascii_case(&wanted));
        self.at += usize::from(found);
        found
    }

    /// Skips spaces, and looks at what follows them.
    fn peek(&mut self) -> Option<char> {
        while self.next_char()?.is_whitespace() {
            self.advance();
        }
        self.next_char()
    }

    fn next_char(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            ascii @ ..0x80 => Some(ascii.into()),
            _ => self.text[self.at..].chars().next(),
        }
    }

    fn advance(&mut self) {
        self.at += self.next_char().map_or(0, char::len_utf8);
    }

    fn here(&self, problem: Problem) -> ParseError {
        ParseError { at: self.at..self.at + self.next_char().map_or(0, char::len_utf8), problem }
    }

    fn since(&self, start: usize, problem: Problem) -> ParseError {
        ParseError { at: start..start + self.text[start..self.at].trim_end().len(), problem }
    }
}
