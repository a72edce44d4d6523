//! Telling a change that stays within some beings, such as a hit, from one that could show anywhere, such as a move.

use crate::state::{BeingId, Event, Mind, Part, Table};

/// The beings that a change touched, in table order, if it bears on no other being's view and on nobody's sight.
/// `reverse` would take it back.
pub(super) fn isolated_beings(table: &Table, reverse: &[Event]) -> Option<Vec<BeingId>> {
    let is_isolated = |before: &Event| match before {
        Event::Part(id, Part::Mind(was)) => table.beings.get(id).is_some_and(|it| presence(&it.mind) == presence(was)),
        Event::Part(_, part) => matches!(
            part,
            Part::Magic(_) | Part::Forms(_) | Part::Ledger(_) | Part::Used(_) | Part::LastAttack(_) | Part::Offer(_)
        ),
        event => matches!(event, Event::Clock(_) | Event::LatestFight(_) | Event::Ruling(..)),
    };
    reverse.iter().all(is_isolated).then(|| {
        let mut ids: Vec<_> = reverse.iter().filter_map(Event::being).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    })
}

/// All of a mind that decides who perceives it, what it perceives, and whose target it can be.
fn presence(mind: &Mind) -> impl PartialEq + use<> {
    let is_standing = mind.astral().is_some_and(|trip| trip.vitality.is_standing());
    (mind.status(), is_standing, mind.borrowed_body(), mind.remains().is_some())
}
