//! The `--data` flag.

use std::path::PathBuf;

use anyhow::Context;

/// Where the tables are kept.
#[derive(Debug, clap::Args)]
pub struct Data {
    /// The folder that holds the saved tables [default: your platform's data folder]
    #[arg(long, value_name = "DIR", env = "SILVERCORD_DATA")]
    data: Option<PathBuf>,
}

impl Data {
    /// The folder that was named, or else the platform's.
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        let usual = || Some(directories::ProjectDirs::from("", "", "Silvercord")?.data_local_dir().to_owned());
        self.data.clone().or_else(usual).context("This account has no data folder. Name one with --data.")
    }
}
