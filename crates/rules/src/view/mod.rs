//! What one viewer may see (V1–V4).
//!
//! A view is built up from what is perceived, and never by deleting secrets from the table. It holds no ids or
//! counters either, so two tables that differ only in their secrets give equal views.

mod astral;
mod being;
mod question;
mod spirit;
mod stats;
pub mod text;

use serde::Serialize;
use silvercord_mindsense::Phrase;

pub use astral::{Ac, AstralNumbers, AstralView, CordView, SpellView};
pub use being::{BeingView, BodyView, Condition, RefereeView, Trail};
pub use question::{Question, QuestionView};
pub use spirit::{SpiritNumbers, SpiritView};
pub use stats::{Running, Stats};

use crate::astral::encounter;
use crate::clock::Clock;
use crate::house::HouseRules;
use crate::keyword::keywords;
use crate::name::{Name, Text};
use crate::sight::Eyes;
use crate::state::{DiceMode, PlaceId, Ruling, Slot, Viewer};

keywords! {
    /// What sort of viewer a view is for.
    ViewerRole { Referee = "referee", Player = "player", Screen = "screen" }
}

/// The table as one viewer sees it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct View {
    pub role: ViewerRole,
    /// The viewer's own name.
    pub you: String,
    pub dice: DiceMode,
    pub clock: Clock,
    pub rules: HouseRules,
    pub encounter: Option<EncounterView>,
    pub beings: Vec<BeingView>,
    /// The starting place, and then the others by name.
    pub places: Vec<PlaceView>,
    /// Only those between forms that the viewer has met.
    pub rulings: Vec<Ruling>,
    pub questions: Vec<QuestionView>,
    pub seats: Vec<SeatView>,
    /// For the referee alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub phrases: Vec<Phrase>,
    /// For the referee alone: the entry that `undo --entry` would take back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undo: Option<u64>,
    /// For the referee alone: the entry that `redo --entry` would reverse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redo: Option<u64>,
}

/// The round, and the order of those who exist for the viewer.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct EncounterView {
    pub round: u32,
    /// `the party`, `the foes` or beings' names. Empty under `free` initiative.
    pub order: Vec<String>,
    /// The index in `order` of whoever acts now.
    pub turn: Option<usize>,
}

/// A place, as far as it has unfolded (A26).
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct PlaceView {
    pub name: Name,
    pub symbol: Option<Text>,
    /// The nearest place around it that the viewer sees.
    pub within: Option<Name>,
    /// Whether the viewer is inside it, so that its contents show. The referee is inside every place.
    pub inside: bool,
    /// For the referee alone: players do not know of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// A player at the table.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct SeatView {
    pub name: Name,
    /// For the referee alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<DiceMode>,
}

impl View {
    pub(crate) fn new(eyes: &Eyes) -> Self {
        let table = eyes.table;
        let seats = table
            .seats
            .values()
            .map(|seat| SeatView { name: seat.name.clone(), dice: eyes.is_referee().then_some(seat.dice) });
        Self {
            role: match eyes.viewer {
                Viewer::Referee => ViewerRole::Referee,
                Viewer::Screen => ViewerRole::Screen,
                Viewer::Seat(_) => ViewerRole::Player,
            },
            you: table.name_of(eyes.viewer).to_owned(),
            dice: table.dice_of(eyes.viewer),
            clock: table.clock,
            rules: table.rules.clone(),
            encounter: EncounterView::new(eyes),
            beings: table.beings.keys().filter_map(|id| BeingView::new(eyes, *id)).collect(),
            places: PlaceView::all(eyes),
            rulings: known_rulings(eyes),
            questions: QuestionView::all(eyes),
            seats: seats.collect(),
            phrases: if eyes.is_referee() { table.phrases.clone() } else { Vec::new() },
            undo: None,
            redo: None,
        }
    }

    /// Whether this is the referee's view.
    pub fn is_referee(&self) -> bool {
        self.role == ViewerRole::Referee
    }

    /// Those on the plane whose spells make the brightest beacon (A10). Only the referee's view has any.
    pub fn brightest(&self) -> impl Iterator<Item = &BeingView> {
        let beacon = |being: &BeingView| being.astral.as_ref().and(being.referee.as_ref()).map_or(0, |it| it.beacon);
        let most = self.beings.iter().map(beacon).max().unwrap_or(0);
        self.beings.iter().filter(move |being| most > 0 && beacon(being) == most)
    }

    /// The being with this name.
    pub fn being(&self, name: &Name) -> Option<&BeingView> {
        self.beings.iter().find(|being| being.name.is(name))
    }
}

fn known_rulings(eyes: &Eyes) -> Vec<Ruling> {
    if eyes.table.rulings.is_empty() {
        return Vec::new();
    }
    let has_met = eyes.forms_met();
    eyes.table.rulings.iter().filter(|ruling| has_met(&ruling.winner) && has_met(&ruling.loser)).cloned().collect()
}

impl EncounterView {
    pub(crate) fn new(eyes: &Eyes) -> Option<Self> {
        let encounter = eyes.table.encounter.as_ref()?;
        let known: Vec<Slot> = encounter.order.iter().copied().filter(|slot| slot.exists_for(eyes)).collect();
        Some(Self {
            round: encounter.round,
            order: known.iter().map(|slot| slot.label(eyes.table).to_owned()).collect(),
            turn: encounter::current(eyes).and_then(|now| known.iter().position(|slot| *slot == now)),
        })
    }
}

impl PlaceView {
    pub(crate) fn all(eyes: &Eyes) -> Vec<Self> {
        let mut seen: Vec<_> = eyes.table.places.iter().filter(|(id, _)| eyes.sees_place(**id)).collect();
        // The order of creation would show where someone hidden had been first.
        seen.sort_by_key(|(id, place)| (**id != PlaceId::THRESHOLD, place.name.key()));
        seen.into_iter().map(|(id, _)| Self::new(eyes, *id)).collect()
    }

    fn new(eyes: &Eyes, id: PlaceId) -> Self {
        let (table, place) = (eyes.table, &eyes.table[id]);
        Self {
            name: place.name.clone(),
            symbol: place.symbol.clone(),
            within: table
                .outwards(id)
                .skip(1)
                .find(|outer| eyes.sees_place(*outer))
                .map(|outer| table[outer].name.clone()),
            inside: eyes.through(|own| table.whereabouts(own) == id),
            hidden: eyes.is_referee() && !place.listed,
        }
    }
}
