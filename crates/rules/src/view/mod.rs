//! What one viewer may see (V1–V4).
//!
//! A view is built up from what is perceived, and never by deleting secrets from the table. It holds no ids or
//! counters either, so two tables that differ only in their secrets give equal views.

mod astral;
mod being;
mod choices;
mod question;
mod spirit;
mod split;
mod stats;
mod turn;

use std::collections::HashSet;

use serde::Serialize;
use silvercord_mindsense::Phrase;

pub use astral::{Ac, AstralNumbers, AstralView, CordView, SpellView};
pub use being::{BeingView, BodyView, Condition, RefereeView, Trail};
pub use choices::Choice;
pub use question::{Claim, QuestionKind, QuestionView};
pub(crate) use question::{forms_in_claim, question_text, roll_purpose};
pub use spirit::{SpiritNumbers, SpiritView};
pub use split::SplitView;
pub use stats::{Running, Stats};
pub use turn::TurnView;

use crate::access::sight::Viewpoint;
use crate::access::{permission, turns};
use crate::command::Verb;
use crate::mechanics::combat::{Axis, Edge};
use crate::mechanics::house::HouseRules;
use crate::mechanics::suggestion::Suggestion;
use crate::state::{DiceMode, PlaceId, Ruling, SeatId, Slot, Thing, Viewer};
use crate::value::clock::Clock;
use crate::value::keyword::keywords;
use crate::value::name::{Name, Text};
use crate::value::picture::ChosenPicture;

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
    /// For the referee alone: the place of the latest attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latest_fight: Option<Name>,
    /// What can be done about rounds and turns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    pub seats: Vec<SeatView>,
    /// The ready characters that a player can take.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub claimable: Vec<Name>,
    /// For the referee and the table screen, while the party is split.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split: Option<SplitView>,
    /// Whether one of a player's characters has become a Malignant, and so is the referee's to play (S15).
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_malignant: bool,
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
    /// Everyone is done, and the next round waits for the referee's physical dice.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub awaits_initiative: bool,
}

/// A place, as far as it has unfolded (A26).
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct PlaceView {
    pub name: Name,
    pub symbol: Option<Text>,
    /// The one chosen for it, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<ChosenPicture>,
    /// The nearest place around it that the viewer sees.
    pub within: Option<Name>,
    /// Whether the viewer is inside it, so that its contents show. The referee is inside every place.
    pub inside: bool,
    /// What spirits have created there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<Thing>,
    /// For the referee alone: it is not known to everyone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// For the referee alone: the players who know of it all the same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known_to: Vec<Name>,
    /// For the referee alone: it can be withdrawn.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub removable: bool,
    /// For the referee alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<Text>,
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
    pub(crate) fn new(viewpoint: &Viewpoint) -> Self {
        let beings = BeingView::all(viewpoint).map(|(_, being)| being).collect();
        Self { beings, places: PlaceView::all(viewpoint), ..Self::bare(viewpoint) }
    }

    /// A view with no beings or places, which are most of the work.
    pub(crate) fn bare(viewpoint: &Viewpoint) -> Self {
        let table = viewpoint.table;
        let claimable = table.beings().filter(|(id, _)| permission::must_be_claimable::<()>(viewpoint, *id).is_ok());
        let seats = table
            .seats
            .values()
            .map(|seat| SeatView { name: seat.name.clone(), dice: viewpoint.is_referee().then_some(seat.dice) });
        Self {
            role: match viewpoint.viewer {
                Viewer::Referee => ViewerRole::Referee,
                Viewer::Screen => ViewerRole::Screen,
                Viewer::Seat(_) => ViewerRole::Player,
            },
            you: table.name_of(viewpoint.viewer).to_owned(),
            dice: table.dice_of(viewpoint.viewer),
            clock: table.clock,
            rules: table.rules.clone(),
            encounter: EncounterView::new(viewpoint),
            beings: Vec::new(),
            places: Vec::new(),
            rulings: known_rulings(viewpoint),
            questions: QuestionView::all(viewpoint),
            latest_fight: table.latest_fight.filter(|_| viewpoint.is_referee()).map(|place| table[place].name.clone()),
            choices: Choice::for_table(viewpoint),
            seats: seats.collect(),
            claimable: claimable.map(|(_, being)| being.name.clone()).collect(),
            split: SplitView::new(viewpoint),
            has_malignant: has_malignant(viewpoint),
            phrases: if viewpoint.is_referee() { table.phrases.clone() } else { Vec::new() },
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

    /// The edge that the rulings which the viewer knows give one form against another (A17).
    pub fn edge(&self, attacker: &Name, victim: &Name) -> Edge {
        Edge::between(self.beats(attacker, victim), self.beats(victim, attacker))
    }

    /// The edge to offer one form against another, if the referee has yet to rule on the two.
    pub fn unruled_suggestion(&self, first: &Name, second: &Name) -> Option<Suggestion> {
        suggestion(&self.rulings, first, second).filter(|_| !self.beats(first, second) && !self.beats(second, first))
    }

    /// The axis to offer first: the likeliest if the viewer may know it, or else the last used, or else the strongest.
    pub fn suggested_axis(&self, attacker: &BeingView, victim: &BeingView) -> Option<Axis> {
        let bonus = attacker.astral.as_ref()?.numbers.as_ref()?.bonus;
        let ac = victim.astral.as_ref()?.numbers.as_ref().map(|numbers| numbers.ac);
        let needed = |axis: &Axis| ac.map_or(0, |ac| i32::from(ac.against(*axis).get())) - bonus[*axis as usize];
        let last = attacker.last_attack.as_ref().filter(|_| ac.is_none()).map(|last| last.axis);
        last.or_else(|| Axis::ALL.iter().copied().min_by_key(needed))
    }

    /// Whether the viewer knows of a ruling that one form beats another.
    pub fn beats(&self, winner: &Name, loser: &Name) -> bool {
        self.rulings.iter().any(|ruling| ruling.winner.is(winner) && ruling.loser.is(loser))
    }

    /// Whether one of the table's own choices is open.
    pub fn can(&self, verb: Verb) -> bool {
        self.choices.iter().any(|choice| choice.command == verb && choice.closed.is_none())
    }

    /// The being with this name.
    pub fn being(&self, name: &Name) -> Option<&BeingView> {
        self.beings.iter().find(|being| being.name.is(name))
    }
}

fn has_malignant(viewpoint: &Viewpoint) -> bool {
    let Viewer::Seat(seat) = viewpoint.viewer else { return false };
    viewpoint.table.beings().any(|(_, being)| being.role.malignant && being.role.players.contains(&seat))
}

pub(crate) fn suggestion(rulings: &[Ruling], first: &Name, second: &Name) -> Option<Suggestion> {
    Suggestion::new(first, second, rulings.iter().map(|ruling| (&ruling.winner, &ruling.loser)))
}

pub(crate) fn known_rulings(viewpoint: &Viewpoint) -> Vec<Ruling> {
    if viewpoint.table.rulings.is_empty() {
        return Vec::new();
    }
    let has_met = viewpoint.forms_met();
    viewpoint.table.rulings.iter().filter(|ruling| has_met(&ruling.winner) && has_met(&ruling.loser)).cloned().collect()
}

impl EncounterView {
    pub(crate) fn new(viewpoint: &Viewpoint) -> Option<Self> {
        let encounter = viewpoint.table.encounter.as_ref()?;
        let known: Vec<Slot> = encounter.order.iter().copied().filter(|slot| slot.exists_for(viewpoint)).collect();
        let now = turns::current(viewpoint).filter(|_| !encounter.awaits_initiative);
        Some(Self {
            round: encounter.round,
            order: known.iter().map(|slot| slot.label(viewpoint.table).to_owned()).collect(),
            turn: now.and_then(|now| known.iter().position(|slot| *slot == now)),
            awaits_initiative: encounter.awaits_initiative,
        })
    }
}

impl PlaceView {
    pub(crate) fn all(viewpoint: &Viewpoint) -> Vec<Self> {
        let in_use: HashSet<_> =
            if viewpoint.is_referee() { viewpoint.table.places_in_use().collect() } else { HashSet::new() };
        let view = |id| Self { removable: viewpoint.is_referee() && !in_use.contains(id), ..Self::new(viewpoint, *id) };
        viewpoint.places().iter().map(view).collect()
    }

    fn new(viewpoint: &Viewpoint, id: PlaceId) -> Self {
        let (table, place) = (viewpoint.table, &viewpoint.table[id]);
        let shows = |thing: &&Thing| viewpoint.is_referee() || (!thing.hidden && viewpoint.looks_at(id));
        let (seats, knows) = (table.seats.iter(), |seat: &SeatId| place.is_known_to(Viewer::Seat(*seat)));
        let is_known_to_all =
            || if table.seats.is_empty() { place.is_known_to(Viewer::Screen) } else { table.seats.keys().all(knows) };
        let is_secret = viewpoint.is_referee() && !is_known_to_all();
        Self {
            name: place.name.clone(),
            symbol: place.symbol.clone(),
            picture: place.picture,
            within: table
                .outwards(id)
                .skip(1)
                .find(|outer| viewpoint.sees_place(*outer))
                .map(|outer| table[outer].name.clone()),
            inside: viewpoint.through(|own| table.whereabouts(own) == id),
            hidden: is_secret,
            known_to: seats.filter(|(seat, _)| is_secret && knows(seat)).map(|(_, seat)| seat.name.clone()).collect(),
            things: place.things.iter().filter(shows).cloned().collect(),
            removable: false,
            note: place.note.clone().filter(|_| viewpoint.is_referee()),
        }
    }
}
