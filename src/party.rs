//! `silvercord party`: writes a table's party, for another table to import.

use std::io::Write;

use silvercord_rules::Name;

use crate::data::Data;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The table's name
    table: Name,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let reader = args.data.read()?;
    let file = silvercord_import::party_file(reader.game(reader.find(&args.table)?)?.table());
    Ok(std::io::stdout().write_all(file.as_bytes())?)
}
