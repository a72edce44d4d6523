//! A grid with its choices made, and what it says of the next attack.

use super::backward::{self, Goal};
use super::grid::{Choice, Grid};
use super::schedule::{NEW_ROUND, Order, Turn};
use crate::control::{Cancelled, Progress};
use crate::fight::{Attack, Condition};
use crate::spells::Spells;

/// A row and a column.
pub(crate) type State = (usize, usize);

pub(crate) struct Solution<'a> {
    pub grid: &'a Grid<'a>,
    pub choices: Vec<Choice>,
    values: Vec<f64>,
}

/// An attack, with the value of the fight after it misses and after it hits.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Prospect {
    pub attack: Attack,
    pub miss: f64,
    pub hit: f64,
}

/// An attack that is made, with the states after it misses and after it hits.
pub(crate) struct Step {
    pub attack: Attack,
    /// Whether it takes the least likely axis.
    pub wants_a_miss: bool,
    pub after: [State; 2],
}

impl Prospect {
    pub fn value(&self, chance: f64) -> f64 {
        self.miss + chance * (self.hit - self.miss)
    }
}

impl<'a> Solution<'a> {
    pub fn of(grid: &'a Grid<'a>, goal: Goal, progress: Progress) -> Result<Self, Cancelled> {
        let (values, choices) = backward::solve(grid, goal, progress)?;
        Ok(Self { grid, choices, values })
    }

    /// The value of the fight as it stands.
    pub fn value(&self) -> f64 {
        let (grid, row, column) = (self.grid, self.grid.rows.start(), self.grid.columns.start());
        if grid.policy.under_way.is_empty() {
            return self.value_at(row as u32, column as u32, NEW_ROUND);
        }
        let made = grid.attack_at(&self.choices, row, column, self.opening()).expect("the opening attacker stands");
        let after = |hit| self.value_at(made.row.after(hit), made.column.after(hit), self.opening().next);
        after(false) + made.chance * (after(true) - after(false))
    }

    /// Every attack open to the first of the round under way.
    pub fn prospects(&self) -> Vec<Prospect> {
        self.by_places().into_iter().map(|(_, prospect)| prospect).collect()
    }

    /// The one of them that is made.
    pub fn chosen(&self) -> Prospect {
        let (row, column, _) =
            self.grid.chosen(&self.choices, self.grid.rows.start(), self.grid.columns.start(), self.opening());
        let chosen = self.by_places().into_iter().find(|(places, _)| *places == (row, column));
        chosen.expect("a choice is one of the prospects").1
    }

    /// The attack that a fighter of the round under way makes in a state, where everyone's conditions are these.
    pub fn step(&self, (row, column): State, attacker: usize, everyone: &[Condition]) -> Option<Step> {
        let (grid, turn) = (self.grid, self.grid.schedule.turn_of(attacker, Order::UnderWay));
        let made = grid.attack_at(&self.choices, row, column, turn)?;
        let (row_place, column_place, wants_a_miss) = grid.chosen(&self.choices, row, column, turn);
        let (effort, opening) =
            if turn.side == grid.rows.side { (row_place, column_place) } else { (column_place, row_place) };
        let (openings, efforts) = self.halves(turn, everyone);
        let after = [false, true].map(|hit| (made.row.after(hit) as usize, made.column.after(hit) as usize));
        Some(Step { attack: Attack { own: efforts[effort], ..openings[opening] }, wants_a_miss, after })
    }

    /// What an attacker can do to the enemy, and what it can spend, in the order of the grid's moves.
    fn halves(&self, turn: &Turn, everyone: &[Condition]) -> (Vec<Attack>, Vec<Spells>) {
        let (policy, mut openings, mut efforts) = (&self.grid.policy, Vec::new(), Vec::new());
        policy.openings(turn.attacker, &everyone[policy.fight.members(turn.side.enemy())], &mut openings);
        policy.efforts(turn.attacker, &everyone[policy.fight.members(turn.side)], &mut efforts);
        (openings, efforts)
    }

    /// The prospects, each with the places of its row's move and its column's.
    fn by_places(&self) -> Vec<((usize, usize), Prospect)> {
        let (grid, policy, turn) = (self.grid, &self.grid.policy, self.opening());
        let (openings, efforts) = self.halves(turn, &policy.fight.start());

        let [rows, columns] = [&grid.rows, &grid.columns].map(|graph| graph.moves(graph.start(), graph.lane(turn)));
        let mut prospects = Vec::new();
        for (opening, &attack) in openings.iter().enumerate() {
            let room = policy.fight.rules.most_spells() - attack.fed.count();
            for (effort, &own) in efforts.iter().enumerate().filter(|(_, own)| own.count() <= room) {
                let (row, column) = if turn.side == grid.rows.side { (effort, opening) } else { (opening, effort) };
                let after = |hit| self.value_at(rows[row].after(hit), columns[column].after(hit), turn.next);
                let prospect = Prospect { attack: Attack { own, ..attack }, miss: after(false), hit: after(true) };
                prospects.push(((row, column), prospect));
            }
        }
        prospects
    }

    fn opening(&self) -> &Turn {
        self.grid.schedule.turn_of(self.grid.policy.under_way[0], Order::UnderWay)
    }

    fn value_at(&self, row: u32, column: u32, point: usize) -> f64 {
        self.values[self.grid.at(row as usize, point) + column as usize]
    }
}
