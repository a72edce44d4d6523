//! Backward induction: from the ends of the fight up to its start, each state's value and best choices.

use super::graph::WIPED_OUT;
use super::grid::{Choice, Grid};
use super::menu::Menu;
use super::round::{self, TurnOptions};
use super::schedule::{Entry, NEW_ROUND};
use super::{duel, sweep};
use crate::control::{Cancelled, Progress};
use crate::fight::Side;

/// What the party wants high and the foes low, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The party's chance to win.
    Win,
    /// The share of all fighters who end up as the party would like: its own standing, and the foes down.
    Standing,
}

impl Goal {
    /// Its value in a state where the fight is over.
    fn at_end(self, grid: &Grid, row: usize, column: usize) -> f64 {
        if self == Self::Win {
            return f64::from(grid.ending(row, column) == Some(true));
        }
        let standing = [(&grid.rows, row), (&grid.columns, column)];
        let lead: f64 = standing.iter().map(|(it, state)| it.side.sign() * f64::from(it.count_standing(*state))).sum();
        let fight = grid.policy.fight;
        (lead + fight.members(Side::Foes).len() as f64) / fight.fighters.len() as f64
    }
}

/// The values of the rows near the start, as in [`Grid::table`], and every choice, as in [`Grid::choices_at`].
pub(super) fn solve(grid: &Grid, goal: Goal, progress: Progress) -> Result<(Vec<f64>, Vec<Choice>), Cancelled> {
    let (rows, points) = (grid.rows.states(), 0..grid.schedule.points.len());
    let (mut values, mut choices) = (grid.table(), vec![0; grid.choices_at(rows, 0)]);
    let end = |values: &mut [f64], row, column| {
        let value = goal.at_end(grid, row, column);
        points.clone().for_each(|point| values[grid.at(row, point) + column] = value);
    };
    (0..grid.columns.states()).for_each(|column| end(&mut values, WIPED_OUT, column));
    let mut menus: Vec<Menu> = grid.schedule.turns.iter().map(|turn| Menu::new(grid, turn)).collect();
    for row in 1..rows {
        if row % 64 == 1 {
            progress.reached(row as f64 / rows as f64)?;
        }
        end(&mut values, row, WIPED_OUT);
        if sweep::try_row(grid, row, &mut menus, &mut values, &mut choices) {
            continue;
        }
        grid.schedule.among(grid.rows.live[row]).for_each(|(number, _)| menus[number].enter(&values, row));
        if duel::try_row(grid, row, &menus, &mut values, &mut choices).is_none() {
            solve_row(grid, row, &menus, &mut values, &mut choices);
        }
    }
    Ok((values, choices))
}

/// Goes through a row's columns in order, since each leans on those before it.
fn solve_row(grid: &Grid, row: usize, menus: &[Menu], values: &mut [f64], choices: &mut [Choice]) {
    let live = || grid.schedule.among(grid.rows.live[row]);
    let mut turns: Vec<TurnOptions> = live().map(|(_, turn)| TurnOptions::new(turn)).collect();
    let places: Vec<(&Menu, Option<usize>, Option<usize>)> = live()
        .map(|(number, turn)| {
            let value = if let Entry::Point(point) = turn.from { Some(grid.at(row, point)) } else { None };
            (&menus[number], value, turn.chooser)
        })
        .collect();
    let (new_round, round_at) = (grid.rows.live[row] & grid.schedule.points[NEW_ROUND], grid.at(row, NEW_ROUND));
    for column in grid.columns_of(row) {
        for (options, (menu, ..)) in turns.iter_mut().zip(&places) {
            menu.offer(values, column, options);
        }
        if new_round & grid.columns.live[column] == 0 {
            round::choose(&mut turns, values, 0.0);
        } else {
            values[round_at + column] = round::solve(&mut turns, values, grid.policy.chances.can_stall);
        }
        let (again, choices_at) = (values[round_at + column], grid.choices_at(row, column));
        for (options, &(_, value_at, chooser)) in turns.iter().zip(&places) {
            if let Some(at) = value_at {
                values[at + column] = options.line.at(again);
            }
            if let Some(chooser) = chooser {
                choices[choices_at + chooser] = options.choice;
            }
        }
    }
}
