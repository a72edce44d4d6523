//! `silvercord run`: plays a script as the referee.

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use silvercord_rules::{Code, Dice, Name, Outcome, Refusal, Reply, ReplyJson, SeededDice, Start, SystemDice, Viewer};
use silvercord_store::{Playable, Unsaved};

use crate::data::Data;
use crate::fault::{self, Origin};
use crate::input::Input;
use crate::lines::{Lines, ScriptLine};
use crate::page::Page;
use crate::{adventure, solving};

/// Answers are held back until there are this many bytes of them, so that one sync serves many commands.
const BATCH_BYTES: usize = 256 << 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The script, or - for standard input
    script: Input,
    /// Plays on this saved table, which is created if it is new [default: a throwaway table]
    #[arg(long)]
    table: Option<Name>,
    #[command(flatten)]
    adventure: adventure::Flags,
    /// Rolls the same dice every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Goes on after a refusal
    #[arg(long)]
    keep_going: bool,
    /// Prints one JSON object for each command
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.seed {
        Some(seed) => run_with(&args, SeededDice::new(seed)),
        None => run_with(&args, SystemDice::new()),
    }
}

fn run_with(args: &Args, dice: impl Dice + Send + 'static) -> anyhow::Result<ExitCode> {
    let (script, start) = (Lines::new(args.script.open()?), args.adventure.read()?);
    let play = |table: &mut dyn Playable| {
        Run { args, table, page: Page::new(), played: 0, saved: 0 }.play(start.as_ref(), script)
    };
    let Some(name) = &args.table else {
        // The program is about to end, and freeing a long log piece by piece would only keep it waiting.
        return play(&mut *ManuallyDrop::new(Unsaved::new(dice, args.data.folder().ok())));
    };
    args.data.write("run", |store| {
        store.use_dice(dice);
        start.iter().filter(|_| store.find(name).is_err()).try_for_each(adventure::try_out)?;
        let id = store.find_or_create(name)?;
        play(&mut store.table(id)?)
    })
}

/// A script being played.
struct Run<'a> {
    args: &'a Args,
    table: &'a mut dyn Playable,
    /// The answers to the lines after `saved`, up to `played`.
    page: Page,
    played: usize,
    saved: usize,
}

impl Run<'_> {
    fn play(mut self, start: Option<&Start>, mut script: Lines) -> anyhow::Result<ExitCode> {
        start.map_or(Ok(()), |start| adventure::lay(start, self.table))?;
        let mut status = ExitCode::SUCCESS;
        while let Some(line) = script.next(|| self.acknowledge())? {
            let result = self.carry_out(&line)?;
            self.played = line.number;
            self.answer(&line, &result)?;
            if result.is_err() {
                status = ExitCode::FAILURE;
                if !self.args.keep_going {
                    break;
                }
            }
        }
        self.acknowledge()?;
        Ok(status)
    }

    fn carry_out(&mut self, line: &ScriptLine) -> anyhow::Result<Result<Reply, Refusal>> {
        Ok(match line.unreadable.clone().map_or_else(|| self.table.play(Viewer::Referee, &line.text), Err) {
            Ok(Outcome::Reply(reply)) => Ok(reply),
            Ok(Outcome::Request(request)) => {
                self.acknowledge()?;
                solving::solve(self.table.game().table(), &request)
            }
            Err(refusal) => Err(refusal),
        })
    }

    fn answer(&mut self, line: &ScriptLine, result: &Result<Reply, Refusal>) -> anyhow::Result<()> {
        match result {
            _ if self.args.json => self.page.json(&ReplyJson::new(Some(line.number), result.as_ref())),
            Ok(reply) => self.page.reply(reply),
            Err(refusal) => {
                self.acknowledge()?;
                let origin = Origin::Script { name: &self.args.script.to_string(), line: line.number };
                fault::report(refusal, &line.text, origin);
            }
        }
        let has_lost_the_batch = result.as_ref().is_err_and(|refusal| refusal.code == Code::Storage);
        if has_lost_the_batch || self.page.waiting() >= BATCH_BYTES { self.acknowledge() } else { Ok(()) }
    }

    /// Saves what has been played, and only then shows its answers.
    fn acknowledge(&mut self) -> anyhow::Result<()> {
        self.table.commit().with_context(|| format!("Nothing from line {} on was saved", self.saved + 1))?;
        self.saved = self.played;
        self.page.show().map_err(|cause| match self.args.table {
            // Half a script on a saved table must not pass for the whole.
            Some(_) => anyhow!("The script is saved up to line {}, where its output failed: {cause}", self.saved),
            None => cause.into(),
        })
    }
}
