//! Rows in which no round can come back to where it began, because someone is sure to take a spell from the row's side.
//! There is no fixed point to find, so each turn is settled for all columns at once.

use super::grid::{Choice, Grid};
use super::menu::Menu;
use super::schedule::{Entry, NEW_ROUND, Turn, Turns};

/// Solves a row if it is such a one, and says whether it was.
pub(super) fn try_row(grid: &Grid, row: usize, menus: &mut [Menu], values: &mut [f64], choices: &mut [Choice]) -> bool {
    let (schedule, live) = (&grid.schedule, grid.rows.live[row]);
    // The turns from which the end of the round is not reached in this row.
    let mut leaving: Turns = 0;
    for (number, turn) in schedule.among(live) {
        let leaves = must_leave(grid, row, turn) || turn.next != NEW_ROUND && leaving & schedule.points[turn.next] != 0;
        if !leaves && turn.from == Entry::Initiative {
            return false;
        }
        leaving |= Turns::from(leaves) << number;
    }
    let (columns, new_round) = (grid.columns_of(row), grid.at(row, NEW_ROUND));
    values[new_round..][columns.clone()].fill(0.0);
    for (number, turn) in schedule.among(leaving).chain(schedule.among(live & !leaving)) {
        let (own, next) = (
            if let Entry::Point(point) = turn.from { grid.at(row, point) } else { new_round },
            grid.at(row, turn.next),
        );
        let choices = &mut choices[grid.choices_at(row, 0)..];
        for (column, (value, choice)) in columns.clone().zip(menus[number].settle(values, row)) {
            let value = value.unwrap_or_else(|| values[next + column]);
            match turn.from {
                Entry::Point(_) => values[own + column] = value,
                Entry::Initiative => values[own + column] += value / 2.0,
                Entry::Opening => {}
            }
            if let Some(chooser) = turn.chooser {
                choices[column * schedule.choosers + chooser] = choice;
            }
        }
    }
    true
}

/// Whether this attack is made in every column, and always costs the row's side a spell.
fn must_leave(grid: &Grid, row: usize, turn: &Turn) -> bool {
    let moves = grid.rows.moves(row, grid.rows.lane(turn));
    let attacker_stands = turn.side == grid.rows.side || grid.columns.members.len() == 1;
    attacker_stands && !moves.is_empty() && moves.iter().all(|half| half.spells > 0)
}
