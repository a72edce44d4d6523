//! `silvercord run`: plays a script as the referee.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use silvercord_rules::{Answer, Code, Dice, Game, Refusal, Response, SeededDice, SystemDice, Viewer, command};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The script, or - for standard input
    script: PathBuf,
    /// Rolls the same dice every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Goes on after a refusal
    #[arg(long)]
    keep_going: bool,
    /// Prints one JSON object for each command
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let script: Box<dyn BufRead> = if args.script.as_os_str() == "-" {
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(&args.script).with_context(|| format!("Cannot read {}", args.script.display()))?;
        Box::new(BufReader::new(file))
    };
    let mut dice: Box<dyn Dice> = match args.seed {
        Some(seed) => Box::new(SeededDice::new(seed)),
        None => Box::new(SystemDice::new()),
    };
    let (mut game, mut log, mut out, mut status) = (Game::default(), Vec::new(), io::stdout(), ExitCode::SUCCESS);
    for (number, line) in (1..).zip(script.lines()) {
        let line = line?;
        if command::is_blank(&line) {
            continue;
        }
        let result = game.play(Viewer::Referee, &line, &mut *dice, &log).and_then(|played| {
            log.extend(played.record);
            match played.response {
                Response::Reply(reply) => Ok(reply),
                Response::Request(_) => Err(Refusal::new(Code::UnknownCommand, "This build cannot answer that yet.")),
            }
        });
        match &result {
            _ if args.json => writeln!(out, "{}", serde_json::to_string(&Answer::new(Some(number), result.as_ref()))?)?,
            Ok(reply) => reply.lines.iter().try_for_each(|told| writeln!(out, "{told}"))?,
            Err(refusal) => eprintln!("line {number}: {refusal}"),
        }
        if result.is_err() {
            status = ExitCode::FAILURE;
            if !args.keep_going {
                break;
            }
        }
    }
    Ok(status)
}
