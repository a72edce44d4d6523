//! Passing time, correcting the clock, and marking the moment that a summary counts from.

use crate::access::permission::must_be;
use crate::command::{NamedCheck, SetClock, Settle, Wait};
use crate::effect::time;
use crate::refusal::{Refusal, Result};
use crate::state::{Being, BeingId, Event, Ledger, Status, Tone};
use crate::transaction::Transaction;
use crate::value::quantity::Silver;

pub(crate) fn wait(tx: &mut Transaction, Wait { duration, gather, check }: &Wait) -> Result {
    let named = check.iter().map(|NamedCheck { name, result }| {
        let id = tx.find(name)?;
        must_be::<Refusal>(&tx.viewpoint(), id, &[Status::Spirit])?;
        Ok((id, *result))
    });
    // A spirit may have gone while a player was asked for their dice.
    let named = named.filter(|it: &Result<_>| it.is_ok() || !tx.is_resumed).collect::<Result<_>>()?;
    time::wait(tx, duration.seconds(tx.table().rules.round_seconds), gather, named)
}

/// Corrects the clock (C6). No time passes, so nothing burns, gathers or comes back.
pub(crate) fn set(tx: &mut Transaction, &SetClock { moment: now }: &SetClock) -> Result {
    let appears_later = |being: &Being| being.mind.spirit().is_some_and(|spirit| spirit.appeared > now);
    for id in tx.table().ids_of(appears_later) {
        tx.edit_spirit(id).appeared = now;
    }
    tx.emit(Event::Clock(now));
    tx.tell_all(Tone::Time, format!("The clock is set to {now}."));
    Ok(())
}

pub(crate) fn settle(tx: &mut Transaction, Settle { name }: &Settle) -> Result {
    let (ids, whose): (Vec<BeingId>, _) = match name.as_ref().map(|name| tx.find(name)).transpose()? {
        Some(id) => (vec![id], format!("{}'s", tx[id].name)),
        None => (tx.table().ids_of(|being| being.body.is_some()), "Every".to_owned()),
    };
    let since = tx.table().clock;
    for id in ids {
        let ledger = &mut tx.edit(id).ledger;
        *ledger = Ledger {
            since,
            silver_paid: Silver::MIN,
            paid_in_earlier_coin: Vec::new(),
            spells_spent: Vec::new(),
            forms_learnt: Vec::new(),
            ..ledger.clone()
        };
    }
    tx.tell_referee(format!("{whose} summary has been carried back, and starts afresh."));
    Ok(())
}
