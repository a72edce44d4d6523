//! Each viewer's own numbering of the log, which has no gaps for what they were not told.

use serde::{Deserialize, Serialize};
use silvercord_rules::state::EntryKind;
use silvercord_rules::{Entry, Table, Viewer};

/// Every viewer's running counts after some entry. It is saved with the entry, so a search can find any passage.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct LogCounts(Vec<Count>);

/// A viewer, the length of their log, and its length after their own last move.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Count(Viewer, u64, u64);

impl LogCounts {
    /// The counts once `entry` has made the table what it is.
    pub fn after(&self, entry: &Entry, table: &Table) -> Self {
        let counts = table.viewers().map(|viewer| {
            let Count(_, passages, moved) = self.of(viewer);
            let passages = passages + u64::from(entry.told_to(viewer).next().is_some());
            let moves = entry.by == viewer && entry.kind != EntryKind::Aside;
            Count(viewer, passages, if moves { passages } else { moved })
        });
        Self(counts.collect())
    }

    /// The length of a viewer's log.
    pub fn passages(&self, viewer: Viewer) -> u64 {
        self.of(viewer).1
    }

    /// Where in their log the viewer last made a move.
    pub fn last_move(&self, viewer: Viewer) -> u64 {
        self.of(viewer).2
    }

    fn of(&self, viewer: Viewer) -> Count {
        self.0.iter().copied().find(|count| count.0 == viewer).unwrap_or(Count(viewer, 0, 0))
    }
}
