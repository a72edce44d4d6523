//! The `--data` flag, and the folder that it names.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use silvercord_rules::Name;
use silvercord_store::{Reader, Store, TableId, Warning};

/// Where the tables are kept.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Data {
    /// The folder that holds the saved tables [default: your platform's data folder]
    #[arg(long, value_name = "DIR", env = "SILVERCORD_DATA", hide_env_values = true)]
    data: Option<PathBuf>,
}

/// The arguments of a subcommand that writes out something of one table.
#[derive(Debug, clap::Args)]
pub struct OneTable {
    /// The table's name
    table: Name,
    #[command(flatten)]
    data: Data,
}

impl OneTable {
    pub fn read(&self) -> anyhow::Result<(Reader, TableId)> {
        let reader = self.data.read()?;
        let id = reader.find(&self.table)?;
        Ok((reader, id))
    }
}

impl Data {
    /// The folder that was named, or else the platform's.
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        let usual = || Some(directories::ProjectDirs::from("", "", "Silvercord")?.data_local_dir().to_owned());
        self.data.clone().or_else(usual).context("This account has no data folder. Name one with --data.")
    }

    /// Opens the folder for reading, which works beside a running server.
    pub fn read(&self) -> anyhow::Result<Reader> {
        let reader = Reader::open(&self.folder()?)?;
        reader.missing_entries()?.inspect(warn);
        Ok(reader)
    }

    /// Takes the folder for a subcommand, which is what a second writer is told has it.
    pub fn hold(&self, subcommand: &str) -> anyhow::Result<Store> {
        let store = Store::open(&self.folder()?, &format!("`silvercord {subcommand}`"))?;
        store.missing_at_opening().inspect(|missing| warn(missing));
        Ok(store)
    }

    /// Holds the folder for a subcommand's work, which commits for itself. A backup follows, if one is due.
    pub fn write<T>(&self, subcommand: &str, work: impl FnOnce(&mut Store) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let mut store = self.hold(subcommand)?;
        let outcome = work(&mut store);
        store.close().err().map(Warning::from).inspect(warn);
        outcome
    }
}

/// With standard error closed there is nobody left to tell.
pub fn warn(warning: &Warning) {
    let _ = writeln!(io::stderr(), "warning: {warning}");
}
