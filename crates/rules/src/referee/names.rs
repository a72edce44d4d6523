//! Keeping names apart, without giving away a being that someone cannot see (V4).

use std::collections::HashSet;

use crate::access::targets;
use crate::refusal::Result;
use crate::state::{Being, BeingId, Nature, Table, Tone};
use crate::transaction::Transaction;
use crate::value::name::Name;
use crate::value::quantity::Copies;

/// `Name 1`, `Name 2` and so on, leaving out those of the beings that count. The bare name stands for the first.
fn free_names(table: &Table, stem: &Name, counts: impl Fn(&Being) -> bool) -> impl Iterator<Item = Name> {
    let taken: HashSet<&str> = table.beings.values().filter(|it| counts(it)).map(|being| being.name.key()).collect();
    let first = if taken.contains(stem.key()) { 2 } else { 1 };
    (first..).map(|number| stem.numbered(number)).filter(move |name| !taken.contains(name.key()))
}

/// Names for this many copies of a being. Those that players will see are numbered as if nobody were hidden.
pub(super) fn for_copies(tx: &mut Transaction, being: &Being, count: Option<Copies>) -> Vec<Name> {
    let (table, counts) = (tx.table(), |other: &Being| being.role.hidden || !other.role.hidden);
    let names: Vec<Name> = match table.being_named(&being.name).filter(|holder| counts(&table[*holder])) {
        None if count.is_none_or(|count| count == Copies::MIN) => vec![being.name.clone()],
        Some(_) if count.is_none() => return vec![being.name.clone()],
        _ => free_names(table, &being.name, counts).take(count.unwrap_or(Copies::MIN).get().into()).collect(),
    };
    let holders: Vec<_> = names.iter().filter_map(|name| table.being_named(name)).collect();
    let is_wanted = |spare: &Name| names.iter().any(|name| name.is(spare));
    let spare: Vec<_> =
        free_names(table, &being.name, |_| true).filter(|it| !is_wanted(it)).take(holders.len()).collect();
    for (holder, new) in holders.into_iter().zip(spare) {
        let text = format!("{} is hidden, and is now called {new} so that no number gives it away.", tx[holder].name);
        tx.tell(tx.controllers(holder), Tone::Note, text);
        tx.edit(holder).name = new;
    }
    names
}

/// Has a copy that is coming into view trade numbers with the lowest one that stays hidden.
pub(super) fn renumber_revealed(tx: &mut Transaction, id: BeingId) {
    let name = tx.name(id);
    let Some((stem, number)) = name.as_copy() else { return };
    let lower = tx.table().beings().filter(|(_, being)| being.role.hidden).filter_map(|(other, being)| {
        let (other_stem, other_number) = being.name.as_copy().unwrap_or((being.name.key(), 1));
        (other_stem == stem && other_number < number).then_some((other_number, other))
    });
    let Some((_, other)) = lower.min() else { return };
    let lowest = std::mem::replace(&mut tx.edit(other).name, name.clone());
    tx.tell_referee(format!("{name} and {lowest} trade names, so that no number gives away the one still hidden."));
    tx.edit(id).name = lowest;
}

/// Makes sure that a name is free. A being that the speaker cannot see gives way, so that it stays a secret (V4).
pub(super) fn claim(tx: &mut Transaction, name: &Name, claimant: Option<BeingId>) -> Result {
    targets::must_be_free_name(&tx.viewpoint(), name, claimant)?;
    let Some(holder) = tx.table().being_named(name).filter(|holder| Some(*holder) != claimant) else { return Ok(()) };
    let old = tx.name(holder);
    let new = (1..).map(|number| old.numbered(number)).find(|new| tx.table().being_named(new).is_none());
    let new = new.expect("a table holds only so many names");
    tx.tell_referee(format!("A player who cannot see {old} has taken that name, so it is now called {new}."));
    let players = tx.audience(|viewpoint| !viewpoint.is_referee() && viewpoint.knows(holder));
    tx.tell(players, Tone::Note, format!("{old} is now called {new}."));
    tx.edit(holder).name = new;
    Ok(())
}

pub(super) fn rename(tx: &mut Transaction, id: BeingId, new: &Name) -> Result {
    claim(tx, new, Some(id))?;
    tx.tell(tx.audience(|viewpoint| viewpoint.knows(id)), Tone::Story, format!("{} is now called {new}.", tx[id].name));
    let being = tx.edit(id);
    let old = std::mem::replace(&mut being.name, new.clone());
    // A spirit has no form, so its picture goes by its name.
    if being.sheet.nature == Nature::Spirit {
        being.pictures.0.iter_mut().filter(|(subject, _)| subject.is(&old)).for_each(|it| it.0 = new.clone());
    }
    Ok(())
}
