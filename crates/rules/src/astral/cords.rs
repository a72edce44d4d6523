//! Cutting and restoring cords, and taking the bodies that cut ones leave empty (A20, A21).

use crate::access::targets;
use crate::command::{CutCord, Evict, Possess, RestoreCord};
use crate::effect::bodies;
use crate::refusal::{Refusal, Result};
use crate::state::Tone;
use crate::transaction::Transaction;

pub(crate) fn cut(tx: &mut Transaction, CutCord { name }: &CutCord) -> Result {
    let id = tx.actor(CutCord::VERB, name)?;
    bodies::cut_cord(tx, id);
    Ok(())
}

pub(crate) fn restore(tx: &mut Transaction, RestoreCord { name }: &RestoreCord) -> Result {
    let id = tx.actor(RestoreCord::VERB, name)?;
    bodies::tie_cord(tx, id)?;
    let text = format!("{} remembers belonging to a body, and the silver cord is whole again.", tx[id].name);
    tx.tell_of(id, Tone::Success, text);
    Ok(())
}

pub(crate) fn possess(tx: &mut Transaction, Possess { name, body }: &Possess) -> Result {
    let (id, owner) = (tx.actor(Possess::VERB, name)?, tx.find(body)?);
    targets::must_be_empty_body::<Refusal>(&tx.viewpoint(), id, owner)?;
    bodies::move_in(tx, id, owner);
    Ok(())
}

pub(crate) fn evict(tx: &mut Transaction, Evict { body }: &Evict) -> Result {
    let id = tx.actor(Evict::VERB, body)?;
    let owner = tx.table().occupant(id).map_or(tx[id].mind.borrowed_body(), |_| Some(id));
    owner.into_iter().for_each(|owner| bodies::throw_out(tx, owner));
    Ok(())
}
