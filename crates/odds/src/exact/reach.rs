//! Which columns each row can be found with. While spells are being eaten every round leaves its mark on the row, so
//! the row tells how few attacks have been made, and most columns are out of reach.

use super::graph::Graph;
use super::schedule::{Entry, NEW_ROUND, Schedule};

const UNREACHED: u32 = u32::MAX;

/// For each row, a column below which the fight never is.
pub(super) fn first_columns(schedule: &Schedule, rows: &Graph, columns: &Graph) -> Vec<u32> {
    if schedule.is_shuffled {
        return vec![1; rows.states()];
    }
    // For each lane and column, the lowest that one attack can bring this column or any above it.
    let lowest_after: Vec<Vec<u32>> = (0..columns.lanes()).map(|lane| lowest_after(columns, lane)).collect();
    let points = schedule.points.len();
    let mut lowest = vec![UNREACHED; rows.states() * points];
    lowest[rows.start() * points + NEW_ROUND] = columns.start() as u32;
    for row in (1..rows.states()).rev() {
        let mut followed = None;
        while followed != Some(lowest[row * points + NEW_ROUND]) {
            // A round that comes back to this row with a lower column can go on doing so.
            if followed.is_some_and(|before| before != UNREACHED) {
                lowest[row * points + NEW_ROUND] = 1;
            }
            followed = Some(lowest[row * points + NEW_ROUND]);
            for (_, turn) in schedule.turns.iter().enumerate().rev().filter(|(n, _)| rows.live[row] >> n & 1 == 1) {
                let from = match turn.from {
                    Entry::Point(point) => lowest[row * points + point],
                    Entry::Initiative => lowest[row * points + NEW_ROUND],
                    Entry::Opening => columns.start() as u32,
                };
                let Some(&to) = lowest_after[columns.lane(turn)].get(from as usize) else { continue };
                let moves = rows.moves(row, rows.lane(turn));
                let passes = moves.is_empty() || rows.side != turn.side && columns.members.len() > 1;
                let ends = moves.iter().flat_map(|half| [half.miss as usize, half.hit as usize]);
                for end in ends.chain(passes.then_some(row)) {
                    lowest[end * points + turn.next] = to.min(lowest[end * points + turn.next]);
                }
            }
        }
    }
    lowest.chunks(points).map(|row| row.iter().copied().fold(columns.start() as u32, u32::min)).collect()
}

fn lowest_after(columns: &Graph, lane: usize) -> Vec<u32> {
    let mut lowest = vec![1; columns.states()];
    let mut so_far = UNREACHED;
    for column in (1..columns.states()).rev() {
        let ends = columns.moves(column, lane).iter().flat_map(|half| [half.miss, half.hit]);
        so_far = ends.chain([column as u32]).fold(so_far, u32::min).max(1);
        lowest[column] = so_far;
    }
    lowest
}
