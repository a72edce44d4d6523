//! What stands in for `best` in a fight that is too large to solve.
//!
//! Each side is given the habit that does best in trials, and then as much freedom to depart from it as the budget
//! allows. That smaller fight is solved exactly.

mod first_guess;
mod trials;
mod widening;

use silvercord_rules::Tactic;

use crate::control::{Cancelled, Progress};
use crate::exact::{Grid, Space};
use crate::limits::Budget;
use crate::policy::{Freedom, Policy};

/// The share of the time that the trials take.
const TRYING: f64 = 0.8;

/// How a fight is to be played.
#[expect(clippy::large_enum_variant, reason = "there is one for a whole job")]
pub(crate) enum Plan<'a> {
    /// With the choices that solving this grid gives.
    Choices(Grid<'a>),
    /// By tactic and habit alone.
    Habits(Policy<'a>),
}

impl<'a> Plan<'a> {
    /// `policy` is unrestricted.
    pub fn of(policy: &Policy<'a>, budget: Budget, progress: Progress) -> Result<Self, Cancelled> {
        if !policy.fight.plays(Tactic::Best) {
            return Ok(Self::Habits(policy.clone()));
        }
        if let Some(grid) = Space::explore(policy, budget).and_then(Space::into_grid) {
            return Ok(Self::Choices(grid));
        }
        let policy = trials::best_habits(policy, progress.part(0.0, TRYING))?;
        let grid = Space::explore(&policy, budget).map(widening::widened).and_then(Space::into_grid);
        Ok(grid.map_or(Self::Habits(policy), Self::Choices))
    }

    /// How far its chance to win may be from that of `best`, if it stands in for anyone.
    pub fn error(&self) -> Option<f64> {
        match self {
            Self::Habits(policy) => policy.fight.plays(Tactic::Best).then_some(0.04),
            Self::Choices(grid) if grid.policy.freedom == [Freedom::FULL; 2] && !grid.schedule.is_shuffled => Some(0.0),
            Self::Choices(_) => Some(0.02),
        }
    }
}
