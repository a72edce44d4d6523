//! Picks the method for a fight: exact if it fits a budget, and otherwise simulated.

use serde::Serialize;

use crate::chances::Chances;
use crate::control::{Cancelled, Control, Progress};
use crate::exact::{self, Goal, Grid, Solution, Space};
use crate::fight::Fight;
use crate::limits::{self, Budget};
use crate::outcome::Outcome;
use crate::policy::Policy;
use crate::simulate::{ByHabit, BySolution, margin, simulate, usual_fights};
use crate::stand_in::Plan;

/// Making the stand-in's choices takes about as long as playing this many fights.
const PLANNING_FIGHTS: f64 = 20_000.0;

/// How an answer was found.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Method {
    Exact,
    Simulated {
        fights: u32,
        /// The 95% margin of the chance to win, which covers the dice alone.
        margin: f64,
        /// How much further off it may be because a stand-in played in place of `best`, if one did.
        #[serde(skip_serializing_if = "Option::is_none")]
        stand_in_error: Option<f64>,
    },
}

impl Method {
    /// Whether the answer was solved, and is no estimate.
    pub fn is_exact(self) -> bool {
        self == Self::Exact
    }

    /// For a plan that won this share of so many fights.
    pub(crate) fn simulated(plan: &Plan, win: f64, fights: u32) -> Self {
        Self::Simulated { fights, margin: margin(win, fights), stand_in_error: plan.error() }
    }
}

impl Fight {
    /// Solves the fight if it is within [`limits::EXACT`], and simulates it if not.
    pub fn solve(&self, control: &Control) -> Result<(Method, Outcome), Cancelled> {
        self.solve_within(limits::EXACT, usual_fights(self), control.whole())
    }

    /// Plays the fight this many times, with the stand-in for `best`.
    pub fn simulate(&self, fights: u32, control: &Control) -> Result<(Method, Outcome), Cancelled> {
        self.play(fights, control.whole())
    }

    pub(crate) fn solve_within(
        &self,
        budget: Budget,
        fights: u32,
        progress: Progress,
    ) -> Result<(Method, Outcome), Cancelled> {
        let chances = Chances::of(self);
        match exact_grid(&Policy::unrestricted(self, &chances, &[]), budget) {
            Some(grid) => Ok((Method::Exact, exact::outcome(&grid, progress)?)),
            None => self.play(fights, progress),
        }
    }

    pub(crate) fn play(&self, fights: u32, progress: Progress) -> Result<(Method, Outcome), Cancelled> {
        let (chances, planned) = (Chances::of(self), PLANNING_FIGHTS / (PLANNING_FIGHTS + f64::from(fights)));
        let (planning, playing) = (progress.part(0.0, planned), progress.part(planned, 1.0));
        let plan = Plan::of(&Policy::unrestricted(self, &chances, &[]), limits::STAND_IN, planning.nth(0, 2))?;
        let outcome = match &plan {
            Plan::Habits(policy) => simulate(&ByHabit::new(policy, None), fights, playing)?,
            Plan::Choices(grid) => {
                let solution = Solution::of(grid, Goal::Win, planning.nth(1, 2))?;
                simulate(&BySolution::new(&solution), fights, playing)?
            }
        };
        Ok((Method::simulated(&plan, outcome.win, fights), outcome))
    }
}

/// The grid of an unrestricted policy, if it gives an exact answer within the budget.
pub(crate) fn exact_grid<'a>(policy: &Policy<'a>, budget: Budget) -> Option<Grid<'a>> {
    policy.fight.goes_by_sides().then(|| Space::explore(policy, budget)?.into_grid()).flatten()
}
