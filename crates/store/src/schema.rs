//! The file's format: creating it, recognising it and bringing it up to date.

use std::fs;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use crate::error::{Error, Result};
use crate::folder::{self, DATABASE};
use crate::{Reader, credentials, limits};

/// Step N takes a file from format N to N + 1. A step that has been released never changes.
pub(crate) const MIGRATIONS: &[&str] = &[include_str!("format-1.sql")];
/// "SlvC", in the file's header.
const APPLICATION_ID: u32 = 0x536C_7643;

/// Opens a file that exists, without any means of changing it, and gives its format.
pub(crate) fn inspect(file: &Path, newest: usize) -> Result<(Connection, usize)> {
    let inspected = || {
        // SQLite would take it for a new file, and delete the write-ahead log beside it.
        if length(file)? == 0 {
            return Err(Error::damaged("it is empty"));
        }
        let db = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        let header = |field| db.pragma_query_value(None, field, |row| row.get::<_, i32>(0)).map(i32::cast_unsigned);
        let format = header("user_version")?;
        if header("application_id")? != APPLICATION_ID || format == 0 {
            return Err(Error::damaged("it is not a Silvercord file"));
        }
        if format as usize > newest {
            return Err(Error::Newer { file: file.to_owned(), format });
        }
        Ok((db, format as usize))
    };
    inspected().map_err(|error| error.in_file(file))
}

fn length(file: &Path) -> Result<u64> {
    Ok(fs::metadata(file).map_err(Error::at(file))?.len())
}

/// Checks the structure of every page.
pub(crate) fn check_pages(db: &Connection) -> Result {
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::damaged("some of its pages make no sense")) }
}

/// Opens the folder's file for its writer, who holds the lock.
pub(crate) fn open_to_write(folder: &Path, migrations: &[&str]) -> Result<Connection> {
    let file = folder.join(DATABASE);
    if !fs::exists(&file).map_err(Error::at(&file))? {
        create(&file, migrations)?;
    }
    let (db, format) = inspect(&file, migrations.len())?;
    let found = Reader { db, folder: folder.to_owned() };
    if length(&file)? <= limits::CHECKED_ON_OPENING_BYTES {
        check_pages(&found.db).map_err(|error| error.in_file(&file))?;
    }
    if format < migrations.len() {
        found.back_up_before_migration(format)?;
    }
    drop(found);

    let mut db = Connection::open(&file)?;
    // A plain fsync leaves data in the drive's cache on macOS.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    db.set_prepared_statement_cache_capacity(32);
    if format < migrations.len() {
        migrate(&mut db, migrations, format)?;
    }
    Ok(db)
}

/// The file gets its name only once it is whole, so an empty one is always a sign of damage.
fn create(file: &Path, migrations: &[&str]) -> Result {
    // SQLite would replay it into the new file.
    if length(&file.with_extension("db-wal")).is_ok_and(|length| length > 0) {
        return Err(Error::damaged("it is missing, though its -wal file is there").in_file(file));
    }
    let draft = file.with_extension("new");
    let created = folder::create_private_file(&draft).map_err(Error::at(&draft))?;
    let mut db = Connection::open(&draft)?;
    db.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    migrate(&mut db, migrations, 0)?;
    credentials::create_for_host(&db)?;
    drop(db);
    created.sync_all().map_err(Error::at(&draft))?;
    drop(created);
    folder::publish(&draft, file)
}

pub(crate) fn migrate(db: &mut Connection, migrations: &[&str], format: usize) -> Result {
    let transaction = db.transaction()?;
    migrations[format..].iter().try_for_each(|step| transaction.execute_batch(step))?;
    transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Store;

    fn folder_with_a_table() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        Store::open(folder.path(), "a test").unwrap().create(&"Friday".parse().unwrap()).unwrap();
        folder
    }

    #[test]
    fn a_migration_is_preceded_by_a_backup_in_the_earlier_format() {
        let folder = folder_with_a_table();
        let db = open_to_write(folder.path(), &[MIGRATIONS, &["UPDATE tables SET name = 'Later'"]].concat()).unwrap();
        assert_eq!(db.query_row("SELECT name FROM tables", [], |row| row.get::<_, String>(0)).unwrap(), "Later");

        let backup = fs::read_dir(folder.path().join("backups")).unwrap().next().unwrap().unwrap().path();
        assert_eq!(Reader::open(&backup).unwrap().tables().unwrap()[0].name.as_str(), "Friday");
    }

    #[test]
    fn a_migration_that_fails_changes_nothing() {
        let folder = folder_with_a_table();
        let steps = [MIGRATIONS, &["UPDATE tables SET name = 'Later'", "NONSENSE"]].concat();
        assert!(open_to_write(folder.path(), &steps).is_err());
        assert_eq!(Reader::open(folder.path()).unwrap().tables().unwrap()[0].name.as_str(), "Friday");
    }
}
