//! Playing at a table that is saved.

use silvercord_import::BestiaryEntry;
use silvercord_odds::OwnTactics;
use silvercord_rules::state::EntryKind;
use silvercord_rules::state::Event;
use silvercord_rules::{
    Code, Command, Dice, Entry, Game, Input, Name, Outcome, Passage, Played, Record, Refusal, Viewer,
};

use crate::credentials;
use crate::error::Result;
use crate::log::{LogPage, Numbered, Span, TableLog};
use crate::playable::Playable;
use crate::reader::TableId;
use crate::recap::Resumption;
use crate::store::{Loaded, Store};

/// One of a store's tables. Commands come in through [`Playable`].
pub struct SavedTable<'a> {
    store: &'a mut Store,
    id: TableId,
    seen: Option<u64>,
}

impl<'a> SavedTable<'a> {
    pub(crate) fn new(store: &'a mut Store, id: TableId) -> Self {
        Self { store, id, seen: None }
    }

    /// Its identity.
    pub fn id(&self) -> TableId {
        self.id
    }

    /// Says how much of their log the speaker has seen. A move is then refused as stale if they have made another
    /// since, and so is an undo or a redo of something that they have not seen.
    #[must_use]
    pub fn having_seen(self, passages: Option<u64>) -> Self {
        Self { seen: passages, ..self }
    }

    /// What a speaker who had seen this much may claim once they have the reply to the pending entry.
    ///
    /// Talk is never stale, so it must not vouch for a move that they missed.
    pub fn seen_after_playing(&self, speaker: Viewer, seen: u64) -> u64 {
        let is_move = self.pending_record().is_some_and(|record| record.entry.kind != EntryKind::Aside);
        if is_move { self.passages(speaker) } else { seen }
    }

    /// The length of a viewer's log.
    pub fn passages(&self, viewer: Viewer) -> u64 {
        self.loaded().counts.passages(viewer)
    }

    /// Up to `size` passages of a viewer's log.
    pub fn page(&self, viewer: Viewer, span: Span, size: u64) -> Result<LogPage> {
        self.store.log(self.id).page(viewer, span, size, self.passages(viewer), self.game().cursor().entries)
    }

    /// The entry that was played last, if it was at this table and is not committed yet.
    pub fn pending_record(&self) -> Option<&Record> {
        self.store.pending.last().filter(|(table, ..)| *table == self.id).map(|(_, record, _)| record)
    }

    /// What [`SavedTable::pending_record`] adds to a viewer's log.
    pub fn pending_passage(&self, viewer: Viewer) -> Option<Numbered> {
        Some(Numbered { number: self.passages(viewer), passage: self.pending_record()?.entry.passage(viewer)? })
    }

    fn loaded(&self) -> &Loaded {
        &self.store.loaded[&self.id]
    }

    /// The table, with what playing on it takes.
    fn parts(&mut self) -> (&mut Loaded, &mut dyn Dice, TableLog<'_>) {
        let Store { reader, loaded, dice, .. } = &mut *self.store;
        let table = loaded.get_mut(&self.id).expect("a table stays loaded while it is borrowed");
        (table, dice.as_mut(), reader.log(self.id))
    }

    fn save(&mut self, played: Played) -> Result<Outcome, Refusal> {
        let Some(record) = played.record else { return Ok(played.outcome) };
        if let Err(refusal) = self.must_be_fresh(&record) {
            self.parts().0.game.retract(record);
            return Err(refusal);
        }
        let (id, (table, ..)) = (self.id, self.parts());
        let counts = table.counts.after(&record.entry, table.game.table());
        let before = std::mem::replace(&mut table.counts, counts);
        self.store.pending.push((id, record, before));
        self.store.write(|store| {
            let (table, (_, record, _)) = (&store.loaded[&id], &store.pending[store.pending.len() - 1]);
            for event in &record.entry.events {
                if let Event::Seat(seat, None) = event {
                    credentials::revoke_token(&store.db, id, Viewer::Seat(*seat))?;
                }
            }
            store.log(id).append(record, &table.game, &table.counts)
        })?;
        Ok(played.outcome)
    }

    fn must_be_fresh(&self, record: &Record) -> Result<(), Refusal> {
        let (Some(seen), speaker) = (self.seen, record.entry.by) else { return Ok(()) };
        let at_stake = match record.entry.kind {
            EntryKind::Aside => return Ok(()),
            EntryKind::Move => None,
            EntryKind::Undo => record.before.undo,
            EntryKind::Redo => record.before.redo,
        };
        let stale = |message| Err(Refusal::new(Code::Stale, message));
        if self.loaded().counts.last_move(speaker) > seen {
            return stale(
                "You have made a move since this page last heard, perhaps in another tab. Look at the log first.",
            );
        }
        match at_stake {
            Some(entry) if self.store.log(self.id).counts(entry)?.passages(speaker) > seen => {
                stale("Someone has just moved. Look at the log, and try again if that is what you want to take back.")
            }
            _ => Ok(()),
        }
    }
}

impl Playable for SavedTable<'_> {
    fn name(&self) -> &Name {
        &self.loaded().name
    }

    fn game(&self) -> &Game {
        &self.loaded().game
    }

    fn execute(&mut self, speaker: Viewer, input: Input) -> Result<Outcome, Refusal> {
        let (table, dice, log) = self.parts();
        let played = table.game.play(speaker, input, dice, &log, &OwnTactics)?;
        self.save(played)
    }

    fn play_all(&mut self, title: &str, commands: &[Command]) -> Result<Outcome, (usize, Refusal)> {
        let (table, dice, _) = self.parts();
        let played = table.game.play_all(title, commands, dice, &OwnTactics)?;
        self.save(played).map_err(|refusal| (0, refusal))
    }

    fn commit(&mut self) -> Result {
        self.store.commit()
    }

    fn latest(&self, viewer: Viewer, count: u16) -> Result<Vec<Passage>> {
        Ok(self.page(viewer, Span::Newest, count.into())?.passages.into_iter().map(|it| it.passage).collect())
    }

    fn each_entry(&self, visit: &mut dyn FnMut(&Entry)) -> Result {
        self.store.log(self.id).each_entry(visit)
    }

    fn resumptions(&self) -> Result<Vec<Resumption>> {
        self.store.resumptions(self.id)
    }

    fn bestiary(&self) -> Result<Vec<BestiaryEntry>> {
        self.store.bestiary()
    }

    fn change_bestiary(&mut self, removed: Option<&Name>, added: Option<&BestiaryEntry>) -> Result<(), Refusal> {
        Ok(self.store.write(|store| {
            removed.map(|name| store.delete_entry(name)).transpose()?;
            added.map_or(Ok(()), |entry| store.put_entry(entry))
        })?)
    }
}
