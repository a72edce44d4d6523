//! The file's format: creating it, recognising it and bringing it up to date.

use std::fs;
use std::path::Path;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::error::{Error, Result};
use crate::folder::{self, DATABASE, SIDE_FILES};
use crate::formats::Formats;
use crate::{Reader, credentials, limits};

/// No SQLite file is shorter than one page.
const SMALLEST_PAGE: u64 = 512;
/// "SlvC", in the file's header.
const APPLICATION_ID: u32 = 0x536C_7643;
const READ_ONLY: OpenFlags = OpenFlags::SQLITE_OPEN_READ_ONLY.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);

/// Opens a file that exists, without any means of changing it, and gives its format.
pub(crate) fn inspect(file: &Path, formats: Formats) -> Result<(Connection, u32)> {
    let inspected = || {
        // SQLite could take it for a new file, and delete the write-ahead log beside it.
        if length(file)? < SMALLEST_PAGE {
            return Err(Error::damaged("it is empty, or nearly so"));
        }
        let db = Connection::open_with_flags(file, READ_ONLY)?;
        let (db, format) = match header(&db, "user_version").map_err(Error::from) {
            Ok(format) => (db, format),
            Err(Error::Database(_) | Error::DiskFull) => {
                drop(db);
                let db = open_without_side_files(file)?;
                let format = header(&db, "user_version")?;
                (db, format)
            }
            Err(error) => return Err(error),
        };
        if header(&db, "application_id")? != APPLICATION_ID || format == 0 {
            return Err(Error::damaged("it is not a Silvercord file"));
        }
        if format > formats.newest() {
            return Err(Error::Newer { file: file.to_owned(), format });
        }
        Ok((db, format))
    };
    inspected().map_err(|error| error.in_file(file))
}

fn header(db: &Connection, field: &str) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, field, |row| row.get(0)).map(i32::cast_unsigned)
}

/// Even a reader needs the side files, which a full or read-only disk cannot make. Any writer would have made them
/// already, so it is safe to read without locks, and with the write-ahead log's index in memory.
fn open_without_side_files(file: &Path) -> Result<Connection> {
    let options = match has_write_ahead_log(file) {
        true if cfg!(windows) => "vfs=win32-none",
        true => "vfs=unix-none",
        false => "immutable=1",
    };
    let path = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let db = Connection::open_with_flags(format!("file:{path}?{options}"), READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(db)
}

fn has_write_ahead_log(file: &Path) -> bool {
    length(&file.with_file_name(SIDE_FILES[0])).is_ok_and(|length| length > 0)
}

/// A copy in memory, brought up to date. It lets a file in an earlier format be read and left as it is.
pub(crate) fn migrated_copy(db: &Connection, formats: Formats, format: u32) -> Result<Connection> {
    let mut copy = Connection::open_in_memory()?;
    Backup::new(db, &mut copy)?.run_to_completion(i32::MAX, Duration::from_millis(10), None)?;
    migrate(&mut copy, formats, format)?;
    Ok(copy)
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
pub(crate) fn open_to_write(folder: &Path, formats: Formats) -> Result<Connection> {
    let file = folder.join(DATABASE);
    if !fs::exists(&file).map_err(Error::at(&file))? {
        create(&file, formats)?;
    }
    let (db, format) = inspect(&file, formats)?;
    let found = Reader { db, folder: folder.to_owned(), formats };
    if length(&file)? <= limits::CHECKED_ON_OPENING_BYTES {
        check_pages(&found.db).map_err(|error| error.in_file(&file))?;
    }
    if format < formats.newest() {
        found.back_up_as(&format!("format-{format}"))?;
    }
    drop(found);

    let mut db = Connection::open(&file)?;
    // A plain fsync leaves data in the drive's cache on macOS.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    db.set_prepared_statement_cache_capacity(32);
    if format < formats.newest() {
        migrate(&mut db, formats, format)?;
    }
    Ok(db)
}

/// The file gets its name only once it is whole, so an empty one is always a sign of damage.
fn create(file: &Path, formats: Formats) -> Result {
    // SQLite would replay it into the new file.
    if has_write_ahead_log(file) {
        return Err(Error::damaged("it is missing, though its -wal file is there").in_file(file));
    }
    let draft = file.with_extension("new");
    let created = folder::create_private_file(&draft).map_err(Error::at(&draft))?;
    let mut db = Connection::open(&draft)?;
    db.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    migrate(&mut db, formats, 0)?;
    credentials::create_for_host(&db)?;
    drop(db);
    created.sync_all().map_err(Error::at(&draft))?;
    drop(created);
    folder::publish(&draft, file)
}

pub(crate) fn migrate(db: &mut Connection, formats: Formats, format: u32) -> Result {
    let transaction = db.transaction()?;
    formats.after(format).try_for_each(|step| transaction.execute_batch(step.sql))?;
    transaction.pragma_update(None, "user_version", formats.newest())?;
    Ok(transaction.commit()?)
}
