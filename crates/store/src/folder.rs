//! The data folder: private to its owner, and held by one writer at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

pub(crate) const DATABASE: &str = "silvercord.db";
/// SQLite's write-ahead log, and its index.
pub(crate) const SIDE_FILES: [&str; 2] = ["silvercord.db-wal", "silvercord.db-shm"];
const LOCK: &str = "writer.lock";
/// Apart from the lock, because Windows lets nobody read a locked file.
const HOLDER: &str = "writer.txt";

/// The right to write. The system takes it back when the process ends, however that happens.
#[derive(Debug)]
pub(crate) struct Lock {
    _held: File,
    note: PathBuf,
}

impl Lock {
    pub fn take(folder: &Path, holder: &str) -> Result<Self> {
        create_private_folder(folder)?;
        let (path, note) = (folder.join(LOCK), folder.join(HOLDER));
        let file = create_private_file(&path).map_err(Error::at(&path))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(cause)) => return Err(Error::File { path, cause }),
            Err(TryLockError::WouldBlock) => {
                let holder = fs::read_to_string(note).ok().filter(|note| !note.is_empty());
                let holder = holder.unwrap_or_else(|| "another Silvercord".to_owned());
                return Err(Error::Busy { folder: folder.to_owned(), holder });
            }
        }
        let lock = Self { _held: file, note };
        lock.set_holder(holder);
        Ok(lock)
    }

    /// The note is a courtesy, so a full disk must not stop the folder from opening.
    pub fn set_holder(&self, holder: &str) {
        let note = format!("{holder} (process {})", std::process::id());
        let _ = write_private_file(&self.note, &note);
    }
}

/// A folder that already holds something keeps its permissions: it may be shared, and each file is private anyway.
pub(crate) fn create_private_folder(folder: &Path) -> Result {
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    #[cfg(unix)]
    if fs::read_dir(folder).map_err(Error::at(folder))?.next().is_none() {
        // A mounted volume may belong to someone else, who alone can change this.
        let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    }
    Ok(())
}

/// Writes a file that only its owner can read, for something as secret as the saved tables.
pub fn write_private_file(path: &Path, text: &str) -> io::Result<()> {
    create_private_file(path)?.write_all(text.as_bytes())
}

/// An empty file. SQLite gives its side files the permissions of the database.
pub(crate) fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}

/// Gives finished work its real name, in a way that survives a power cut.
pub(crate) fn publish(draft: &Path, name: &Path) -> Result {
    fs::rename(draft, name).map_err(Error::at(name))?;
    // Not every system can open or sync a folder.
    let _ = name.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
    Ok(())
}
