//! Noticing that the database was deleted or replaced while open, and saving what the open connection still holds.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::folder::{self, DATABASE, SIDE_FILES};
use crate::reader::Reader;

/// Which files the writer has open. Unix lets it go on writing to them once they have no name.
pub(crate) struct OpenFiles {
    files: [(PathBuf, Option<u64>); 2],
    /// The name of the backup that holds everything, once there is one.
    rescued: Option<String>,
}

impl OpenFiles {
    pub fn of(folder: &Path) -> Self {
        let files = [DATABASE, SIDE_FILES[0]].map(|name| (folder.join(name), identity(&folder.join(name))));
        Self { files, rescued: None }
    }

    pub fn are_in_place(&self) -> bool {
        self.rescued.is_none() && self.files.iter().all(|(path, opened)| identity(path) == *opened)
    }

    /// Copies out all that is committed, the first time that it can. Gives the error for whatever was to be saved.
    pub fn rescue(&mut self, reader: &Reader) -> Error {
        if self.rescued.is_none() {
            self.rescued = rescue(reader).ok();
        }
        Error::Removed { rescued: self.rescued.clone() }
    }
}

fn rescue(reader: &Reader) -> Result<String> {
    // If only the write-ahead log was deleted, this alone puts its commands in the file.
    let _ = reader.checkpoint();
    folder::create_private_folder(&reader.folder)?;
    let backup = reader.back_up_as("rescued")?;
    let file = reader.folder.join(DATABASE);
    // A file that someone has put in its place is theirs.
    if !fs::exists(&file).map_err(Error::at(&file))? {
        for side in SIDE_FILES {
            let _ = fs::remove_file(reader.folder.join(side));
        }
        let draft = file.with_extension("new");
        reader.copy_to(&draft)?;
        folder::publish(&draft, &file)?;
    }
    Ok(backup.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

/// Opening the database to ask would release SQLite's locks on it, so this goes by the path.
#[cfg(unix)]
fn identity(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().map(|file| std::os::unix::fs::MetadataExt::ino(&file))
}

/// Windows lets nobody delete a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Path) -> Option<u64> {
    None
}
