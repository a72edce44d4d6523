//! A whole table at one moment.

use std::ops::Index;
use std::sync::Arc;

use litemap::LiteMap;
use serde::{Deserialize, Serialize};
use silvercord_mindsense::Phrase;

use super::adventure::{Adventure, Progress};
use super::being::Being;
use super::id::{BeingId, PlaceId, SeatId, Viewer};
use super::question::Questions;
use super::sheet::Side;
use crate::mechanics::combat::Edge;
use crate::mechanics::house::{HouseRules, MindSense};
use crate::value::clock::Clock;
use crate::value::keyword::keywords;
use crate::value::limits;
use crate::value::name::{Name, Text};
use crate::value::picture::ChosenPicture;
use crate::value::quantity::Size;

/// Everything in play, secrets included. Players get a [`crate::View`] instead.
///
/// Its maps are sorted vectors, because every command walks them many times, and few add to them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub clock: Clock,
    pub rules: HouseRules,
    pub beings: LiteMap<BeingId, Being>,
    pub places: LiteMap<PlaceId, Place>,
    /// Sorted by the names of their forms.
    pub rulings: Vec<Ruling>,
    pub encounter: Option<Encounter>,
    pub questions: Questions,
    pub phrases: Vec<Phrase>,
    pub seats: LiteMap<SeatId, Seat>,
    /// A seat's number is never given out twice, because the log remembers audiences by it.
    pub seats_ever: u16,
    /// How the referee rolls.
    pub dice: DiceMode,
    /// The character whose group the table screen shows, where it does not show what all the players know.
    pub screen_follows: Option<BeingId>,
    pub adventure: Option<Arc<Adventure>>,
    pub progress: Progress,
    /// The place of the latest attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latest_fight: Option<PlaceId>,
}

impl Default for Table {
    fn default() -> Self {
        let threshold = Place::new(Name::trusted("Threshold"), true);
        Self {
            clock: Clock::default(),
            rules: HouseRules::default(),
            beings: LiteMap::new(),
            places: LiteMap::from_iter([(PlaceId::THRESHOLD, threshold)]),
            rulings: Vec::new(),
            encounter: None,
            questions: Questions::default(),
            phrases: Vec::new(),
            seats: LiteMap::new(),
            seats_ever: 0,
            dice: DiceMode::Rolled,
            screen_follows: None,
            adventure: None,
            progress: Progress::default(),
            latest_fight: None,
        }
    }
}

impl Table {
    /// Every being, in the order of joining.
    pub fn beings(&self) -> impl Iterator<Item = (BeingId, &Being)> {
        self.beings.iter().map(|(id, being)| (*id, being))
    }

    /// The beings that pass a test, in the order of joining.
    pub(crate) fn ids_of(&self, test: impl Fn(&Being) -> bool) -> Vec<BeingId> {
        self.beings().filter(|(_, being)| test(being)).map(|(id, _)| id).collect()
    }

    /// The being with this name, seen or not.
    pub fn being_named(&self, name: &Name) -> Option<BeingId> {
        self.beings().find(|(_, being)| being.name.is(name)).map(|(id, _)| id)
    }

    /// The place with this name, seen or not.
    pub fn place_named(&self, name: &Name) -> Option<PlaceId> {
        self.places.iter().find(|(_, place)| place.name.is(name)).map(|(id, _)| *id)
    }

    /// The seat with this name.
    pub fn seat_named(&self, name: &Name) -> Option<SeatId> {
        self.seats.iter().find(|(_, seat)| seat.name.is(name)).map(|(id, _)| *id)
    }

    /// The referee, the table screen and every seat.
    pub fn viewers(&self) -> impl Iterator<Item = Viewer> {
        [Viewer::Referee, Viewer::Screen].into_iter().chain(self.seats.keys().map(|seat| Viewer::Seat(*seat)))
    }

    /// What the log calls a viewer.
    pub fn name_of(&self, viewer: Viewer) -> &str {
        match viewer {
            Viewer::Referee => "The referee",
            Viewer::Screen => "The table screen",
            Viewer::Seat(seat) => self.seats.get(&seat).map_or("A player who left", |seat| seat.name.as_str()),
        }
    }

    /// How a viewer rolls.
    pub fn dice_of(&self, viewer: Viewer) -> DiceMode {
        match viewer {
            Viewer::Referee => self.dice,
            Viewer::Screen => DiceMode::Off,
            Viewer::Seat(seat) => self.seats.get(&seat).map_or(DiceMode::Off, |seat| seat.dice),
        }
    }

    /// Whether anyone who is seated plays this being.
    pub(crate) fn is_played(&self, being: &Being) -> bool {
        being.role.players.iter().any(|seat| self.seats.contains_key(seat) && being.is_played_by(*seat))
    }

    /// Whoever has moved into this being's body (A21).
    pub fn occupant(&self, body: BeingId) -> Option<BeingId> {
        self.beings().find(|(_, being)| being.mind.borrowed_body() == Some(body)).map(|(id, _)| id)
    }

    /// Whether a being hears projectors' thoughts, and is heard by them (A27).
    pub fn shares_thoughts(&self, being: &Being) -> bool {
        being.mind.astral().is_some() && (being.sheet.nature.is_mortal() || self.rules.mind_sense == MindSense::All)
    }

    /// Where a mind is to be found: a possessor is wherever its borrowed body is.
    pub fn whereabouts(&self, being: &Being) -> PlaceId {
        being.mind.borrowed_body().and_then(|owner| self[owner].body).map_or(being.place, |body| body.place)
    }

    /// The starting place, and wherever a mind or a body is. A place can come more than once.
    pub fn places_in_use(&self) -> impl Iterator<Item = PlaceId> {
        let taken = self.beings.values().flat_map(|being| [Some(being.place), being.body.map(|body| body.place)]);
        taken.flatten().chain([PlaceId::THRESHOLD])
    }

    /// A place, and then each place around it.
    pub fn outwards(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        std::iter::successors(Some(place), |place| self.places.get(place)?.within).take(limits::PLACE_DEPTH + 1)
    }

    /// The edge that the remembered rulings give one form against another (A17).
    pub fn edge(&self, attacker: &Name, victim: &Name) -> Edge {
        Edge::between(self.find_ruling(attacker, victim).is_ok(), self.find_ruling(victim, attacker).is_ok())
    }

    pub(crate) fn find_ruling(&self, winner: &Name, loser: &Name) -> Result<usize, usize> {
        self.rulings
            .binary_search_by(|ruling| (ruling.winner.key(), ruling.loser.key()).cmp(&(winner.key(), loser.key())))
    }
}

impl Index<BeingId> for Table {
    type Output = Being;

    fn index(&self, id: BeingId) -> &Being {
        &self.beings[&id]
    }
}

impl Index<PlaceId> for Table {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.places[&id]
    }
}

/// A place, which all three realms share.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub name: Name,
    pub symbol: Option<Text>,
    pub within: Option<PlaceId>,
    /// Whether everyone knows of it.
    pub listed: bool,
    /// Who else does, because they were there or saw someone go (V4).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known_to: Vec<Viewer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<Thing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<ChosenPicture>,
    /// For the referee alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Text>,
}

impl Place {
    pub(crate) fn new(name: Name, listed: bool) -> Self {
        Self {
            name,
            symbol: None,
            within: None,
            listed,
            known_to: Vec::new(),
            things: Vec::new(),
            picture: None,
            note: None,
        }
    }

    /// Whether a viewer who is not the referee knows of it.
    pub(crate) fn is_known_to(&self, viewer: Viewer) -> bool {
        self.listed || self.known_to.contains(&viewer)
    }
}

/// Something that a spirit created (S8).
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thing {
    pub name: Name,
    pub size: Size,
    /// Its maker was hidden, so only the referee sees it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// One form beats another (A17).
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ruling {
    pub winner: Name,
    pub loser: Name,
}

/// The rounds of a fight (A23, A24).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub round: u32,
    /// Empty under `free` initiative.
    pub order: Vec<Slot>,
    /// The index in `order` of whoever acts now.
    pub turn: usize,
    /// Those who arrived this round under `sides` initiative, and so act in its last turn.
    pub late: Vec<BeingId>,
    /// Everyone is done, and the next round waits for the referee's physical dice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_initiative: bool,
}

impl Encounter {
    /// Whether each being has a turn of its own in this round.
    pub(crate) fn is_individual(&self) -> bool {
        matches!(self.order.first(), Some(Slot::Being(_)))
    }
}

/// One turn of a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Slot {
    Side(Side),
    Being(BeingId),
}

/// A player at the table. Their credentials are the host's business.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub name: Name,
    pub dice: DiceMode,
}

keywords! {
    /// How someone's dice are rolled (C5).
    DiceMode {
        /// The table rolls, unless faces are typed.
        Rolled = "rolled",
        /// The table asks for the faces.
        Physical = "physical",
        /// The table rolls, and typed faces are refused.
        Off = "off",
    }
}
