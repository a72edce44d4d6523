//! `silvercord restore`: reads an export back.

use anyhow::anyhow;
use silvercord_rules::Name;
use silvercord_rules::wording::counted;
use silvercord_store::Error;

use crate::data::Data;
use crate::input::Input;
use crate::page::Page;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The export, or - for standard input
    file: Input,
    /// The new table's name. No table is ever overwritten [default: the name that it had]
    #[arg(long)]
    table: Option<Name>,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let export = args.file.open()?;
    let table = args.data.write("restore", |store| match store.restore(export, args.table.as_ref()) {
        Err(Error::NameTaken(name)) => Err(anyhow!("A table is already called \"{name}\". Give --table another name.")),
        restored => Ok(store.info(restored?)?),
    })?;
    Page::announce(format!("\"{}\" is restored, with {}.", table.name, counted(table.entries, "entry", "entries")))
}
