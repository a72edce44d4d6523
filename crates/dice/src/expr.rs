//! The expression tree.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::die::Die;

/// A dice expression within the [`limits`](crate::limits), such as `4d6kh3 + 2`. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr(pub(crate) Arc<Node>);

/// Some dice of one size, rolled together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    /// How many dice.
    pub count: u32,
    /// The sides on each.
    pub sides: u32,
}

/// Dice as they are written: `4d6r1kh3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Group {
    pub count: u32,
    pub die: Die,
    pub keep: Keep,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Number(i64),
    Dice(Group),
    Negated(Box<Node>),
    Bracketed(Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down. Parsing sees to it that the divisor is never 0.
    Divide,
}

/// Which dice of a group count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Keep {
    All,
    Highest(u32),
    Lowest(u32),
    DropHighest(u32),
    DropLowest(u32),
}

impl Expr {
    /// The pools, in the order in which they are rolled. Rerolls and explosions come after them all.
    pub fn pools(&self) -> impl Iterator<Item = Pool> + use<> {
        let mut pools = Vec::new();
        self.0.each_group(&mut |group| pools.push(group.pool()));
        pools.into_iter()
    }

    /// Whether a reroll or an explosion can call for more dice than the pools hold.
    pub fn can_take_more(&self) -> bool {
        let mut can = false;
        self.0.each_group(&mut |group| can |= matches!(group.die, Die::Rethrown { .. }));
        can
    }

    /// How many dice the pools hold.
    pub fn dice(&self) -> u32 {
        self.pools().map(|pool| pool.count).sum()
    }
}

impl Group {
    pub(crate) fn pool(&self) -> Pool {
        let (each, sides) = self.die.physical();
        Pool { count: self.count * each, sides }
    }
}

impl Operator {
    /// Saturates, so that parsing can use it to find what would grow too large.
    pub(crate) fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => (left * right.signum()).div_euclid(right.abs()),
        }
    }

    /// The least and greatest results, given the least and greatest operands.
    pub(crate) fn bounds(self, left: (i64, i64), right: (i64, i64)) -> (i64, i64) {
        [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)]
            .map(|(left, right)| self.apply(left, right))
            .into_iter()
            .fold((i64::MAX, i64::MIN), |(least, most), corner| (least.min(corner), most.max(corner)))
    }
}

impl Keep {
    /// The positions that count, among `count` dice sorted from low to high.
    pub(crate) fn ranks(self, count: u32) -> Range<usize> {
        let (from, to) = match self {
            Self::All => (0, count),
            Self::Highest(kept) => (count - kept, count),
            Self::Lowest(kept) => (0, kept),
            Self::DropHighest(dropped) => (0, count - dropped),
            Self::DropLowest(dropped) => (dropped, count),
        };
        from as usize..to as usize
    }
}

impl Node {
    /// Visits the dice from left to right.
    pub(crate) fn each_group(&self, visit: &mut impl FnMut(&Group)) {
        match self {
            Self::Number(_) => {}
            Self::Dice(group) => visit(group),
            Self::Negated(inner) | Self::Bracketed(inner) => inner.each_group(visit),
            Self::Binary(_, sides) => sides.iter().for_each(|side| side.each_group(visit)),
        }
    }

    /// Writes the expression, letting `annotate` add to each group of dice.
    pub(crate) fn write(
        &self,
        f: &mut fmt::Formatter,
        annotate: &mut impl FnMut(&mut fmt::Formatter, &Group) -> fmt::Result,
    ) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Dice(group) => {
                write!(f, "{}{}{}", group.count, group.die, group.keep)?;
                annotate(f, group)
            }
            Self::Negated(inner) => {
                f.write_str("-")?;
                inner.write(f, annotate)
            }
            Self::Bracketed(inner) => {
                f.write_str("(")?;
                inner.write(f, annotate)?;
                f.write_str(")")
            }
            Self::Binary(operator, sides) => {
                sides[0].write(f, annotate)?;
                f.write_str(match operator {
                    Operator::Add => " + ",
                    Operator::Subtract => " - ",
                    Operator::Multiply => " * ",
                    Operator::Divide => " / ",
                })?;
                sides[1].write(f, annotate)
            }
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.write(f, &mut |_, _| Ok(()))
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::All => Ok(()),
            Self::Highest(count) => write!(f, "kh{count}"),
            Self::Lowest(count) => write!(f, "kl{count}"),
            Self::DropHighest(count) => write!(f, "dh{count}"),
            Self::DropLowest(count) => write!(f, "dl{count}"),
        }
    }
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Expr {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
