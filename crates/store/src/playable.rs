//! What a throwaway table and a saved one have in common, including the requests that both can answer.

use std::path::PathBuf;

use silvercord_adventures::{Recovery, without_guide};
use silvercord_import::BestiaryEntry;

use silvercord_odds::OwnTactics;
use silvercord_rules::command::Verb;
use silvercord_rules::{
    Code, Command, Dice, Entry, Game, Hint, Input, Name, Outcome, Passage, RecapRequest, Refusal, Reply, Request,
    Sentence, Throwaway, Tone, Viewer,
};

use crate::bestiary;
use crate::error::Result;
use crate::reader::{Reader, with_built_in};
use crate::recap::{Resumption, Story};

/// A table that takes commands.
pub trait Playable {
    /// What the table is called.
    fn name(&self) -> &Name;

    /// The game as it stands.
    fn game(&self) -> &Game;

    /// Carries out a command, and answers none of its requests. [`Playable::play`] is the usual way in.
    fn execute(&mut self, speaker: Viewer, input: Input) -> Result<Outcome, Refusal>;

    /// Carries out several of the referee's commands as one step of undo: see [`Game::play_all`].
    fn play_all(&mut self, title: &str, commands: &[Command]) -> Result<Outcome, (usize, Refusal)>;

    /// Makes what has been played last. After a failure, the game is as the last commit left it.
    fn commit(&mut self) -> Result;

    /// The newest passages of a viewer's log, oldest first.
    fn latest(&self, viewer: Viewer, count: u16) -> Result<Vec<Passage>>;

    /// Visits the whole log in order.
    fn each_entry(&self, visit: &mut dyn FnMut(&Entry)) -> Result;

    /// Where each evening starts in the log.
    fn resumptions(&self) -> Result<Vec<Resumption>>;

    /// The monsters that can be summoned.
    fn bestiary(&self) -> Result<Vec<BestiaryEntry>>;

    /// Takes one entry out of the bestiary and puts one in, to last from the next commit.
    fn change_bestiary(&mut self, removed: Option<&Name>, added: Option<&BestiaryEntry>) -> Result<(), Refusal>;

    /// Carries out a line. The only requests that come back are those for odds.
    fn play(&mut self, speaker: Viewer, line: &str) -> Result<Outcome, Refusal> {
        let needs_guide = |it: Command| matches!(it.verb(), Verb::ShowGuide | Verb::BeginScene | Verb::TakeStep);
        let outcome = self.execute(speaker, line.into()).or_else(|refusal| {
            let is_for_guide = speaker == Viewer::Referee && line.parse().is_ok_and(needs_guide);
            if !is_for_guide || without_guide(self.game().table()).is_none() {
                return Err(refusal);
            }
            self.recover_guide()?;
            self.execute(speaker, line.into())
        });
        match outcome? {
            Outcome::Request(request) => self.reply_to(request),
            reply @ Outcome::Reply(_) => Ok(reply),
        }
    }

    /// Gives its guide to a table that was laid from a starter in format 1. Any other is left as it is.
    fn recover_guide(&mut self) -> Result<Outcome, Refusal> {
        let Some(mut recovery) = Recovery::new(self.game().table()) else { return Ok(Reply::default().into()) };
        self.each_entry(&mut |entry| recovery.push(entry))?;
        let start = recovery.finish(self.game().table());
        self.execute(Viewer::Referee, (&start).into())
    }

    /// Answers a request for the log, a recap or the bestiary, and hands any other back.
    fn reply_to(&mut self, request: Request) -> Result<Outcome, Refusal> {
        Ok(Outcome::Reply(match request {
            Request::Log { viewer, last } => {
                let lines = self.latest(viewer, last.get())?.into_iter().flat_map(|passage| passage.lines);
                or_else(lines.collect(), "Nothing has happened yet.")
            }
            Request::Recap(RecapRequest { viewer, evening }) => {
                Story::read(viewer, &self.resumptions()?, |visit| self.each_entry(visit))?
                    .reply(self.name(), evening)?
            }
            Request::Bestiary(request) => return bestiary::reply_to(self, *request),
            Request::Dream(dream) => {
                let idea = silvercord_improvise::dream(self.game(), &dream)?;
                if !dream.describe {
                    self.execute(Viewer::Referee, (&idea.command).into()).map_err(Refusal::unlocated)?;
                }
                idea.reply(!dream.describe)
            }
            Request::Thoughts(thoughts) => silvercord_improvise::thoughts(self.game(), &thoughts),
            odds => return Ok(Outcome::Request(odds)),
        }))
    }
}

pub(crate) fn or_else(mut lines: Vec<Sentence>, nothing: &str) -> Reply {
    lines.extend(lines.is_empty().then(|| Sentence::new(Tone::Note, nothing)));
    Reply::new(lines)
}

/// A table that is never saved. It touches the disk only to look in a bestiary, and only when asked to.
pub struct Unsaved<D> {
    table: Throwaway<D>,
    name: Name,
    folder: Option<PathBuf>,
}

impl<D: Dice> Unsaved<D> {
    /// An empty table. It shares the bestiary of `folder`, or has only the built-in one.
    pub fn new(dice: D, folder: Option<PathBuf>) -> Self {
        Self {
            table: Throwaway::new(dice).with_tactics(&OwnTactics),
            name: "Silvercord".parse().expect("this is a name"),
            folder,
        }
    }
}

impl<D: Dice> Playable for Unsaved<D> {
    fn name(&self) -> &Name {
        &self.name
    }

    fn game(&self) -> &Game {
        self.table.game()
    }

    fn execute(&mut self, speaker: Viewer, input: Input) -> Result<Outcome, Refusal> {
        self.table.play(speaker, input)
    }

    fn play_all(&mut self, title: &str, commands: &[Command]) -> Result<Outcome, (usize, Refusal)> {
        self.table.play_all(title, commands)
    }

    fn commit(&mut self) -> Result {
        Ok(())
    }

    fn latest(&self, viewer: Viewer, count: u16) -> Result<Vec<Passage>> {
        let mut passages: Vec<_> = self.table.log(viewer).rev().take(count.into()).collect();
        passages.reverse();
        Ok(passages)
    }

    fn each_entry(&self, visit: &mut dyn FnMut(&Entry)) -> Result {
        self.table.records().iter().for_each(|record| visit(&record.entry));
        Ok(())
    }

    fn resumptions(&self) -> Result<Vec<Resumption>> {
        Ok(vec![(1, jiff::Timestamp::now())])
    }

    fn bestiary(&self) -> Result<Vec<BestiaryEntry>> {
        self.folder.as_ref().map_or_else(|| Ok(with_built_in(Vec::new())), |folder| Reader::open(folder)?.bestiary())
    }

    fn change_bestiary(&mut self, _: Option<&Name>, _: Option<&BestiaryEntry>) -> Result<(), Refusal> {
        let refusal =
            Refusal::new(Code::WrongState, "A throwaway table saves nothing, so it cannot change the bestiary.");
        Err(refusal.hint(Hint::typing("Run this with `--table`.")))
    }
}
