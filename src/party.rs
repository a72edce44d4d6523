//! `silvercord party`: writes a table's party, for another table to import.

use std::io::Write;

use crate::data::OneTable;

pub fn run(table: OneTable) -> anyhow::Result<()> {
    let (reader, id) = table.read()?;
    let file = silvercord_import::party_file(reader.game(id)?.table());
    Ok(std::io::stdout().write_all(file.as_bytes())?)
}
