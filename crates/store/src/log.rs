//! One table's rows: appending them, reading them back, and paging through a viewer's log.

use std::borrow::Cow;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row};
use serde::Serialize;
use silvercord_rules::{Entry, Game, Passage, Past, Record, Refusal, Viewer};

use crate::counts::LogCounts;
use crate::error::{Error, Result};
use crate::limits;
use crate::reader::{TableId, from_json, to_json};

/// A passage with its place in one viewer's log, which counts 1, 2, 3… with no gaps.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Numbered {
    pub number: u64,
    #[serde(flatten)]
    pub passage: Passage,
}

/// Which part of a viewer's log a page holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Span {
    Newest,
    /// The passages just before this number.
    Before(u64),
    /// The passages just after this number.
    After(u64),
}

/// Consecutive passages of one viewer's log, oldest first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct LogPage {
    pub passages: Vec<Numbered>,
    /// The length of the viewer's whole log.
    pub total: u64,
}

/// A row that has passed its checksum.
pub(crate) struct CheckedRow<'a> {
    pub counts: &'a str,
    pub entry: &'a str,
    undoing: &'a str,
}

impl<'a> CheckedRow<'a> {
    fn read(row: &'a Row, number: u64) -> Result<Self> {
        let text = |column| row.get_ref(column).ok()?.as_str().ok();
        let checked = || Some(Self { counts: text(0)?, entry: text(1)?, undoing: text(2)? });
        let checked = checked().filter(|checked| row.get(3) == Ok(checked.checksum(number)));
        checked.ok_or_else(|| Error::damaged("an entry of the log fails its checksum"))
    }

    /// It covers the number too, so that a missing row is noticed.
    fn checksum(&self, number: u64) -> u32 {
        let mut sum = crc32fast::Hasher::new();
        sum.update(&number.to_le_bytes());
        [self.counts, self.entry, self.undoing].iter().for_each(|text| sum.update(text.as_bytes()));
        sum.finalize()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TableLog<'a> {
    pub db: &'a Connection,
    pub table: TableId,
}

impl TableLog<'_> {
    /// Adds the record that made `game` and `counts` what they are.
    pub fn append(self, record: &Record, game: &Game, counts: &LogCounts) -> Result {
        let (number, now) = (record.number(), Timestamp::now().as_second());
        let (counts, entry, undoing) =
            (&to_json(counts), &to_json(&record.entry), &to_json(&(&record.reverse, record.before)));
        let checksum = CheckedRow { counts, entry, undoing }.checksum(number);
        self.db
            .prepare_cached("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)")?
            .execute((self.table, number, now, counts, entry, undoing, checksum))?;

        if number.is_multiple_of(limits::SNAPSHOT_EVERY) {
            let game = to_json(game);
            let row = (self.table, &game, crc32fast::hash(game.as_bytes()));
            self.db.prepare_cached("REPLACE INTO snapshots VALUES (?, ?, ?)")?.execute(row)?;
        }
        Ok(())
    }

    /// The game as it stands: its snapshot, and the few entries since.
    pub fn load(self) -> Result<(Game, LogCounts)> {
        let mut game = self.snapshot()?.unwrap_or_default();
        self.each_after(game.cursor().entries, |checked| {
            let replayed = game.replay(from_json(checked.entry)?, &self);
            replayed.map(drop).map_err(|_| Error::damaged("an entry of the log cannot follow the ones before it"))
        })?;
        let counts = self.counts(game.cursor().entries)?;
        Ok((game, counts))
    }

    /// A snapshot only saves time, so a damaged one is passed over.
    fn snapshot(self) -> Result<Option<Game>> {
        let mut statement = self.db.prepare_cached("SELECT game, checksum FROM snapshots WHERE table_id = ?")?;
        let game = statement.query_row([self.table], |row| {
            let text = row.get_ref(0)?.as_bytes()?;
            Ok((row.get(1) == Ok(crc32fast::hash(text))).then(|| serde_json::from_slice(text).ok()).flatten())
        });
        Ok(game.optional()?.flatten())
    }

    /// Visits the rows after this one in order, and gives the number of the last.
    pub fn each_after(self, mut number: u64, mut visit: impl FnMut(CheckedRow) -> Result) -> Result<u64> {
        let mut statement = self.db.prepare_cached(
            "SELECT tally, entry, undoing, checksum FROM entries WHERE table_id = ? AND number > ? ORDER BY number",
        )?;
        let mut rows = statement.query((self.table, number))?;
        while let Some(row) = rows.next()? {
            number += 1;
            visit(CheckedRow::read(row, number)?)?;
        }
        Ok(number)
    }

    pub fn each_entry(self, visit: &mut dyn FnMut(&Entry)) -> Result {
        self.each_after(0, |checked| from_json(checked.entry).map(|entry| visit(&entry))).map(drop)
    }

    fn with_row<T>(self, number: u64, read: impl FnOnce(CheckedRow) -> Result<T>) -> Result<T> {
        let mut statement = self
            .db
            .prepare_cached("SELECT tally, entry, undoing, checksum FROM entries WHERE table_id = ? AND number = ?")?;
        let mut rows = statement.query((self.table, number))?;
        let row = rows.next()?.ok_or_else(|| Error::damaged("an entry of the log is missing"))?;
        read(CheckedRow::read(row, number)?)
    }

    /// The counts after this many entries.
    pub fn counts(self, entries: u64) -> Result<LogCounts> {
        if entries == 0 {
            Ok(LogCounts::default())
        } else {
            self.with_row(entries, |checked| from_json(checked.counts))
        }
    }

    /// Up to `size` passages of a viewer's log, which holds `total` among the table's `entries`.
    pub fn page(self, viewer: Viewer, span: Span, size: u64, total: u64, entries: u64) -> Result<LogPage> {
        let (after, last) = match span {
            Span::After(number) => (number, number.saturating_add(size).min(total)),
            Span::Before(number) if number <= total => {
                (number.saturating_sub(size.saturating_add(1)), number.saturating_sub(1))
            }
            Span::Before(_) | Span::Newest => (total.saturating_sub(size), total),
        };
        let mut passages = Vec::new();
        let mut bound = entries;
        for number in (after.saturating_add(1)..=last).rev() {
            let found = self.entry_holding(viewer, number, bound)?;
            let passage = self.with_row(found, |checked| from_json::<Entry>(checked.entry))?.passage(viewer);
            passages.extend(passage.map(|passage| Numbered { number, passage }));
            bound = found - 1;
        }
        passages.reverse();
        Ok(LogPage { passages, total })
    }

    /// The entry, no later than `bound`, that is this passage of the viewer's log.
    ///
    /// It is usually `bound` itself, so the search strides back in doubling steps before it bisects.
    fn entry_holding(self, viewer: Viewer, passage: u64, bound: u64) -> Result<u64> {
        let (mut too_early, mut late_enough, mut stride) = (0, bound, 1);
        while late_enough - too_early > 1 {
            let probe = late_enough - stride.min((late_enough - too_early) / 2);
            if self.counts(probe)?.passages(viewer) >= passage {
                (late_enough, stride) = (probe, stride.saturating_mul(2));
            } else {
                too_early = probe;
            }
        }
        Ok(late_enough)
    }
}

impl Past for TableLog<'_> {
    fn record(&self, number: u64) -> Result<Cow<'_, Record>, Refusal> {
        let record = self.with_row(number, |checked| {
            let (reverse, before) = from_json(checked.undoing)?;
            Ok(Record { entry: from_json(checked.entry)?, reverse, before })
        });
        Ok(Cow::Owned(record?))
    }
}
