//! `silvercord export`: writes a table whole.

use silvercord_rules::Name;

use crate::data::{Data, warn};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The table's name
    table: Name,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let reader = args.data.read()?;
    reader.export(reader.find(&args.table)?, std::io::stdout().lock())?.inspect(warn);
    Ok(())
}
