//! Moves that neighbouring columns share, which are weighed in bulk.

use super::graph::{Graph, Move};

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

/// The runs of one lane, those that spend least first.
pub(super) fn runs(columns: &Graph, lane: usize) -> Vec<Run> {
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
