//! Reading a data folder, which needs no lock.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, Params, ToSql};
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use silvercord_import::BestiaryEntry;
use silvercord_rules::wording::did_you_mean;
use silvercord_rules::{Game, Name};

use crate::error::{Error, Result};
use crate::folder::DATABASE;
use crate::formats::{Document, FORMATS, Formats};
use crate::schema;

/// A table's identity, which outlasts its name. It is random, but no secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(i64);

impl TableId {
    pub(crate) fn random() -> Self {
        Self((getrandom::u64().expect("the system has a random generator") >> 16).cast_signed())
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

impl FromStr for TableId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        i64::from_str_radix(text, 16).map(Self).map_err(|_| Error::UnknownTable)
    }
}

impl Serialize for TableId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl ToSql for TableId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for TableId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

/// A table, as a list shows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct TableInfo {
    pub id: TableId,
    pub name: Name,
    /// The length of its log.
    pub entries: u64,
    /// When its last command was saved, or else when it was created.
    pub played_at: Timestamp,
    /// A deleted table keeps its log, and can be brought back.
    pub deleted_at: Option<Timestamp>,
}

/// A data folder, or one of its backups, open for reading.
#[derive(Debug)]
pub struct Reader {
    pub(crate) db: Connection,
    pub(crate) folder: PathBuf,
    pub(crate) formats: Formats,
}

impl Reader {
    /// Opens a folder, even while a writer holds it. One with nothing saved reads as empty, and is not created.
    pub fn open(folder: &Path) -> Result<Self> {
        let (file, folder, formats) = (folder.join(DATABASE), folder.to_owned(), FORMATS);
        let exists = std::fs::exists(&file).map_err(Error::at(&file))?;
        let (mut db, format) =
            if exists { schema::inspect(&file, formats)? } else { (Connection::open_in_memory()?, 0) };
        if format < formats.newest() {
            db = schema::migrated_copy(&db, formats, format).map_err(|error| error.in_file(&file))?;
        }
        Ok(Self { db, folder, formats })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables in use, the most recently played first.
    pub fn tables(&self) -> Result<Vec<TableInfo>> {
        self.tables_where("deleted_at IS NULL", [])
    }

    /// The deleted tables, the most recently deleted first.
    pub fn deleted_tables(&self) -> Result<Vec<TableInfo>> {
        self.tables_where("deleted_at IS NOT NULL", [])
    }

    /// One table, deleted or not.
    pub fn info(&self, id: TableId) -> Result<TableInfo> {
        self.tables_where("id = ?", [id])?.pop().ok_or(Error::UnknownTable)
    }

    /// The table in use that has this name or, failing that, this id.
    pub fn find(&self, name: &Name) -> Result<TableId> {
        pick(&self.tables()?, name)
    }

    /// The most recently deleted table that has this name or, failing that, this id.
    pub fn find_deleted(&self, name: &Name) -> Result<TableId> {
        pick(&self.deleted_tables()?, name)
    }

    /// A table's game as it stands, deleted or not.
    pub fn game(&self, id: TableId) -> Result<Game> {
        self.info(id)?;
        Ok(self.log(id).load()?.0)
    }

    /// The built-in monsters and this folder's own, by name. An own one replaces a built-in one of the same name.
    pub fn bestiary(&self) -> Result<Vec<BestiaryEntry>> {
        let mut statement = self.db.prepare_cached("SELECT entry, format FROM bestiary")?;
        let own = statement.query_and_then([], |row| {
            self.formats.read(Document::Monster, row.get(1)?, &row.get::<_, String>(0)?).map_err(Error::unreadable)
        })?;
        own.collect::<Result<_>>().map(with_built_in)
    }

    pub(crate) fn is_taken(&self, name: &Name, except: Option<TableId>) -> Result<bool> {
        let query = "SELECT id FROM tables WHERE name_key = ? AND deleted_at IS NULL";
        Ok(self.value(query, [name.key()])?.is_some_and(|id| Some(id) != except))
    }

    pub(crate) fn must_be_free(&self, name: &Name, except: Option<TableId>) -> Result {
        if self.is_taken(name, except)? { Err(Error::NameTaken(name.clone())) } else { Ok(()) }
    }

    pub(crate) fn all_tables(&self) -> Result<Vec<TableInfo>> {
        self.tables_where("TRUE", [])
    }

    fn tables_where(&self, condition: &str, values: impl Params) -> Result<Vec<TableInfo>> {
        let mut statement = self.db.prepare_cached(&format!(
            "SELECT id, name, coalesce(number, 0), coalesce(saved_at, created_at) AS played_at, deleted_at
             FROM tables LEFT JOIN entries
                 ON table_id = id AND number = (SELECT max(number) FROM entries WHERE table_id = id)
             WHERE {condition} ORDER BY deleted_at DESC, played_at DESC, entries.rowid DESC, name_key"
        ))?;
        let time = |seconds| Timestamp::from_second(seconds).map_err(Error::damaged);
        let tables = statement.query_and_then(values, |row| {
            Ok(TableInfo {
                id: row.get(0)?,
                name: row.get::<_, String>(1)?.parse().map_err(|_| Error::damaged("a table's name cannot be read"))?,
                entries: row.get(2)?,
                played_at: time(row.get(3)?)?,
                deleted_at: row.get::<_, Option<i64>>(4)?.map(time).transpose()?,
            })
        })?;
        tables.collect()
    }

    /// The first column of the first row, if there is one.
    pub(crate) fn value<T: FromSql>(&self, query: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.db.prepare_cached(query)?.query(values)?.next()?.map(|row| row.get(0)).transpose()?)
    }
}

pub(crate) fn with_built_in(mut entries: Vec<BestiaryEntry>) -> Vec<BestiaryEntry> {
    entries.extend(BestiaryEntry::built_in());
    entries.sort_by(|a, b| a.name.key().cmp(b.name.key()));
    entries.dedup_by(|later, earlier| later.name.is(&earlier.name));
    entries
}

fn pick(tables: &[TableInfo], name: &Name) -> Result<TableId> {
    let by_id = || tables.iter().find(|table| table.id.to_string() == name.key());
    tables.iter().find(|table| table.name.is(name)).or_else(by_id).map(|table| table.id).ok_or_else(|| {
        let hint = did_you_mean(name.as_str(), tables.iter().map(|table| table.name.as_str()));
        Error::UnknownName { name: name.clone(), hint }
    })
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types are plain data")
}

pub(crate) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(Error::unreadable)
}
