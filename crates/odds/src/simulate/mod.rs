//! Plays a fight many times. Each batch has its own seed and tallies are whole numbers, so the answer is the same on
//! any number of threads.

mod arena;
mod by_habit;
mod by_solution;
mod tally;

use std::sync::atomic::{AtomicU32, Ordering};

use crate::control::{Cancelled, Progress};
use crate::fight::Fight;
use crate::limits;
use crate::outcome::FightOutcome;
use arena::{Arena, Play};
pub(crate) use by_habit::ByHabit;
pub(crate) use by_solution::BySolution;
use tally::Tally;

const BATCH: u32 = 100;

/// How many fights to play when no number is asked for.
pub(crate) fn usual_fights(fight: &Fight) -> u32 {
    (limits::SIMULATED_SIZE / fight.size() as u64).clamp(10, limits::SIMULATED_FIGHTS.into()) as u32
}

/// Fewer, if a chance to win so far from even needs fewer for the usual margin.
pub(crate) fn fights_for(fight: &Fight, win: f64) -> u32 {
    // The share that is won may come out a little nearer to even.
    let from_even = ((win - 0.5).abs() - 0.02).max(0.0);
    let needed = f64::from(limits::SIMULATED_FIGHTS) * (1.0 - 4.0 * from_even.powi(2)).max(0.25);
    (needed as u32).next_multiple_of(1_000).min(usual_fights(fight))
}

/// The 95% margin of a share: the longer arm of Wilson's interval, which is not 0 even when every fight went one way.
pub(crate) fn margin(share: f64, fights: u32) -> f64 {
    const Z: f64 = 1.96;
    let spread = Z * Z / f64::from(fights);
    let centre = (share + spread / 2.0) / (1.0 + spread);
    (centre - share).abs() + (spread * (share * (1.0 - share) + spread / 4.0)).sqrt() / (1.0 + spread)
}

/// Plays this many fights, from the round under way if the policy has one.
pub(crate) fn simulate(play: &impl Play, fights: u32, progress: Progress) -> Result<FightOutcome, Cancelled> {
    let (next_batch, batches) = (AtomicU32::new(0), fights.div_ceil(BATCH));
    let work = || {
        let mut arena = Arena::new(play.clone());
        loop {
            let batch = next_batch.fetch_add(1, Ordering::Relaxed);
            if batch >= batches {
                return Ok(arena.into_tally());
            }
            progress.reached(f64::from(batch) / f64::from(batches))?;
            arena.play_batch(batch.into(), BATCH.min(fights - batch * BATCH));
        }
    };
    let tallies: Result<Vec<Tally>, Cancelled> = std::thread::scope(|scope| {
        let others: Vec<_> = (1..progress.threads().min(batches as usize)).map(|_| scope.spawn(work)).collect();
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(work()).chain(joined).collect()
    });
    Ok(Tally::outcome(&tallies?, fights))
}
