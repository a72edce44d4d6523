//! A table with its place in the log: the way in for every command.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use silvercord_dice::{Dice, SeededDice};

use super::answer::Throw;
use super::dispatch::{self, Handler, Outcome};
use super::input::Input;
use super::past::Past;
use super::{perform, reminder, script, unannounced};
use crate::access::group;
use crate::access::permission::{self, permit};
use crate::access::sight::Viewpoint;
use crate::adventure::start::{Start, start};
use crate::astral::act::{self, Proposal};
use crate::command::{Command, Editor, SheetField, Verb};
use crate::mechanics::upkeep::{Step, Upkeep};
use crate::refusal::{Refusal, Result, refuse, require};
use crate::state::{Cursor, Entry, EntryKind, Event, Flaw, Record, Table, Tone, Viewer};
use crate::transaction::{Reply, Tactics, Transaction};
use crate::value::clock::{Clock, Span};
use crate::value::code::Code;
use crate::value::name::{Name, is_control};
use crate::view::{Choice, View};

/// A game in play. It holds no log: whoever owns it keeps each [`Record`], and lends them back as a [`Past`].
///
/// Its serialized form is a snapshot, from which [`Game::replay`] can go on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    table: Table,
    cursor: Cursor,
}

/// An accepted command.
#[derive(Debug)]
pub struct Played {
    /// To be saved before anyone is told. If that fails, hand it to [`Game::retract`]. Queries and previews have none.
    pub record: Option<Record>,
    pub outcome: Outcome,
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
        self.with_reversals(View::new(&Viewpoint::new(&self.table, viewer)))
    }

    /// Tells the referee what an undo and a redo would reverse.
    pub(super) fn with_reversals(&self, mut view: View) -> View {
        if view.is_referee() {
            (view.undo, view.redo) = (self.cursor.undo, self.cursor.redo);
        }
        view
    }

    /// A being's choice for one command, with all of its targets however many there are.
    pub fn choice(&self, viewer: Viewer, verb: Verb, name: &Name) -> Option<Choice> {
        let viewpoint = Viewpoint::new(&self.table, viewer);
        Choice::new(&viewpoint, verb, viewpoint.find(name).ok()?, usize::MAX)
    }

    /// The Constitution checks that would fall due in this much time if no spirit burnt out, in order. Only the
    /// referee is told of any.
    pub fn checks_due(&self, viewer: Viewer, span: Span) -> Vec<(Name, Clock)> {
        let Table { clock, rules, beings, .. } = &self.table;
        let until = clock.after(span.seconds(rules.round_seconds));
        let checks = beings.values().filter(|_| viewer == Viewer::Referee).flat_map(|being| {
            let upkeep = being.mind.spirit().map(|spirit| Upkeep { far: false, ..spirit.upkeep() });
            let steps = upkeep.into_iter().flat_map(|upkeep| upkeep.steps(*clock, until, rules));
            steps.filter(|(_, step)| *step == Step::Gather).map(|(at, _)| (being.name.clone(), at))
        });
        let mut checks: Vec<_> = checks.collect();
        checks.sort_by_key(|(_, at)| *at);
        checks
    }

    /// The others who would join in if this command about a being were given with `--all`.
    pub fn companions(&self, viewer: Viewer, verb: Verb, name: &Name) -> Vec<Name> {
        let viewpoint = Viewpoint::new(&self.table, viewer);
        let ids = viewpoint.find(name).map(|id| group::companions(&viewpoint, verb, id)).unwrap_or_default();
        ids.into_iter().map(|id| self.table[id].name.clone()).collect()
    }

    /// The fields of a being that a viewer can edit now, each with what it holds.
    pub fn editable_fields(&self, viewer: Viewer, name: &Name) -> Vec<(&'static SheetField, Vec<String>)> {
        let viewpoint = Viewpoint::new(&self.table, viewer);
        let id = viewpoint.find(name).ok().filter(|id| permit::<()>(&viewpoint, Verb::Set, *id, false).is_ok());
        let Some(being) = id.map(|id| &self.table[id]) else { return Vec::new() };
        let fields = SheetField::ALL.iter().filter(|field| field.section.is_editable_on(being));
        let own = fields.filter(|field| viewpoint.is_referee() || field.editor == Editor::Player);
        let filled = own.map(|field| (*field, field.values(being, &self.table)));
        // Whoever has no cord cannot be given one.
        filled.filter(|(field, values)| *field != SheetField::cord || !values.is_empty()).collect()
    }

    /// Carries out one command. A refusal leaves the game as it was.
    pub fn play<'i>(
        &mut self,
        speaker: Viewer,
        input: impl Into<Input<'i>>,
        dice: &mut dyn Dice,
        past: &dyn Past,
        tactics: &dyn Tactics,
    ) -> Result<Played> {
        let input = input.into();
        let (command, line): (Cow<Command>, Cow<str>) = match input {
            Input::Line(line) => (Cow::Owned(line.parse()?), line.trim().into()),
            Input::Command(command) => (Cow::Borrowed(command), command.to_string().into()),
            Input::Adventure(adventure) => return self.start_adventure(speaker, adventure, dice, tactics),
        };
        permission::authorise(&self.table, speaker, &command)?;
        let change = |tx: &mut Transaction| perform::perform(tx, &command, Throw::AsTyped);
        let played = match dispatch::handler(&command.action) {
            Handler::Query(query) => {
                query(&Viewpoint::new(&self.table, speaker)).map(|outcome| Played { record: None, outcome })
            }
            Handler::Reverse(kind, expected) => self.reverse(kind, expected, &line, past),
            Handler::Change(kind, _) => self.transact(speaker, &line, kind, dice, tactics, change),
            Handler::Answer(_) | Handler::Script(_) => {
                self.transact(speaker, &line, EntryKind::Move, dice, tactics, change)
            }
        };
        played.map_err(|refusal| if let Input::Line(line) = input { refusal.located_in(line) } else { refusal })
    }

    /// What the foes whose turn it is would do, if every blow missed. It is for the referee alone, and can be slow.
    pub fn proposals(mut self, tactics: &dyn Tactics) -> Result<Vec<Proposal>> {
        act::propose(&mut Transaction::new(&mut self.table, Viewer::Referee, &mut SeededDice::new(0), tactics))
    }

    /// Carries out the referee's commands as one step of undo, all of them or none. `title` says what they are.
    ///
    /// A refusal comes with the index of its command.
    pub fn play_all(
        &mut self,
        title: &str,
        commands: &[Command],
        dice: &mut dyn Dice,
        tactics: &dyn Tactics,
    ) -> Result<Played, (usize, Refusal)> {
        let title = title.replace(is_control, " ");
        let mut reached = 0;
        let played = self.transact(Viewer::Referee, title.trim(), EntryKind::Move, dice, tactics, |tx| {
            tx.tell_referee(title.clone());
            for (index, command) in commands.iter().enumerate() {
                reached = index;
                require!(
                    !command.options.preview,
                    Syntax,
                    "A preview cannot be one of several commands.",
                    "Give it by itself."
                );
                perform::perform(tx, command, Throw::Unasked)?;
            }
            Ok(())
        });
        played.map_err(|refusal| (reached, refusal))
    }

    fn start_adventure(
        &mut self,
        speaker: Viewer,
        adventure: &Start,
        dice: &mut dyn Dice,
        tactics: &dyn Tactics,
    ) -> Result<Played> {
        require!(speaker == Viewer::Referee, RefereeOnly, "Only the referee can do that.", "Ask them to.");
        let title = adventure.adventure.title().as_str();
        self.transact(speaker, title, EntryKind::Move, dice, tactics, |tx| start(tx, adventure, script::run_line))
    }

    fn transact(
        &mut self,
        by: Viewer,
        command: &str,
        kind: EntryKind,
        dice: &mut dyn Dice,
        tactics: &dyn Tactics,
        work: impl FnOnce(&mut Transaction) -> Result,
    ) -> Result<Played> {
        let mut tx = Transaction::new(&mut self.table, by, dice, tactics);
        let worked = work(&mut tx);
        let is_preview = tx.preview;
        let mut changes = tx.finish();
        if worked.is_ok() && !is_preview {
            unannounced::report(&mut self.table, &mut changes);
        }

        let only_seating = changes.events.iter().all(Event::is_seating);
        let kind = if only_seating { kind } else { EntryKind::Move };
        let entry = Entry {
            kind,
            by,
            command: command.to_owned(),
            at: self.table.clock,
            lines: changes.lines,
            events: changes.events,
        };
        let worked = worked.and_then(|()| {
            require!(entry.check().is_ok(), Syntax, "Seating cannot be one of several commands.", "Give it by itself.");
            Ok(())
        });
        let mut reply = changes.reply;
        reply.lines.extend(entry.told_to(by).cloned());
        if worked.is_err() || is_preview {
            self.table.rewind(changes.reverse);
            return worked.map(|()| Played { record: None, outcome: Outcome::Reply(reply) });
        }
        Ok(Played { record: Some(self.advance(entry, changes.reverse, None)), outcome: Outcome::Reply(reply) })
    }

    /// Undoes or redoes. Each viewer hears again only what they heard the first time.
    fn reverse(&mut self, kind: EntryKind, expected: Option<u64>, line: &str, past: &dyn Past) -> Result<Played> {
        let number = self.at_stake(kind)?;
        require!(
            expected.is_none_or(|expected| expected == number),
            Stale,
            "Something else has happened since.",
            "Look at the log, and {kind} again if that is still what you want."
        );
        let target = past.record(number)?;

        let tone = if kind == EntryKind::Undo { Tone::Undone } else { Tone::Redone };
        let lines = reminder::of(&target.entry, self.table.viewers(), tone);

        let reverse = self.table.apply_all(target.reverse.iter().cloned()).map_err(|flaw| {
            Refusal::new(Code::Storage, format!("Entry {number} of the log is damaged: {flaw}. Restore a backup."))
        })?;
        let command = line.to_owned();
        let entry = Entry { kind, by: Viewer::Referee, command, at: self.table.clock, lines, events: Vec::new() };
        let reply = Reply::new(entry.told_to(Viewer::Referee).cloned().collect());
        Ok(Played { record: Some(self.advance(entry, reverse, Some(target.before))), outcome: Outcome::Reply(reply) })
    }

    /// The number of the entry that an undo or a redo would reverse.
    fn at_stake(&self, kind: EntryKind) -> Result<u64> {
        match (kind, self.cursor) {
            (EntryKind::Undo, Cursor { undo: Some(number), .. })
            | (EntryKind::Redo, Cursor { redo: Some(number), .. }) => Ok(number),
            (EntryKind::Undo, _) => {
                refuse!(NothingToUndo, "There is nothing left to take back.")
            }
            _ => refuse!(
                NothingToRedo,
                "There is nothing to restore.",
                "A redo works after an undo, until the next move."
            ),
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
