//! The states of a whole fight: one side's down the rows, and the other's across the columns.

use std::ops::Range;

use silvercord_rules::Tactic;

use super::graph::{Graph, Move, WIPED_OUT};
use super::reach;
use super::schedule::{Schedule, Turn};
use crate::chances::Chances;
use crate::fight::{Fight, Side};
use crate::limits;

/// Options weighed in bulk that take as long as one state.
const BULK_PER_STATE: u64 = 16;
/// Options weighed in bulk that take as long as one weighed alone.
const BULK_PER_SINGLE: u64 = 6;

/// A move that neighbouring columns all have, leading to neighbouring columns.
#[derive(Debug)]
pub(super) struct Run {
    pub column: usize,
    pub len: usize,
    /// Its place among each column's moves.
    pub place: usize,
    /// The move as the first column makes it.
    pub half: Move,
}

/// An attack that was chosen: a row's move, a column's, and in the lowest bit whether it takes the worst axis.
pub(super) type Choice = u16;

/// The attack made at one turn in one state.
pub(super) struct Step<'a> {
    pub chance: f64,
    pub row: &'a Move,
    pub column: &'a Move,
}

#[derive(Debug)]
pub(super) struct Grid<'a> {
    pub fight: &'a Fight,
    pub chances: &'a Chances,
    pub schedule: Schedule,
    /// The side with more states.
    pub rows: Graph,
    pub columns: Graph,
    /// For each of the columns' lanes, those that spend least first.
    pub runs: Vec<Vec<Run>>,
    /// Each row's place in a [`Self::table`].
    berths: Vec<u32>,
    table_len: usize,
    /// The lowest column that each row can be found with.
    first_columns: Vec<u32>,
    column_bits: u32,
}

impl<'a> Grid<'a> {
    /// Lays a fight out, unless it is over budget.
    pub fn of(fight: &'a Fight, chances: &'a Chances, under_way: &[usize]) -> Option<Self> {
        if !fight.goes_by_sides() || fight.fighters.len() > limits::EXACT_FIGHTERS {
            return None;
        }
        let schedule = Schedule::of(fight, under_way);
        let budget = limits::EXACT_STATES / fight.fighters.len() as u64;
        let mut sides = Side::BOTH.map(|side| (fewest_states(fight, side), side));
        sides.sort_by_key(|&(states, _)| states);
        let [(fewer, small), (more, large)] = sides;
        if fewer.saturating_mul(more) > budget || more > (limits::EXACT_SIDE_STATES / fight.members(large).len()) as u64
        {
            return None;
        }
        let small = Graph::explore(fight, chances, &schedule, small, budget / more)?;
        let large = Graph::explore(fight, chances, &schedule, large, budget / small.states() as u64)?;
        let (rows, columns) = if large.states() < small.states() { (small, large) } else { (large, small) };

        let column_bits = columns.most_moves().next_power_of_two().ilog2() + 1;
        let berths = rows.berths();
        let table_len = (*berths.iter().max()? as usize + 1) * schedule.points.len() * columns.states();
        let bytes =
            table_len * size_of::<f64>() + rows.states() * columns.states() * schedule.choosers * size_of::<Choice>();
        if bytes > limits::EXACT_BYTES || rows.most_moves() << column_bits > 1 << Choice::BITS {
            return None;
        }
        let runs = (0..columns.lanes()).map(|lane| runs(&columns, lane)).collect();
        let first_columns = reach::first_columns(&schedule, &rows, &columns);
        let grid =
            Self { fight, chances, schedule, rows, columns, runs, berths, table_len, first_columns, column_bits };
        (grid.weighed_states() <= limits::EXACT_STATES).then_some(grid)
    }

    /// A number for each point and column of the rows in use. A row that is done with gives its room to another.
    pub fn table(&self) -> Vec<f64> {
        vec![0.0; self.table_len]
    }

    /// Where a row's numbers for one point start in a table.
    #[inline]
    pub fn at(&self, row: usize, point: usize) -> usize {
        (self.berths[row] as usize * self.schedule.points.len() + point) * self.columns.states()
    }

    /// The columns that a row can be found with.
    #[inline]
    pub fn columns_of(&self, row: usize) -> Range<usize> {
        self.first_columns[row] as usize..self.columns.states()
    }

    /// Whether the party has won, if the fight is over.
    #[inline]
    pub fn ending(&self, row: usize, column: usize) -> Option<bool> {
        let party = if self.rows.side == Side::Party { row } else { column };
        (row == WIPED_OUT || column == WIPED_OUT).then_some(party != WIPED_OUT)
    }

    #[inline]
    pub fn choice(&self, row_place: usize, column_place: usize) -> Choice {
        (row_place << self.column_bits | column_place << 1) as Choice
    }

    /// Where a state's choices start in the list of all choices.
    #[inline]
    pub fn choices_at(&self, row: usize, column: usize) -> usize {
        (row * self.columns.states() + column) * self.schedule.choosers
    }

    /// The attack that is made, unless the attacker is down.
    #[inline]
    pub fn step(&self, choices: &[Choice], row: usize, column: usize, turn: &Turn) -> Option<Step<'_>> {
        let choice = turn.chooser.map_or(0, |chooser| usize::from(choices[self.choices_at(row, column) + chooser]));
        let row = self.rows.moves(row, self.rows.lane(turn)).get(choice >> self.column_bits)?;
        let place = (choice & ((1 << self.column_bits) - 1)) >> 1;
        let column = self.columns.moves(column, self.columns.lane(turn)).get(place)?;
        let reach = self.chances.by(turn.attacker)[usize::from(row.aim + column.aim)];
        Some(Step { chance: if choice & 1 == 0 { reach.best } else { reach.worst }, row, column })
    }

    /// The work ahead, in the unit of [`limits::EXACT_STATES`].
    fn weighed_states(&self) -> u64 {
        let most = self.fight.rules.most_spells();
        let mut bulk = 0;
        for (number, turn) in self.schedule.turns.iter().enumerate() {
            let mut by_spells = [0_u64; 1 << u8::BITS];
            for row in (1..self.rows.states()).filter(|&row| self.rows.live[row] >> number & 1 == 1) {
                bulk += self.columns.states() as u64 * (BULK_PER_STATE - BULK_PER_SINGLE);
                self.rows
                    .moves(row, self.rows.lane(turn))
                    .iter()
                    .for_each(|half| by_spells[usize::from(half.spells)] += 1);
            }
            let spending: Vec<(usize, u64)> =
                by_spells.into_iter().enumerate().skip(1).filter(|pair| pair.1 > 0).collect();
            for run in &self.runs[self.columns.lane(turn)] {
                let allowed = spending.iter().filter(|(spells, _)| spells + usize::from(run.half.spells) <= most);
                bulk += allowed.map(|(_, moves)| moves * (run.len as u64 + 2 * BULK_PER_SINGLE)).sum::<u64>();
                bulk += by_spells[0] * run.len as u64 * BULK_PER_SINGLE;
            }
        }
        bulk / BULK_PER_STATE
    }
}

/// A quick floor on a side's states, so that a hopeless fight is not explored at all.
fn fewest_states(fight: &Fight, side: Side) -> u64 {
    let hp = fight.conditions(side).map(|member| u64::from(member.vitality.hp.get()));
    match fight.tactic(side.enemy()) {
        Tactic::Best => hp.fold(1, |states, hp| states.saturating_mul(hp + 1)),
        Tactic::Greedy => hp.sum::<u64>().div_ceil(2),
        Tactic::Plain | Tactic::Cords => hp.sum(),
    }
}

fn runs(columns: &Graph, lane: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut latest_by_place: Vec<usize> = Vec::new();
    for column in 1..columns.states() {
        for (place, &half) in columns.moves(column, lane).iter().enumerate() {
            let extends = |run: &Run| {
                let by = run.len as u32;
                run.column + run.len == column
                    && half == Move { miss: run.half.miss + by, hit: run.half.hit + by, ..run.half }
            };
            match latest_by_place.get(place) {
                Some(&latest) if extends(&runs[latest]) => runs[latest].len += 1,
                _ => {
                    latest_by_place.resize(latest_by_place.len().max(place + 1), 0);
                    latest_by_place[place] = runs.len();
                    runs.push(Run { column, len: 1, place, half });
                }
            }
        }
    }
    runs.sort_by_key(|run| run.half.spells);
    runs
}
