//! The one writer of a data folder.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::Connection;
use silvercord_import::BestiaryEntry;
use silvercord_rules::{Dice, Game, Name, Record, SystemDice, Viewer};

use crate::counts::LogCounts;
use crate::error::{Error, Result};
use crate::export::ExportReader;
use crate::folder::Lock;
use crate::log::TableLog;
use crate::reader::{Reader, TableId, to_json};
use crate::saved::SavedTable;
use crate::{credentials, schema};

/// A data folder, open for writing. It reads as a [`Reader`] too.
///
/// Playing, receipts and new tokens wait for [`Store::commit`]. Every other change commits before it returns.
pub struct Store {
    pub(crate) reader: Reader,
    pub(crate) dice: Box<dyn Dice + Send>,
    pub(crate) loaded: HashMap<TableId, Loaded>,
    /// What memory holds and the disk does not yet, each with the counts before it.
    pub(crate) pending: Vec<(TableId, Record, LogCounts)>,
    /// Why a write failed and took the open transaction with it. Nothing more is accepted until `commit` has said so.
    abandoned: Option<String>,
    /// Last, so that it outlives the connection.
    lock: Lock,
}

/// A table in memory.
pub(crate) struct Loaded {
    pub name: Name,
    pub game: Game,
    pub counts: LogCounts,
}

impl Store {
    /// Takes the folder, creating it if need be. `holder` is what a second writer is told has it.
    pub fn open(folder: &Path, holder: &str) -> Result<Self> {
        let lock = Lock::take(folder, holder)?;
        let reader = Reader { db: schema::open_to_write(folder, schema::MIGRATIONS)?, folder: folder.to_owned() };
        let dice = Box::new(SystemDice::new());
        Ok(Self { reader, dice, loaded: HashMap::new(), pending: Vec::new(), abandoned: None, lock })
    }

    /// Changes what a second writer is told.
    pub fn set_holder(&self, holder: &str) {
        self.lock.set_holder(holder);
    }

    /// Rolls these dice from now on, in place of the system's.
    pub fn use_dice(&mut self, dice: impl Dice + Send + 'static) {
        self.dice = Box::new(dice);
    }

    /// A table to play at. It is read from disk the first time.
    pub fn table(&mut self, id: TableId) -> Result<SavedTable<'_>> {
        if !self.loaded.contains_key(&id) {
            let info = self.info(id)?;
            if info.deleted_at.is_some() {
                return Err(Error::UnknownTable);
            }
            let (game, counts) = self.log(id).load()?;
            self.loaded.insert(id, Loaded { name: info.name, game, counts });
        }
        Ok(SavedTable::new(self, id))
    }

    /// Frees the memory of each table that is not wanted and has nothing waiting to be committed.
    pub fn unload_unless(&mut self, mut wanted: impl FnMut(TableId) -> bool) {
        self.loaded.retain(|id, _| wanted(*id) || self.pending.iter().any(|(table, ..)| table == id));
    }

    /// Puts everything since the last commit on disk, with one sync. If it fails, none of that ever happened.
    pub fn commit(&mut self) -> Result {
        if let Some(why) = self.abandoned.take() {
            return Err(Error::Abandoned(why));
        }
        if !self.db.is_autocommit() {
            run(&self.db, "COMMIT").inspect_err(|_| self.roll_back())?;
        }
        self.pending.clear();
        Ok(())
    }

    /// Drops the open transaction and all that is in memory, for when a panic may have left a game half changed.
    pub fn forget_uncommitted(&mut self) {
        self.pending.clear();
        self.loaded.clear();
        self.roll_back();
        self.abandoned = None;
    }

    /// Commits, and takes a backup if this store changed something and one is due. Gives the backup's folder.
    pub fn close(mut self) -> Result<Option<PathBuf>> {
        self.commit()?;
        if self.db.total_changes() == 0 { Ok(None) } else { self.back_up_if_due() }
    }

    /// Starts an empty table.
    pub fn create(&mut self, name: &Name) -> Result<TableId> {
        self.must_be_free(name, None)?;
        self.write_now(|db| insert_table(db, name))
    }

    /// This name or, if a table in use has it, the same with the first free number after it.
    pub fn free_name(&self, wanted: &Name, except: Option<TableId>) -> Result<Name> {
        let (mut name, mut number) = (wanted.clone(), 1);
        while self.is_taken(&name, except)? {
            number += 1;
            name = wanted.numbered(number);
        }
        Ok(name)
    }

    /// The table with this name, which is created if it is new.
    pub fn find_or_create(&mut self, name: &Name) -> Result<TableId> {
        match self.find(name) {
            Err(Error::UnknownName { .. }) => self.create(name),
            found => found,
        }
    }

    /// Renames a table, deleted or not.
    pub fn rename(&mut self, id: TableId, name: &Name) -> Result {
        self.info(id)?;
        self.must_be_free(name, Some(id))?;
        let values = (name.as_str(), name.key(), id);
        self.write_now(|db| Ok(db.execute("UPDATE tables SET name = ?, name_key = ? WHERE id = ?", values)?))?;
        self.loaded.remove(&id);
        Ok(())
    }

    /// Puts a table away, and frees its name. Nothing of it is erased.
    pub fn delete(&mut self, id: TableId) -> Result {
        self.info(id)?;
        let values = (Timestamp::now().as_second(), id);
        self.write_now(|db| {
            Ok(db.execute("UPDATE tables SET deleted_at = coalesce(deleted_at, ?) WHERE id = ?", values)?)
        })?;
        self.loaded.remove(&id);
        Ok(())
    }

    /// Brings a deleted table back with its seats and links, and gives its name: a numbered one if its own is taken.
    pub fn undelete(&mut self, id: TableId) -> Result<Name> {
        let name = self.free_name(&self.info(id)?.name, Some(id))?;
        let values = (name.as_str(), name.key(), id);
        let sql = "UPDATE tables SET name = ?, name_key = ?, deleted_at = NULL WHERE id = ?";
        self.write_now(|db| Ok(db.execute(sql, values)?))?;
        Ok(name)
    }

    /// Reads an export as a new table, whole or not at all, under `name` or else the name that it had.
    pub fn restore(&mut self, export: impl Read, name: Option<&Name>) -> Result<TableId> {
        let mut export = ExportReader::new(export)?;
        let name = name.unwrap_or(&export.name).clone();
        self.must_be_free(&name, None)?;
        self.write_now(|db| {
            let log = TableLog { db, table: insert_table(db, &name)? };
            let (mut game, mut counts) = (Game::default(), LogCounts::default());
            while let Some(record) = export.replay_next(&mut game, &log)? {
                counts = counts.after(&record.entry, game.table());
                log.append(&record, &game, &counts)?;
            }
            Ok(log.table)
        })
    }

    /// Adds monsters to the bestiary that all tables share. Each replaces any of the same name.
    pub fn add_to_bestiary(&mut self, entries: &[BestiaryEntry]) -> Result {
        self.write_now(|db| {
            let mut statement = db.prepare("REPLACE INTO bestiary VALUES (?, ?)")?;
            Ok(entries.iter().try_for_each(|entry| statement.execute((entry.name.key(), to_json(entry))).map(drop))?)
        })
    }

    /// Takes one of this folder's own monsters out of the bestiary, and says whether there was one.
    pub fn remove_from_bestiary(&mut self, name: &Name) -> Result<bool> {
        self.write_now(|db| Ok(db.execute("DELETE FROM bestiary WHERE name_key = ?", [name.key()])? > 0))
    }

    /// Caps the file at its present size, as a full disk would, or lifts the cap. For tests of what is built on this.
    #[doc(hidden)]
    pub fn simulate_full_disk(&self, is_full: bool) -> Result {
        Ok(self.db.pragma_update(None, "max_page_count", if is_full { 1 } else { i32::MAX })?)
    }

    fn is_taken(&self, name: &Name, except: Option<TableId>) -> Result<bool> {
        let query = "SELECT id FROM tables WHERE name_key = ? AND deleted_at IS NULL";
        Ok(self.value(query, [name.key()])?.is_some_and(|id| Some(id) != except))
    }

    fn must_be_free(&self, name: &Name, except: Option<TableId>) -> Result {
        if self.is_taken(name, except)? { Err(Error::NameTaken(name.clone())) } else { Ok(()) }
    }

    /// Writes within the open transaction, or a new one.
    pub(crate) fn write<T>(&mut self, write: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let begun = match (&self.abandoned, self.db.is_autocommit()) {
            (Some(why), _) => Err(Error::Abandoned(why.clone())),
            (None, true) => run(&self.db, "BEGIN IMMEDIATE"),
            (None, false) => Ok(()),
        };
        begun.and_then(|()| write(self)).inspect_err(|why| {
            self.roll_back();
            self.abandoned = Some(why.to_string());
        })
    }

    /// Writes in a transaction of its own.
    pub(crate) fn write_now<T>(&mut self, write: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.commit()?;
        let written = self.write(|store| write(&store.db));
        let committed = self.commit();
        written.and_then(|value| committed.map(|()| value))
    }

    fn roll_back(&mut self) {
        // After some failures SQLite has rolled back already, and says so.
        let _ = run(&self.db, "ROLLBACK");
        while let Some((id, record, counts)) = self.pending.pop() {
            let table = self.loaded.get_mut(&id).expect("a table with pending records stays loaded");
            table.game.retract(record);
            table.counts = counts;
        }
    }
}

impl Deref for Store {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl Reader {
    pub(crate) fn log(&self, table: TableId) -> TableLog<'_> {
        TableLog { db: &self.db, table }
    }
}

fn run(db: &Connection, statement: &str) -> Result {
    Ok(db.prepare_cached(statement)?.execute([]).map(drop)?)
}

fn insert_table(db: &Connection, name: &Name) -> Result<TableId> {
    let id = TableId::random();
    let values = (id, name.as_str(), name.key(), credentials::secret(), Timestamp::now().as_second());
    db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, NULL)", values)?;
    credentials::issue_token(db, id, Viewer::Referee)?;
    credentials::issue_token(db, id, Viewer::Screen)?;
    Ok(id)
}
