//! `silvercord export`: writes a table whole.

use crate::data::{OneTable, warn};

pub fn run(table: OneTable) -> anyhow::Result<()> {
    let (reader, id) = table.read()?;
    reader.export(id, std::io::stdout().lock())?.inspect(warn);
    Ok(())
}
