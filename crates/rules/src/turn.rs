//! One command in progress. Rules change the table through it, and it keeps all of their changes or none (C4).

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Index;

use silvercord_dice::Dice;

use crate::astral::combat::Scores;
use crate::cup::Cup;
use crate::log::{Line, Told, Tone};
use crate::name::Name;
use crate::refusal::{Code, Refusal, Result};
use crate::reply::Reply;
use crate::sight::{Eyes, Sight};
use crate::state::{Being, BeingId, Event, Flaw, Ruled, Spirit, Table, Trip, Viewer, put};

pub(crate) struct Turn<'a> {
    table: &'a mut Table,
    pub speaker: Viewer,
    pub force: bool,
    pub preview: bool,
    /// Set when the referee has agreed to this player's command (V7).
    pub ruled: Option<Ruled>,
    pub cup: Cup<'a>,
    /// Fields for the reply, beside the lines that the speaker is told.
    pub reply: Reply,
    /// What the referee is to be asked, and about which victim, if that stopped the command.
    pub proposal: Option<(String, Option<BeingId>)>,
    /// Each being that was touched, as it was before.
    originals: BTreeMap<BeingId, Option<Being>>,
    /// The beings touched since the last [`Turn::check`].
    unchecked: Vec<BeingId>,
    events: Vec<Event>,
    reverse: Vec<Event>,
    lines: Vec<Line>,
}

/// What a command did.
pub(crate) struct Done {
    pub events: Vec<Event>,
    pub reverse: Vec<Event>,
    pub lines: Vec<Line>,
    pub reply: Reply,
}

/// Those who perceive a being, parted by whether they see its numbers.
pub(crate) struct Onlookers {
    pub with_numbers: Vec<Viewer>,
    pub without: Vec<Viewer>,
}

impl Onlookers {
    pub fn all(&self) -> Vec<Viewer> {
        [self.with_numbers.as_slice(), &self.without].concat()
    }
}

impl<'a> Turn<'a> {
    pub fn new(table: &'a mut Table, speaker: Viewer, dice: &'a mut dyn Dice) -> Self {
        Self {
            table,
            speaker,
            force: false,
            preview: false,
            ruled: None,
            cup: Cup::new(dice),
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
    pub fn eyes(&self) -> Eyes<'_> {
        Eyes::new(self.table, self.speaker)
    }

    pub fn find(&self, name: &Name) -> Result<BeingId> {
        self.eyes().find(name)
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

    /// The viewers who pass a test as things stand now.
    pub fn audience(&self, test: impl Fn(&Eyes) -> bool) -> Vec<Viewer> {
        Eyes::everyone(self.table).filter(test).map(|eyes| eyes.viewer).collect()
    }

    /// The referee, and whoever plays this being.
    pub fn keepers(&self, id: BeingId) -> Vec<Viewer> {
        self.audience(|eyes| eyes.controls(&self[id]))
    }

    /// Those who perceive this being's mind.
    pub fn onlookers(&self, id: BeingId) -> Onlookers {
        self.perceiving(id, Sight::Mind)
    }

    /// Those who perceive at least this being's body.
    pub fn bystanders(&self, id: BeingId) -> Onlookers {
        self.perceiving(id, Sight::Body)
    }

    fn perceiving(&self, id: BeingId, least: Sight) -> Onlookers {
        let mut found = Onlookers { with_numbers: Vec::new(), without: Vec::new() };
        for eyes in Eyes::everyone(self.table) {
            match eyes.sight(id) {
                Sight::Mind if eyes.may_count(&self[id]) => found.with_numbers.push(eyes.viewer),
                sight if sight >= least => found.without.push(eyes.viewer),
                _ => {}
            }
        }
        found
    }

    pub fn tell(&mut self, to: Vec<Viewer>, tone: Tone, text: String) {
        self.say(to, Told::new(tone, text));
    }

    pub fn say(&mut self, to: Vec<Viewer>, told: Told) {
        if !to.is_empty() {
            self.lines.push(Line { to, told });
        }
    }

    pub fn tell_referee(&mut self, text: String) {
        self.tell(vec![Viewer::Referee], Tone::Note, text);
    }

    pub fn tell_all(&mut self, tone: Tone, text: String) {
        self.tell(self.table.viewers().collect(), tone, text);
    }

    /// Tells whoever perceives this being now.
    pub fn tell_of(&mut self, id: BeingId, tone: Tone, text: String) {
        self.tell(self.audience(|eyes| eyes.sees(id)), tone, text);
    }

    /// Tells whoever sees this being's numbers now.
    pub fn tell_numbers(&mut self, id: BeingId, tone: Tone, text: String) {
        self.tell(self.audience(|eyes| eyes.sees_numbers(id)), tone, text);
    }

    /// Tells onlookers a sentence, and those who may see numbers a second one.
    pub fn tell_with(&mut self, to: Onlookers, tone: Tone, text: String, numbers: impl Display) {
        self.tell(to.with_numbers, tone, format!("{text} {numbers}"));
        self.tell(to.without, tone, text);
    }

    /// Tells each viewer their own version, or nothing. Viewers with equal `knowledge` share one.
    pub fn tell_each<K: PartialEq>(&mut self, knowledge: impl Fn(&Eyes) -> Option<K>, version: impl Fn(&K) -> Told) {
        let mut audiences: Vec<(K, Vec<Viewer>)> = Vec::new();
        for eyes in Eyes::everyone(self.table) {
            let Some(known) = knowledge(&eyes) else { continue };
            match audiences.iter_mut().find(|(other, _)| *other == known) {
                Some((_, audience)) => audience.push(eyes.viewer),
                None => audiences.push((known, vec![eyes.viewer])),
            }
        }
        self.lines.extend(audiences.into_iter().map(|(known, to)| Line { to, told: version(&known) }));
    }

    /// Tells everyone who has heard anything of this command so far.
    pub fn tell_listeners(&mut self, tone: Tone, text: String) {
        let heard = |viewer: &Viewer| self.lines.iter().any(|line| line.to.contains(viewer));
        self.tell(self.table.viewers().filter(heard).collect(), tone, text);
    }

    /// Checks what the command has made against the limits.
    pub fn check(&mut self) -> Result {
        self.table.check_sizes()?;
        self.unchecked.dedup();
        let mut touched = self.unchecked.drain(..).filter_map(|id| self.table.beings.get(&id));
        Ok(touched.try_for_each(|being| self.table.check_being(being))?)
    }

    /// Keeps the changes, as events.
    pub fn finish(mut self) -> Done {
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
        Done { events: self.events, reverse: self.reverse, lines: self.lines, reply: self.reply }
    }
}

/// The number for a new being or place, after the highest in use.
pub(crate) fn next_number(highest: Option<u32>) -> Result<u32> {
    Ok(highest.unwrap_or(0).checked_add(1).ok_or(Flaw::Impossible("no numbers left"))?)
}

impl Index<BeingId> for Turn<'_> {
    type Output = Being;

    fn index(&self, id: BeingId) -> &Being {
        &self.table[id]
    }
}

impl From<Flaw> for Refusal {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::TooMany(most, what) => {
                Self::new(Code::Limit, format!("A table takes at most {most} {what}. Make do with fewer."))
            }
            Flaw::Impossible(what) => Self::new(Code::BadValue, format!("That would leave {what}. Give other values.")),
            Flaw::MissingBeing | Flaw::MissingPlace => {
                Self::new(Code::Storage, format!("The table is damaged: {flaw}. Restore a backup."))
            }
        }
    }
}
