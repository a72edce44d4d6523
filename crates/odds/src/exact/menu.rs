//! The attacks open at one turn, across a row of states.
//!
//! An attack for which the row's side loses a spell leans on finished rows alone, so it is weighed for whole runs of
//! columns at once. The others lean on earlier columns of the same row, and wait until those are done.

use super::graph::Move;
use super::grid::{Choice, Grid};
use super::round::{HAIR, Mark, NO_OPTION, Swing, TurnOptions};
use super::schedule::Turn;
use crate::chances::Reach;

pub(super) struct Menu<'a> {
    grid: &'a Grid<'a>,
    turn: &'a Turn,
    chances: &'a [Reach],
    column_lane: usize,
    /// Whether the columns' side has the attacker, and whether it can ever lose a spell at this turn.
    column_attacks: bool,
    column_spends: bool,
    /// Swings depend on the victims' state alone. Each column has a range of them.
    swings: Vec<Swing>,
    ranges: Vec<(u32, u32)>,

    /// Where the row's values for the next point start.
    next: usize,
    /// The row's moves that spend nothing, each with its place, and where its hits land.
    free: Vec<(Move, usize, usize)>,
    /// For each column, the best attack for which the row's side loses a spell.
    scores: Vec<f64>,
    marks: Vec<Mark>,
}

impl<'a> Menu<'a> {
    pub fn new(grid: &'a Grid, turn: &'a Turn) -> Self {
        let (columns, column_lane) = (grid.columns.states(), grid.columns.lane(turn));
        let mut menu = Self {
            grid,
            turn,
            chances: grid.policy.chances.by(turn.attacker.fighter),
            column_lane,
            column_attacks: turn.side == grid.columns.side,
            column_spends: grid.runs[column_lane].iter().any(|run| run.half.spells > 0),
            swings: Vec::new(),
            ranges: Vec::new(),
            next: 0,
            free: Vec::new(),
            scores: vec![NO_OPTION; columns],
            marks: vec![Mark::default(); columns],
        };
        for column in 0..columns {
            let (from, moves) = (menu.swings.len() as u32, grid.columns.moves(column, column_lane));
            if menu.column_attacks {
                menu.ranges.push((0, if moves.first().is_some_and(|half| half.spells == 0) { u32::MAX } else { 0 }));
                continue;
            }
            for (place, half) in moves.iter().enumerate().filter(|(_, half)| half.spells == 0) {
                menu.swings.push(menu.swing(half, half.hit as usize, 0, place));
            }
            menu.ranges.push((from, menu.swings.len() as u32));
        }
        menu
    }

    /// Starts on a row.
    pub fn enter(&mut self, values: &[f64], row: usize) {
        let grid = self.grid;
        self.next = grid.at(row, self.turn.next);
        self.free.clear();
        self.scores[grid.columns_of(row)].fill(NO_OPTION);
        if self.column_attacks {
            self.swings.clear();
        }
        for (place, half) in grid.rows.moves(row, grid.rows.lane(self.turn)).iter().enumerate() {
            let hits = grid.at(half.hit as usize, self.turn.next);
            if half.spells > 0 {
                self.weigh_runs(values, grid.columns_of(row).start, half, place, hits);
                continue;
            }
            self.free.push((*half, place, hits));
            if self.column_attacks {
                self.swings.push(self.swing(half, hits, place, 0));
            }
        }
    }

    /// Weighs every attack in a row whose next point is finished. Gives each column's value, unless the attacker is
    /// down, and its choice.
    pub fn settle<'m>(
        &'m mut self,
        values: &[f64],
        row: usize,
    ) -> impl Iterator<Item = (Option<f64>, Choice)> + use<'m> {
        let (grid, columns, sign) = (self.grid, self.grid.columns_of(row), self.turn.side.sign());
        self.scores[columns.clone()].fill(NO_OPTION);
        for (place, half) in grid.rows.moves(row, grid.rows.lane(self.turn)).iter().enumerate() {
            self.weigh_runs(values, columns.start, half, place, grid.at(half.hit as usize, self.turn.next));
        }
        let best = self.scores[columns.clone()].iter().zip(&self.marks[columns]);
        best.map(move |(&score, mark)| {
            ((score > NO_OPTION).then(|| sign * (score + mark.handicap())), mark.0 as Choice)
        })
    }

    /// The row's only swing, if every column has the same one and spends nothing. Its hit counts from the column.
    pub fn lone_swing(&self) -> Option<Swing> {
        let ([run], [_]) = (&self.grid.runs[self.column_lane][..], &self.free[..]) else { return None };
        let swing = *self.swings.first().filter(|_| !self.column_spends && run.len == self.scores.len() - 1)?;
        Some(if self.column_attacks { swing } else { Swing { hit: self.next + swing.hit - run.column, ..swing } })
    }

    /// For each column, the best attack for which the row's side loses a spell.
    pub fn spending(&self) -> (&[f64], &[Mark]) {
        (&self.scores, &self.marks)
    }

    /// Lists the options in one column, now that the columns before it are finished.
    #[inline]
    pub fn offer<'m>(&'m self, values: &[f64], column: usize, options: &mut TurnOptions<'m>) {
        options.spending = (self.scores[column], self.marks[column]);
        if self.free.is_empty() {
            return;
        }
        let (from, to) = self.ranges[column];
        options.swings = &self.swings[from as usize..self.swings.len().min(to as usize)];
        options.hits = if self.column_attacks { column } else { self.next };
        if self.column_spends {
            options.spending = self.weigh_column(values, column, options.sign, options.spending);
        }
    }

    /// Improves on `best` with the attacks for which only the columns' side loses a spell.
    fn weigh_column(&self, values: &[f64], column: usize, sign: f64, mut best: (f64, Mark)) -> (f64, Mark) {
        for (place, half) in self.grid.columns.moves(column, self.column_lane).iter().enumerate() {
            if half.spells == 0 {
                continue;
            }
            let miss = sign * values[self.next + half.miss as usize];
            for (row_half, row_place, hits) in &self.free {
                let reach = self.reach(row_half.aim + half.aim);
                let gain = sign * values[hits + half.hit as usize] - miss;
                let (chance, choice) = reach.pick(gain, self.grid.choice(*row_place, place));
                let mark = Mark::new(row_half.rank + half.rank, choice);
                let score = miss + chance * gain - mark.handicap();
                if score > best.0 {
                    best = (score, mark);
                }
            }
        }
        best
    }

    #[inline(always)]
    fn weigh_runs(&mut self, values: &[f64], first_column: usize, half: &Move, place: usize, hits: usize) {
        let grid = self.grid;
        let misses = grid.at(half.miss as usize, self.turn.next);
        let room = grid.policy.fight.rules.most_spells() - usize::from(half.spells);
        for run in grid.runs[self.column_lane].iter().take_while(|run| usize::from(run.half.spells) <= room) {
            let skip = first_column.saturating_sub(run.column).min(run.len);
            let (reach, len) = (self.reach(half.aim + run.half.aim), run.len - skip);
            let mark = Mark::new(half.rank + run.half.rank, grid.choice(place, run.place));
            let miss = &values[misses + run.half.miss as usize + skip..][..len];
            let hit = &values[hits + run.half.hit as usize + skip..][..len];
            let (scores, marks) =
                (&mut self.scores[run.column + skip..][..len], &mut self.marks[run.column + skip..][..len]);
            let sign = self.turn.side.sign();
            if improve(scores, marks, miss, hit, sign, reach.best, mark) && reach.worst < reach.best {
                improve(
                    scores,
                    marks,
                    miss,
                    hit,
                    sign,
                    reach.worst,
                    Mark::new(half.rank + run.half.rank + 1, mark.0 as u16 | 1),
                );
            }
        }
    }

    fn swing(&self, victims: &Move, hit: usize, row_place: usize, column_place: usize) -> Swing {
        let choice = self.grid.choice(row_place, column_place);
        Swing { hit, reach: self.reach(victims.aim), handicap: Mark::new(victims.rank, choice).handicap(), choice }
    }

    /// A fixed tactic has no say in the axis.
    #[inline]
    fn reach(&self, aim: u16) -> Reach {
        let reach = self.chances[usize::from(aim)];
        if self.turn.chooser.is_some() { reach } else { Reach { worst: reach.best, ..reach } }
    }
}

/// Takes one attack wherever it beats the score so far. Says whether a miss would be better than a hit anywhere.
#[inline]
fn improve(
    scores: &mut [f64],
    marks: &mut [Mark],
    miss: &[f64],
    hit: &[f64],
    sign: f64,
    chance: f64,
    mark: Mark,
) -> bool {
    let (handicap, mut sign_bits) = (mark.handicap(), 0_u64);
    for ((miss, hit), (best, best_mark)) in miss.iter().zip(hit).zip(scores.iter_mut().zip(marks)) {
        let gain = sign * (hit - miss);
        let score = sign * miss + chance * gain - handicap;
        // Masks in place of branches keep this loop in vector registers.
        let worse = u64::from(*best >= score).wrapping_neg();
        *best = if *best > score { *best } else { score };
        best_mark.0 = (best_mark.0 ^ mark.0) & worse ^ mark.0;
        sign_bits |= (gain + HAIR).to_bits();
    }
    f64::from_bits(sign_bits).is_sign_negative()
}
