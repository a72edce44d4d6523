//! The `silvercord` program. Each subcommand has a file of its own.

mod adventure;
mod browser;
mod completions;
mod data;
mod delete;
mod export;
mod fault;
mod import;
mod input;
mod lines;
mod man;
mod page;
mod party;
mod play;
mod recap;
mod restore;
mod run;
mod serve;
mod solving;
mod tables;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{Parser, Subcommand};

/// The server frees on one thread much of what it allocates on another, which system allocators do slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status when the program could not do its job at all.
const COULD_NOT_START: u8 = 2;

/// Runs astral projection and out-of-body spirits for tabletop groups
///
/// With no subcommand it hosts the browser table and opens it, or opens the one that is running.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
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
    /// Plays a saved table in the terminal
    Play(play::Args),
    /// Runs a script of commands as the referee
    ///
    /// Exits with 0 if nothing was refused, 1 if something was, and 2 if it could not start or could not save.
    Run(run::Args),
    /// Reads stat blocks, character sheets, spreadsheets and Foundry VTT exports
    ///
    /// Exits with 0 if everything was understood, 1 if something was not, and 2 if nothing could be done.
    Import(import::Args),
    /// Lists the saved tables
    Tables(tables::Args),
    /// Prints the referee's and the players' links again
    Links(serve::LinksArgs),
    /// Writes a table's story as Markdown
    Recap(recap::Args),
    /// Writes a table's adventure as Markdown, to play elsewhere
    Adventure(data::OneTable),
    /// Writes a table's party to standard output, for `import` at another table
    Party(data::OneTable),
    /// Writes a whole table to standard output, secrets included
    Export(data::OneTable),
    /// Reads an export back as a new table
    Restore(restore::Args),
    /// Puts a table away. Nothing of it is erased
    Delete(delete::Args),
    /// Brings a deleted table back
    Undelete(delete::Args),
    /// Writes a completion script for your shell
    Completions(completions::Args),
    /// Writes the manual page
    Man(man::Args),
}

fn main() -> ExitCode {
    let program = Program::parse();
    let done = |()| ExitCode::SUCCESS;
    let outcome = match program.command.unwrap_or_else(|| Command::Serve(program.serve.with_no_subcommand())) {
        Command::Serve(args) => serve::run(args),
        Command::Play(args) => play::run(args).map(done),
        Command::Run(args) => run::run(args),
        Command::Import(args) => import::run(args),
        Command::Tables(args) => tables::run(args).map(done),
        Command::Links(args) => serve::links(args).map(done),
        Command::Recap(args) => recap::run(args).map(done),
        Command::Adventure(args) => adventure::run(args).map(done),
        Command::Party(args) => party::run(args).map(done),
        Command::Export(args) => export::run(args).map(done),
        Command::Restore(args) => restore::run(args).map(done),
        Command::Delete(args) => delete::delete(args).map(done),
        Command::Undelete(args) => delete::undelete(args).map(done),
        Command::Completions(args) => completions::run(args).map(done),
        Command::Man(args) => man::run(args).map(done),
    };
    match outcome {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let red = AnsiColor::BrightRed.on_default().bold();
            let _ = writeln!(anstream::stderr(), "{red}error{red:#}: {error:#}");
            keep_the_window_open();
            ExitCode::from(COULD_NOT_START)
        }
    }
}

/// Windows closes the console of a double-clicked program as it ends, before its last words can be read.
fn keep_the_window_open() {
    if cfg!(windows) && std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        let _ = write!(io::stderr(), "Press Enter to close this window.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

/// Whether the reader has had enough, as `head` soon has.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(silvercord_store::Error::Output(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
