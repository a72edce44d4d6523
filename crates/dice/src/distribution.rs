//! The exact chance of every total.

use std::ops::RangeInclusive;

use crate::expr::{Expr, Group, Node, Operator};
use crate::limits;

/// Every total that an expression can give, with its chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution(Vec<(i64, f64)>);

/// The distribution would pass [`limits::WORK`] or [`limits::OUTCOMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That roll has too many outcomes to work out exactly. Try fewer or smaller dice.")]
pub struct TooLarge;

impl Expr {
    /// Works out the chance of every total.
    pub fn distribution(&self) -> Result<Distribution, TooLarge> {
        Budget(limits::WORK).solve(&self.0)
    }
}

/// The chances of `left - right`.
pub(crate) fn difference(left: &Expr, right: &Expr) -> Result<Distribution, TooLarge> {
    let mut budget = Budget(limits::WORK);
    let (left, right) = (budget.solve(&left.0)?, budget.solve(&right.0)?);
    budget.combine(Operator::Subtract, &left, &right)
}

impl Distribution {
    /// Each total and its chance, from the lowest up.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> {
        self.0.iter().copied()
    }

    /// The average total.
    pub fn mean(&self) -> f64 {
        self.iter().map(|(total, chance)| total as f64 * chance).sum()
    }

    /// The chance of `target` or more.
    pub fn at_least(&self, target: i64) -> f64 {
        self.within(target..=i64::MAX)
    }

    pub(crate) fn within(&self, totals: RangeInclusive<i64>) -> f64 {
        self.iter().filter(|(total, _)| totals.contains(total)).fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
    }

    fn from_run(lowest: i64, chances: Vec<f64>) -> Self {
        Self((lowest..).zip(chances).filter(|&(_, chance)| chance > 0.0).collect())
    }

    fn bounds(&self) -> (i64, i64) {
        (self.0[0].0, self.0[self.0.len() - 1].0)
    }
}

/// The multiplications still allowed. Each step pays before it starts.
struct Budget(u64);

impl Budget {
    fn pay(&mut self, outcomes: u64, work_for_each: u64) -> Result<(), TooLarge> {
        self.0 = self.0.checked_sub(outcomes.saturating_mul(work_for_each)).ok_or(TooLarge)?;
        if outcomes > limits::OUTCOMES as u64 { Err(TooLarge) } else { Ok(()) }
    }

    fn solve(&mut self, node: &Node) -> Result<Distribution, TooLarge> {
        match node {
            Node::Number(number) => Ok(Distribution(vec![(*number, 1.0)])),
            Node::Dice(Group { count, die, keep }) => {
                let (ranks, (lowest, highest)) = (keep.ranks(*count), die.bounds());
                let (kept, values) = (ranks.len() as u64, u64::from(highest - lowest + 1));
                let totals = kept * (values - 1) + 1;
                let chances = if kept == u64::from(*count) {
                    self.pay(totals, (kept - 1) * values / 2 + 1)?;
                    sum_of_all(&die.chances(), *count)
                } else {
                    self.pay(totals, values * kept * kept / 4 + kept * u64::from(*count))?;
                    // Turning every die over swaps the highest for the lowest.
                    let turned = |mut chances: Vec<f64>| {
                        if ranks.start > 0 {
                            chances.reverse();
                        }
                        chances
                    };
                    turned(sum_of_lowest(&turned(die.chances()), *count as usize, ranks.len()))
                };
                Ok(Distribution::from_run(kept as i64 * i64::from(lowest), chances))
            }
            Node::Negated(inner) => {
                Ok(Distribution(self.solve(inner)?.0.into_iter().rev().map(|(total, p)| (-total, p)).collect()))
            }
            Node::Bracketed(inner) => self.solve(inner),
            Node::Binary(operator, sides) => {
                let (left, right) = (self.solve(&sides[0])?, self.solve(&sides[1])?);
                self.combine(*operator, &left, &right)
            }
        }
    }

    fn combine(&mut self, op: Operator, left: &Distribution, right: &Distribution) -> Result<Distribution, TooLarge> {
        let pairs = left.iter().flat_map(|(a, p)| right.iter().map(move |(b, q)| (op.apply(a, b), p * q)));
        let pair_count = left.0.len() as u64 * right.0.len() as u64;
        let (lowest, highest) = op.bounds(left.bounds(), right.bounds());
        let span = highest.abs_diff(lowest) + 1;
        if span <= pair_count {
            self.pay(span, pair_count / span)?;
            let mut chances = vec![0.0; span as usize];
            pairs.for_each(|(total, chance)| chances[(total - lowest) as usize] += chance);
            return Ok(Distribution::from_run(lowest, chances));
        }
        self.pay(pair_count, pair_count.ilog2().into())?;
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_by_key(|&(total, _)| total);
        let equal_totals = pairs.chunk_by(|a, b| a.0 == b.0);
        Ok(Distribution(equal_totals.map(|run| (run[0].0, run.iter().map(|pair| pair.1).sum())).collect()))
    }
}

/// Chances by total of `count` dice with these chances for their faces, counted from 0.
fn sum_of_all(faces: &[f64], count: u32) -> Vec<f64> {
    (1..count).fold(faces.to_vec(), |before, _| {
        let mut after = vec![0.0; before.len() + faces.len() - 1];
        for (face, chance) in faces.iter().enumerate() {
            add_scaled(&mut after[face..], &before, *chance);
        }
        after
    })
}

/// Chances by total of the `kept` lowest of `count` dice, with faces counted from 0.
///
/// Goes up through the faces, asking how many of the dice not yet placed show this one.
fn sum_of_lowest(faces: &[f64], count: usize, kept: usize) -> Vec<f64> {
    let mut higher = vec![0.0; faces.len()];
    for face in (1..faces.len()).rev() {
        higher[face - 1] = higher[face] + faces[face];
    }
    let mut by_placed: Vec<Vec<f64>> = (0..=kept).map(|placed| vec![0.0; placed * (faces.len() - 1) + 1]).collect();
    by_placed[0][0] = 1.0;
    for face in (0..faces.len()).filter(|&face| faces[face] > 0.0) {
        for placed in (0..kept).rev() {
            let showing = binomial(count - placed, faces[face], higher[face]);
            let (totals, later) = by_placed[placed..].split_first_mut().expect("placed is less than kept");
            let totals = &mut totals[..=placed * face];
            let room = kept - placed;
            for (more, row) in (1..).zip(later) {
                let chance = if more < room { showing[more] } else { showing[room..].iter().sum() };
                add_scaled(&mut row[more * face..], totals, chance);
            }
            totals.iter_mut().for_each(|chance| *chance *= showing[0]);
        }
    }
    by_placed.swap_remove(kept)
}

/// The chance that 0, 1, 2... of `dice` hit, when the odds for each are `hit` to `miss`.
fn binomial(dice: usize, hit: f64, miss: f64) -> Vec<f64> {
    // Starting from the likelier end keeps the first chance from rounding to 0.
    if hit > miss {
        return binomial(dice, miss, hit).into_iter().rev().collect();
    }
    let mut chances = vec![(miss / (hit + miss)).powi(dice as i32)];
    for hits in 0..dice {
        chances.push(chances[hits] * (dice - hits) as f64 / (hits + 1) as f64 * (hit / miss));
    }
    chances
}

fn add_scaled(into: &mut [f64], chances: &[f64], scale: f64) {
    into.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance * scale);
}
