//! One being, as one viewer sees it. Whatever they may not see is `None` or empty.

use std::sync::LazyLock;

use serde::Serialize;

use super::astral::{AstralView, SpellView};
use super::choices::Choice;
use super::spirit::SpiritView;
use super::stats::{Running, Stats};
use super::turn::TurnView;
use crate::access::perception::Sight;
use crate::access::sight::Viewpoint;
use crate::command::Verb;
use crate::mechanics::tactic::Tactic;
use crate::state::{
    BeingId, Binding, BodyState, LastAttack, Mind, Nature, Offer, PlaceId, Revealed, Side, Sighting, Status, Weakness,
};
use crate::value::keyword::keywords;
use crate::value::name::{Name, Text};
use crate::value::picture::Pictures;
use crate::value::quantity::Essence;

keywords! {
    /// A word for how a being fares, which gives away no number (V3).
    Condition { Unhurt = "unhurt", Shaken = "shaken", Failing = "failing", Defeated = "defeated" }
}
keywords! {
    /// The state of a body.
    BodyView { Alive = "alive", Empty = "empty", Occupied = "occupied", Dead = "dead" }
}

/// A being.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct BeingView {
    pub name: Name,
    /// Whether the viewer acts for it.
    pub mine: bool,
    /// Whether it is in the party.
    pub party: bool,
    /// Whether it is on neither side.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub neutral: bool,
    /// Its state, or what its body suggests. None if it is known only by name.
    pub status: Option<Status>,
    /// Where it is seen to be.
    pub place: Option<Name>,
    pub body: Option<BodyView>,
    pub body_place: Option<Name>,
    /// Who is in its body.
    pub occupant: Option<Name>,
    /// Whose body it is in.
    pub possessing: Option<Name>,
    pub condition: Option<Condition>,
    pub spells: Vec<SpellView>,
    pub astral: Option<AstralView>,
    pub spirit: Option<SpiritView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<TurnView>,
    /// Only for those who play it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_attack: Option<LastAttack>,
    /// The uneaten free Essence that it left.
    pub remains: Essence,
    /// The Influences in that free Essence. They show with the numbers.
    pub flavours: Vec<Name>,
    /// Where the viewer's characters saw it go.
    pub trails: Vec<Trail>,
    pub weaknesses: Vec<Weakness>,
    pub notes: Vec<Text>,
    /// Those chosen for what the viewer sees of it.
    #[serde(skip_serializing_if = "Pictures::is_empty")]
    pub pictures: Pictures,
    /// What the viewer can have it do, or do to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    #[serde(flatten)]
    pub stats: Option<Stats>,
    #[serde(flatten)]
    pub running: Option<Running>,
    #[serde(flatten)]
    pub referee: Option<RefereeView>,
}

/// One of the viewer's characters saw a being leave.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Trail {
    pub seen_by: Name,
    pub to: Name,
}

/// What only the referee sees.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct RefereeView {
    pub side: Side,
    pub hidden: bool,
    pub revealed: Revealed,
    /// Its spell levels in all, by which predators find it (A10).
    pub beacon: u32,
    pub tactic: Tactic,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<Offer>,
}

impl BeingView {
    /// Its choice for a command, open or closed, if the command suits it.
    pub fn choice(&self, verb: Verb) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.command == verb)
    }

    /// Whether a command is open to it now.
    pub fn can(&self, verb: Verb) -> bool {
        self.choice(verb).is_some_and(|choice| choice.closed.is_none())
    }

    /// Its side.
    pub fn side(&self) -> Side {
        match (self.party, self.neutral) {
            (true, _) => Side::Party,
            (_, true) => Side::Neutral,
            _ => Side::Foes,
        }
    }

    /// The words that it is drawn from: its form on the plane, and elsewhere `self` for a person or else its name.
    pub fn appearance(&self) -> &Name {
        static SELF: LazyLock<Name> = LazyLock::new(|| Name::trusted("self"));
        let is_bodiless = self.stats.as_ref().is_some_and(|stats| stats.nature == Nature::Spirit);
        match &self.astral {
            Some(astral) => &astral.form,
            None if (self.party && !is_bodiless) || self.body.is_some() => &SELF,
            None => &self.name,
        }
    }

    /// All that has a picture: its appearance first, and then its forms, spells, Influences and binding.
    pub fn depicted(&self) -> impl Iterator<Item = &Name> + Clone {
        let spirit = self.spirit.iter().flat_map(|spirit| &spirit.numbers);
        let bound_to = spirit.clone().filter_map(|numbers| match &numbers.binding {
            Some(Binding::Object(object)) => Some(object),
            _ => None,
        });
        std::iter::once(self.appearance())
            .chain(self.running.iter().flat_map(|running| &running.forms))
            .chain(self.spells.iter().map(|spell| &spell.name))
            .chain(spirit.flat_map(|numbers| &numbers.influences))
            .chain(bound_to)
    }

    /// Whether the referee has hidden it. Nobody else is told.
    pub fn is_hidden(&self) -> bool {
        self.referee.as_ref().is_some_and(|it| it.hidden)
    }

    /// Whether the viewer knows that someone plays it.
    pub fn has_player(&self) -> bool {
        self.stats.as_ref().is_some_and(|stats| !stats.players.is_empty())
    }

    /// Every being that exists for the viewer, in table order.
    pub(crate) fn all(viewpoint: &Viewpoint) -> impl Iterator<Item = (BeingId, Self)> {
        viewpoint.table.beings.keys().filter_map(|id| Some((*id, Self::with_choices(viewpoint, *id)?)))
    }

    pub(crate) fn with_choices(viewpoint: &Viewpoint, id: BeingId) -> Option<Self> {
        Some(Self { choices: Choice::for_being(viewpoint, id), ..Self::new(viewpoint, id)? })
    }

    /// What shows of it, with no choices.
    pub(crate) fn new(viewpoint: &Viewpoint, id: BeingId) -> Option<Self> {
        let (table, being) = (viewpoint.table, &viewpoint.table[id]);
        let sight = Some(viewpoint.sight(id)).filter(|sight| *sight > Sight::Unseen)?;
        let (mine, counts) = (viewpoint.controls(being), viewpoint.may_see_numbers(being));
        let mind = Some(&being.mind).filter(|_| sight == Sight::Mind);
        let numbers = counts && mind.is_some();
        let named = |place: PlaceId| table[place].name.clone();

        let body = being
            .body
            .filter(|body| mine || sight == Sight::Body || (sight == Sight::Mind && viewpoint.looks_at(body.place)));
        let occupant = body.filter(|body| body.state == BodyState::Empty).and_then(|_| table.occupant(id));
        let remains = mind.and_then(Mind::remains);
        let shows_spells = numbers || mind.is_some_and(|mind| mind.astral().is_some());
        let mut trails: Vec<Sighting> = Vec::new();
        for sighting in
            being.sightings.iter().filter(|it| table.beings.get(&it.by).is_some_and(|by| viewpoint.controls(by)))
        {
            // One witness for each place is enough, and all of them would grow with the square of a crowd.
            if trails.iter().all(|trail| trail.to != sighting.to) {
                trails.push(sighting);
            }
        }

        let mut view = Self {
            name: being.name.clone(),
            mine,
            party: being.role.side == Side::Party,
            neutral: being.role.side == Side::Neutral,
            pictures: Pictures::default(),
            status: mind.map(Mind::status).or(body.map(|body| match (body.state, occupant) {
                (BodyState::Dead, _) => Status::Gone,
                (_, Some(_)) => Status::Awake,
                (_, None) => Status::Unconscious,
            })),
            place: mind.map(|_| table.whereabouts(being)).or(body.map(|body| body.place)).map(named),
            body: body.map(|body| match body.state {
                BodyState::Empty if !viewpoint.sees_into_body(being) => BodyView::Alive,
                state => BodyView::new(state, occupant.is_some()),
            }),
            body_place: body.map(|body| named(body.place)),
            occupant: occupant
                .filter(|occupant| viewpoint.sees(*occupant))
                .map(|occupant| table[occupant].name.clone()),
            possessing: mind
                .and_then(Mind::borrowed_body)
                .filter(|it| viewpoint.knows(*it))
                .map(|it| table[it].name.clone()),
            condition: mind.and_then(Condition::of),
            spells: if shows_spells { SpellView::all(&being.magic.ready, numbers) } else { Vec::new() },
            astral: mind
                .and_then(Mind::astral)
                .map(|trip| AstralView::new(viewpoint.table, being, trip, named(being.place), numbers)),
            spirit: mind.and_then(Mind::spirit).map(|spirit| SpiritView::new(being, spirit, numbers)),
            turn: mind.and_then(|_| TurnView::new(viewpoint, id)),
            last_attack: being.last_attack.clone().filter(|_| mine),
            remains: remains.map_or(Essence::MIN, |remains| remains.pool),
            flavours: remains.filter(|_| numbers).map(|remains| remains.influences.clone()).unwrap_or_default(),
            trails: trails.iter().map(|it| Trail { seen_by: table[it.by].name.clone(), to: named(it.to) }).collect(),
            weaknesses: if viewpoint.may_read_weaknesses(being) {
                being.secrets.weaknesses.clone()
            } else {
                Vec::new()
            },
            notes: if viewpoint.may_read_notes(being) { being.secrets.notes.clone() } else { Vec::new() },
            choices: Vec::new(),
            stats: counts.then(|| Stats::new(viewpoint, being)),
            running: numbers.then(|| Running::new(being)),
            referee: viewpoint.is_referee().then(|| RefereeView {
                side: being.role.side,
                hidden: being.role.hidden,
                revealed: being.role.revealed,
                beacon: being.beacon(),
                tactic: being.sheet.tactic,
                offer: being.open_offer(),
            }),
        };
        let seen = being.pictures.0.iter().filter(|(subject, _)| view.depicted().any(|it| it.is(subject)));
        view.pictures = Pictures(seen.cloned().collect());
        Some(view)
    }
}

impl BodyView {
    pub(crate) fn new(state: BodyState, is_occupied: bool) -> Self {
        match state {
            BodyState::Alive => Self::Alive,
            BodyState::Empty if is_occupied => Self::Occupied,
            BodyState::Empty => Self::Empty,
            BodyState::Dead => Self::Dead,
        }
    }
}

impl Condition {
    fn of(mind: &Mind) -> Option<Self> {
        let (left, most): (i64, i64) = match mind {
            Mind::Astral(trip) => (trip.vitality.hp.into(), trip.vitality.max.into()),
            Mind::Spirit(spirit) => (spirit.essence.into(), spirit.max_essence.into()),
            _ => return None,
        };
        Some(match left {
            0 => Self::Defeated,
            _ if left == most => Self::Unhurt,
            _ if 2 * left > most => Self::Shaken,
            _ => Self::Failing,
        })
    }
}
