//! Rows of a duel in which each turn has one swing. All that is left to choose is whether to swing or to spend, and that
//! seldom changes from one column to the next, so a round takes a few multiplications.

use super::grid::{Choice, Grid};
use super::menu::Menu;
use super::round::{HAIR, Linear, Mark, Swing};
use super::schedule::{Entry, NEW_ROUND};

/// Two chains, each of a second attack and then a first.
const TURNS: usize = 4;
/// Two who both choose can chase each other for ever, so after this many guesses the row is given up.
const GUESSES: usize = 6;

struct DuelTurn<'m> {
    sign: f64,
    swing: Swing,
    /// As in [`Menu::spending`].
    scores: &'m [f64],
    marks: &'m [Mark],
}

/// Solves a row that the menus have entered, if it is such a one.
pub(super) fn try_row(
    grid: &Grid,
    row: usize,
    menus: &[Menu],
    values: &mut [f64],
    choices: &mut [Choice],
) -> Option<()> {
    let schedule = &grid.schedule;
    if menus.len() != TURNS || grid.rows.live[row] != (1 << TURNS) - 1 || grid.policy.chances.can_stall {
        return None;
    }
    let columns = grid.columns_of(row);
    let turn = |number: usize| {
        let (swing, (scores, marks)) = (menus[number].lone_swing()?, menus[number].spending());
        Some(DuelTurn {
            sign: schedule.turns[number].side.sign(),
            swing,
            scores: &scores[..columns.end],
            marks: &marks[..columns.end],
        })
    };
    let turns = [turn(0)?, turn(1)?, turn(2)?, turn(3)?];
    let choosers: [_; TURNS] = std::array::from_fn(|number| schedule.turns[number].chooser);
    let [Entry::Point(a), Entry::Point(b)] = [0, 2].map(|number| schedule.turns[number].from) else { return None };
    let points = [NEW_ROUND, a, b].map(|point| grid.at(row, point));
    let mut swings = [true; TURNS];
    for column in columns.clone() {
        let found = (0..GUESSES).find_map(|_| try_guess(&turns, &mut swings, values, column))?;
        for (at, value) in points.into_iter().zip(found) {
            values[at + column] = value;
        }
        let choices_at = grid.choices_at(row, column);
        for number in 0..TURNS {
            if let Some(chooser) = choosers[number] {
                let turn = &turns[number];
                choices[choices_at + chooser] =
                    if swings[number] { turn.swing.choice } else { turn.marks[column].0 as Choice };
            }
        }
    }
    Some(())
}

/// The values of a new round and of the two second attacks, if `swings` is right about who swings. If not, it is amended.
#[inline(always)]
fn try_guess(turns: &[DuelTurn; TURNS], swings: &mut [bool; TURNS], values: &[f64], column: usize) -> Option<[f64; 3]> {
    let hit = |turn: &DuelTurn| values[turn.swing.hit + column];
    let line = |number: usize, missed: Linear| match &turns[number] {
        turn if swings[number] => missed.before(turn.swing.reach.best, hit(turn)),
        turn => Linear::constant(turn.sign * (turn.scores[column] + turn.marks[column].handicap())),
    };
    let (a, b) = (line(0, Linear::AGAIN), line(2, Linear::AGAIN));
    let again = line(1, a).mean(line(3, b)).fixed_point();
    let (a, b, mut holds) = (a.at(again), b.at(again), true);
    for (number, miss) in [again, a, again, b].into_iter().enumerate() {
        let turn = &turns[number];
        let gain = turn.sign * (hit(turn) - miss);
        let should_swing = turn.swing.reach.best * gain - turn.swing.handicap > turn.scores[column] - turn.sign * miss;
        // Where a miss is better than a hit the axis has to be chosen too, which is left to the general way.
        holds &= should_swing == swings[number] && gain >= -HAIR;
        swings[number] = should_swing;
    }
    holds.then_some([again, a, b])
}
