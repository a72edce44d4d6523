//! A fight in which every choice is read from a solved grid.

use super::arena::{Luck, Play};
use super::tally::FateTally;
use crate::exact::{ChosenAttack, Graph, Move, Order, Solution};
use crate::fight::Side;
use crate::policy::Policy;

#[derive(Clone)]
pub(crate) struct BySolution<'a> {
    solution: &'a Solution<'a>,
    row: usize,
    column: usize,
}

impl<'a> BySolution<'a> {
    pub fn new(solution: &'a Solution<'a>) -> Self {
        Self { solution, row: 0, column: 0 }
    }

    #[inline]
    fn attack_at(&self, attacker: usize, order: Order) -> Option<ChosenAttack<'a>> {
        let Solution { grid, choices, .. } = self.solution;
        grid.attack_at(choices, self.row, self.column, grid.schedule.turn_of(attacker, order))
    }
}

impl Play for BySolution<'_> {
    fn policy(&self) -> &Policy<'_> {
        &self.solution.grid.policy
    }

    fn restart(&mut self) {
        let grid = &self.solution.grid;
        (self.row, self.column) = (grid.rows.start(), grid.columns.start());
    }

    #[inline]
    fn stands(&self, fighter: usize) -> bool {
        let grid = &self.solution.grid;
        let by_row = grid.rows.members.contains(&fighter);
        let (graph, state) = if by_row { (&grid.rows, self.row) } else { (&grid.columns, self.column) };
        graph.stands(state as u32, (fighter - graph.members.start) as u8)
    }

    fn count_standing(&self) -> usize {
        let grid = self.solution.grid;
        (grid.rows.count_standing(self.row) + grid.columns.count_standing(self.column)) as usize
    }

    #[inline]
    fn ending(&self) -> Option<bool> {
        self.solution.grid.ending(self.row, self.column)
    }

    #[inline]
    fn attack(&mut self, attacker: usize, order: Order, luck: &mut Luck, fates: &mut [FateTally]) -> bool {
        let Some(ChosenAttack { chance, row, column }) = self.attack_at(attacker, order) else { return false };
        let (grid, hits) = (&self.solution.grid, luck.hits(chance));
        let mut make = |graph: &Graph, half: &Move| {
            let (member, state) = (graph.members.start + usize::from(half.member), half.after(hits));
            let (falls, cuts) = (!graph.stands(state, half.member), hits & half.cuts);
            if falls | cuts | (half.spells > 0) {
                let fate = &mut fates[member];
                *(if member == attacker { &mut fate.spent } else { &mut fate.eaten }) += u64::from(half.spells);
                (fate.cuts, fate.defeats) = (fate.cuts + u64::from(cuts), fate.defeats + u64::from(falls));
            }
            state as usize
        };
        (self.row, self.column) = (make(&grid.rows, row), make(&grid.columns, column));
        hits | (row.spells > 0) | (column.spells > 0)
    }

    fn is_steady(&self) -> bool {
        let fight = self.policy().fight;
        let stays = |attacker| {
            Side::BOTH.map(|first| ChosenAttack::stays(self.attack_at(attacker, Order::First(first)).as_ref()))
        };
        !fight.goes_by_sides() || (0..fight.fighters.len()).map(stays).all(|[a, b]| a == b)
    }
}
