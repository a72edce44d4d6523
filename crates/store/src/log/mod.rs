//! One table's rows: appending them, and reading them back.
//!
//! A row that fails its checksum, cannot be read or is missing is *damaged*. It is read from a backup instead, and if no backup
//! has it, it is *lost*.

mod counts;
mod page;
mod row;
mod snapshot;

use std::borrow::Cow;

use silvercord_rules::state::{Addressed, EntryKind};
use silvercord_rules::{Entry, Game, Past, Record, Refusal, Sentence, Tone, Viewer};

pub(crate) use counts::LogCounts;
pub use page::{LogPage, Numbered, Span};
pub(crate) use row::Row;

use crate::error::{Error, Result};
use crate::limits;
use crate::reader::{Reader, TableId};

/// A row that cannot be trusted.
#[derive(Debug)]
pub(crate) struct BadRow {
    pub number: u64,
    /// What the file has in its place, if anything.
    pub remains: Option<Box<Row<'static>>>,
}

impl From<BadRow> for Error {
    fn from(_: BadRow) -> Self {
        Self::damaged("an entry of the log is lost, but exporting the table and restoring it gives a sound copy")
    }
}

pub(crate) type Checked<'a> = Result<Row<'a>, BadRow>;

fn check(number: u64, row: Option<Row<'_>>) -> Checked<'_> {
    match row {
        Some(row) if row.number == number && row.is_intact() => Ok(row),
        row => Err(BadRow { number, remains: row.map(|row| Box::new(row.into_owned())) }),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TableLog<'a> {
    pub reader: &'a Reader,
    pub table: TableId,
}

impl Reader {
    pub(crate) fn log(&self, table: TableId) -> TableLog<'_> {
        TableLog { reader: self, table }
    }
}

impl TableLog<'_> {
    /// Adds the record that made `game` and `counts` what they are.
    pub fn append(self, record: &Record, game: &Game, counts: &LogCounts) -> Result {
        Row::new(record, counts, self.reader.formats).insert(&self.reader.db, self.table)?;
        if record.number().is_multiple_of(limits::SNAPSHOT_EVERY) { self.save_snapshot(game) } else { Ok(()) }
    }

    /// The game as it stands: its snapshot, and the few entries since.
    pub fn load(self) -> Result<(Game, LogCounts)> {
        let mut game = self.snapshot()?;
        self.each_after(game.cursor().entries, |row| self.replay(&mut game, &row?))?;
        let counts = self.counts(game.cursor().entries)?;
        Ok((game, counts))
    }

    pub fn replay(self, game: &mut Game, row: &Row) -> Result {
        let replayed = game.replay(row.entry(self.reader.formats)?, &self);
        replayed.map(drop).map_err(|_| Error::damaged("an entry of the log cannot follow the ones before it"))
    }

    /// Visits the rows after this one in order, and gives the number of the last. A bad one is lost.
    pub fn each_after(self, number: u64, mut visit: impl FnMut(Checked) -> Result) -> Result<u64> {
        self.each_in_file_after(number, |row| visit(row.or_else(|bad| self.copy_in_backups(bad))))
    }

    /// The same, without looking in the backups.
    pub fn each_in_file_after(self, mut number: u64, mut visit: impl FnMut(Checked) -> Result) -> Result<u64> {
        let query = "SELECT * FROM entries WHERE table_id = ? AND number > ? ORDER BY number";
        let mut statement = self.reader.db.prepare_cached(query)?;
        let mut rows = statement.query((self.table, number))?;
        loop {
            let row = match rows.next().map_err(Error::from) {
                Ok(Some(row)) => Row::read(row),
                Ok(None) => return Ok(number),
                Err(Error::Damaged { .. }) => return self.each_by_lookup_after(number, visit),
                Err(error) => return Err(error),
            };
            number += 1;
            while number < row.number && row.is_intact() {
                visit(check(number, None))?;
                number += 1;
            }
            visit(check(number, Some(row)))?;
        }
    }

    /// A damaged page ends a scan, but the index can still lead to the rows on other pages.
    fn each_by_lookup_after(self, number: u64, mut visit: impl FnMut(Checked) -> Result) -> Result<u64> {
        let last = self.reader.info(self.table)?.entries;
        (number + 1..=last).try_for_each(|number| self.with_row_in_file(number, &mut visit))?;
        Ok(last)
    }

    /// Visits every entry. In a lost one's place comes one that tells the referee so.
    pub fn each_entry(self, visit: &mut dyn FnMut(&Entry)) -> Result {
        let mut at = Default::default();
        let visited = self.each_after(0, |row| {
            let entry = match row {
                Ok(row) => row.entry(self.reader.formats)?,
                Err(lost) => Entry { kind: self.likely_kind(&lost), at, ..note_to_referee(lost_words()) },
            };
            at = entry.at;
            visit(&entry);
            Ok(())
        });
        visited.map(drop)
    }

    /// What can still be parsed of a lost entry. Any of it may be wrong.
    pub fn remains_of(self, lost: &BadRow) -> Option<Entry> {
        lost.remains.as_ref()?.entry(self.reader.formats).ok()
    }

    fn likely_kind(self, lost: &BadRow) -> EntryKind {
        self.remains_of(lost).map_or(EntryKind::Move, |entry| entry.kind)
    }

    /// Reads one row. A bad one is lost.
    fn with_row<T>(self, number: u64, read: impl FnOnce(Checked) -> Result<T>) -> Result<T> {
        self.with_row_in_file(number, |row| read(row.or_else(|bad| self.copy_in_backups(bad))))
    }

    fn with_row_in_file<T>(self, number: u64, read: impl FnOnce(Checked) -> Result<T>) -> Result<T> {
        let mut statement = self.reader.db.prepare_cached("SELECT * FROM entries WHERE table_id = ? AND number = ?")?;
        let mut rows = statement.query((self.table, number))?;
        match rows.next().map_err(Error::from) {
            Err(Error::Damaged { .. }) => read(check(number, None)),
            row => read(check(number, row?.map(Row::read))),
        }
    }

    pub fn intact_row(self, number: u64) -> Option<Row<'static>> {
        self.with_row_in_file(number, |row| Ok(row?.into_owned())).ok()
    }

    /// A backup may hold another history of the table, if an earlier one was once put back and played on. So its row
    /// counts only if it matches what remains of the damaged one, or the two logs agree on a later row.
    pub fn copy_in_backups(self, bad: BadRow) -> Checked<'static> {
        let later = (bad.number + 1..).take(limits::SNAPSHOT_EVERY as usize).find_map(|number| self.intact_row(number));
        let copy = self.reader.every_backup().find_map(|backup| {
            let backup = backup.log(self.table);
            let agrees = |ours: &Row, number| backup.intact_row(number).is_some_and(|its| its.has_same_origin(ours));
            let is_same_history = bad.remains.as_ref().is_some_and(|remains| agrees(remains, bad.number))
                || later.as_ref().is_some_and(|later| agrees(later, later.number));
            backup.intact_row(bad.number).filter(|_| is_same_history)
        });
        copy.ok_or(bad)
    }

    /// The counts after this many entries. A lost entry counts for nothing.
    pub fn counts(self, entries: u64) -> Result<LogCounts> {
        let saved = |number| self.with_row(number, |row| row.ok().map(|row| row.counts()).transpose()).transpose();
        (1..=entries).rev().find_map(saved).unwrap_or_else(|| Ok(LogCounts::default()))
    }

    pub fn read_record(self, number: u64) -> Result<Record> {
        self.with_row(number, |row| row?.record(self.reader.formats))
    }
}

impl Past for TableLog<'_> {
    fn record(&self, number: u64) -> Result<Cow<'_, Record>, Refusal> {
        Ok(Cow::Owned(self.read_record(number)?))
    }
}

pub(crate) fn lost_words() -> Sentence {
    Sentence::new(Tone::Failure, "What was said here is lost, because the saved file is damaged.")
}

/// An entry that changes nothing.
pub(crate) fn note_to_referee(told: Sentence) -> Entry {
    let (by, lines) = (Viewer::Referee, vec![Addressed { to: vec![Viewer::Referee], told }]);
    Entry { kind: EntryKind::Aside, by, command: String::new(), at: Default::default(), lines, events: Vec::new() }
}
