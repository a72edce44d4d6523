//! Text to tree, by recursive descent, checking every limit on the way.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use crate::expr::{Expr, Keep, Node, Operator, Pool};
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
    #[error("Did not expect `{0}` here. Join dice and numbers with + - or *, and pick dice with kh, kl, dh or dl.")]
    Unexpected(char),
    #[error("This bracket is never closed.")]
    Unclosed,
    #[error("A roll takes from 1 to {} dice.", limits::DICE)]
    DiceCount,
    #[error("A die has from 1 to {} sides.", limits::SIDES)]
    Sides,
    #[error("Keep at least one die, and no more than the {0} rolled.")]
    Kept(u32),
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
        if text.len() > limits::LENGTH {
            return Err(ParseError { at: 0..text.len(), problem: Problem::TooLong });
        }
        let mut parser = Parser { text, at: 0, dice: 0, parts: 0 };
        let whole = parser.sum(0)?;
        match parser.peek() {
            Some(stray) => Err(parser.here(Problem::Unexpected(stray))),
            None => Ok(Self(Arc::new(whole.node))),
        }
    }
}

/// A subtree, with the least and greatest values that it can take.
struct Bounded {
    node: Node,
    bounds: (i64, i64),
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    dice: i64,
    parts: usize,
}

impl Parser<'_> {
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
        while let Some('*' | '×' | 'x' | 'X') = self.peek() {
            self.advance();
            let right = self.value(depth)?;
            left = self.join(start, Operator::Multiply, left, right)?;
        }
        Ok(left)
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
                (count, true) => self.pool(start, count.unwrap_or(1)),
                (Some(number), false) => self.part(start, Node::Number(number), (number, number)),
                (None, false) => Err(self.here(Problem::ExpectedValue)),
            },
        }
    }

    /// What follows the `d`.
    fn pool(&mut self, start: usize, count: i64) -> Result<Bounded, ParseError> {
        let sides = if self.eat('%') { Some(100) } else { self.number() };
        let sides = sides.ok_or_else(|| self.here(Problem::ExpectedSides))?;
        self.dice = self.dice.saturating_add(count);
        if count == 0 || self.dice > limits::DICE.into() {
            return Err(self.since(start, Problem::DiceCount));
        }
        if sides == 0 || sides > limits::SIDES.into() {
            return Err(self.since(start, Problem::Sides));
        }
        let pool = Pool { count: count as u32, sides: sides as u32 };
        let keep = self.keep(pool.count)?;
        let kept = keep.ranks(pool.count).len() as i64;
        self.part(start, Node::Dice(pool, keep), (kept, kept * sides))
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
        self.text[self.at..].chars().next()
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
