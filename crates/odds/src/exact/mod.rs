//! The exact solver.
//!
//! Nothing is ever regained in a fight, so its states can be put in an order in which every change leads down. The only
//! loop is a round that changes nothing, and [`round`] solves that outright.

mod backward;
mod forward;
mod found;
mod graph;
mod grid;
mod length;
mod menu;
mod reach;
mod round;
mod schedule;

use crate::chances::Chances;
use crate::control::{Cancelled, Control};
use crate::fight::{Attack, Condition, Fight};
use crate::outcome::Outcome;
use backward::Solved;
use grid::Grid;

/// An attack, with the party's chance to win after it misses and after it hits.
pub(crate) struct Prospect {
    pub attack: Attack,
    pub miss: f64,
    pub hit: f64,
}

/// Solves a fight, unless it is over budget.
pub(crate) fn solve(fight: &Fight, chances: &Chances, control: &Control) -> Result<Option<Outcome>, Cancelled> {
    let Some(grid) = Grid::of(fight, chances, &[]) else { return Ok(None) };
    let Solved { values: mut table, choices } = match grid.schedule.choosers {
        0 => Solved { values: grid.table(), choices: Vec::new() },
        _ => backward::solve(&grid, control)?,
    };
    table.fill(0.0);
    let mut outcome = forward::follow(&grid, &choices, table, control)?;
    length::chart(&grid, &choices, &mut outcome);
    Ok(Some(outcome))
}

/// Every attack open to the first of those who have yet to attack this round, unless the fight is over budget.
pub(crate) fn prospects(
    fight: &Fight,
    chances: &Chances,
    under_way: &[usize],
    control: &Control,
) -> Result<Option<Vec<Prospect>>, Cancelled> {
    let Some(grid) = Grid::of(fight, chances, under_way) else { return Ok(None) };
    let values = backward::solve(&grid, control)?.values;
    let (_, turn) = grid.schedule.among(grid.schedule.first).next().expect("a schedule has a first turn");
    let [rows, columns] = [&grid.rows, &grid.columns].map(|graph| graph.moves(graph.start(), graph.lane(turn)));
    let attacks_by_row = turn.side == grid.rows.side;
    let (efforts, openings) = if attacks_by_row { (rows, columns) } else { (columns, rows) };
    let value = |attacking: u32, attacked: u32| {
        let (row, column) = if attacks_by_row { (attacking, attacked) } else { (attacked, attacking) };
        values[grid.at(row as usize, turn.next) + column as usize]
    };

    let enemy = turn.side.enemy();
    let enemies: Vec<Condition> = fight.conditions(enemy).collect();
    let (mut openings, mut prospects) = (openings.iter(), Vec::new());
    graph::openings(fight, enemy, &enemies, |attack| {
        let opening = openings.next()?;
        for (own, effort) in graph::efforts(fight, turn.side, &fight.fighters[turn.attacker].condition).zip(efforts) {
            if own.count() + attack.fed.count() <= fight.rules.most_spells() {
                let (miss, hit) = (value(effort.miss, opening.miss), value(effort.hit, opening.hit));
                prospects.push(Prospect { attack: Attack { own, ..attack }, miss, hit });
            }
        }
        Some(())
    });
    Ok(Some(prospects))
}
