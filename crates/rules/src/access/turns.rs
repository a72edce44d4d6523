//! Whose turn it is, as each viewer knows it (A24, V4).

use super::sight::Viewpoint;
use crate::state::{BeingId, Side, Slot, Table};

impl Slot {
    /// Whose turn it is, in words.
    pub(crate) fn label(self, table: &Table) -> &str {
        match self {
            Self::Side(Side::Party) => "the party",
            Self::Side(_) => "the foes",
            Self::Being(id) => table[id].name.as_str(),
        }
    }

    /// Whether the viewer knows of it. Foes who are all unseen have no turn that a player could notice (V4).
    pub(crate) fn exists_for(self, viewpoint: &Viewpoint) -> bool {
        match self {
            Self::Side(side) if side == Side::Party || viewpoint.is_referee() => true,
            Self::Side(_) => viewpoint.knows_a_foe(),
            Self::Being(id) => viewpoint.knows(id),
        }
    }

    pub(crate) fn can_act(self, table: &Table) -> bool {
        !matches!(self, Self::Being(id) if !table[id].is_standing())
    }
}

/// The turn as a viewer knows it. An unseen being's turn is not in their order (V4), so they see the one after it,
/// or, at the end of a round, still the one before.
pub(crate) fn current(viewpoint: &Viewpoint) -> Option<Slot> {
    let encounter = viewpoint.table.encounter.as_ref()?;
    let (past, coming) = encounter.order.split_at_checked(encounter.turn)?;
    let now = coming.first().filter(|slot| slot.exists_for(viewpoint));
    let nearest = || coming.iter().chain(past.iter().rev()).filter(|slot| slot.exists_for(viewpoint));
    now.or_else(|| nearest().find(|slot| slot.can_act(viewpoint.table))).or_else(|| nearest().next()).copied()
}

/// Whether a being may act now. Those on neither side act with the foes.
pub(crate) fn has_turn(viewpoint: &Viewpoint, id: BeingId) -> bool {
    let Some(encounter) = viewpoint.table.encounter.as_ref().filter(|it| !it.order.is_empty()) else { return true };
    match current(viewpoint) {
        Some(Slot::Side(_)) if encounter.late.contains(&id) => encounter.turn + 1 == encounter.order.len(),
        Some(Slot::Side(side)) => (side == Side::Party) == (viewpoint.table[id].role.side == Side::Party),
        slot => slot == Some(Slot::Being(id)),
    }
}

/// Whether a being joined a round by sides after it began, and so acts in its last turn.
pub(crate) fn is_late(table: &Table, id: BeingId) -> bool {
    table.encounter.as_ref().is_some_and(|encounter| encounter.late.contains(&id))
}
