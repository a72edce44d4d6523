//! The states of a whole fight: one side's down the rows, and the other's across the columns.

use std::ops::Range;

use super::graph::{Graph, Move, WIPED_OUT};
use super::reach;
use super::runs::{Run, runs};
use super::schedule::{Schedule, Turn};
use crate::fight::Side;
use crate::policy::Policy;

/// An attack that was chosen: a row's move, a column's, and in the lowest bit whether it takes the worst axis.
pub(crate) type Choice = u16;

/// The attack made at one turn in one state.
pub(crate) struct ChosenAttack<'a> {
    pub chance: f64,
    pub row: &'a Move,
    pub column: &'a Move,
}

impl ChosenAttack<'_> {
    /// The chance that an attack changes nothing.
    #[inline]
    pub fn stays(made: Option<&Self>) -> f64 {
        made.map_or(1.0, |made| if made.row.spells == 0 && made.column.spells == 0 { 1.0 - made.chance } else { 0.0 })
    }
}

#[derive(Debug)]
pub(crate) struct Grid<'a> {
    pub policy: Policy<'a>,
    pub schedule: Schedule,
    /// The side with more states.
    pub rows: Graph,
    pub columns: Graph,
    /// For each of the columns' lanes.
    pub(super) runs: Vec<Vec<Run>>,
    /// Each row's place in a [`Self::table`].
    berths: Vec<u32>,
    table_len: usize,
    /// The lowest column that each row can be found with.
    first_columns: Vec<u32>,
    column_bits: u32,
}

impl<'a> Grid<'a> {
    pub(super) fn new(policy: Policy<'a>, schedule: Schedule, rows: Graph, columns: Graph) -> Self {
        let (column_bits, berths) = (Self::column_bits(&columns), rows.berths());
        let table_len = rows_in_use(&berths) * schedule.points.len() * columns.states();
        let runs = (0..columns.lanes()).map(|lane| runs(&columns, lane)).collect();
        let first_columns = reach::first_columns(&schedule, &rows, &columns);
        Self { policy, schedule, rows, columns, runs, berths, table_len, first_columns, column_bits }
    }

    /// Whether every pair of moves has a [`Choice`].
    pub(super) fn can_number_choices(rows: &Graph, columns: &Graph) -> bool {
        rows.most_moves() << Self::column_bits(columns) <= 1 << Choice::BITS
    }

    fn column_bits(columns: &Graph) -> u32 {
        columns.most_moves().next_power_of_two().ilog2() + 1
    }

    /// Whether the table and the choices of such a grid fit in so many bytes.
    pub(super) fn fits(schedule: &Schedule, rows: &Graph, columns: &Graph, bytes: usize) -> bool {
        let choices = rows.states() * schedule.choosers * size_of::<Choice>();
        let fits = |in_use| (in_use * schedule.points.len() * size_of::<f64>() + choices) * columns.states() <= bytes;
        fits(rows.states()) || fits(rows_in_use(&rows.berths()))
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

    /// The places of the row's move and the column's that are made, and whether the attack takes the worst axis.
    #[inline]
    pub fn chosen(&self, choices: &[Choice], row: usize, column: usize, turn: &Turn) -> (usize, usize, bool) {
        let choice = turn.chooser.map_or(0, |chooser| usize::from(choices[self.choices_at(row, column) + chooser]));
        (choice >> self.column_bits, (choice & ((1 << self.column_bits) - 1)) >> 1, choice & 1 == 1)
    }

    /// The attack that is made, unless the attacker is down.
    #[inline(always)]
    pub fn attack_at(&self, choices: &[Choice], row: usize, column: usize, turn: &Turn) -> Option<ChosenAttack<'_>> {
        let (row_place, column_place, takes_worst) = self.chosen(choices, row, column, turn);
        let row = self.rows.moves(row, self.rows.lane(turn)).get(row_place)?;
        let column = self.columns.moves(column, self.columns.lane(turn)).get(column_place)?;
        let reach = self.policy.chances.by(turn.attacker.fighter)[usize::from(row.aim + column.aim)];
        Some(ChosenAttack { chance: if takes_worst { reach.worst } else { reach.best }, row, column })
    }
}

fn rows_in_use(berths: &[u32]) -> usize {
    berths.iter().max().map_or(0, |&last| last as usize + 1)
}
