//! What has happened in the fights played so far.

use crate::limits;
use crate::outcome::{Fate, FightOutcome, Rounds};

#[derive(Debug)]
pub(super) struct Tally {
    pub wins: u64,
    pub stalemates: u64,
    pub rounds: u64,
    pub ended_in: Vec<u64>,
    pub fates: Vec<FateTally>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct FateTally {
    pub defeats: u64,
    pub cuts: u64,
    pub spent: u64,
    pub eaten: u64,
}

impl Tally {
    pub fn new(fighters: usize) -> Self {
        let (ended_in, fates) = (vec![0; limits::CHARTED_ROUNDS], vec![FateTally::default(); fighters]);
        Self { wins: 0, stalemates: 0, rounds: 0, ended_in, fates }
    }

    pub fn outcome(parts: &[Self], fights: u32) -> FightOutcome {
        let mean = |count: &dyn Fn(&Self) -> u64| parts.iter().map(count).sum::<u64>() as f64 / f64::from(fights);
        let mut ends_in: Vec<f64> =
            (0..limits::CHARTED_ROUNDS).map(|round| mean(&|part| part.ended_in[round])).collect();
        ends_in.truncate(ends_in.iter().rposition(|&share| share > 0.0).map_or(0, |last| last + 1));
        let fate = |fighter: usize| Fate {
            defeated: mean(&|part| part.fates[fighter].defeats),
            cord_cut: mean(&|part| part.fates[fighter].cuts),
            spells_spent: mean(&|part| part.fates[fighter].spent),
            spells_eaten: mean(&|part| part.fates[fighter].eaten),
        };
        FightOutcome {
            win: mean(&|part| part.wins),
            stalemate: mean(&|part| part.stalemates),
            rounds: Rounds { mean: mean(&|part| part.rounds), ends_in, estimated: true },
            fates: (0..parts[0].fates.len()).map(fate).collect(),
        }
    }
}
