//! `silvercord man`: writes the manual pages.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::Context;
use clap::CommandFactory;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Writes a page for each subcommand too, into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let program = crate::Program::command();
    match args.out {
        None => Ok(clap_mangen::Man::new(program).render(&mut io::stdout())?),
        Some(folder) => fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(program, &folder))
            .with_context(|| format!("Cannot write to {}", folder.display())),
    }
}
