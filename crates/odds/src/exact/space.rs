//! The states of both sides, and whether they fit a budget.

use super::graph::Graph;
use super::grid::Grid;
use super::runs::runs;
use super::schedule::Schedule;
use crate::fight::Side;
use crate::limits::{self, Budget};
use crate::policy::{Freedom, Policy};

/// Options weighed in bulk that take as long as one state.
const BULK_PER_STATE: u64 = 16;
/// Options weighed in bulk that take as long as one weighed alone.
const BULK_PER_SINGLE: u64 = 6;

#[derive(Debug, Clone)]
pub(crate) struct Space<'a> {
    pub policy: Policy<'a>,
    /// The work of solving it, in the unit of [`Budget::states`].
    pub work: u64,
    pub budget: Budget,
    schedule: Schedule,
    /// The side with more states.
    rows: Graph,
    columns: Graph,
}

impl<'a> Space<'a> {
    /// Lists the states that a policy can reach, unless they are over budget.
    pub fn explore(policy: &Policy<'a>, budget: Budget) -> Option<Self> {
        let fight = policy.fight;
        let floors = Side::BOTH.map(|side| policy.fewest_states(side));
        let is_hopeless =
            |side: Side| floors[side as usize] > most_states(policy, budget, side, floors[side.enemy() as usize]);
        if fight.fighters.len() > limits::EXACT_FIGHTERS || Side::BOTH.into_iter().any(is_hopeless) {
            return None;
        }
        let (schedule, first) = (Schedule::of(policy), if floors[0] <= floors[1] { Side::Party } else { Side::Foes });
        let small = explore_side(policy, &schedule, budget, first, floors[first.enemy() as usize])?;
        let large = explore_side(policy, &schedule, budget, first.enemy(), small.states() as u64)?;
        Self::within(budget, policy.clone(), schedule, small, large)
    }

    /// The same with another freedom, if that is within budget. It must change the states of `changed` alone.
    pub fn with_freedom(&self, freedom: [Freedom; 2], changed: Side) -> Option<Self> {
        let mut policy = self.policy.clone();
        policy.freedom = freedom;
        let other = if self.rows.side == changed { &self.columns } else { &self.rows };
        let graph = explore_side(&policy, &self.schedule, self.budget, changed, other.states() as u64)?;
        Self::within(self.budget, policy, self.schedule.clone(), graph, other.clone())
    }

    pub fn into_grid(self) -> Grid<'a> {
        Grid::new(self.policy, self.schedule, self.rows, self.columns)
    }

    fn within(budget: Budget, policy: Policy<'a>, schedule: Schedule, a: Graph, b: Graph) -> Option<Self> {
        let (rows, columns) = if takes_rows(&a, &b) { (a, b) } else { (b, a) };
        let work = work(&policy, &schedule, &rows, &columns).filter(|&work| work <= budget.states)?;
        let fits = Grid::fits(&schedule, &rows, &columns, budget.bytes);
        fits.then_some(Self { policy, work, budget, schedule, rows, columns })
    }
}

fn takes_rows(graph: &Graph, other: &Graph) -> bool {
    (graph.states(), graph.side == Side::Party) > (other.states(), other.side == Side::Party)
}

/// The most states that a side may have, when the other has so many.
fn most_states(policy: &Policy, budget: Budget, side: Side, others: u64) -> u64 {
    let alone = budget.side_states / policy.fight.members(side).len();
    (budget.states / policy.fight.fighters.len() as u64 / others).min(alone as u64)
}

fn explore_side(policy: &Policy, schedule: &Schedule, budget: Budget, side: Side, others: u64) -> Option<Graph> {
    let most_moves = budget.side_moves / policy.fight.members(side).len();
    Graph::explore(policy, schedule, side, most_states(policy, budget, side, others), most_moves)
}

/// The work of solving, unless there are too many choices at one turn.
fn work(policy: &Policy, schedule: &Schedule, rows: &Graph, columns: &Graph) -> Option<u64> {
    let (most, mut bulk) = (policy.fight.rules.most_spells(), 0);
    let runs: Vec<_> = (0..columns.lanes()).map(|lane| runs(columns, lane)).collect();
    for turn in &schedule.turns {
        // The rows' moves, by how many spells they spend.
        let mut by_spells = vec![0_u64];
        for row in (1..rows.states()).filter(|&row| rows.live[row] >> turn.number & 1 == 1) {
            bulk += columns.states() as u64 * (BULK_PER_STATE - BULK_PER_SINGLE);
            for spells in rows.moves(row, rows.lane(turn)).iter().map(|half| usize::from(half.spells)) {
                by_spells.resize(by_spells.len().max(spells + 1), 0);
                by_spells[spells] += 1;
            }
        }
        for run in &runs[columns.lane(turn)] {
            let allowed: u64 = by_spells[1..].iter().take(most - usize::from(run.half.spells)).sum();
            bulk += allowed * (run.len as u64 + 2 * BULK_PER_SINGLE) + by_spells[0] * run.len as u64 * BULK_PER_SINGLE;
        }
    }
    Grid::can_number_choices(rows, columns).then_some(bulk / BULK_PER_STATE)
}
