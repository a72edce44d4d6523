//! Turns that pass by themselves, once all who share them are done, and foes who act by themselves (A24).

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{act, encounter};
use crate::command::{Done, EndEncounter, NextRound};
use crate::mechanics::house::{FoesAct, Initiative};
use crate::refusal::Result;
use crate::state::{Being, BeingId, DiceMode, Encounter, Nature, Side, Slot, Table, Tone, Viewer};
use crate::transaction::Transaction;

pub(crate) fn done(tx: &mut Transaction, Done { name }: &Done) -> Result {
    let id = tx.actor(Done::VERB, name)?;
    tx.edit(id).used.done = true;
    tx.tell_of(id, Tone::Note, format!("{} is done.", tx[id].name));
    Ok(())
}

/// Follows every move. It begins one new round at most, and none whose initiative the referee would roll by hand.
pub(crate) fn pass_if_over(tx: &mut Transaction) -> Result {
    let Some(first_round) = tx.table().encounter.as_ref().map(|it| it.round).filter(|_| !tx.preview) else {
        return Ok(());
    };
    tx.dice.fill(Vec::new(), false);
    tx.thrown = None;
    while let Some(encounter) = &tx.table().encounter {
        let round = Round::new(tx.table(), encounter);
        let (what_next, is_first_round) = (round.what_next(), encounter.round == first_round);
        let awaits_initiative = matches!(what_next, WhatNext::NewRound) && round.has_physical_initiative();
        encounter::set_awaiting_initiative(tx, awaits_initiative);
        match what_next {
            WhatNext::Act(ids) => {
                let mut planner = tx.tactics.planner();
                for id in ids {
                    act::by_itself(tx, id, &mut planner);
                    tx.edit(id).used.done = true;
                }
            }
            WhatNext::End => encounter::end(tx, &EndEncounter::new())?,
            WhatNext::PassTo(next) => encounter::pass_to(tx, next)?,
            WhatNext::NewRound if is_first_round && !awaits_initiative => encounter::next_round(tx, &NextRound::new())?,
            WhatNext::NewRound | WhatNext::Wait => break,
        }
    }
    Ok(())
}

enum WhatNext {
    Wait,
    Act(Vec<BeingId>),
    PassTo(usize),
    NewRound,
    End,
}

/// Whom a round waits for: the standing party, and whoever stands with them.
///
/// The hidden and the distant are left out, or else a turn that did not pass would give them away (V4).
struct Round<'t> {
    table: &'t Table,
    encounter: &'t Encounter,
    /// By their index in the order. A round with no order has one turn, which all share.
    turns: BTreeMap<usize, Vec<BeingId>>,
    has_player: bool,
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
        let has_player = turns.values().flatten().any(|id| table.is_played(&table[*id]));
        Self { table, encounter, turns, has_player }
    }

    fn are_done(&self, ids: &[BeingId]) -> bool {
        ids.iter().all(|id| self.table[*id].used.done)
    }

    /// Whether the house rule would play it. With no player in the round, the party's characters are the referee's.
    fn is_automatic(&self, id: BeingId) -> bool {
        let being = &self.table[id];
        let is_character = (being.role.side, being.sheet.nature) == (Side::Party, Nature::Character);
        self.table.rules.foes_act == FoesAct::Themselves
            && !self.table.is_played(being)
            && (!is_character || self.has_player)
    }

    /// Whether the round runs with no referee. With no person in it, it would never stop.
    fn runs_itself(&self) -> bool {
        self.table.rules.foes_act == FoesAct::Themselves && self.everyone().any(|id| !self.is_automatic(id))
    }

    /// Whether the next initiative is for the referee's own dice (C5). A fight that needs no referee waits for none.
    fn has_physical_initiative(&self) -> bool {
        self.table.dice_of(Viewer::Referee) == DiceMode::Physical
            && self.table.rules.initiative != Initiative::Free
            && !self.runs_itself()
    }

    fn everyone(&self) -> impl Iterator<Item = BeingId> {
        self.turns.values().flatten().copied()
    }

    /// Whether the house rule may end the fight, because the party faces nobody in view.
    fn faces_nobody(&self) -> bool {
        self.table.rules.foes_act == FoesAct::Themselves
            && self.everyone().all(|id| self.table[id].role.side != Side::Foes)
    }

    /// Whether blows have left a side with nobody standing.
    fn is_decided(&self) -> bool {
        let has_acted =
            |being: &Being| !being.role.hidden && (being.used.attacked || being.used.done && self.turns.is_empty());
        self.faces_nobody() && self.table.beings.values().any(has_acted)
    }

    /// Whether the round has passed with no blow struck, even by something unseen.
    fn has_petered_out(&self) -> bool {
        self.faces_nobody() && !self.table.beings.values().any(|being| being.used.attacked)
    }

    /// Whether a turn has still to be taken. A referee gets a side's turn even with nobody in view, to use the hidden.
    fn is_open(&self, index: usize) -> bool {
        match (self.turns.get(&index), self.encounter.order.get(index)) {
            (Some(ids), _) => !self.are_done(ids),
            (None, Some(Slot::Side(side))) => {
                !self.runs_itself() && !self.table.beings.values().any(|it| it.role.side == *side && it.used.done)
            }
            (None, _) => false,
        }
    }

    fn what_next(&self) -> WhatNext {
        let Encounter { order, turn, .. } = self.encounter;
        if self.is_decided() {
            return WhatNext::End;
        }
        let is_closed = !self.is_open(*turn);
        let has_fallen = matches!(order.get(*turn), Some(Slot::Being(id)) if !self.table[*id].is_standing());
        let skips_ahead = self.runs_itself() || has_fallen || (is_closed && !self.encounter.is_individual());
        let over = match self.turns.range(turn..).next() {
            Some((index, ids)) if self.are_done(ids) => *index,
            Some((index, _)) if index > turn && skips_ahead => return WhatNext::PassTo(*index),
            Some((_, ids)) => return self.act_or_wait(ids),
            None if skips_ahead => *turn,
            None if is_closed && self.turns.values().all(|ids| self.are_done(ids)) => *turn,
            None => return WhatNext::Wait,
        };
        match (over + 1..order.len()).find(|index| self.is_open(*index)) {
            Some(next) => WhatNext::PassTo(next),
            None if self.turns.is_empty() => WhatNext::Wait,
            None if self.has_petered_out() => WhatNext::End,
            None => WhatNext::NewRound,
        }
    }

    /// In a round with no order, the people go first.
    fn act_or_wait(&self, ids: &[BeingId]) -> WhatNext {
        let awaited = ids.iter().copied().filter(|id| !self.table[*id].used.done);
        let (automatic, people): (Vec<_>, Vec<_>) = awaited.partition(|id| self.is_automatic(*id));
        let is_due = !automatic.is_empty() && (people.is_empty() || !self.encounter.order.is_empty());
        if is_due && self.runs_itself() { WhatNext::Act(automatic) } else { WhatNext::Wait }
    }
}
