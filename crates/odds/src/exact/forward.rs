//! Follows the fight from its start under the chosen attacks, carrying the chance of each state and adding up all that
//! happens on the way.

use super::graph::{Graph, Move};
use super::grid::{Choice, ChosenAttack, Grid};
use super::schedule::{Entry, NEW_ROUND, Turn};
use crate::control::{Cancelled, Progress};
use crate::outcome::{Fate, FightOutcome};

/// A state this unlikely is not followed. All of them together cannot move the twelfth decimal.
const NEGLIGIBLE: f64 = 1e-21;

struct Flow<'a> {
    grid: &'a Grid<'a>,
    /// The chance of arriving at each point of each state from another state.
    arrivals: Vec<f64>,
    reached: Vec<bool>,
    outcome: FightOutcome,
}

/// `arrivals` is an empty [`Grid::table`].
pub(super) fn follow(
    grid: &Grid,
    choices: &[Choice],
    arrivals: Vec<f64>,
    progress: Progress,
) -> Result<FightOutcome, Cancelled> {
    let rows = grid.rows.states();
    let outcome =
        FightOutcome { fates: vec![Fate::default(); grid.policy.fight.fighters.len()], ..FightOutcome::default() };
    let mut flow = Flow { grid, arrivals, reached: vec![false; rows], outcome };
    flow.arrive(grid.rows.start(), grid.columns.start(), NEW_ROUND, 1.0);
    let mut attacks = Vec::new();
    let mut arrived = vec![0.0; grid.schedule.points.len()];
    for row in (1..rows).rev() {
        if row % 64 == 1 {
            progress.reached(1.0 - row as f64 / rows as f64)?;
        }
        if !flow.reached[row] {
            continue;
        }
        for column in grid.columns_of(row).rev() {
            for (point, chance) in arrived.iter_mut().enumerate() {
                *chance = std::mem::take(&mut flow.arrivals[grid.at(row, point) + column]);
            }
            if arrived.iter().sum::<f64>() > NEGLIGIBLE {
                let turns = grid.schedule.among(grid.rows.live[row] & grid.columns.live[column]);
                attacks.clear();
                attacks.extend(turns.map(|(_, turn)| (turn, grid.attack_at(choices, row, column, turn))));
                flow.leave(&attacks, &arrived);
            }
        }
    }
    // Rounding can carry a certainty just past 1.
    let FightOutcome { win, stalemate, fates, .. } = &mut flow.outcome;
    let risks = fates.iter_mut().flat_map(|fate| [&mut fate.defeated, &mut fate.cord_cut]);
    risks.chain([win, stalemate]).for_each(|chance| *chance = chance.min(1.0));
    Ok(flow.outcome)
}

impl Flow<'_> {
    /// Sends on all that has arrived at one state.
    fn leave(&mut self, attacks: &[(&Turn, Option<ChosenAttack>)], arrived: &[f64]) {
        // Going backwards through each chain, `quiet` is the chance that the rest of the round changes nothing.
        let (mut begun, mut again, mut quiet) = (arrived[NEW_ROUND], 0.0, 1.0);
        for (turn, made) in attacks {
            quiet = ChosenAttack::stays(made.as_ref()) * if turn.next == NEW_ROUND { 1.0 } else { quiet };
            match turn.from {
                Entry::Point(point) => begun += arrived[point] * quiet,
                Entry::Initiative | Entry::Opening => again += quiet / 2.0,
            }
        }
        let rounds = if again == 1.0 { begun } else { begun / (1.0 - again) };
        self.outcome.rounds.mean += rounds;
        if again == 1.0 {
            self.outcome.stalemate += begun;
        }

        let mut chance = 0.0;
        for (turn, made) in attacks.iter().rev() {
            chance += if let Entry::Point(point) = turn.from { arrived[point] } else { rounds / 2.0 };
            if let Some(made) = made.as_ref().filter(|_| chance > 0.0) {
                self.attack(turn, made, chance);
            }
            chance *= if turn.next == NEW_ROUND { 0.0 } else { ChosenAttack::stays(made.as_ref()) };
        }
    }

    /// Accounts for an attack that is made this many times on average.
    fn attack(&mut self, turn: &Turn, made: &ChosenAttack, times: f64) {
        let ChosenAttack { chance, row, column } = *made;
        let (hits, misses) = (times * chance, times * (1.0 - chance));
        self.arrive(row.hit as usize, column.hit as usize, turn.next, hits);
        if row.spells > 0 || column.spells > 0 {
            self.arrive(row.miss as usize, column.miss as usize, turn.next, misses);
        }
        self.befall(&self.grid.rows, row, turn, hits, misses);
        self.befall(&self.grid.columns, column, turn, hits, misses);
    }

    #[inline]
    fn befall(&mut self, graph: &Graph, half: &Move, turn: &Turn, hits: f64, misses: f64) {
        let fate = &mut self.outcome.fates[graph.members.start + usize::from(half.member)];
        if !graph.stands(half.hit, half.member) {
            fate.defeated += if graph.stands(half.miss, half.member) { hits } else { hits + misses };
        }
        if half.cuts {
            fate.cord_cut += hits;
        }
        if half.spells > 0 {
            let lost = if graph.side == turn.side { &mut fate.spells_spent } else { &mut fate.spells_eaten };
            *lost += f64::from(half.spells) * (hits + misses);
        }
    }

    #[inline]
    fn arrive(&mut self, row: usize, column: usize, point: usize, chance: f64) {
        match self.grid.ending(row, column) {
            Some(true) => self.outcome.win += chance,
            Some(false) => {}
            None => {
                self.arrivals[self.grid.at(row, point) + column] += chance;
                self.reached[row] = true;
            }
        }
    }
}
