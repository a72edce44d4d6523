//! A table with its place in the log: the way in for every command.

use serde::{Deserialize, Serialize};
use silvercord_dice::Dice;

use crate::command::{Args, Run, is_blank};
use crate::log::{Cursor, Entry, EntryKind, Line, Past, Record, Told, Tone};
use crate::name::is_control;
use crate::notice;
use crate::perform::{Throw, authorise, perform};
use crate::refusal::{Code, Refusal, Result, refuse, require};
use crate::reply::Reply;
use crate::request::Request;
use crate::sight::Eyes;
use crate::state::{Event, Flaw, Table, Viewer};
use crate::turn::Turn;
use crate::view::View;

/// A game in play. It holds no log: whoever owns it keeps each [`Record`], and lends them back as a [`Past`].
///
/// Its serialized form is a snapshot, from which [`Game::replay`] can go on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    table: Table,
    cursor: Cursor,
}

/// What came of an accepted command.
#[derive(Debug)]
pub struct Played {
    /// To be saved before anyone is told. If that fails, hand it to [`Game::retract`]. Queries and previews have none.
    pub record: Option<Record>,
    pub response: Response,
}

/// What to give the speaker.
#[derive(Debug)]
pub enum Response {
    Reply(Reply),
    /// The host must work out the reply.
    Request(Request),
}

/// Why a saved entry cannot follow the ones before it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Flawed(#[from] Flaw),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Game {
    /// Everything in play, secrets included.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// How far the log has come.
    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// What a viewer may see now.
    pub fn view(&self, viewer: Viewer) -> View {
        let mut view = View::new(&Eyes::new(&self.table, viewer));
        if viewer == Viewer::Referee {
            (view.undo, view.redo) = (self.cursor.undo, self.cursor.redo);
        }
        view
    }

    /// Carries out one line. A refusal leaves the game as it was.
    pub fn play(&mut self, speaker: Viewer, line: &str, dice: &mut dyn Dice, past: &dyn Past) -> Result<Played> {
        let args = Args::parse(line)?;
        self.play_parsed(speaker, &args, dice, past).map_err(|refusal| args.locate(refusal))
    }

    fn play_parsed(&mut self, speaker: Viewer, args: &Args, dice: &mut dyn Dice, past: &dyn Past) -> Result<Played> {
        authorise(&self.table, speaker, args)?;
        let unlogged = |response| Played { record: None, response };
        match args.spec.run {
            Run::Query(query) => query(&Eyes::new(&self.table, speaker), args).map(Response::Reply).map(unlogged),
            Run::Request(check) => check(&Eyes::new(&self.table, speaker), args).map(Response::Request).map(unlogged),
            Run::Undo => self.reverse(EntryKind::Undo, args, past),
            Run::Redo => self.reverse(EntryKind::Redo, args, past),
            Run::Move(_) | Run::Aside(_) => {
                let is_aside = matches!(args.spec.run, Run::Aside(_));
                self.transact(speaker, args.line, is_aside, dice, |turn| perform(turn, args, Throw::AsTyped))
            }
        }
    }

    /// Carries out the referee's lines as one step of undo, all of them or none. `title` says what they are.
    ///
    /// A refusal comes with the index of its line.
    pub fn play_all(
        &mut self,
        title: &str,
        lines: &[impl AsRef<str>],
        dice: &mut dyn Dice,
    ) -> Result<Played, (usize, Refusal)> {
        let title = title.replace(is_control, " ");
        let mut reached = 0;
        let played = self.transact(Viewer::Referee, &title, false, dice, |turn| {
            turn.tell_referee(title.clone());
            for (index, line) in lines.iter().map(AsRef::as_ref).enumerate().filter(|(_, line)| !is_blank(line)) {
                reached = index;
                let args = Args::parse(line)?;
                require!(
                    !args.has("preview"),
                    Syntax,
                    "A preview cannot be one of several commands. Give it by itself."
                );
                perform(turn, &args, Throw::Unasked).map_err(|refusal| args.locate(refusal))?;
            }
            Ok(())
        });
        played.map_err(|refusal| (reached, refusal))
    }

    fn transact(
        &mut self,
        by: Viewer,
        command: &str,
        is_aside: bool,
        dice: &mut dyn Dice,
        work: impl FnOnce(&mut Turn) -> Result,
    ) -> Result<Played> {
        let mut turn = Turn::new(&mut self.table, by, dice);
        let worked = work(&mut turn);
        let is_preview = turn.preview;
        let mut done = turn.finish();
        if worked.is_ok() && !is_preview {
            notice::tell_the_untold(&mut self.table, &mut done);
        }

        let only_seating = done.events.iter().all(Event::is_seating);
        let kind = if is_aside && only_seating { EntryKind::Aside } else { EntryKind::Move };
        let entry = Entry {
            kind,
            by,
            command: command.trim().to_owned(),
            at: self.table.clock,
            lines: done.lines,
            events: done.events,
        };
        let worked = worked.and_then(|()| {
            require!(entry.check().is_ok(), Syntax, "Seating cannot be one of several commands. Give it by itself.");
            Ok(())
        });
        let mut reply = done.reply;
        reply.lines.extend(entry.told_to(by).cloned());
        if worked.is_err() || is_preview {
            self.table.rewind(done.reverse);
            return worked.map(|()| Played { record: None, response: Response::Reply(reply) });
        }
        Ok(Played { record: Some(self.advance(entry, done.reverse, None)), response: Response::Reply(reply) })
    }

    /// Undoes or redoes. Each viewer hears again only what they heard the first time.
    fn reverse(&mut self, kind: EntryKind, args: &Args, past: &dyn Past) -> Result<Played> {
        let number = self.at_stake(kind)?;
        require!(
            args.flag::<u64>("entry")?.is_none_or(|expected| expected == number),
            Stale,
            "Something else has happened since. Look at the log, and `{kind}` again if that is still what you want."
        );
        let target = past.record(number)?;

        let tone = if kind == EntryKind::Undo { Tone::Undone } else { Tone::Redone };
        let mut unreached: Vec<Viewer> = self.table.viewers().collect();
        let first_lines = target.entry.lines.iter().filter_map(|line| {
            let to: Vec<Viewer> = unreached.extract_if(.., |viewer| line.to.contains(viewer)).collect();
            (!to.is_empty()).then(|| Line { to, told: Told::new(tone, line.told.text.clone()) })
        });
        let lines = first_lines.collect();

        let reverse = self.table.apply_all(target.reverse.iter().cloned()).map_err(|flaw| {
            Refusal::new(Code::Storage, format!("Entry {number} of the log is damaged: {flaw}. Restore a backup."))
        })?;
        let command = args.line.trim().to_owned();
        let entry = Entry { kind, by: Viewer::Referee, command, at: self.table.clock, lines, events: Vec::new() };
        let reply = Reply::new(entry.told_to(Viewer::Referee).cloned().collect());
        Ok(Played { record: Some(self.advance(entry, reverse, Some(target.before))), response: Response::Reply(reply) })
    }

    /// The number of the entry that an undo or a redo would reverse.
    fn at_stake(&self, kind: EntryKind) -> Result<u64> {
        match (kind, self.cursor) {
            (EntryKind::Undo, Cursor { undo: Some(number), .. })
            | (EntryKind::Redo, Cursor { redo: Some(number), .. }) => Ok(number),
            (EntryKind::Undo, _) => {
                refuse!(NothingToUndo, "There is nothing left to take back. `log` shows what has happened.")
            }
            _ => refuse!(NothingToRedo, "There is nothing to restore. `redo` works after `undo`, until the next move."),
        }
    }

    /// Moves the cursor past an entry. `reversed` is the cursor before the entry that it undoes or redoes.
    fn advance(&mut self, entry: Entry, reverse: Vec<Event>, reversed: Option<Cursor>) -> Record {
        let before = self.cursor;
        let (entries, reversed) = (before.entries + 1, reversed.unwrap_or_default());
        self.cursor = match entry.kind {
            EntryKind::Move => Cursor { entries, undo: Some(entries), redo: None },
            EntryKind::Aside => Cursor { entries, ..before },
            EntryKind::Undo => Cursor { entries, undo: reversed.undo, redo: Some(entries) },
            EntryKind::Redo => Cursor { entries, undo: Some(entries), redo: reversed.redo },
        };
        Record { entry, reverse, before }
    }

    /// Takes in the next saved entry. It need not be trusted: one that cannot be real is refused and changes nothing.
    pub fn replay(&mut self, entry: Entry, past: &dyn Past) -> Result<Record, ReplayError> {
        entry.check()?;
        if entry.has_control_text() {
            return Err(Flaw::Impossible("a control character").into());
        }
        let (events, reversed) = match entry.kind {
            EntryKind::Move | EntryKind::Aside => (entry.events.clone(), None),
            EntryKind::Undo | EntryKind::Redo => {
                let target = past.record(self.at_stake(entry.kind)?)?;
                (target.reverse.clone(), Some(target.before))
            }
        };
        let reverse = self.table.apply_all(events)?;
        if let Err(flaw) = self.table.check_after(&reverse) {
            self.table.rewind(reverse);
            return Err(flaw.into());
        }
        Ok(self.advance(entry, reverse, reversed))
    }

    /// Forgets the latest record, because it could not be saved.
    ///
    /// # Panics
    /// If it is not the latest.
    pub fn retract(&mut self, record: Record) {
        assert_eq!(record.number(), self.cursor.entries, "records are retracted newest first");
        self.table.rewind(record.reverse);
        self.cursor = record.before;
    }
}
