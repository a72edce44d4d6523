//! `silvercord serve`: hosts the browser table.

use std::process::ExitCode;

use crate::data::Data;

#[derive(Debug, clap::Args)]
#[group(id = "serve")]
pub struct Args {
    /// Lets phones and laptops on your network join
    #[arg(long)]
    lan: bool,
    /// The port to listen on. 0 picks a free one
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    data: Data,
    /// Prints the address and the host key as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("This build cannot serve {} yet.", args.data.folder()?.display())
}
