//! `silvercord export`: writes a table whole.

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
    let archive = args.data.read()?;
    Ok(archive.export(archive.find(&args.table)?, std::io::stdout().lock())?)
}
