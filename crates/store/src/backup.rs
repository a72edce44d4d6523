//! Rotating copies of the whole file. Each is a data folder of its own, so every reading command works on it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::error::{Error, Result};
use crate::folder::{self, DATABASE};
use crate::limits::{BACKUP_EVERY, BACKUPS_KEPT};
use crate::reader::{Reader, TableId, TableInfo};
use crate::schema;

const BACKUPS: &str = "backups";
const DRAFT: &str = "unfinished";
/// A time that sorts as text, and that every system allows in a name.
const STAMP: &str = "%Y-%m-%dT%H%M%S%z";

impl Reader {
    /// Takes a backup, unless the last one is recent or nothing has changed since. Gives its folder.
    ///
    /// Call it only in the process that holds the folder, and from one thread at a time.
    pub fn back_up_if_due(&self) -> Result<Option<PathBuf>> {
        self.back_up_if_due_at(Timestamp::now())
    }

    pub(crate) fn is_backup_due(&self, now: Timestamp) -> Result<bool> {
        let earlier = self.backups();
        Ok(!match earlier.last() {
            // Either way round, so that a clock that was once wrong cannot stop backups.
            _ if earlier.iter().any(|(taken, _)| now.duration_since(*taken).unsigned_abs() < BACKUP_EVERY) => true,
            Some((_, newest)) => self.open_backup(newest).and_then(|newest| newest.is_same_as(self)).unwrap_or(false),
            None => self.all_tables()?.iter().all(|table| table.entries == 0) && self.monsters()?.is_empty(),
        })
    }

    fn back_up_if_due_at(&self, now: Timestamp) -> Result<Option<PathBuf>> {
        if !self.is_backup_due(now)? {
            return Ok(None);
        }
        let earlier = self.backups();
        let check = |draft: &Path| schema::check_pages(&self.open_backup(draft)?.db);
        let name = self.copy(DRAFT, &now.strftime(STAMP).to_string(), check)?;
        let newest = self.open_backup(&name)?;
        let damaged = newest.damaged_rows()?;
        let is_superseded = |old: Self| {
            let could_mend = damaged.iter().any(|(table, number)| old.log(*table).intact_row(*number).is_some());
            Ok(!could_mend && newest.holds_all_of(&old)?)
        };
        for (_, old) in earlier.iter().rev().skip(BACKUPS_KEPT - 1) {
            if self.open_backup(old).and_then(is_superseded).unwrap_or(false) {
                fs::remove_dir_all(old).map_err(Error::at(old))?;
            }
        }
        Ok(Some(name))
    }

    /// This one is outside the rotation, and stays until someone removes it.
    ///
    /// It has a draft of its own, because another thread may be taking a rotating one.
    pub(crate) fn back_up_as(&self, reason: &str) -> Result<PathBuf> {
        let name = format!("{reason}-{}", Timestamp::now().strftime(STAMP));
        self.copy(&format!("{DRAFT}-{reason}"), &name, |_| Ok(()))
    }

    /// All that can be opened, in the rotation or not.
    pub(crate) fn every_backup(&self) -> impl Iterator<Item = Self> {
        let found = fs::read_dir(self.folder.join(BACKUPS)).into_iter().flatten().flatten();
        let finished = found.filter(|item| !item.file_name().to_string_lossy().starts_with(DRAFT));
        finished.filter_map(|item| self.open_backup(&item.path()).ok())
    }

    /// It stays in its own format, so ask it only for what every format has.
    fn open_backup(&self, folder: &Path) -> Result<Self> {
        let (db, _) = schema::inspect(&folder.join(DATABASE), self.formats)?;
        Ok(Self { db, folder: folder.to_owned(), formats: self.formats })
    }

    /// The rotating backups, oldest first.
    fn backups(&self) -> Vec<(Timestamp, PathBuf)> {
        let found = fs::read_dir(self.folder.join(BACKUPS)).into_iter().flatten().flatten();
        let dated =
            |item: fs::DirEntry| Some((Timestamp::strptime(STAMP, item.file_name().to_str()?).ok()?, item.path()));
        let mut backups: Vec<_> = found.filter_map(dated).collect();
        backups.sort();
        backups
    }

    /// The copy gets its name only once it is on disk and has passed `check`.
    fn copy(&self, draft: &str, name: &str, check: impl FnOnce(&Path) -> Result) -> Result<PathBuf> {
        let backups = self.folder.join(BACKUPS);
        let (draft, name) = (backups.join(draft), backups.join(name));
        let write = || {
            folder::create_private_folder(&backups)?;
            folder::create_private_folder(&draft)?;
            self.copy_to(&draft.join(DATABASE))
        };
        let copied = write().and_then(|()| check(&draft)).and_then(|()| folder::publish(&draft, &name));
        if copied.is_err() {
            // Half a copy would only fill the disk further.
            let _ = fs::remove_dir_all(&draft);
        }
        copied.map(|()| name)
    }

    pub(crate) fn copy_to(&self, file: &Path) -> Result {
        let created = folder::create_private_file(file).map_err(Error::at(file))?;
        self.db.execute("VACUUM INTO CAST(? AS TEXT)", [file.as_os_str().as_encoded_bytes()])?;
        created.sync_all().map_err(Error::at(file))
    }

    fn damaged_rows(&self) -> Result<Vec<(TableId, u64)>> {
        let mut damaged = Vec::new();
        for TableInfo { id, .. } in self.all_tables()? {
            self.log(id).each_in_file_after(0, |row| {
                damaged.extend(row.err().map(|bad| (id, bad.number)));
                Ok(())
            })?;
        }
        Ok(damaged)
    }

    /// Whether the two have the same tables and the same bestiary.
    fn is_same_as(&self, other: &Self) -> Result<bool> {
        let by_id = |reader: &Self| {
            reader.all_tables().map(|tables| tables.into_iter().map(|it| (it.id, it)).collect::<BTreeMap<_, _>>())
        };
        Ok(by_id(self)? == by_id(other)? && self.holds_all_of(other)? && self.monsters()? == other.monsters()?)
    }

    /// Whether each log of `other` is the start of a log here. Logs only grow, so their last entries tell.
    fn holds_all_of(&self, other: &Self) -> Result<bool> {
        for TableInfo { id, entries, .. } in other.all_tables()? {
            let query = "SELECT checksum FROM entries WHERE table_id = ? AND number = ?";
            if self.value::<u32>(query, (id, entries))? != other.value(query, (id, entries))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The folder's own monsters, as they are saved.
    fn monsters(&self) -> Result<Vec<String>> {
        let mut statement = self.db.prepare_cached("SELECT entry FROM bestiary ORDER BY name_key")?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}

#[cfg(test)]
mod tests {
    use silvercord_rules::Viewer;

    use super::*;
    use crate::{Playable, Store};

    /// Plays a line at a table, and asks for a backup at this hour.
    fn evening(folder: &Path, table: &str, hour: i64) -> Result<Option<PathBuf>> {
        let mut store = Store::open(folder, "a test")?;
        let id = store.find_or_create(&table.parse().unwrap())?;
        store.table(id)?.play(Viewer::Referee, "narrate Time passes.").unwrap();
        store.commit()?;
        store.back_up_if_due_at(Timestamp::from_second(hour * 3600).unwrap())
    }

    fn backups(folder: &Path) -> Vec<(Timestamp, PathBuf)> {
        Reader::open(folder).unwrap().backups()
    }

    #[test]
    fn backups_rotate_and_are_taken_only_when_due_and_needed() {
        let folder = tempfile::tempdir().unwrap();
        (1..=12).for_each(|hour| assert!(evening(folder.path(), "Friday", hour).unwrap().is_some()));
        let kept = backups(folder.path());
        assert_eq!((kept.len(), kept[0].0.as_second()), (BACKUPS_KEPT, 3 * 3600));
        assert_eq!(Reader::open(&kept[0].1).unwrap().tables().unwrap()[0].entries, 3);

        assert_eq!(Reader::open(folder.path()).unwrap().back_up_if_due().unwrap(), None, "nothing new");
        assert_eq!(evening(folder.path(), "Friday", 12).unwrap(), None, "too soon");
    }

    #[test]
    fn a_new_game_cannot_push_out_the_backups_of_a_lost_one() {
        let folder = tempfile::tempdir().unwrap();
        let real = evening(folder.path(), "Friday", 1).unwrap().unwrap();
        fs::remove_file(folder.path().join(DATABASE)).unwrap();
        (2..=13).for_each(|hour| drop(evening(folder.path(), "Friday", hour).unwrap()));
        assert_eq!(backups(folder.path()).len(), BACKUPS_KEPT + 1);
        assert_eq!(Reader::open(&real).unwrap().tables().unwrap()[0].entries, 1);
    }

    #[test]
    fn damage_stops_no_backup_and_pushes_out_none_that_could_mend_it() {
        let folder = tempfile::tempdir().unwrap();
        let intact = evening(folder.path(), "Friday", 1).unwrap().unwrap();
        let db = rusqlite::Connection::open(folder.path().join(DATABASE)).unwrap();
        db.execute_batch("DROP TRIGGER entries_never_change; UPDATE entries SET entry = replace(entry, 'Time', 'Tim')")
            .unwrap();
        (2..=13).for_each(|hour| assert!(evening(folder.path(), "Sunday", hour).unwrap().is_some()));
        assert_eq!((backups(folder.path()).len(), intact.exists()), (BACKUPS_KEPT + 1, true));
    }

    #[test]
    fn a_rescue_in_the_middle_of_a_rotating_backup_spoils_neither() {
        let folder = tempfile::tempdir().unwrap();
        evening(folder.path(), "Friday", 1).unwrap();
        let reader = Reader::open(folder.path()).unwrap();
        reader.copy(DRAFT, "rotating", |_| reader.back_up_as("rescued").map(drop)).unwrap();
        let entries: Vec<_> = reader.every_backup().map(|backup| backup.tables().unwrap()[0].entries).collect();
        assert_eq!(entries, [1, 1, 1]);
    }

    #[test]
    fn a_change_to_the_bestiary_alone_is_backed_up() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::open(folder.path(), "a test").unwrap();
        for (hour, monster) in (1..).zip(&store.bestiary().unwrap()[..2]) {
            let now = Timestamp::from_second(hour * 3600).unwrap();
            assert_eq!(store.back_up_if_due_at(now).unwrap(), None);
            store.add_to_bestiary(std::slice::from_ref(monster)).unwrap();
            assert!(store.back_up_if_due_at(now).unwrap().is_some());
        }
    }
}
