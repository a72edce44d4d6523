//! Offering the referee a change that is theirs to make.

use crate::state::{BeingId, Offer, PlaceId};
use crate::transaction::Transaction;

/// For a being that has moved. Leaving a binding's place, or reaching it, may change its distance (S11).
pub(crate) fn after_moving(tx: &mut Transaction, id: BeingId, from: PlaceId) {
    let to = tx[id].place;
    let Some(is_far) = tx[id].mind.spirit().map(|spirit| spirit.far) else { return };
    if !is_far {
        tx.edit_spirit(id).bound_at.get_or_insert(from);
    }
    let Some(binding) = tx[id].binding_place().filter(|place| from != to && [from, to].contains(place)) else { return };
    let far = binding == from;
    tx.edit(id).offer = (far != is_far).then_some(Offer::Distance { far });
    if far != is_far {
        let news = if far { "has left their binding behind" } else { "is back at their binding" };
        tx.tell_referee(format!("{} {news}. Whether they are Far Away is yours to say.", tx[id].name));
    }
}
