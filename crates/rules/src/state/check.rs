//! What must hold of any table, however it was reached. The rules rely on it, so saved data is checked on the way in.

use super::adventure::{Adventure, Segment};
use super::being::Being;
use super::event::Event;
use super::flaw::Flaw;
use super::id::{BeingId, PlaceId};
use super::mind::Mind;
use super::question::Asked;
use super::table::{Slot, Table};
use crate::value::limits;
use crate::value::name::is_control;
use crate::value::quantity::{Essence, Score};

fn at_most(count: usize, limit: usize, what: &'static str) -> Result<(), Flaw> {
    if count <= limit { Ok(()) } else { Err(Flaw::TooMany(limit, what)) }
}

fn never(happens: bool, what: &'static str) -> Result<(), Flaw> {
    if happens { Err(Flaw::Impossible(what)) } else { Ok(()) }
}

impl Table {
    /// Checks the whole table.
    pub fn check(&self) -> Result<(), Flaw> {
        self.check_sizes()?;
        self.check_places()?;
        self.check_adventure()?;
        self.beings.values().try_for_each(|being| self.check_being(being))?;
        if let Some(encounter) = &self.encounter {
            never(encounter.turn > encounter.order.len(), "a turn outside the round")?;
            encounter
                .order
                .iter()
                .try_for_each(|slot| if let Slot::Being(id) = slot { self.has_being(*id) } else { Ok(()) })?;
        }
        self.latest_fight.map_or(Ok(()), |id| self.has_place(id))?;
        self.screen_follows.map_or(Ok(()), |id| self.has_being(id))?;
        never(self.seats.keys().any(|seat| seat.0 > self.seats_ever), "a seat that was never given out")?;
        self.questions.open.iter().try_for_each(|question| match &question.asked {
            Asked::Goal { being } | Asked::Forget { being, .. } => self.has_being(*being),
            Asked::Proposal { command, gist, victim, .. } => {
                never(command.contains(is_control) || gist.contains(is_control), "a control character")?;
                victim.map_or(Ok(()), |victim| self.has_being(victim))
            }
            Asked::Dice { command, .. } => never(command.contains(is_control), "a control character"),
            Asked::Check { being, command, .. } => {
                never(command.contains(is_control), "a control character")?;
                self.has_being(*being)
            }
        })
    }

    /// Checks a sound table after a change, given the events that reverse it. Most changes need only a glance.
    pub(crate) fn check_after(&self, reverse: &[Event]) -> Result<(), Flaw> {
        let mut touched = Vec::new();
        for event in reverse {
            match event {
                Event::Part(id, _) | Event::Being(id, None) => touched.extend(self.beings.get(id)),
                Event::Clock(_) | Event::Rules(_) | Event::Ruling(..) | Event::Dice(_) => {}
                _ => return self.check(),
            }
        }
        self.check_sizes()?;
        touched.into_iter().try_for_each(|being| self.check_being(being))
    }

    fn check_adventure(&self) -> Result<(), Flaw> {
        let (adventure, progress) = (self.adventure.as_deref(), &self.progress);
        adventure.map_or(Ok(()), Adventure::check)?;
        let is_missing = |at| adventure.and_then(|adventure| adventure.get(at)).is_none();
        never(progress.recording.is_some_and(is_missing), "a recording outside the adventure")?;
        progress.cast.beings.iter().try_for_each(|(_, id)| self.has_being(*id))?;
        progress.cast.places.iter().try_for_each(|(_, id)| self.has_place(*id))
    }

    pub(crate) fn check_places(&self) -> Result<(), Flaw> {
        self.has_place(PlaceId::THRESHOLD)?;
        self.places.iter().try_for_each(|(id, place)| {
            place.within.map_or(Ok(()), |within| self.has_place(within))?;
            at_most(self.outwards(*id).count(), limits::PLACE_DEPTH, "places inside one another")
        })
    }

    pub(crate) fn check_sizes(&self) -> Result<(), Flaw> {
        at_most(self.beings.len(), limits::BEINGS, "beings")?;
        at_most(self.places.len(), limits::PLACES, "places")?;
        at_most(self.rulings.len(), limits::RULINGS, "rulings")?;
        at_most(self.phrases.len(), limits::PHRASES, "phrases")?;
        at_most(self.seats.len(), limits::SEATS, "seats")?;
        at_most(self.seats_ever.into(), limits::SEATS_EVER, "seats over its lifetime")
    }

    pub(crate) fn check_being(&self, being: &Being) -> Result<(), Flaw> {
        let Being { sheet, magic, secrets, .. } = being;
        let spells = (magic.ready.len() + magic.returning.len()).max(sheet.usual_spells.len());
        at_most(spells, limits::SPELLS, "spells on one being")?;
        at_most(being.forms.len(), Score::MAX.get().into(), "forms on one being")?;
        at_most(
            sheet.knacks.len() + sheet.specialties.len(),
            limits::LIST_ITEMS,
            "Knacks and Specialties on one being",
        )?;
        at_most(sheet.goals.len(), limits::LIST_ITEMS, "goals on one being")?;
        at_most(secrets.weaknesses.len(), limits::LIST_ITEMS, "weaknesses on one being")?;
        at_most(secrets.notes.len(), limits::LIST_ITEMS, "notes on one being")?;

        self.has_place(being.place)?;
        being.body.map_or(Ok(()), |body| self.has_place(body.place))?;
        at_most(being.sightings.implied_watchers(), limits::BEINGS, "watchers of one being")?;
        being.sightings.destinations().try_for_each(|place| self.has_place(place))?;
        if let Mind::Possessing(_, body) = being.mind {
            self.has_being(body)?;
        }
        if let Some(trip) = being.mind.trip() {
            never(trip.vitality.hp > trip.vitality.max, "more Astral HP than the maximum")?;
            never(being.scores().is_none(), "a being on the plane without Int, Wis and Cha")?;
        }
        if let Some(spirit) = being.mind.spirit() {
            never(spirit.essence > spirit.max_essence, "more Essence than the maximum")?;
            never(spirit.essence == Essence::MIN, "a spirit with no Essence")?;
            at_most(spirit.influences().count(), limits::LIST_ITEMS, "Influences on one spirit")?;
        }
        Ok(())
    }

    fn has_being(&self, id: BeingId) -> Result<(), Flaw> {
        if self.beings.contains_key(&id) { Ok(()) } else { Err(Flaw::MissingBeing) }
    }

    fn has_place(&self, id: PlaceId) -> Result<(), Flaw> {
        if self.places.contains_key(&id) { Ok(()) } else { Err(Flaw::MissingPlace) }
    }
}

impl Adventure {
    pub(crate) fn check(&self) -> Result<(), Flaw> {
        let total = |count: fn(&Segment) -> usize| self.segments().map(|(_, segment)| count(segment)).sum();
        let bytes = |segment: &Segment| {
            let texts = segment.paragraphs.iter().map(|it| it.text.as_str());
            texts.chain(segment.lines.iter().map(String::as_str)).map(str::len).sum()
        };
        at_most(total(|_| 1), limits::ADVENTURE_SEGMENTS, "scenes and steps in an adventure")?;
        at_most(total(|segment| segment.lines.len()), limits::ADVENTURE_COMMANDS, "commands in an adventure")?;
        at_most(total(bytes), limits::ADVENTURE_BYTES, "bytes in an adventure")?;
        let mut lines = self.segments().flat_map(|(_, segment)| &segment.lines);
        never(lines.any(|line| line.contains(is_control)), "a control character")
    }
}
