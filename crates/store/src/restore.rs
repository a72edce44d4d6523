//! Making a new table from an export, in batches, so that the writer can do other work between them.
//!
//! The batches belong to no table until the last has been checked, so a table appears whole or not at all.

use std::borrow::Cow;
use std::io::Read;

use silvercord_rules::{Game, Name, Past, Record, Refusal};

use crate::error::Result;
use crate::export::ExportReader;
use crate::limits::{RESTORE_BATCH, RESTORE_BATCH_BYTES};
use crate::log::{LogCounts, Row, TableLog};
use crate::reader::{Reader, TableId};
use crate::store::{Store, insert_table};

/// An export that is being read. This is the slow half of restoring, and needs no [`Store`].
pub struct Restore<R> {
    export: ExportReader<R>,
    id: TableId,
    name: Name,
    game: Game,
    counts: LogCounts,
}

/// Checked entries, for [`Store::save_batch`].
pub struct Batch {
    table: TableId,
    rows: Vec<Row<'static>>,
    /// The last batch has the table's name and its game.
    end: Option<(Name, Game)>,
}

impl Batch {
    /// Whether the table exists once this is saved.
    pub fn is_last(&self) -> bool {
        self.end.is_some()
    }
}

impl<R: Read> Restore<R> {
    /// Begins a table that is called `name`, or else what it was called.
    pub fn new(export: R, name: Option<&Name>, saved: &Reader) -> Result<Self> {
        let export = ExportReader::new(export, saved.formats)?;
        let name = name.unwrap_or(&export.name).clone();
        saved.must_be_free(&name, None)?;
        Ok(Self { export, id: TableId::random(), name, game: Game::default(), counts: LogCounts::default() })
    }

    /// The identity that the table will have.
    pub fn id(&self) -> TableId {
        self.id
    }

    /// Reads on. `saved` must hold the earlier batches, since an undo may reach into them.
    pub fn next_batch(&mut self, saved: &Reader) -> Result<Batch> {
        let mut past = BatchSoFar { saved: saved.log(self.id), rows: Vec::new() };
        let (mut end, enough) = (None, self.export.bytes_read() + RESTORE_BATCH_BYTES);
        while end.is_none() && past.rows.len() < RESTORE_BATCH && self.export.bytes_read() < enough {
            match self.export.replay_next(&mut self.game, &past)? {
                Some(record) => {
                    self.counts = self.counts.after(&record.entry, self.game.table());
                    past.rows.push(Row::new(&record, &self.counts, saved.formats));
                }
                None => end = Some((self.name.clone(), self.game.clone())),
            }
        }
        Ok(Batch { table: self.id, rows: past.rows, end })
    }
}

struct BatchSoFar<'a> {
    saved: TableLog<'a>,
    rows: Vec<Row<'static>>,
}

impl Past for BatchSoFar<'_> {
    fn record(&self, number: u64) -> Result<Cow<'_, Record>, Refusal> {
        match self.rows.binary_search_by_key(&number, |row| row.number) {
            Ok(index) => Ok(Cow::Owned(self.rows[index].record(self.saved.reader.formats)?)),
            Err(_) => self.saved.record(number),
        }
    }
}

impl Store {
    /// Reads an export as a new table, whole or not at all, under `name` or else the name that it had.
    pub fn restore(&mut self, export: impl Read, name: Option<&Name>) -> Result<TableId> {
        let mut restore = Restore::new(export, name, self)?;
        self.write_now(|store| {
            loop {
                let batch = restore.next_batch(store)?;
                insert(store, &batch)?;
                if batch.is_last() {
                    return Ok(());
                }
            }
        })?;
        self.acknowledged.add(restore.game.cursor().entries);
        Ok(restore.id)
    }

    /// Commits one batch. The last makes the table.
    pub fn save_batch(&mut self, batch: &Batch) -> Result {
        self.write_now(|store| insert(store, batch))?;
        self.acknowledged.add(batch.end.as_ref().map_or(0, |(_, game)| game.cursor().entries));
        Ok(())
    }

    /// Removes one batch of a restore that has failed, and says whether there may be more.
    pub fn discard_batch(&mut self, id: TableId) -> Result<bool> {
        self.write_now(|store| {
            let sql = "DELETE FROM entries WHERE rowid IN
                       (SELECT entries.rowid FROM entries JOIN restoring USING (table_id) WHERE table_id = ? LIMIT ?)";
            let has_more = store.db.execute(sql, (id, RESTORE_BATCH))? > 0;
            if !has_more {
                store.db.execute("DELETE FROM restoring WHERE table_id = ?", [id])?;
            }
            Ok(has_more)
        })
    }

    /// Removes what restores left behind when an earlier writer stopped.
    pub(crate) fn discard_unfinished(&mut self) -> Result {
        while let Some(id) = self.value("SELECT table_id FROM restoring", [])? {
            self.discard_batch(id)?;
        }
        Ok(())
    }
}

fn insert(reader: &Reader, Batch { table, rows, end }: &Batch) -> Result {
    reader.db.execute("REPLACE INTO restoring VALUES (?)", [table])?;
    rows.iter().try_for_each(|row| row.insert(&reader.db, *table))?;
    let Some((name, game)) = end else { return Ok(()) };
    reader.must_be_free(name, None)?;
    reader.db.execute("DELETE FROM restoring WHERE table_id = ?", [table])?;
    reader.log(*table).save_snapshot(game)?;
    insert_table(&reader.db, *table, name)
}
