//! Events, the only way that a table changes.

use std::mem::replace;
use std::sync::Arc;

use litemap::LiteMap;
use serde::{Deserialize, Serialize};
use silvercord_mindsense::Phrase;

use super::adventure::{Adventure, Progress};
use super::being::{Being, Part};
use super::flaw::Flaw;
use super::id::{BeingId, PlaceId, SeatId};
use super::question::Questions;
use super::table::{DiceMode, Encounter, Place, Ruling, Seat, Table};
use crate::mechanics::house::HouseRules;
use crate::value::clock::Clock;

/// An outcome: one piece of the table, with its new value. `None` removes the piece.
///
/// No rule is needed to apply one, so a later fix to a rule cannot rewrite an old game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Being(BeingId, Option<Box<Being>>),
    Part(BeingId, Part),
    Place(PlaceId, Option<Place>),
    /// With whether it now stands.
    Ruling(Ruling, bool),
    Clock(Clock),
    Rules(HouseRules),
    Encounter(Option<Encounter>),
    Questions(Questions),
    Phrases(Vec<Phrase>),
    Seat(SeatId, Option<Seat>),
    SeatsEver(u16),
    Dice(DiceMode),
    ScreenFollows(Option<BeingId>),
    Adventure(Option<Arc<Adventure>>),
    Progress(Progress),
    LatestFight(Option<PlaceId>),
}

impl Event {
    /// The being that it changes.
    pub(crate) fn being(&self) -> Option<BeingId> {
        if let Self::Being(id, _) | Self::Part(id, _) = self { Some(*id) } else { None }
    }

    /// Whether it concerns the people at the table and not the game. Undo leaves these alone.
    pub(crate) fn is_seating(&self) -> bool {
        matches!(self, Self::Seat(..) | Self::SeatsEver(_) | Self::Dice(_))
    }
}

impl Table {
    /// Applies an event, and returns the event that reverses it.
    pub(crate) fn apply(&mut self, event: Event) -> Result<Event, Flaw> {
        Ok(match event {
            Event::Being(id, being) => Event::Being(id, put(&mut self.beings, id, being.map(|it| *it)).map(Box::new)),
            Event::Part(id, part) => Event::Part(id, self.beings.get_mut(&id).ok_or(Flaw::MissingBeing)?.swap(part)),
            Event::Place(id, place) => Event::Place(id, put(&mut self.places, id, place)),
            Event::Ruling(ruling, stands) => match (self.find_ruling(&ruling.winner, &ruling.loser), stands) {
                (Ok(index), true) => Event::Ruling(replace(&mut self.rulings[index], ruling), true),
                (Ok(index), false) => Event::Ruling(self.rulings.remove(index), true),
                (Err(index), true) => {
                    self.rulings.insert(index, ruling.clone());
                    Event::Ruling(ruling, false)
                }
                (Err(_), false) => Event::Ruling(ruling, false),
            },
            Event::Clock(clock) => Event::Clock(replace(&mut self.clock, clock)),
            Event::Rules(rules) => Event::Rules(replace(&mut self.rules, rules)),
            Event::Encounter(encounter) => Event::Encounter(replace(&mut self.encounter, encounter)),
            Event::Questions(questions) => Event::Questions(replace(&mut self.questions, questions)),
            Event::Phrases(phrases) => Event::Phrases(replace(&mut self.phrases, phrases)),
            Event::Seat(id, seat) => Event::Seat(id, put(&mut self.seats, id, seat)),
            Event::SeatsEver(count) => Event::SeatsEver(replace(&mut self.seats_ever, count)),
            Event::LatestFight(place) => Event::LatestFight(replace(&mut self.latest_fight, place)),
            Event::ScreenFollows(being) => Event::ScreenFollows(replace(&mut self.screen_follows, being)),
            Event::Dice(mode) => Event::Dice(replace(&mut self.dice, mode)),
            Event::Adventure(adventure) => Event::Adventure(replace(&mut self.adventure, adventure)),
            Event::Progress(progress) => Event::Progress(replace(&mut self.progress, progress)),
        })
    }

    /// Applies all of the events or none, and returns the events that reverse them.
    pub(crate) fn apply_all(&mut self, events: impl IntoIterator<Item = Event>) -> Result<Vec<Event>, Flaw> {
        let mut reverse = Vec::new();
        let applied = events.into_iter().try_for_each(|event| self.apply(event).map(|back| reverse.push(back)));
        reverse.reverse();
        match applied {
            Ok(()) => Ok(reverse),
            Err(flaw) => self.apply_all(reverse).and(Err(flaw)),
        }
    }

    /// Applies the events that reverse the latest change, and returns those that make it again.
    pub(crate) fn rewind(&mut self, reverse: Vec<Event>) -> Vec<Event> {
        self.apply_all(reverse).expect("the latest change can be reversed")
    }
}

pub(crate) fn put<K: Ord, V>(map: &mut LiteMap<K, V>, key: K, value: Option<V>) -> Option<V> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}
