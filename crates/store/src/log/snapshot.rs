//! A table's game at one entry, which saves replaying the entries before it.

use rusqlite::OptionalExtension;
use silvercord_rules::Game;

use super::TableLog;
use super::row::checksum_for;
use crate::error::Result;
use crate::formats::Document;
use crate::reader::to_json;

impl TableLog<'_> {
    pub fn save_snapshot(self, game: &Game) -> Result {
        let (game, format) = (to_json(game), self.reader.formats.newest());
        let mut statement = self.reader.db.prepare_cached("REPLACE INTO snapshots VALUES (?, ?, ?, ?)")?;
        Ok(statement.execute((self.table, &game, checksum(format, &game), format)).map(drop)?)
    }

    /// A snapshot only saves time, so a damaged one is passed over for the game's start.
    pub(crate) fn snapshot(self) -> Result<Game> {
        let intact = |row: &rusqlite::Row| {
            let (game, format) = (row.get_ref(0).ok()?.as_str().ok()?, row.get(2).ok()?);
            let game = Some(game).filter(|game| row.get(1) == Ok(checksum(format, game)))?;
            self.reader.formats.read(Document::Snapshot, format, game).ok()
        };
        let query = "SELECT game, checksum, format FROM snapshots WHERE table_id = ?";
        let game = self.reader.db.prepare_cached(query)?.query_row([self.table], |row| Ok(intact(row)));
        Ok(game.optional()?.flatten().unwrap_or_default())
    }
}

fn checksum(format: u32, game: &str) -> u32 {
    let mut sum = checksum_for(format);
    sum.update(game.as_bytes());
    sum.finalize()
}
