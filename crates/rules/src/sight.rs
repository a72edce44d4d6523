//! Who perceives what (V1–V4). Views, log audiences and name lookup all ask here.

use std::collections::HashSet;

use crate::name::Name;
use crate::refusal::{Code, Refusal, Result};
use crate::state::{Being, BeingId, Mind, Nature, PlaceId, Side, Table, Viewer};

/// How much of a being is perceived.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sight {
    /// It does not exist for this viewer.
    Unseen,
    /// A friend who is elsewhere, or someone who was seen leaving.
    Name,
    /// Its body, with no sign of what the mind is doing.
    Body,
    Mind,
}

/// The realm from which a mind looks. Each of them also sees the physical world.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sense {
    Waking,
    Astral,
    Ephemeral,
}

impl Sense {
    pub(crate) fn of(being: &Being) -> Option<Self> {
        match being.mind {
            Mind::Awake | Mind::Possessing(..) => Some(Self::Waking),
            Mind::Astral(_) => Some(Self::Astral),
            Mind::Spirit(_) => Some(Self::Ephemeral),
            Mind::Unconscious(_) | Mind::Gone(_) => None,
        }
    }
}

/// How much one being perceives of another (C1, A26, A31, S6).
pub(crate) fn perceives(table: &Table, watcher: &Being, target: &Being) -> Sight {
    let Some(sense) = Sense::of(watcher) else { return Sight::Unseen };
    let here = table.whereabouts(watcher);
    let shows = match target.mind {
        Mind::Awake => true,
        Mind::Astral(_) => sense == Sense::Astral || target.sheet.nature.shows_in_both(),
        Mind::Possessing(..) => sense == Sense::Astral,
        Mind::Spirit(_) | Mind::Gone(Some(_)) => {
            sense == Sense::Ephemeral || (sense == Sense::Waking && watcher.sheet.sees_spirits)
        }
        Mind::Unconscious(_) | Mind::Gone(None) => false,
    };
    if shows && table.whereabouts(target) == here {
        Sight::Mind
    } else if target.body.is_some_and(|body| body.place == here) {
        Sight::Body
    } else {
        Sight::Unseen
    }
}

type Characters<'t> = Vec<(BeingId, &'t Being)>;

/// One viewer's way of looking at the table.
pub(crate) struct Eyes<'t> {
    pub table: &'t Table,
    pub viewer: Viewer,
    /// A thing is perceived if some character in every group perceives it. A seat is one group, the table screen is
    /// every seat's, and the referee has none and so perceives everything.
    groups: Vec<Characters<'t>>,
}

impl<'t> Eyes<'t> {
    pub fn new(table: &'t Table, viewer: Viewer) -> Self {
        Self::among(table, viewer, table.beings())
    }

    /// The eyes of every viewer, for the price of one pass over the beings.
    pub fn everyone(table: &'t Table) -> impl Iterator<Item = Self> {
        let could_lend_eyes = |being: &Being| !being.role.players.is_empty() || is_public_friend(being);
        let cast: Characters = table.beings().filter(|(_, being)| could_lend_eyes(being)).collect();
        table.viewers().map(move |viewer| Self::among(table, viewer, cast.iter().copied()))
    }

    fn among(table: &'t Table, viewer: Viewer, cast: impl Iterator<Item = (BeingId, &'t Being)> + Clone) -> Self {
        let played_by = |seat| cast.clone().filter(|(_, being)| being.is_played_by(seat)).collect::<Characters>();
        let groups = match viewer {
            Viewer::Referee => Vec::new(),
            Viewer::Seat(seat) => vec![played_by(seat)],
            Viewer::Screen => {
                let seated: Vec<_> =
                    table.seats.keys().map(|seat| played_by(*seat)).filter(|it| !it.is_empty()).collect();
                let around_one_laptop = || cast.clone().filter(|(_, being)| is_public_friend(being)).collect();
                if seated.is_empty() { vec![around_one_laptop()] } else { seated }
            }
        };
        Self { table, viewer, groups }
    }

    pub fn is_referee(&self) -> bool {
        self.viewer == Viewer::Referee
    }

    /// Whether the viewer has a character that passes the test.
    pub fn through(&self, test: impl Fn(BeingId, &Being) -> bool) -> bool {
        self.groups.iter().all(|group| group.iter().any(|(id, being)| test(*id, being)))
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
        let target = &self.table[id];
        if self.controls(target) {
            return Sight::Mind;
        }
        if target.role.hidden {
            return Sight::Unseen;
        }
        let by_character = |&(own, watcher): &(BeingId, &Being)| match perceives(self.table, watcher, target) {
            _ if own == id => Sight::Mind,
            Sight::Unseen if target.trail_for(own).is_some() => Sight::Name,
            sight => sight,
        };
        let by_group = |group: &Characters| group.iter().map(by_character).max().unwrap_or(Sight::Unseen);
        let perceived = self.groups.iter().map(by_group).min().unwrap_or(Sight::Unseen);
        if is_public_friend(target) { perceived.max(Sight::Name) } else { perceived }
    }

    /// Whether the viewer perceives what this being does.
    pub fn sees(&self, id: BeingId) -> bool {
        self.sight(id) == Sight::Mind
    }

    /// Whether the viewer may know this being's numbers, as far as they perceive it (V3).
    pub fn may_count(&self, being: &Being) -> bool {
        let in_party = |being: &Being| being.role.side == Side::Party;
        self.controls(being) || being.role.revealed.numbers || (in_party(being) && self.through(|_, own| in_party(own)))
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
        self.may_count(&self.table[id]) && self.sees(id)
    }

    /// Whether the viewer has a character here who looks from one of these realms.
    pub fn is_at(&self, place: PlaceId, senses: &[Sense]) -> bool {
        self.through(|_, own| {
            self.table.whereabouts(own) == place && Sense::of(own).is_some_and(|sense| senses.contains(&sense))
        })
    }

    /// Whether the viewer has a character here, from any realm, who can look around.
    pub fn looks_at(&self, place: PlaceId) -> bool {
        self.is_at(place, &[Sense::Waking, Sense::Astral, Sense::Ephemeral])
    }

    /// Whether the viewer can tell that this being's body is empty or occupied. That shows only from the plane.
    pub fn sees_into_body(&self, being: &Being) -> bool {
        self.controls(being) || being.body.is_some_and(|body| self.is_at(body.place, &[Sense::Astral]))
    }

    /// Whether a place shows at all: from inside it, or, to a traveller, from the place around it (A26).
    pub fn sees_place(&self, id: PlaceId) -> bool {
        let place = &self.table[id];
        self.through(|_, own| {
            let inside = |outer| self.table.outwards(self.table.whereabouts(own)).any(|around| around == outer);
            let travels = matches!(own.mind, Mind::Astral(_) | Mind::Spirit(_));
            let lies_there = own.body.is_some_and(|body| body.place == id);
            self.table.whereabouts(own) == id
                || lies_there
                || (place.listed && (inside(id) || (travels && place.within.is_none_or(inside))))
        })
    }

    /// A test of whether the viewer has met a form: on a being in sight, or in a repertoire that they may read.
    pub fn forms_met(&self) -> impl Fn(&Name) -> bool {
        let mut met = HashSet::new();
        for (_, being) in self.table.beings().filter(|(id, _)| !self.is_referee() && self.sees(*id)) {
            met.extend(being.mind.astral().map(|trip| trip.form.key()));
            if self.may_count(being) {
                met.extend(being.forms.iter().map(Name::key));
            }
        }
        move |form| self.is_referee() || met.contains(form.key())
    }

    /// Whether this being exists for the viewer, if only as a name.
    pub fn knows(&self, id: BeingId) -> bool {
        self.sight(id) > Sight::Unseen
    }

    /// The beings that exist for this viewer, in table order.
    pub fn known(&self) -> impl Iterator<Item = (BeingId, &'t Being)> {
        self.table.beings().filter(|(id, _)| self.knows(*id))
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
            Refusal::unknown(
                Code::UnknownName,
                name,
                names,
                format!("Nobody here is called \"{name}\"."),
                "`show` lists everyone.",
            )
        })
    }
}

/// A player character in the party, whom every player knows at least by name.
fn is_public_friend(being: &Being) -> bool {
    let role = &being.role;
    being.sheet.nature == Nature::Character && role.side == Side::Party && !role.hidden && !role.malignant
}
