//! The chance that the fight ends in each round, found by carrying its states forward one attack at a time.

use super::grid::{Choice, ChosenAttack, Grid};
use super::schedule::{Entry, Turn};
use crate::limits;
use crate::outcome::FightOutcome;

/// The chart stops when the chance of ending later is below this.
const TAIL: f64 = 1e-4;
/// States carried, times rounds, for each fighter up to four. Past it the unlikely states are sampled, and the chart is marked as an estimate.
const EFFORT: f64 = 15_000.0;

/// States as (row, column), each with its chance.
type Spread = Vec<((u32, u32), f64)>;

pub(super) fn chart(grid: &Grid, choices: &[Choice], outcome: &mut FightOutcome) {
    let rounds = &mut outcome.rounds;
    let mut carrier = Carrier { grid, choices, ended: 0.0, offset: 0.5, thinned: false };
    let most =
        (EFFORT * grid.policy.fight.fighters.len().min(4) as f64 / (2.0 * rounds.mean + 10.0)).max(64.0) as usize;
    let mut spread = vec![((grid.rows.start() as u32, grid.columns.start() as u32), 1.0)];
    let mut left = 1.0 - outcome.stalemate;
    while left > TAIL && !spread.is_empty() && rounds.ends_in.len() < limits::CHARTED_ROUNDS {
        let mut next = Spread::new();
        for chain in grid.schedule.turns.split_inclusive(|turn| turn.from == Entry::Initiative) {
            let half = spread.iter().map(|&(state, chance)| (state, chance / 2.0)).collect();
            next.extend(chain.iter().rfold(half, |half, turn| carrier.attack(&half, turn, most)));
        }
        spread = merged(next);
        left -= carrier.ended;
        rounds.ends_in.push(std::mem::take(&mut carrier.ended));
    }
    rounds.estimated = carrier.thinned;
}

struct Carrier<'a> {
    grid: &'a Grid<'a>,
    choices: &'a [Choice],
    ended: f64,
    /// Where the next sample starts, from 0 to 1.
    offset: f64,
    thinned: bool,
}

impl Carrier<'_> {
    fn attack(&mut self, spread: &Spread, turn: &Turn, most: usize) -> Spread {
        // Misses and hits each keep nearly in order, which the sort makes use of.
        let (mut misses, mut hits) = (Spread::with_capacity(2 * spread.len()), Spread::with_capacity(spread.len()));
        for &(state, reached) in spread {
            match self.grid.attack_at(self.choices, state.0 as usize, state.1 as usize, turn) {
                None => misses.push((state, reached)),
                Some(ChosenAttack { chance, row, column }) => {
                    self.land(&mut misses, (row.miss, column.miss), reached * (1.0 - chance));
                    self.land(&mut hits, (row.hit, column.hit), reached * chance);
                }
            }
        }
        misses.append(&mut hits);
        let mut spread = merged(misses);
        if spread.len() > most {
            self.thin(&mut spread, most);
        }
        spread
    }

    fn land(&mut self, spread: &mut Spread, state: (u32, u32), chance: f64) {
        if self.grid.ending(state.0 as usize, state.1 as usize).is_some() {
            self.ended += chance;
        } else if chance > 0.0 {
            spread.push((state, chance));
        }
    }

    /// Keeps the likely states, and an evenly spaced sample of the rest that carries their whole chance.
    fn thin(&mut self, spread: &mut Spread, most: usize) {
        let chances = || spread.iter().map(|&(_, chance)| chance);
        let likely = chances().sum::<f64>() / most as f64;
        let rest: f64 = chances().filter(|&chance| chance < likely).sum();
        let each = rest / (rest / likely).ceil();
        self.offset = (self.offset + std::f64::consts::GOLDEN_RATIO).fract();
        let mut owed = self.offset * each;
        spread.retain_mut(|(_, chance)| {
            if *chance < likely {
                owed += *chance;
                *chance = (owed / each).floor() * each;
                owed -= *chance;
            }
            *chance > 0.0
        });
        self.thinned = true;
    }
}

fn merged(mut spread: Spread) -> Spread {
    spread.sort_by_key(|&((row, column), _)| u64::from(row) << u32::BITS | u64::from(column));
    spread.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        kept.1 += if same { later.1 } else { 0.0 };
        same
    });
    spread
}
