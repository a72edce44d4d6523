//! The `silvercord` program. Each subcommand has a file of its own.

mod data;
mod run;
mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The exit status when the program could not do its job at all.
const COULD_NOT_START: u8 = 2;

/// Runs astral projection and out-of-body spirits for tabletop groups.
///
/// With no subcommand it hosts the browser table, as `serve` does.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Program {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Hosts the browser table
    Serve(serve::Args),
    /// Runs a script of commands as the referee
    Run(run::Args),
}

fn main() -> ExitCode {
    let program = Program::parse();
    let outcome = match program.command.unwrap_or(Command::Serve(program.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Run(args) => run::run(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(COULD_NOT_START)
    })
}
