//! What each viewer perceives through their characters (V1–V4). Views, log audiences and name lookup all ask here.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::rc::Rc;

use super::perception::{Sense, Sight, Vantage, perceives_from};
use crate::refusal::{Hint, Refusal, Result, require};
use crate::state::{Being, BeingId, Mind, Nature, PlaceId, SeatId, Side, Table, Viewer};
use crate::value::code::Code;
use crate::value::name::Name;

/// A character through whom a seat looks.
#[derive(Clone, Copy)]
struct Watcher<'t> {
    seat: Option<SeatId>,
    id: BeingId,
    being: &'t Being,
    /// Characters are together if they share it.
    vantage: Vantage,
}

impl<'t> Watcher<'t> {
    fn new(table: &Table, seat: Option<SeatId>, id: BeingId, being: &'t Being) -> Self {
        Self { seat, id, being, vantage: Vantage::of(table, being) }
    }

    /// Who remembers what it sees.
    fn viewer(&self) -> Viewer {
        self.seat.map_or(Viewer::Screen, Viewer::Seat)
    }
}

/// The characters of every seat, sorted by seat. With none, the group is around one screen and looks through the party.
fn cast(table: &Table) -> Rc<[Watcher<'_>]> {
    let played: Vec<_> = table.beings().filter(|(_, being)| !being.role.players.is_empty()).collect();
    let mut cast = Vec::with_capacity(played.len());
    for &seat in table.seats.keys() {
        for &(id, being) in played.iter().filter(|(_, being)| being.is_played_by(seat)) {
            cast.push(Watcher::new(table, Some(seat), id, being));
        }
    }
    if cast.is_empty() {
        let party = table.beings().filter(|(_, being)| is_public_friend(being));
        return party.map(|(id, being)| Watcher::new(table, None, id, being)).collect();
    }
    cast.into()
}

/// The groups that the players' characters are in, if no one group holds a character of every player.
pub(crate) fn split_party(table: &Table) -> Vec<Vec<BeingId>> {
    let cast = cast(table);
    let mut groups: Vec<(_, Vec<&Watcher>)> = Vec::new();
    for watcher in cast.iter().filter(|it| !matches!(it.being.mind, Mind::Gone(_))) {
        match groups.iter_mut().find(|(group, _)| *group == watcher.vantage) {
            Some((_, members)) => members.push(watcher),
            None => groups.push((watcher.vantage, vec![watcher])),
        }
    }
    let has_every_seat =
        |members: &[&Watcher]| cast.iter().all(|it| members.iter().any(|member| member.seat == it.seat));
    if groups.iter().any(|(_, members)| has_every_seat(members)) {
        return Vec::new();
    }
    let ids = |members: Vec<&Watcher>| members.iter().map(|it| it.id).collect::<BTreeSet<_>>().into_iter().collect();
    groups.into_iter().map(|(_, members)| ids(members)).collect()
}

/// Where each viewer's characters and their bodies are.
pub(crate) fn places_occupied(table: &Table) -> Vec<(Viewer, PlaceId)> {
    let places = |it: &Watcher| [Some(it.vantage.place), it.being.body.map(|body| body.place)];
    cast(table).iter().flat_map(|it| places(it).into_iter().flatten().map(|place| (it.viewer(), place))).collect()
}

/// One viewer's way of looking at the table.
pub(crate) struct Viewpoint<'t> {
    pub table: &'t Table,
    pub viewer: Viewer,
    cast: Rc<[Watcher<'t>]>,
    /// The viewer's part of the cast: a seat's own characters, or all of them for the table screen.
    own: Range<usize>,
    places: OnceCell<Vec<PlaceId>>,
    knows_a_foe: OnceCell<bool>,
}

impl<'t> Viewpoint<'t> {
    pub fn new(table: &'t Table, viewer: Viewer) -> Self {
        Self::among(table, viewer, if viewer == Viewer::Referee { Rc::default() } else { cast(table) })
    }

    /// The eyes of every viewer, for the price of one pass over the beings.
    pub fn everyone(table: &'t Table) -> impl Iterator<Item = Self> {
        let cast = cast(table);
        table.viewers().map(move |viewer| Self::among(table, viewer, cast.clone()))
    }

    fn among(table: &'t Table, viewer: Viewer, mut cast: Rc<[Watcher<'t>]>) -> Self {
        let own = match viewer {
            Viewer::Referee => 0..0,
            Viewer::Screen => {
                if let Some(followed) = cast.iter().find(|it| table.screen_follows == Some(it.id)) {
                    let group = followed.vantage;
                    cast = cast.iter().filter(|it| it.vantage == group).copied().collect();
                }
                0..cast.len()
            }
            Viewer::Seat(seat) => {
                cast.partition_point(|it| it.seat < Some(seat))..cast.partition_point(|it| it.seat <= Some(seat))
            }
        };
        Self { table, viewer, cast, own, places: OnceCell::new(), knows_a_foe: OnceCell::new() }
    }

    /// The viewer's characters, seat by seat. The table screen shows only what each seat perceives.
    fn seats(&self) -> impl Iterator<Item = &[Watcher<'t>]> {
        self.cast[self.own.clone()].chunk_by(|one, other| one.seat == other.seat)
    }

    pub fn is_referee(&self) -> bool {
        self.viewer == Viewer::Referee
    }

    /// Whether the viewer has a character that passes the test. The referee needs none.
    pub fn through(&self, test: impl Fn(&Being) -> bool) -> bool {
        self.has_watcher(|watcher| test(watcher.being))
    }

    fn has_watcher(&self, test: impl Fn(&Watcher) -> bool) -> bool {
        self.is_referee() || (!self.own.is_empty() && self.seats().all(|seat| seat.iter().any(&test)))
    }

    /// Whether the viewer acts for this being, and so sees its whole sheet.
    pub fn controls(&self, being: &Being) -> bool {
        match self.viewer {
            Viewer::Referee => true,
            Viewer::Screen => false,
            Viewer::Seat(seat) => being.is_played_by(seat),
        }
    }

    pub fn sight(&self, id: BeingId) -> Sight {
        self.sight_of(id, &self.table[id])
    }

    fn sight_of(&self, id: BeingId, target: &Being) -> Sight {
        if self.controls(target) {
            return Sight::Mind;
        }
        if target.role.hidden {
            return Sight::Unseen;
        }
        let place = self.table.whereabouts(target);
        let by_character = |own: &Watcher| match perceives_from(own.vantage, own.being, target, place) {
            _ if own.id == id => Sight::Mind,
            Sight::Unseen if target.trail_for(own.id).is_some() => Sight::Name,
            sight => sight,
        };
        let by_seat = |seat: &[Watcher]| Sight::best_of(seat.iter().map(by_character));
        let perceived = match Sight::least_of(self.seats().map(by_seat)) {
            // One seat can see a mind while another sees only its body, somewhere else.
            Sight::Body if !target.body.is_some_and(|body| self.looks_at(body.place)) => Sight::Name,
            least => least,
        };
        if is_public_friend(target) { perceived.max(Sight::Name) } else { perceived }
    }

    /// Whether the viewer perceives what this being does.
    pub fn sees(&self, id: BeingId) -> bool {
        self.sight(id) == Sight::Mind
    }

    /// Whether the viewer may know this being's numbers, as far as they perceive it (V3).
    pub fn may_see_numbers(&self, being: &Being) -> bool {
        let in_party = |being: &Being| being.role.side == Side::Party;
        self.controls(being) || being.role.revealed.numbers || (in_party(being) && self.through(in_party))
    }

    /// Whether the viewer may read this being's recorded weaknesses (V2, V3).
    pub fn may_read_weaknesses(&self, being: &Being) -> bool {
        self.controls(being) || being.role.revealed.weaknesses
    }

    /// Whether the viewer may read the referee's notes on this being (V3).
    pub fn may_read_notes(&self, being: &Being) -> bool {
        self.is_referee() || being.role.revealed.notes
    }

    /// Whether the viewer sees this being's numbers as they change.
    pub fn sees_numbers(&self, id: BeingId) -> bool {
        self.may_see_numbers(&self.table[id]) && self.sees(id)
    }

    /// Whether the viewer has a character here who looks from one of these realms.
    pub fn is_at(&self, place: PlaceId, senses: &[Sense]) -> bool {
        self.has_watcher(|own| own.vantage.place == place && own.vantage.sense.is_some_and(|it| senses.contains(&it)))
    }

    /// Whether the viewer has a character here, from any realm, who can look around.
    pub fn looks_at(&self, place: PlaceId) -> bool {
        self.is_at(place, &[Sense::Waking, Sense::Astral, Sense::Ephemeral])
    }

    /// Whether the viewer can tell that this being's body is empty or occupied. That shows only from the plane.
    pub fn sees_into_body(&self, being: &Being) -> bool {
        self.controls(being) || being.body.is_some_and(|body| self.is_at(body.place, &[Sense::Astral]))
    }

    /// Whether a place shows: from inside it, or, to a traveller who knows of it, from the place around it (A26).
    pub fn sees_place(&self, id: PlaceId) -> bool {
        let place = &self.table[id];
        self.has_watcher(|watcher| {
            let (own, here) = (watcher.being, watcher.vantage.place);
            let inside = |outer| self.table.outwards(here).any(|around| around == outer);
            let travels = matches!(own.mind, Mind::Astral(_) | Mind::Spirit(_));
            let is_near = || inside(id) || (travels && place.within.is_none_or(inside));
            here == id
                || own.body.is_some_and(|body| body.place == id)
                || (place.is_known_to(watcher.viewer()) && is_near())
        })
    }

    /// Whether the viewer knows that a place exists, though it may not show from where they are (V4).
    pub fn knows_place(&self, id: PlaceId) -> bool {
        self.table[id].is_known_to(self.viewer) || self.sees_place(id)
    }

    /// The places that show: the starting place, and then the others by name.
    pub fn places(&self) -> &[PlaceId] {
        self.places.get_or_init(|| {
            let mut seen: Vec<_> = self.table.places.keys().copied().filter(|id| self.sees_place(*id)).collect();
            // The order of creation would show where someone hidden had been first.
            seen.sort_by_key(|id| (*id != PlaceId::THRESHOLD, self.table[*id].name.key()));
            seen
        })
    }

    /// A test of whether the viewer has met a form: on a being in sight, or in a repertoire that they may read.
    pub fn forms_met(&self) -> impl Fn(&Name) -> bool {
        let mut met = HashSet::new();
        for (_, being) in self.table.beings().filter(|(id, _)| !self.is_referee() && self.sees(*id)) {
            met.extend(being.mind.astral().map(|trip| trip.form.key()));
            if self.may_see_numbers(being) {
                met.extend(being.forms.iter().map(Name::key));
            }
        }
        move |form| self.is_referee() || met.contains(form.key())
    }

    /// Whether this being exists for the viewer, if only as a name.
    pub fn knows(&self, id: BeingId) -> bool {
        self.knows_of(id, &self.table[id])
    }

    /// The same, for a caller that has the being at hand.
    pub fn knows_of(&self, id: BeingId, being: &Being) -> bool {
        self.sight_of(id, being) > Sight::Unseen
    }

    /// The beings that exist for this viewer, in table order.
    pub fn known(&self) -> impl Iterator<Item = (BeingId, &'t Being)> {
        self.table.beings().filter(|(id, being)| self.knows_of(*id, being))
    }

    /// Whether anyone on the plane who is not in the party exists for the viewer.
    pub fn knows_a_foe(&self) -> bool {
        let is_foe = |being: &Being| being.role.side != Side::Party && being.mind.astral().is_some();
        *self.knows_a_foe.get_or_init(|| self.table.beings().any(|(id, it)| is_foe(it) && self.knows_of(id, it)))
    }

    /// The being that a name means to this viewer. One that they cannot see is refused like one that is not there (V4).
    pub fn find(&self, name: &Name) -> Result<BeingId> {
        let exact = self.table.being_named(name).filter(|id| self.knows(*id));
        // `wisp2` is easier to type than `"Wisp 2"`.
        let unspaced = || {
            let mut alike = self.known().filter(|(_, being)| being.name.key().replace(' ', "") == name.key());
            alike.next().filter(|_| alike.next().is_none()).map(|(id, _)| id)
        };
        exact.or_else(unspaced).ok_or_else(|| {
            let names = self.known().map(|(_, being)| &being.name);
            Refusal::unknown(Code::UnknownName, format!("Nobody here is called \"{name}\"."), name, names)
                .hint(Hint::typing("`show` lists everyone."))
        })
    }

    /// The place that a name means to this viewer.
    pub fn find_place(&self, name: &Name) -> Result<PlaceId> {
        self.table.place_named(name).filter(|id| self.knows_place(*id)).ok_or_else(|| {
            let known = self.table.places.iter().filter(|(id, _)| self.sees_place(**id)).map(|(_, place)| &place.name);
            Refusal::unknown(Code::UnknownName, format!("No place is called \"{name}\"."), name, known)
                .hint(Hint::typing("`show` lists the places."))
        })
    }

    /// The seat with this name.
    pub fn find_seat(&self, name: &Name) -> Result<SeatId> {
        self.table.seat_named(name).ok_or_else(|| {
            let known = self.table.seats.values().map(|seat| &seat.name);
            Refusal::unknown(Code::UnknownName, format!("No player is called \"{name}\"."), name, known)
                .hint(Hint::Advice("They can join by invite.".to_owned()))
        })
    }

    /// This viewer, or the player through whose eyes the referee wants to look (V1).
    pub fn viewer_as(&self, player: Option<&Name>) -> Result<Viewer> {
        let Some(player) = player else { return Ok(self.viewer) };
        require!(self.is_referee(), RefereeOnly, "Only the referee can look through another's eyes.");
        self.find_seat(player).map(Viewer::Seat)
    }
}

/// A player character in the party, whom every player knows at least by name.
pub(crate) fn is_public_friend(being: &Being) -> bool {
    let role = &being.role;
    being.sheet.nature == Nature::Character && role.side == Side::Party && !role.hidden && !role.malignant
}
