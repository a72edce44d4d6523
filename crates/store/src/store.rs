//! The one writer of a data folder.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::Connection;
use silvercord_import::{BestiaryEntry, OnClash, Shelving};
use silvercord_rules::{Dice, Game, Name, Record, SystemDice, Viewer};

use crate::acknowledged::Acknowledged;
use crate::damage::Warning;
use crate::error::{Error, Result};
use crate::folder::Lock;
use crate::formats::{FORMATS, Formats};
use crate::log::LogCounts;
use crate::reader::{Reader, TableId, to_json};
use crate::rescue::OpenFiles;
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
    pub(crate) acknowledged: Acknowledged,
    files: OpenFiles,
    missing_at_opening: Option<Warning>,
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
        Self::open_with(folder, holder, FORMATS)
    }

    pub(crate) fn open_with(folder: &Path, holder: &str, formats: Formats) -> Result<Self> {
        let lock = Lock::take(folder, holder)?;
        let reader = Reader { db: schema::open_to_write(folder, formats)?, folder: folder.to_owned(), formats };
        let mut store = Self {
            missing_at_opening: reader.missing_entries()?,
            acknowledged: Acknowledged::start(&reader)?,
            // After those reads, which make SQLite open its write-ahead log.
            files: OpenFiles::of(folder),
            reader,
            dice: Box::new(SystemDice::new()),
            loaded: HashMap::new(),
            pending: Vec::new(),
            abandoned: None,
            lock,
        };
        // What cannot be removed now, as on a full disk, does no harm.
        let _ = store.discard_unfinished();
        Ok(store)
    }

    /// What [`Reader::missing_entries`] said as this store was opened. No later writer will say it again.
    pub fn missing_at_opening(&self) -> Option<&Warning> {
        self.missing_at_opening.as_ref()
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
            self.must_be_in_place()?;
            run(&self.db, "COMMIT").inspect_err(|_| self.roll_back())?;
        }
        self.acknowledged.add(self.pending.len() as u64);
        self.pending.clear();
        Ok(())
    }

    /// Commits, and moves the write-ahead log into the main file. It also notices if that file has gone.
    pub fn checkpoint(&mut self) -> Result {
        self.commit()?;
        self.must_be_in_place()?;
        self.reader.checkpoint()
    }

    /// If the file has been deleted or replaced, drops the open transaction and rescues the rest.
    fn must_be_in_place(&mut self) -> Result {
        if self.files.are_in_place() {
            return Ok(());
        }
        self.roll_back();
        Err(self.files.rescue(&self.reader))
    }

    /// Drops the open transaction and all that is in memory, for when a panic may have left a game half changed.
    pub fn forget_uncommitted(&mut self) {
        self.pending.clear();
        self.loaded.clear();
        self.roll_back();
        self.abandoned = None;
    }

    /// Commits. If this store changed something and a backup is due, mends what it can and takes one. Gives its folder.
    pub fn close(mut self) -> Result<Option<PathBuf>> {
        self.commit()?;
        self.must_be_in_place()?;
        if self.db.total_changes() == 0 || !self.is_backup_due(Timestamp::now())? {
            return Ok(None);
        }
        self.mend(&self.find_damage()?)?;
        self.back_up_if_due()
    }

    /// Starts an empty table.
    pub fn create(&mut self, name: &Name) -> Result<TableId> {
        self.must_be_free(name, None)?;
        let id = TableId::random();
        self.write_now(|store| insert_table(&store.db, id, name)).map(|()| id)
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
        self.write_now(|store| {
            Ok(store.db.execute("UPDATE tables SET name = ?, name_key = ? WHERE id = ?", values)?)
        })?;
        self.loaded.remove(&id);
        Ok(())
    }

    /// Puts a table away, and frees its name. Nothing of it is erased.
    pub fn delete(&mut self, id: TableId) -> Result {
        self.info(id)?;
        let values = (Timestamp::now().as_second(), id);
        self.write_now(|store| {
            Ok(store.db.execute("UPDATE tables SET deleted_at = coalesce(deleted_at, ?) WHERE id = ?", values)?)
        })?;
        self.loaded.remove(&id);
        Ok(())
    }

    /// Brings a deleted table back with its seats and links, and gives its name: a numbered one if its own is taken.
    pub fn undelete(&mut self, id: TableId) -> Result<Name> {
        let name = self.free_name(&self.info(id)?.name, Some(id))?;
        let values = (name.as_str(), name.key(), id);
        let sql = "UPDATE tables SET name = ?, name_key = ?, deleted_at = NULL WHERE id = ?";
        self.write_now(|store| Ok(store.db.execute(sql, values)?))?;
        Ok(name)
    }

    /// Adds monsters to the bestiary that all tables share. Each replaces any of the same name.
    pub fn add_to_bestiary(&mut self, entries: &[BestiaryEntry]) -> Result {
        self.write_now(|store| entries.iter().try_for_each(|entry| store.put_entry(entry)))
    }

    /// Adds imported monsters, each as it says where its name is taken, and tells what became of them.
    pub fn shelve(&mut self, monsters: impl IntoIterator<Item = (BestiaryEntry, OnClash)>) -> Result<Vec<Shelving>> {
        let plan = Shelving::plan(&self.bestiary()?, monsters);
        self.add_to_bestiary(&plan.iter().filter_map(Shelving::entry).cloned().collect::<Vec<_>>())?;
        Ok(plan)
    }

    /// Takes one of this folder's own monsters out of the bestiary, and says whether there was one.
    pub fn remove_from_bestiary(&mut self, name: &Name) -> Result<bool> {
        self.write_now(|store| store.delete_entry(name))
    }

    pub(crate) fn put_entry(&self, entry: &BestiaryEntry) -> Result {
        let mut statement = self.db.prepare_cached("REPLACE INTO bestiary VALUES (?, ?, ?)")?;
        Ok(statement.execute((entry.name.key(), to_json(entry), self.formats.newest())).map(drop)?)
    }

    pub(crate) fn delete_entry(&self, name: &Name) -> Result<bool> {
        Ok(self.db.execute("DELETE FROM bestiary WHERE name_key = ?", [name.key()])? > 0)
    }

    /// Caps the file at its present size, as a full disk would, or lifts the cap. For tests of what is built on this.
    #[doc(hidden)]
    pub fn simulate_full_disk(&self, is_full: bool) -> Result {
        Ok(self.db.pragma_update(None, "max_page_count", if is_full { 1 } else { i32::MAX })?)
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
    pub(crate) fn write_now<T>(&mut self, write: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.commit()?;
        let written = self.write(write);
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
    pub(crate) fn checkpoint(&self) -> Result {
        Ok(self.db.pragma_update(None, "wal_checkpoint", "PASSIVE")?)
    }
}

fn run(db: &Connection, statement: &str) -> Result {
    Ok(db.prepare_cached(statement)?.execute([]).map(drop)?)
}

pub(crate) fn insert_table(db: &Connection, id: TableId, name: &Name) -> Result {
    let values = (id, name.as_str(), name.key(), credentials::secret(), Timestamp::now().as_second());
    db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, NULL)", values)?;
    credentials::issue_token(db, id, Viewer::Referee)?;
    credentials::issue_token(db, id, Viewer::Screen).map(drop)
}
