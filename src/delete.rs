//! `silvercord delete` and `silvercord undelete`.

use anyhow::anyhow;
use silvercord_rules::Name;
use silvercord_store::Error;

use crate::data::Data;
use crate::page::Page;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The table's name
    table: Name,
    #[command(flatten)]
    data: Data,
}

pub fn delete(args: Args) -> anyhow::Result<()> {
    args.data.write("delete", |store| Ok(store.delete(store.find(&args.table)?)?))?;
    Page::announce(format!("\"{}\" is deleted. `silvercord undelete` brings it back.", args.table))
}

pub fn undelete(args: Args) -> anyhow::Result<()> {
    let name = args.data.write("undelete", |store| match store.find_deleted(&args.table) {
        Err(Error::UnknownName { name, hint }) => {
            Err(anyhow!("No deleted table is called \"{name}\".{hint} `silvercord tables --deleted` lists them."))
        }
        found => Ok(store.undelete(found?)?),
    })?;
    Page::announce(format!("\"{name}\" is back."))
}
