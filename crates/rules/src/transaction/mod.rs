//! One command in progress. Rules change the table through it, and it keeps all of their changes or none (C4).

mod audience;
mod dice;
mod reply;
mod tactics;

use std::collections::{BTreeMap, HashSet};
use std::mem::discriminant;
use std::ops::Index;

use silvercord_dice::Dice;

pub use reply::{Reply, ReplyField, ReplyJson};
pub use tactics::{Lineup, NoTactics, Planner, Tactics};

pub(crate) use self::dice::CommandDice;

use crate::access::group;
use crate::access::permission::permit;
use crate::access::sight::Viewpoint;
use crate::command::Verb;
use crate::mechanics::combat::Scores;
use crate::refusal::{Refusal, Result};
use crate::state::{Addressed, Being, BeingId, Event, Flaw, Ruled, Spirit, Table, Thrown, Trip, Viewer, put};
use crate::value::clock::Clock;
use crate::value::code::Code;
use crate::value::name::Name;

pub(crate) struct Transaction<'a> {
    table: &'a mut Table,
    pub speaker: Viewer,
    pub force: bool,
    pub preview: bool,
    /// Set when the referee has agreed to this player's command (V7).
    pub ruled: Option<Ruled>,
    /// Set while a player's command goes ahead after waiting, to the round in which they gave it.
    pub given_in_round: Option<u32>,
    /// Whether the command has waited for an answer.
    pub is_resumed: bool,
    /// The faces that players have given for the Constitution checks that this command comes to. With `None`, nobody
    /// is asked for any.
    pub thrown: Option<Vec<Thrown>>,
    /// The spirit whose player must throw for a check, and the moment of it, if that stopped the command.
    pub check_wanted: Option<(BeingId, Clock)>,
    pub dice: CommandDice<'a>,
    pub tactics: &'a dyn Tactics,
    /// Fields for the reply, beside the lines that the speaker is told.
    pub reply: Reply,
    /// What the referee is to be asked, and about which victim, if that stopped the command.
    pub proposal: Option<(String, Option<BeingId>)>,
    /// Each being that was touched, as it was before.
    originals: BTreeMap<BeingId, Option<Being>>,
    /// The beings touched since the last [`Transaction::check`].
    unchecked: Vec<BeingId>,
    events: Vec<Event>,
    reverse: Vec<Event>,
    lines: Vec<Addressed>,
}

/// What a command did.
pub(crate) struct Changes {
    pub events: Vec<Event>,
    pub reverse: Vec<Event>,
    pub lines: Vec<Addressed>,
    pub reply: Reply,
}

impl<'a> Transaction<'a> {
    pub fn new(table: &'a mut Table, speaker: Viewer, dice: &'a mut dyn Dice, tactics: &'a dyn Tactics) -> Self {
        Self {
            table,
            speaker,
            force: false,
            preview: false,
            ruled: None,
            given_in_round: None,
            is_resumed: false,
            thrown: None,
            check_wanted: None,
            dice: CommandDice::new(dice),
            tactics,
            reply: Reply::default(),
            proposal: None,
            originals: BTreeMap::new(),
            unchecked: Vec::new(),
            events: Vec::new(),
            reverse: Vec::new(),
            lines: Vec::new(),
        }
    }

    pub fn table(&self) -> &Table {
        self.table
    }

    /// The table as the speaker sees it.
    pub fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint::new(self.table, self.speaker)
    }

    pub fn find(&self, name: &Name) -> Result<BeingId> {
        self.viewpoint().find(name)
    }

    /// The named being, if the speaker may have it do this.
    pub fn actor(&self, verb: Verb, name: &Name) -> Result<BeingId> {
        let viewpoint = self.viewpoint();
        let id = viewpoint.find(name)?;
        match permit::<Refusal>(&viewpoint, verb, id, self.force) {
            // The turn is the last thing checked, and a command that has waited was given in its turn.
            Err(refusal) if refusal.code != Code::NotYourTurn || !self.is_resumed => Err(refusal),
            _ => Ok(id),
        }
    }

    /// The named being and those who act `with` it, or `all` who can, each once.
    pub fn actors(&self, verb: Verb, name: &Name, with: &[Name], all: bool) -> Result<Vec<BeingId>> {
        let mut ids = vec![self.actor(verb, name)?];
        for name in with {
            ids.push(self.actor(verb, name)?);
        }
        if all {
            ids.extend(group::companions(&self.viewpoint(), verb, ids[0]));
        }
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(*id));
        Ok(ids)
    }

    pub fn name(&self, id: BeingId) -> Name {
        self[id].name.clone()
    }

    pub fn edit(&mut self, id: BeingId) -> &mut Being {
        let being = self.table.beings.get_mut(&id).expect("ids come from this table");
        self.originals.entry(id).or_insert_with(|| Some(being.clone()));
        self.unchecked.push(id);
        being
    }

    /// The trip of a being that was checked to be on one.
    pub fn trip(&self, id: BeingId) -> &Trip {
        self[id].mind.trip().expect("the being was checked to be on a trip")
    }

    /// The scores of a being that was checked to be on a trip.
    pub fn scores(&self, id: BeingId) -> Scores {
        self[id].scores().expect("everyone on the plane has scores")
    }

    pub fn edit_trip(&mut self, id: BeingId) -> &mut Trip {
        self.edit(id).mind.trip_mut().expect("the being was checked to be on a trip")
    }

    /// The spirit of a being that was checked to be one.
    pub fn spirit(&self, id: BeingId) -> &Spirit {
        self[id].mind.spirit().expect("the being was checked to be a spirit")
    }

    pub fn edit_spirit(&mut self, id: BeingId) -> &mut Spirit {
        self.edit(id).mind.spirit_mut().expect("the being was checked to be a spirit")
    }

    pub fn add(&mut self, being: Being) -> Result<BeingId> {
        let id = BeingId(next_number(self.table.beings.keys().next_back().map(|id| id.0))?);
        self.put(id, Some(being));
        self.table.check_sizes()?;
        Ok(id)
    }

    pub fn put(&mut self, id: BeingId, being: Option<Being>) {
        let before = put(&mut self.table.beings, id, being);
        self.originals.entry(id).or_insert(before);
        self.unchecked.push(id);
    }

    /// Changes something other than a being.
    pub fn emit(&mut self, event: Event) {
        self.reverse.push(self.table.apply(event.clone()).expect("only a being's part can fail to apply"));
        self.events.push(event);
    }

    /// Like [`Transaction::emit`], for a large value that one command can set many times. Only the last is saved.
    pub fn emit_latest(&mut self, event: Event) {
        match self.events.iter_mut().find(|earlier| discriminant(*earlier) == discriminant(&event)) {
            Some(earlier) => {
                earlier.clone_from(&event);
                self.table.apply(event).expect("only a being's part can fail to apply");
            }
            None => self.emit(event),
        }
    }

    /// Checks what the command has made against the limits.
    pub fn check(&mut self) -> Result {
        self.table.check_sizes()?;
        self.unchecked.dedup();
        let mut touched = self.unchecked.drain(..).filter_map(|id| self.table.beings.get(&id));
        Ok(touched.try_for_each(|being| self.table.check_being(being))?)
    }

    /// Takes back all that the command has changed and said so far.
    pub fn start_over(&mut self) {
        for (id, before) in std::mem::take(&mut self.originals) {
            put(&mut self.table.beings, id, before);
        }
        self.table.rewind(self.reverse.drain(..).rev().collect());
        self.unchecked.clear();
        self.events.clear();
        self.lines.clear();
    }

    /// Keeps the changes, as events.
    pub fn finish(mut self) -> Changes {
        for (id, before) in self.originals {
            match (before, self.table.beings.get(&id)) {
                (Some(before), Some(now)) => before.compare(now, |old, new| {
                    self.reverse.push(Event::Part(id, old));
                    self.events.push(Event::Part(id, new));
                }),
                (before, now) => {
                    self.reverse.push(Event::Being(id, before.map(Box::new)));
                    self.events.push(Event::Being(id, now.cloned().map(Box::new)));
                }
            }
        }
        self.reverse.reverse();
        Changes { events: self.events, reverse: self.reverse, lines: self.lines, reply: self.reply }
    }
}

/// The number for a new being or place, after the highest in use.
pub(crate) fn next_number(highest: Option<u32>) -> Result<u32> {
    Ok(highest.unwrap_or(0).checked_add(1).ok_or(Flaw::Impossible("no numbers left"))?)
}

impl Index<BeingId> for Transaction<'_> {
    type Output = Being;

    fn index(&self, id: BeingId) -> &Being {
        &self.table[id]
    }
}
