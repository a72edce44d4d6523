//! Rolling an expression, and showing the working.

use std::fmt;

use crate::expr::{Expr, Keep, Node};
use crate::source::Dice;

/// An expression with a face for each of its dice. It displays as the working, with dropped dice in brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    expr: Expr,
    faces: Vec<u32>,
    total: i64,
}

impl Expr {
    /// Rolls every die, from left to right.
    pub fn roll(&self, dice: &mut dyn Dice) -> Roll {
        let mut faces = Vec::new();
        let total = self.0.roll(dice, &mut faces);
        Roll { expr: self.clone(), faces, total }
    }

    /// The roll that shows these faces. The caller has checked them against [`pools`](Self::pools).
    pub fn with_faces(&self, faces: &[u32]) -> Roll {
        self.roll(&mut Given(faces.iter()))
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
    fn roll(&self, dice: &mut dyn Dice, faces: &mut Vec<u32>) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Dice(pool, keep) => {
                let start = faces.len();
                faces.extend((0..pool.count).map(|_| dice.roll(pool.sides)));
                let rolled = &faces[start..];
                match keep {
                    Keep::All => rolled.iter().copied().map(i64::from).sum(),
                    _ => kept(rolled, *keep).map(|die| i64::from(rolled[die])).sum(),
                }
            }
            Self::Negated(inner) => -inner.roll(dice, faces),
            Self::Bracketed(inner) => inner.roll(dice, faces),
            Self::Binary(operator, sides) => operator.apply(sides[0].roll(dice, faces), sides[1].roll(dice, faces)),
        }
    }
}

/// The positions of the dice that count.
fn kept(faces: &[u32], keep: Keep) -> impl Iterator<Item = usize> {
    let mut order: Vec<usize> = (0..faces.len()).collect();
    order.sort_by_key(|&die| faces[die]);
    let ranks = keep.ranks(faces.len() as u32);
    order.into_iter().take(ranks.end).skip(ranks.start)
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut unshown = self.faces.as_slice();
        self.expr.0.write(f, &mut |f, pool, keep| {
            let faces;
            (faces, unshown) = unshown.split_at(pool.count as usize);
            let mut shown: Vec<String> = faces.iter().map(|face| format!("({face})")).collect();
            for die in kept(faces, keep) {
                shown[die] = faces[die].to_string();
            }
            write!(f, " [{}]", shown.join(", "))
        })
    }
}
