//! One being, as one viewer sees it. Whatever they may not see is `None` or empty.

use serde::Serialize;

use crate::astral::combat::{Axis, Cord, Scores, Vitality};
use crate::clock::{Clock, Span};
use crate::keyword::keywords;
use crate::name::{Name, Text};
use crate::quantity::{Bonus, Count, Essence, Level, Rank, Score, Silver, SpellLevel};
use crate::sight::{Eyes, Sight};
use crate::state::{
    Being, BeingId, Binding, BodyState, Budget, Mind, Nature, PlaceId, Realm, Revealed, Side, Spell, Spirit, Status,
    Trip, Way, Weakness,
};

keywords! {
    /// A word for how a being fares, which gives away no number (V3).
    Condition { Unhurt = "unhurt", Shaken = "shaken", Failing = "failing", Defeated = "defeated" }
}
keywords! {
    /// The state of a body.
    BodyView { Alive = "alive", Empty = "empty", Occupied = "occupied", Dead = "dead" }
}
keywords! {
    /// The state of a silver cord.
    CordView { Intact = "intact", Broken = "broken", None = "none" }
}

/// A being.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct BeingView {
    pub name: Name,
    /// Whether the viewer acts for it.
    pub mine: bool,
    /// Whether it is in the party.
    pub party: bool,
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
    /// The uneaten free Essence that it left.
    pub remains: Essence,
    /// Where the viewer's characters saw it go.
    pub trails: Vec<Trail>,
    pub weaknesses: Vec<Weakness>,
    pub notes: Vec<Text>,
    #[serde(flatten)]
    pub stats: Option<Stats>,
    #[serde(flatten)]
    pub running: Option<Running>,
    #[serde(flatten)]
    pub referee: Option<RefereeView>,
}

/// A spell in orbit.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct SpellView {
    pub name: Name,
    pub level: SpellLevel,
    /// How soon an ability comes back. It shows with the numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refresh: Option<Span>,
}

/// A being on the plane.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct AstralView {
    pub form: Name,
    pub cord: CordView,
    pub place: Name,
    pub holy_symbol: bool,
    #[serde(flatten)]
    pub numbers: Option<AstralNumbers>,
}

/// The numbers of a being on the plane.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct AstralNumbers {
    #[serde(flatten)]
    pub vitality: Vitality,
    pub ac: Ac,
    /// The attack bonus for world, perception and self.
    pub bonus: [i32; 3],
    pub cord_damage: u8,
    pub way: Option<Way>,
    /// What it has done this round.
    pub used: Budget,
}

/// Armour classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Ac {
    pub world: Score,
    pub perception: Score,
    #[serde(rename = "self")]
    pub identity: Score,
    pub cord: Option<Score>,
}

/// A spirit.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct SpiritView {
    pub malignant: bool,
    #[serde(flatten)]
    pub numbers: Option<SpiritNumbers>,
}

/// The numbers of a spirit.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct SpiritNumbers {
    pub rank: Rank,
    pub essence: Essence,
    pub max_essence: Essence,
    /// All of them.
    pub influences: Vec<Name>,
    /// Those from this trip's meals.
    pub gained: Vec<Name>,
    pub binding: Option<Binding>,
    /// Whether it has a body and is bound to something else (S10).
    pub lost_body: bool,
    pub far: bool,
    pub realm: Realm,
    pub fasting: bool,
    /// What keeps it here after its body has died.
    pub staying_for: Option<Text>,
}

/// One of the viewer's characters saw a being leave.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Trail {
    pub seen_by: Name,
    pub to: Name,
}

/// What was entered on a sheet.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Stats {
    #[serde(serialize_with = "nature_word")]
    pub nature: Nature,
    /// Its level, or its whole hit dice.
    pub level: Option<Level>,
    pub int: Option<Score>,
    pub wis: Option<Score>,
    pub cha: Option<Score>,
    /// Whether a monster's best or worst score is still assumed (A29).
    pub scores_assumed: bool,
    pub class: Option<Name>,
    pub self_image: Name,
    pub usual_spells: Vec<SpellView>,
    pub meditates: bool,
    pub taught: bool,
    pub divine: bool,
    pub sees_spirits: bool,
    pub mana: Option<Count>,
    pub mental: Option<Count>,
    pub con_bonus: Bonus,
    pub knacks: Vec<Name>,
    pub specialties: Vec<Name>,
    /// Only for those who play it.
    pub goals: Vec<Text>,
    pub players: Vec<Name>,
}

fn nature_word<S: serde::Serializer>(nature: &Nature, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(nature.word())
}

/// The values that change in play and outlast a trip.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Running {
    pub silver: Option<Silver>,
    pub forms: Vec<Name>,
    pub max_forms: Option<Score>,
    /// Spent abilities, each with the moment that it comes back.
    pub returning: Vec<(Name, Clock)>,
    pub has_projected: bool,
    pub sanity_attacks: Count,
    pub permanent_essence: Essence,
    pub lifetime_influences: Count,
}

/// What only the referee sees.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct RefereeView {
    pub side: Side,
    pub hidden: bool,
    pub revealed: Revealed,
    /// Its spell levels in all, by which predators find it (A10).
    pub beacon: u32,
}

impl BeingView {
    pub(super) fn new(eyes: &Eyes, id: BeingId) -> Option<Self> {
        let (table, being) = (eyes.table, &eyes.table[id]);
        let sight = Some(eyes.sight(id)).filter(|sight| *sight > Sight::Unseen)?;
        let (mine, counts) = (eyes.controls(being), eyes.may_count(being));
        let mind = Some(&being.mind).filter(|_| sight == Sight::Mind);
        let numbers = counts && mind.is_some();
        let named = |place: PlaceId| table[place].name.clone();

        let body = being
            .body
            .filter(|body| mine || sight == Sight::Body || (sight == Sight::Mind && eyes.looks_at(body.place)));
        let occupant = body.filter(|body| body.state == BodyState::Empty).and_then(|_| table.occupant(id));
        let shows_spells = numbers || mind.is_some_and(|mind| mind.astral().is_some());
        let trails = being
            .sightings
            .iter()
            .filter(|sighting| table.beings.get(&sighting.by).is_some_and(|it| eyes.controls(it)));

        Some(Self {
            name: being.name.clone(),
            mine,
            party: being.role.side == Side::Party,
            status: mind.map(Mind::status).or(body.map(|body| match (body.state, occupant) {
                (BodyState::Dead, _) => Status::Gone,
                (_, Some(_)) => Status::Awake,
                (_, None) => Status::Unconscious,
            })),
            place: mind.map(|_| table.whereabouts(being)).or(body.map(|body| body.place)).map(named),
            body: body.map(|body| match body.state {
                BodyState::Empty if !eyes.sees_into_body(being) => BodyView::Alive,
                state => BodyView::new(state, occupant.is_some()),
            }),
            body_place: body.map(|body| named(body.place)),
            occupant: occupant.filter(|occupant| eyes.sees(*occupant)).map(|occupant| table[occupant].name.clone()),
            possessing: mind
                .and_then(Mind::borrowed_body)
                .filter(|it| eyes.sight(*it) > Sight::Unseen)
                .map(|it| table[it].name.clone()),
            condition: mind.and_then(Condition::of),
            spells: if shows_spells { SpellView::all(&being.magic.ready, numbers) } else { Vec::new() },
            astral: mind.and_then(Mind::astral).map(|trip| AstralView::new(being, trip, named(being.place), numbers)),
            spirit: mind.and_then(Mind::spirit).map(|spirit| SpiritView::new(being, spirit, numbers)),
            remains: if let Some(Mind::Gone(Some(remains))) = mind { remains.pool } else { Essence::MIN },
            trails: trails.map(|it| Trail { seen_by: table[it.by].name.clone(), to: named(it.to) }).collect(),
            weaknesses: if mine || being.role.revealed.weaknesses {
                being.secrets.weaknesses.clone()
            } else {
                Vec::new()
            },
            notes: if eyes.is_referee() || being.role.revealed.notes {
                being.secrets.notes.clone()
            } else {
                Vec::new()
            },
            stats: counts.then(|| Stats::new(eyes, being)),
            running: numbers.then(|| Running::new(being)),
            referee: eyes.is_referee().then(|| RefereeView {
                side: being.role.side,
                hidden: being.role.hidden,
                revealed: being.role.revealed,
                beacon: being.beacon(),
            }),
        })
    }
}

impl From<Cord> for CordView {
    fn from(cord: Cord) -> Self {
        match cord {
            Cord::Intact { .. } => Self::Intact,
            Cord::Broken => Self::Broken,
            Cord::None => Self::None,
        }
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

impl SpellView {
    fn all(spells: &[Spell], numbers: bool) -> Vec<Self> {
        spells
            .iter()
            .map(|it| Self { name: it.name.clone(), level: it.level, refresh: it.refresh.filter(|_| numbers) })
            .collect()
    }
}

impl AstralView {
    fn new(being: &Being, trip: &Trip, place: Name, numbers: bool) -> Self {
        let cord_damage = if let Cord::Intact { damage } = trip.cord { damage } else { 0 };
        let numbers = being.scores().filter(|_| numbers).map(|scores| AstralNumbers {
            vitality: trip.vitality,
            ac: Ac {
                world: scores.ac(Axis::World),
                perception: scores.ac(Axis::Perception),
                identity: scores.ac(Axis::Identity),
                cord: trip.cord.is_intact().then(|| scores.cord_ac()),
            },
            bonus: scores.0.map(Score::modifier),
            cord_damage,
            way: trip.way,
            used: being.used,
        });
        Self { form: trip.form.clone(), cord: trip.cord.into(), place, holy_symbol: being.sheet.is_divine(), numbers }
    }
}

impl SpiritView {
    fn new(being: &Being, spirit: &Spirit, numbers: bool) -> Self {
        let numbers = numbers.then(|| SpiritNumbers {
            rank: spirit.rank,
            essence: spirit.essence,
            max_essence: spirit.max_essence,
            influences: spirit.influences().cloned().collect(),
            gained: spirit.gained.clone(),
            binding: spirit.binding.clone(),
            lost_body: being.body.is_some() && spirit.binding != Some(Binding::Body),
            far: spirit.far,
            realm: spirit.realm,
            fasting: spirit.fasting,
            staying_for: spirit.goal.clone(),
        });
        Self { malignant: being.role.malignant, numbers }
    }
}

impl Stats {
    fn new(eyes: &Eyes, being: &Being) -> Self {
        let sheet = &being.sheet;
        let [int, wis, cha] = being.scores().map_or(sheet.scores, |Scores(scores)| scores.map(Some));
        Self {
            nature: sheet.nature,
            level: sheet.level,
            int,
            wis,
            cha,
            scores_assumed: sheet.scores_are_assumed(),
            class: sheet.class.clone(),
            self_image: sheet.self_image.clone(),
            usual_spells: SpellView::all(&sheet.usual_spells, true),
            meditates: sheet.is_monk_like(),
            taught: sheet.taught,
            divine: sheet.is_divine(),
            sees_spirits: sheet.sees_spirits,
            mana: sheet.mana,
            mental: sheet.mental,
            con_bonus: sheet.con_bonus,
            knacks: sheet.knacks.clone(),
            specialties: sheet.specialties.clone(),
            goals: if eyes.controls(being) { sheet.goals.clone() } else { Vec::new() },
            players: being
                .role
                .players
                .iter()
                .filter_map(|seat| eyes.table.seats.get(seat))
                .map(|seat| seat.name.clone())
                .collect(),
        }
    }
}

impl Running {
    fn new(being: &Being) -> Self {
        Self {
            silver: being.sheet.silver,
            forms: being.forms.clone(),
            max_forms: being.repertoire_size(),
            returning: being.magic.returning.iter().map(|(ability, at)| (ability.name.clone(), *at)).collect(),
            has_projected: being.ledger.has_projected,
            sanity_attacks: being.ledger.sanity_attacks,
            permanent_essence: being.ledger.permanent_essence,
            lifetime_influences: being.ledger.lifetime_influences,
        }
    }
}
