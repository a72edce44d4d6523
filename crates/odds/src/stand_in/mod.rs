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
use crate::fight::Side;
use crate::limits::Budget;
use crate::policy::{Freedom, Policy};
use trials::BestHabits;

/// The share of the time that the trials take.
const TRYING: f64 = 0.4;

/// How far the chance to win is seldom off by more than, as `benches/stand_in.rs` measures it: when each side is free
/// to switch victims, when one is not, and when both keep to their habits.
const WIDE_ERROR: f64 = 0.02;
const NARROW_ERROR: f64 = 0.04;
const HABITS_ERROR: f64 = 0.1;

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
        if let Some(space) = Space::explore(policy, budget) {
            return Ok(Self::Choices(space.into_grid()));
        }
        let BestHabits { policy, is_circular } = trials::best_habits(policy, progress.part(0.0, TRYING))?;
        Ok(match Space::explore(&policy, budget) {
            Some(space) => {
                Self::Choices(widening::widened(space, is_circular, progress.part(TRYING, 1.0))?.into_grid())
            }
            None => Self::Habits(policy),
        })
    }

    /// How far its chance to win may be from that of `best`, if it stands in for anyone.
    pub fn error(&self) -> Option<f64> {
        match self {
            Self::Habits(policy) => policy.fight.plays(Tactic::Best).then_some(HABITS_ERROR),
            Self::Choices(grid) if grid.policy.freedom == [Freedom::FULL; 2] && !grid.schedule.is_shuffled => Some(0.0),
            Self::Choices(grid) => {
                let (fight, freedom) = (grid.policy.fight, grid.policy.freedom);
                let is_narrow = |side: Side| {
                    let picks_victims = fight.members(side.enemy()).len() == 1 || freedom[side as usize].may_switch;
                    fight.side_plays(side, Tactic::Best) && !picks_victims
                };
                Some(if Side::BOTH.into_iter().any(is_narrow) { NARROW_ERROR } else { WIDE_ERROR })
            }
        }
    }
}
