//! Finding damaged entries, mending them from backups, and saying what could not be put right.

use std::collections::BTreeMap;

use silvercord_rules::Name;
use silvercord_rules::wording::counted;

use crate::error::{Error, Result};
use crate::log::Row;
use crate::reader::{Reader, TableId};
use crate::store::Store;

/// Something wrong with the saved tables that the referee must hear of.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error(
        "The saved file is damaged, and no backup has {} of \"{name}\". \
         Export the table and restore the export, to get a sound copy with all the rest of its story.",
        counted(*entries, "entry", "entries")
    )]
    LostEntries { table: TableId, name: Name, entries: u64 },
    #[error(
        "The saved file lacks the last {} that it once held. It is damaged, or an older copy has taken its place. \
         Check how each table's log ends. A backup may have more.",
        counted(*.0, "entry", "entries")
    )]
    MissingEntries(u64),
    /// With the message of the error that stopped it.
    #[error("No backup could be taken. {0}")]
    BackupFailed(String),
    /// With the message of the error that each command gets.
    #[error("{0}")]
    NotSaving(String),
}

/// For the error from a check, a backup or the closing of a store.
impl From<Error> for Warning {
    fn from(error: Error) -> Self {
        match error {
            Error::Removed { .. } => Self::NotSaving(error.to_string()),
            _ => Self::BackupFailed(error.to_string()),
        }
    }
}

/// The damaged entries of a data folder.
#[derive(Debug, Default)]
pub struct Damage {
    /// Intact copies from the backups.
    copies: Vec<(TableId, Row<'static>)>,
    /// How many of each table's have no such copy.
    lost: BTreeMap<TableId, u64>,
}

impl Reader {
    /// Checks every entry of every table, deleted or not, and looks in the backups for those that are damaged.
    pub fn find_damage(&self) -> Result<Damage> {
        let mut damage = Damage::default();
        for table in self.all_tables()? {
            let log = self.log(table.id);
            log.each_in_file_after(0, |row| {
                match row.err().map(|bad| log.copy_in_backups(bad)) {
                    Some(Ok(copy)) => damage.copies.push((table.id, copy)),
                    Some(Err(_)) => *damage.lost.entry(table.id).or_default() += 1,
                    None => {}
                }
                Ok(())
            })?;
        }
        Ok(damage)
    }

    /// What to tell the referee of each table in use that has lost entries.
    pub fn warnings_of(&self, damage: &Damage) -> Result<Vec<Warning>> {
        let lost = self.tables()?.into_iter().filter_map(|table| {
            Some(Warning::LostEntries { entries: *damage.lost.get(&table.id)?, table: table.id, name: table.name })
        });
        Ok(lost.collect())
    }
}

impl Store {
    /// Puts back what the backups have. A table in memory that has lost an entry gets a snapshot, so that opening it
    /// never needs that entry.
    pub fn mend(&mut self, damage: &Damage) -> Result {
        let in_memory: Vec<_> = damage.lost.keys().filter(|id| self.loaded.contains_key(id)).collect();
        if damage.copies.is_empty() && in_memory.is_empty() {
            return Ok(());
        }
        self.write_now(|store| {
            damage.copies.iter().try_for_each(|(table, row)| row.replace(&store.db, *table))?;
            in_memory.into_iter().try_for_each(|id| store.log(*id).save_snapshot(&store.loaded[id].game))
        })
    }
}
