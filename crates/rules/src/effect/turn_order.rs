//! Joining and leaving the order of a round that is under way (A24).

use crate::mechanics::house::Initiative;
use crate::state::{BeingId, Encounter, Event, Slot};
use crate::transaction::Transaction;

/// Whoever reaches the plane in the middle of a round goes last.
pub(crate) fn arrive(tx: &mut Transaction, id: BeingId) {
    let Some(mut encounter) = tx.table().encounter.clone() else { return };
    let table = tx.table();
    let is_first = || table.beings().all(|(other, being)| other == id || being.mind.astral().is_none());
    let slot = Slot::Being(id);
    // The order keeps the shape that it was rolled in, even if the house rule has changed since.
    match encounter.order.first() {
        Some(Slot::Side(_)) if !encounter.late.contains(&id) => encounter.late.push(id),
        Some(Slot::Being(_)) if !encounter.order.contains(&slot) => encounter.order.push(slot),
        None if table.rules.initiative == Initiative::Individual && is_first() => encounter.order.push(slot),
        _ => return,
    }
    tx.emit(Event::Encounter(Some(encounter)));
}

/// The defeated roll no initiative of their own, so one who is back on their feet goes last.
pub(crate) fn rise(tx: &mut Transaction, id: BeingId) {
    if tx.table().encounter.as_ref().is_some_and(Encounter::is_individual) {
        arrive(tx, id);
    }
}

/// Takes a removed being out of the order.
pub(crate) fn strike_off(tx: &mut Transaction, id: BeingId) {
    let Some(mut encounter) = tx.table().encounter.clone() else { return };
    encounter.late.retain(|late| *late != id);
    if let Some(index) = encounter.order.iter().position(|slot| *slot == Slot::Being(id)) {
        encounter.order.remove(index);
        encounter.turn -= usize::from(index < encounter.turn);
    }
    tx.emit(Event::Encounter(Some(encounter)));
}
