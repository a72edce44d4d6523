//! Rolling an expression, and showing the working.

use std::fmt;

use crate::die::Throw;
use crate::expr::{Expr, Group, Keep, Node};
use crate::source::Dice;

/// An expression with its faces. It displays as the working, with dropped dice in brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    expr: Expr,
    /// A face for each die of the pools, and then those of rerolls and explosions, as a player would throw them.
    faces: Vec<u32>,
    total: i64,
}

impl Expr {
    /// Rolls every die from left to right, and then any that must be thrown again.
    pub fn roll(&self, dice: &mut dyn Dice) -> Roll {
        let mut faces = Vec::new();
        self.0.each_group(&mut |group| {
            let pool = group.pool();
            faces.extend((0..pool.count).map(|_| dice.roll(pool.sides)));
        });
        self.roll_on(faces, dice)
    }

    /// The roll that shows these faces. The caller has checked them against [`pools`](Self::pools).
    pub fn with_faces(&self, faces: &[u32]) -> Roll {
        self.roll(&mut Given(faces.iter()))
    }

    /// Goes on from a face for each die of the [`pools`](Self::pools), with `more` for rerolls and explosions.
    pub fn roll_on(&self, mut faces: Vec<u32>, more: &mut dyn Dice) -> Roll {
        let mut later = Vec::new();
        let total = self.0.total(&mut faces.as_slice(), &mut |sides| {
            let face = more.roll(sides);
            later.push(face);
            face
        });
        faces.append(&mut later);
        Roll { expr: self.clone(), faces, total }
    }
}

impl Roll {
    /// What it comes to.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Every face, dropped ones included, in the order rolled.
    pub fn faces(&self) -> &[u32] {
        &self.faces
    }
}

struct Given<'a>(std::slice::Iter<'a, u32>);

impl Dice for Given<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.0.next().map_or(1, |&face| face.clamp(1, sides))
    }
}

impl Node {
    fn total(&self, first: &mut &[u32], more: &mut impl FnMut(u32) -> u32) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Dice(group) => {
                let values = group.take(first).map(|faces| i64::from(group.die.value(faces, more, &mut |_, _| ())));
                let kept = group.keep.ranks(group.count);
                match group.keep {
                    Keep::All => values.sum(),
                    Keep::Highest(1) => values.fold(0, i64::max),
                    _ => {
                        let mut values: Vec<_> = values.collect();
                        values.sort_unstable();
                        values[kept].iter().sum()
                    }
                }
            }
            Self::Negated(inner) => -inner.total(first, more),
            Self::Bracketed(inner) => inner.total(first, more),
            Self::Binary(operator, sides) => operator.apply(sides[0].total(first, more), sides[1].total(first, more)),
        }
    }
}

impl Group {
    /// Takes this group's first faces from the front of `faces`, die by die.
    fn take<'f>(&self, faces: &mut &'f [u32]) -> std::slice::Chunks<'f, u32> {
        let own;
        (own, *faces) = faces.split_at(self.pool().count as usize);
        own.chunks(self.die.physical().0 as usize)
    }
}

/// A rerolled face reads `1→4`, and an exploded one `6!+2`.
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut first, later) = self.faces.split_at(self.expr.dice() as usize);
        let mut later = Given(later.iter());
        self.expr.0.write(f, &mut |f, group| {
            let show = |faces| {
                let mut shown = String::new();
                let value = group.die.value(faces, &mut |sides| later.roll(sides), &mut |face, throw| {
                    shown += &match throw {
                        Throw::Rerolled => format!("{face}→"),
                        Throw::Exploded => format!("{face}!+"),
                        Throw::Stood => face.to_string(),
                    }
                });
                (value, shown)
            };
            let (values, mut shown): (Vec<_>, Vec<_>) = group.take(&mut first).map(show).unzip();
            let mut order: Vec<usize> = (0..values.len()).collect();
            order.sort_by_key(|&die| values[die]);
            order.drain(group.keep.ranks(group.count));
            for dropped in order {
                shown[dropped] = format!("({})", shown[dropped]);
            }
            write!(f, " [{}]", shown.join(", "))
        })
    }
}
