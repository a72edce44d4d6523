//! The exact solver, for a fight with all the choices of the odds model or with the fewer that a policy leaves.
//!
//! Nothing is ever regained in a fight, so its states can be put in an order in which every change leads down. The only
//! loop is a round that changes nothing, and [`round`] solves that outright.

mod backward;
mod duel;
mod forward;
mod found;
mod graph;
mod grid;
mod length;
mod menu;
mod reach;
mod round;
mod runs;
mod schedule;
mod solution;
mod space;
mod sweep;

pub(crate) use backward::Goal;
pub(crate) use graph::{Graph, Move};
pub(crate) use grid::{ChosenAttack, Grid};
pub(crate) use schedule::Order;
pub(crate) use solution::{Prospect, Solution, State, Step};
pub(crate) use space::Space;

use crate::control::{Cancelled, Progress};
use crate::outcome::FightOutcome;

/// The share of the time that finding the choices takes.
const CHOOSING: f64 = 0.8;

/// Whether [`Rounds::ends_in`](crate::Rounds::ends_in) is worked out, which can take as long as all the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chart {
    Drawn,
    Skipped,
}

/// How the fight turns out from a new round.
pub(crate) fn outcome(grid: &Grid, chart: Chart, progress: Progress) -> Result<FightOutcome, Cancelled> {
    let (mut table, choices) = match grid.schedule.choosers {
        0 => (grid.table(), Vec::new()),
        _ => backward::solve(grid, Goal::Win, progress.part(0.0, CHOOSING))?,
    };
    table.fill(0.0);
    let mut outcome = forward::follow(grid, &choices, table, progress.part(CHOOSING, 1.0))?;
    if chart == Chart::Drawn {
        length::chart(grid, &choices, &mut outcome);
    }
    Ok(outcome)
}
