//! Turns that pass by themselves, once all who share them are done (A24).

use std::collections::{BTreeMap, HashMap, HashSet};

use super::encounter;
use crate::command::{Done, NextRound};
use crate::refusal::Result;
use crate::state::{Being, BeingId, Encounter, Side, Slot, Table, Tone};
use crate::transaction::Transaction;

pub(crate) fn done(tx: &mut Transaction, Done { name }: &Done) -> Result {
    let id = tx.actor(Done::VERB, name)?;
    tx.edit(id).used.done = true;
    tx.tell_of(id, Tone::Note, format!("{} is done.", tx[id].name));
    Ok(())
}

/// Follows every move. It begins one new round at most, and the table rolls for that.
pub(crate) fn pass_if_over(tx: &mut Transaction) -> Result {
    let Some(first_round) = tx.table().encounter.as_ref().map(|it| it.round).filter(|_| !tx.preview) else {
        return Ok(());
    };
    tx.dice.fill(Vec::new(), false);
    tx.thrown = None;
    while let Some(encounter) = &tx.table().encounter {
        match Round::new(tx.table(), encounter).step() {
            Step::PassTo(next) => encounter::pass_to(tx, next)?,
            Step::NewRound if encounter.round == first_round => encounter::next_round(tx, &NextRound::new())?,
            Step::NewRound | Step::Wait => break,
        }
    }
    Ok(())
}

enum Step {
    Wait,
    PassTo(usize),
    NewRound,
}

/// Whom a round waits for: the standing party, and whoever stands with them.
///
/// The hidden and the distant are left out, or else a turn that did not pass would give them away (V4).
struct Round<'t> {
    table: &'t Table,
    encounter: &'t Encounter,
    /// By their index in the order. A round with no order has one turn, which all share.
    turns: BTreeMap<usize, Vec<BeingId>>,
}

impl<'t> Round<'t> {
    fn new(table: &'t Table, encounter: &'t Encounter) -> Self {
        let in_view = || table.beings().filter(|(_, being)| being.is_standing() && !being.role.hidden);
        let in_party = |being: &Being| being.role.side == Side::Party;
        let places: HashSet<_> = in_view().filter(|(_, being)| in_party(being)).map(|(_, being)| being.place).collect();
        let indices: HashMap<Slot, usize> = encounter.order.iter().copied().zip(0..).collect();
        let mut turns: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, being) in in_view().filter(|(_, being)| places.contains(&being.place)) {
            let side = Slot::Side(if in_party(being) { Side::Party } else { Side::Foes });
            let own = || indices.get(&Slot::Being(id)).or(indices.get(&side)).copied();
            let is_last = encounter.order.is_empty() || encounter.late.contains(&id);
            let index = if is_last { Some(encounter.order.len().saturating_sub(1)) } else { own() };
            index.into_iter().for_each(|index| turns.entry(index).or_default().push(id));
        }
        Self { table, encounter, turns }
    }

    fn are_done(&self, ids: &[BeingId]) -> bool {
        ids.iter().all(|id| self.table[*id].used.done)
    }

    /// A side's turn is kept even with nobody in view, for the referee may have someone hidden.
    fn is_kept(&self, index: usize) -> bool {
        match self.turns.get(&index) {
            Some(ids) => !self.are_done(ids),
            None => matches!(self.encounter.order.get(index), Some(Slot::Side(_))),
        }
    }

    fn step(&self) -> Step {
        let Encounter { order, turn, .. } = self.encounter;
        let over = match self.turns.range(turn..).next() {
            Some((index, ids)) if self.are_done(ids) => *index,
            None if !self.is_kept(*turn) && self.turns.values().all(|ids| self.are_done(ids)) => *turn,
            _ => return Step::Wait,
        };
        match (over + 1..order.len()).find(|index| self.is_kept(*index)) {
            Some(next) => Step::PassTo(next),
            None if self.turns.is_empty() => Step::Wait,
            None => Step::NewRound,
        }
    }
}
