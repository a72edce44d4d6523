//! `silvercord completions`: teaches a shell the program's words.

use std::io::{self, Write};

use clap::CommandFactory;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell to write for
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // The generator panics if it cannot write, so it is kept away from pipes.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Program::command(), env!("CARGO_PKG_NAME"), &mut script);
    Ok(io::stdout().write_all(&script)?)
}
