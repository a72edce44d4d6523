//! The exact chance of every total.

use crate::expr::{Expr, Node, Operator, Pool};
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
        self.iter().filter(|&(total, _)| total >= target).fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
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
            Node::Dice(pool, keep) => {
                let ranks = keep.ranks(pool.count);
                let (kept, sides) = (ranks.len() as u64, u64::from(pool.sides));
                let totals = kept * (sides - 1) + 1;
                let chances = if kept == u64::from(pool.count) {
                    self.pay(totals, (kept - 1) * sides / 2 + 1)?;
                    sum_of_all(*pool)
                } else {
                    self.pay(totals, sides * kept * kept / 4 + kept * u64::from(pool.count))?;
                    let mut chances = sum_of_lowest(*pool, ranks.len());
                    // Turning every die over swaps the highest for the lowest.
                    if ranks.start > 0 {
                        chances.reverse();
                    }
                    chances
                };
                Ok(Distribution::from_run(kept as i64, chances))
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

/// Chances by total, with faces counted from 0.
fn sum_of_all(pool: Pool) -> Vec<f64> {
    let (sides, each) = (pool.sides as usize, 1.0 / f64::from(pool.sides));
    (1..pool.count).fold(vec![each; sides], |before, _| {
        let mut after = vec![0.0; before.len() + sides - 1];
        for face in 0..sides {
            add_scaled(&mut after[face..], &before, each);
        }
        after
    })
}

/// Chances by total of the `kept` lowest dice, with faces counted from 0.
///
/// Goes up through the faces, asking how many of the dice not yet placed show this one.
fn sum_of_lowest(pool: Pool, kept: usize) -> Vec<f64> {
    let (count, sides) = (pool.count as usize, pool.sides as usize);
    let mut by_placed: Vec<Vec<f64>> = (0..=kept).map(|placed| vec![0.0; placed * (sides - 1) + 1]).collect();
    by_placed[0][0] = 1.0;
    for face in 0..sides {
        for placed in (0..kept).rev() {
            let showing = binomial(count - placed, sides - face);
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

/// The chance that 0, 1, 2... of `dice` show one given face out of `faces`.
fn binomial(dice: usize, faces: usize) -> Vec<f64> {
    if faces == 1 {
        return (0..=dice).map(|showing| f64::from(showing == dice)).collect();
    }
    let mut chances = vec![(1.0 - 1.0 / faces as f64).powi(dice as i32)];
    for showing in 0..dice {
        chances.push(chances[showing] * (dice - showing) as f64 / ((showing + 1) * (faces - 1)) as f64);
    }
    chances
}

fn add_scaled(into: &mut [f64], chances: &[f64], scale: f64) {
    into.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance * scale);
}
