//! Where a being stands in the round.

use serde::Serialize;

use crate::access::sight::Viewpoint;
use crate::access::turns;
use crate::state::BeingId;

/// A standing being's part in the round. All of it was done in the open, so it shows without the numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct TurnView {
    /// Whether the turn is its own or its side's.
    pub now: bool,
    /// Whether it came after the round began, and so acts in the last turn.
    pub late: bool,
    pub attacked: bool,
    pub done: bool,
}

impl TurnView {
    pub(super) fn new(viewpoint: &Viewpoint, id: BeingId) -> Option<Self> {
        let (table, being) = (viewpoint.table, &viewpoint.table[id]);
        (table.encounter.is_some() && being.is_standing()).then(|| Self {
            now: turns::has_turn(viewpoint, id),
            late: turns::is_late(table, id),
            attacked: being.used.attacked,
            done: being.used.done,
        })
    }

    /// Whether the table is waiting for it.
    pub fn is_awaited(self) -> bool {
        self.now && !self.done
    }
}
