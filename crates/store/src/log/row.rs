//! An entry as a row of the file, with its checksum.

use std::borrow::Cow;

use jiff::Timestamp;
use rusqlite::Connection;
use serde::de::DeserializeOwned;
use silvercord_rules::{Entry, Record};

use super::LogCounts;
use crate::error::{Error, Result};
use crate::formats::{Document, Formats};
use crate::reader::{TableId, from_json, to_json};

/// The columns of one row. Those that cannot be read are empty, so that the checksum fails.
#[derive(Debug, Clone)]
pub(crate) struct Row<'a> {
    pub number: u64,
    saved_at: i64,
    counts: Cow<'a, str>,
    entry: Cow<'a, str>,
    undoing: Cow<'a, str>,
    checksum: u32,
    format: u32,
}

impl<'a> Row<'a> {
    pub fn new(record: &Record, counts: &LogCounts, formats: Formats) -> Self {
        let row = Self {
            number: record.number(),
            saved_at: Timestamp::now().as_second(),
            counts: to_json(counts).into(),
            entry: to_json(&record.entry).into(),
            undoing: to_json(&(&record.reverse, record.before)).into(),
            checksum: 0,
            format: formats.newest(),
        };
        Self { checksum: row.true_checksum(), ..row }
    }

    /// From `SELECT * FROM entries`. A file in format 1 has no column for the format.
    pub fn read(row: &'a rusqlite::Row) -> Self {
        let text = |column| row.get_ref_unwrap(column).as_str().unwrap_or_default().into();
        Self {
            number: row.get(1).unwrap_or_default(),
            saved_at: row.get(2).unwrap_or_default(),
            counts: text(3),
            entry: text(4),
            undoing: text(5),
            checksum: row.get(6).unwrap_or_default(),
            format: row.get(7).unwrap_or(1),
        }
    }

    pub fn into_owned(self) -> Row<'static> {
        let [counts, entry, undoing] = [self.counts, self.entry, self.undoing].map(|text| text.into_owned().into());
        Row { counts, entry, undoing, ..self }
    }

    pub fn insert(&self, db: &Connection, table: TableId) -> Result {
        self.write("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", db, table)
    }

    /// Takes a damaged row's place. SQLite fires no trigger for the row that `REPLACE` removes.
    pub fn replace(&self, db: &Connection, table: TableId) -> Result {
        self.write("REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", db, table)
    }

    fn write(&self, sql: &str, db: &Connection, table: TableId) -> Result {
        let Self { number, saved_at, counts, entry, undoing, checksum, format } = self;
        db.prepare_cached(sql)?.execute((table, number, saved_at, counts, entry, undoing, checksum, format))?;
        Ok(())
    }

    pub fn is_intact(&self) -> bool {
        self.checksum == self.true_checksum()
    }

    /// Whether the two were once the same row, though either may be damaged now.
    pub fn has_same_origin(&self, other: &Row) -> bool {
        self.checksum == other.checksum || (&self.entry, &self.undoing) == (&other.entry, &other.undoing)
    }

    fn true_checksum(&self) -> u32 {
        let mut sum = checksum_for(self.format);
        sum.update(&self.number.to_le_bytes());
        [&self.counts, &self.entry, &self.undoing].iter().for_each(|text| sum.update(text.as_bytes()));
        sum.finalize()
    }

    pub fn counts(&self) -> Result<LogCounts> {
        from_json(&self.counts)
    }

    pub fn entry(&self, formats: Formats) -> Result<Entry> {
        self.parse(formats, Document::Entry, &self.entry)
    }

    /// The entry's JSON in the newest format.
    pub fn entry_json(&self, formats: Formats) -> Result<Cow<'_, str>> {
        formats.upgrade(Document::Entry, self.format, &self.entry).map_err(Error::unreadable)
    }

    pub fn record(&self, formats: Formats) -> Result<Record> {
        let (reverse, before) = self.parse(formats, Document::Undoing, &self.undoing)?;
        Ok(Record { entry: self.entry(formats)?, reverse, before })
    }

    fn parse<T: DeserializeOwned>(&self, formats: Formats, document: Document, text: &str) -> Result<T> {
        formats.read(document, self.format, text).map_err(Error::unreadable)
    }
}

/// A checksum that covers the format too. For format 1 it is the plain CRC-32.
pub(super) fn checksum_for(format: u32) -> crc32fast::Hasher {
    crc32fast::Hasher::new_with_initial(format.wrapping_sub(1))
}
