//! A count of the committed entries, kept outside the database.
//!
//! SQLite ends its write-ahead log at the first bad frame, and says nothing. Only this count can show the loss.

use std::fs::{self, File};
use std::io::{Seek, Write};

use crate::damage::Warning;
use crate::error::Result;
use crate::folder;
use crate::reader::Reader;

const COUNT: &str = "entries.txt";

/// It is written after each commit and never synced, so a crash can leave it too low, and never too high.
pub(crate) struct Acknowledged {
    /// A full disk must not stop the folder from opening.
    file: Option<File>,
    entries: u64,
}

impl Acknowledged {
    /// Counts afresh from what the database holds.
    pub fn start(reader: &Reader) -> Result<Self> {
        let entries = reader.total_entries()?;
        let mut count = Self { file: folder::create_private_file(&reader.folder.join(COUNT)).ok(), entries: 0 };
        count.add(entries);
        Ok(count)
    }

    pub fn add(&mut self, entries: u64) {
        self.entries += entries;
        if let Some(file) = self.file.as_mut().filter(|_| entries > 0) {
            let _ = file.rewind().and_then(|()| file.write_all(format!("{:>20}\n", self.entries).as_bytes()));
        }
    }
}

impl Reader {
    /// A warning if the logs are shorter than the last writer left them.
    pub fn missing_entries(&self) -> Result<Option<Warning>> {
        // It is read first, so that a writer at work can only make the database longer than this.
        let noted = fs::read_to_string(self.folder.join(COUNT)).ok().and_then(|count| count.trim().parse::<u64>().ok());
        let missing = noted.unwrap_or(0).saturating_sub(self.total_entries()?);
        Ok((missing > 0).then_some(Warning::MissingEntries(missing)))
    }

    fn total_entries(&self) -> Result<u64> {
        let query = "SELECT coalesce(sum((SELECT max(number) FROM entries WHERE table_id = id)), 0) FROM tables";
        Ok(self.value(query, [])?.unwrap_or(0))
    }
}
