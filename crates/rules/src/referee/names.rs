//! Keeping names apart, without giving away a being that someone cannot see (V4).

use std::collections::HashSet;

use crate::refusal::{Result, require};
use crate::state::{BeingId, Table, Tone};
use crate::transaction::Transaction;
use crate::value::name::Name;

impl Table {
    /// `Name 1`, `Name 2` and so on, leaving out those in use.
    pub fn free_names(&self, stem: &Name) -> impl Iterator<Item = Name> {
        let taken: HashSet<&str> = self.beings.values().map(|being| being.name.key()).collect();
        (1..).map(|number| stem.numbered(number)).filter(move |name| !taken.contains(name.key()))
    }
}

/// Makes sure that a name is free. A being that the speaker cannot see gives way, so that it stays a secret (V4).
pub(super) fn claim(tx: &mut Transaction, name: &Name, claimant: Option<BeingId>) -> Result {
    let Some(holder) = tx.table().being_named(name).filter(|holder| Some(*holder) != claimant) else { return Ok(()) };
    require!(
        !tx.viewpoint().knows(holder),
        NameTaken,
        format!("Someone is already called {}.", tx[holder].name),
        "Choose another name."
    );
    let old = tx.name(holder);
    let new = tx.table().free_names(&old).next().expect("a table holds only so many names");
    tx.tell_referee(format!("A player who cannot see {old} has taken that name, so it is now called {new}."));
    let players = tx.audience(|viewpoint| !viewpoint.is_referee() && viewpoint.knows(holder));
    tx.tell(players, Tone::Note, format!("{old} is now called {new}."));
    tx.edit(holder).name = new;
    Ok(())
}

pub(super) fn rename(tx: &mut Transaction, id: BeingId, new: &Name) -> Result {
    claim(tx, new, Some(id))?;
    tx.tell(tx.audience(|viewpoint| viewpoint.knows(id)), Tone::Note, format!("{} is now called {new}.", tx[id].name));
    tx.edit(id).name = new.clone();
    Ok(())
}
