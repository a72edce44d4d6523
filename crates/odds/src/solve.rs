//! Picks the method for a fight: exact if it fits a budget, and otherwise simulated.

use serde::Serialize;

use crate::chances::Chances;
use crate::control::{Cancelled, Control, Progress};
use crate::exact::{self, Chart, Goal, Grid, Solution, Space};
use crate::fight::Fight;
use crate::limits::{self, Budget};
use crate::outcome::FightOutcome;
use crate::policy::Policy;
use crate::simulate::{ByHabit, BySolution, fights_for, margin, simulate, usual_fights};
use crate::stand_in::Plan;

/// Making the stand-in's choices takes about as long as playing this many fights.
const PLANNING_FIGHTS: f64 = 20_000.0;

/// How an answer was found.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Method {
    Exact,
    /// The stand-in's play was followed through every roll, with no dice. Only a meter does this.
    Estimated {
        /// How far off the chance to win may be.
        stand_in_error: f64,
    },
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

    /// How far off the chance to win may be because a stand-in played in place of `best`, if one did.
    pub fn stand_in_error(self) -> Option<f64> {
        match self {
            Self::Exact => None,
            Self::Estimated { stand_in_error } => Some(stand_in_error),
            Self::Simulated { stand_in_error, .. } => stand_in_error,
        }
    }

    /// For a plan that won this share of so many fights.
    pub(crate) fn simulated(plan: &Plan, win: f64, fights: u32) -> Self {
        Self::Simulated { fights, margin: margin(win, fights), stand_in_error: plan.error() }
    }
}

impl Fight {
    /// Solves the fight if it is within [`limits::EXACT`], and simulates it if not.
    pub fn solve(&self, control: &Control) -> Result<(Method, FightOutcome), Cancelled> {
        self.solve_or_play(control.whole())
    }

    /// Solves the fight, unless it is over [`limits::EXACT`].
    pub fn exact(&self, control: &Control) -> Result<Option<FightOutcome>, Cancelled> {
        Ok(self.solve_within(limits::EXACT, Chart::Drawn, control.whole())?.map(|(_, outcome)| outcome))
    }

    /// Plays the fight this many times, with the stand-in for `best`.
    pub fn simulate(&self, fights: u32, control: &Control) -> Result<(Method, FightOutcome), Cancelled> {
        self.play(Some(fights), control.whole())
    }

    /// Works out the play of a stand-in that has this budget, with no dice unless there is no other way.
    pub fn estimate(&self, budget: Budget, control: &Control) -> Result<(Method, FightOutcome), Cancelled> {
        self.estimate_within(budget, Chart::Drawn, control.whole())
    }

    pub(crate) fn solve_or_play(&self, progress: Progress) -> Result<(Method, FightOutcome), Cancelled> {
        self.solve_within(limits::EXACT, Chart::Drawn, progress)?.map_or_else(|| self.play(None, progress), Ok)
    }

    /// What a meter shows: exact if that is quick, and otherwise the stand-in's play.
    pub(crate) fn for_meter(&self, chart: Chart, progress: Progress) -> Result<(Method, FightOutcome), Cancelled> {
        let solved = self.solve_within(limits::QUICK, chart, progress)?;
        solved.map_or_else(|| self.estimate_within(limits::STAND_IN, chart, progress), Ok)
    }

    /// The same for one of the many variations that a meter compares, on a smaller budget.
    pub(crate) fn for_what_if(&self, progress: Progress) -> Result<(Method, FightOutcome), Cancelled> {
        let solved = self.solve_within(limits::BRIEF, Chart::Skipped, progress)?;
        solved.map_or_else(|| self.estimate_within(limits::BRIEF, Chart::Skipped, progress), Ok)
    }

    pub(crate) fn play(&self, fights: Option<u32>, progress: Progress) -> Result<(Method, FightOutcome), Cancelled> {
        let chances = Chances::of(self);
        let planned = PLANNING_FIGHTS / (PLANNING_FIGHTS + f64::from(fights.unwrap_or(usual_fights(self))));
        let plan = Plan::of(&Policy::unrestricted(self, &chances, &[]), limits::STAND_IN, progress.part(0.0, planned))?;
        self.play_plan(&plan, fights, progress.part(planned, 1.0))
    }

    fn solve_within(
        &self,
        budget: Budget,
        chart: Chart,
        progress: Progress,
    ) -> Result<Option<(Method, FightOutcome)>, Cancelled> {
        let chances = Chances::of(self);
        let grid = exact_grid(&Policy::unrestricted(self, &chances, &[]), budget);
        grid.map(|grid| Ok((Method::Exact, exact::outcome(&grid, chart, progress)?))).transpose()
    }

    fn estimate_within(
        &self,
        budget: Budget,
        chart: Chart,
        progress: Progress,
    ) -> Result<(Method, FightOutcome), Cancelled> {
        let chances = Chances::of(self);
        let plan = Plan::of(&Policy::unrestricted(self, &chances, &[]), budget, progress.nth(0, 2))?;
        match (&plan, plan.error()) {
            (Plan::Choices(grid), Some(stand_in_error)) if self.goes_by_sides() => {
                Ok((Method::Estimated { stand_in_error }, exact::outcome(grid, chart, progress.nth(1, 2))?))
            }
            _ => self.play_plan(&plan, Some(usual_fights(self).div_ceil(4)), progress.nth(1, 2)),
        }
    }

    fn play_plan(
        &self,
        plan: &Plan,
        fights: Option<u32>,
        progress: Progress,
    ) -> Result<(Method, FightOutcome), Cancelled> {
        let (fights, outcome) = match plan {
            Plan::Habits(policy) => {
                let fights = fights.unwrap_or(usual_fights(self));
                (fights, simulate(&ByHabit::new(policy, None), fights, progress)?)
            }
            Plan::Choices(grid) => {
                let solution = Solution::of(grid, Goal::Win, progress.part(0.0, 0.0))?;
                let fights = fights.unwrap_or(fights_for(self, solution.value()));
                (fights, simulate(&BySolution::new(&solution), fights, progress)?)
            }
        };
        Ok((Method::simulated(plan, outcome.win, fights), outcome))
    }
}

/// The grid of an unrestricted policy, if it gives an exact answer within the budget.
pub(crate) fn exact_grid<'a>(policy: &Policy<'a>, budget: Budget) -> Option<Grid<'a>> {
    policy.fight.goes_by_sides().then(|| Space::explore(policy, budget)).flatten().map(Space::into_grid)
}
