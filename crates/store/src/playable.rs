//! What a throwaway table and a saved one have in common, including the requests that both can answer.

use std::path::PathBuf;

use silvercord_adventures::{Recovery, without_guide};
use silvercord_import::BestiaryEntry;

use silvercord_odds::OwnTactics;
use silvercord_rules::command::Verb;
use silvercord_rules::{
    Code, Command, Dice, Entry, Game, Hint, Input, Name, Outcome, Passage, Recap, Refusal, Reply, Request, Sentence,
    Throwaway, Tone, Viewer,
};

use crate::error::Result;
use crate::reader::{Reader, TableId, with_built_in};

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

    /// The monsters that can be summoned.
    fn bestiary(&self) -> Result<Vec<BestiaryEntry>>;

    /// Carries out a line. The only requests that come back are those for odds.
    fn play(&mut self, speaker: Viewer, line: &str) -> Result<Outcome, Refusal> {
        let needs_guide = |it: Command| matches!(it.verb(), Verb::ShowGuide | Verb::BeginScene | Verb::TakeStep);
        if speaker == Viewer::Referee
            && without_guide(self.game().table()).is_some()
            && line.parse().is_ok_and(needs_guide)
        {
            self.recover_guide()?;
        }
        match self.execute(speaker, line.into())? {
            Outcome::Request(request) => self.reply_to(speaker, request),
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

    /// Answers a request for the log, a recap, the bestiary or a summoning, and hands any other back.
    fn reply_to(&mut self, speaker: Viewer, request: Request) -> Result<Outcome, Refusal> {
        Ok(Outcome::Reply(match request {
            Request::Log { viewer, last } => {
                let lines = self.latest(viewer, last.get())?.into_iter().flat_map(|passage| passage.lines);
                or_else(lines.collect(), "Nothing has happened yet.")
            }
            Request::Recap { viewer } => recap(self.name(), viewer, |visit| self.each_entry(visit))?,
            Request::Bestiary { search } => {
                let found: Vec<_> = self.bestiary()?.into_iter().filter(|entry| entry.matches(&search)).collect();
                let lines =
                    found.iter().map(|entry| Sentence::new(Tone::Note, format!("{}: {}", entry.name, entry.about)));
                or_else(lines.collect(), "Nothing in the bestiary matches. Try fewer words.").with("bestiary", &found)
            }
            Request::Summon(summon) => {
                let command = find_in_bestiary(self.bestiary()?, &summon.name)?.summon(summon);
                return self.execute(speaker, (&command).into()).map_err(Refusal::unlocated);
            }
            odds => return Ok(Outcome::Request(odds)),
        }))
    }
}

fn or_else(mut lines: Vec<Sentence>, nothing: &str) -> Reply {
    lines.extend(lines.is_empty().then(|| Sentence::new(Tone::Note, nothing)));
    Reply::new(lines)
}

fn find_in_bestiary(bestiary: Vec<BestiaryEntry>, name: &Name) -> Result<BestiaryEntry, Refusal> {
    bestiary.iter().find(|entry| entry.name.is(name)).cloned().ok_or_else(|| {
        let (cause, known) = (format!("The bestiary has no \"{name}\"."), bestiary.iter().map(|entry| &entry.name));
        Refusal::unknown(Code::UnknownName, cause, name, known).hint(Hint::typing("`bestiary` lists what it has."))
    })
}

fn recap(title: &Name, viewer: Viewer, read: impl FnOnce(&mut dyn FnMut(&Entry)) -> Result) -> Result<Reply> {
    let mut recap = Recap::new(viewer);
    read(&mut |entry| recap.push(entry))?;
    let markdown = recap.markdown(title.as_str());
    Ok(Reply::new(markdown.lines().map(|line| Sentence::new(Tone::Story, line)).collect()).with("markdown", &markdown))
}

impl Reader {
    /// Answers [`Request::Recap`] without holding up the writer. The reply's `markdown` field has it in one piece.
    pub fn recap(&self, id: TableId, viewer: Viewer) -> Result<Reply> {
        recap(&self.info(id)?.name, viewer, |visit| self.log(id).each_entry(visit))
    }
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

    fn bestiary(&self) -> Result<Vec<BestiaryEntry>> {
        self.folder.as_ref().map_or_else(|| Ok(with_built_in(Vec::new())), |folder| Reader::open(folder)?.bestiary())
    }
}
