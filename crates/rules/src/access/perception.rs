//! What one being perceives of another.

use crate::state::{Being, Mind, PlaceId, Table};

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

impl Sight {
    /// The most of these. It stops at the first that nothing can better.
    pub(super) fn best_of(mut sights: impl Iterator<Item = Self>) -> Self {
        let best = sights.try_fold(Self::Unseen, |best, it| (it != Self::Mind).then_some(best.max(it)));
        best.unwrap_or(Self::Mind)
    }

    /// The least of these, or nothing if there are none.
    pub(super) fn least_of(mut sights: impl Iterator<Item = Self>) -> Self {
        let least = |least: Self, it| (it != Self::Unseen).then_some(least.min(it));
        sights.next().and_then(|first| sights.try_fold(first, least)).unwrap_or(Self::Unseen)
    }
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

/// Where a mind looks from.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Vantage {
    pub place: PlaceId,
    pub sense: Option<Sense>,
}

impl Vantage {
    pub fn of(table: &Table, being: &Being) -> Self {
        Self { place: table.whereabouts(being), sense: Sense::of(being) }
    }
}

/// How much one being perceives of another (C1, A26, A31, S6).
pub(crate) fn perceives(table: &Table, watcher: &Being, target: &Being) -> Sight {
    perceives_from(Vantage::of(table, watcher), watcher, target, table.whereabouts(target))
}

/// The same, for a caller that asks of many and knows where each mind is.
pub(super) fn perceives_from(vantage: Vantage, watcher: &Being, target: &Being, target_place: PlaceId) -> Sight {
    let Vantage { place, sense: Some(sense) } = vantage else { return Sight::Unseen };
    let shows = || match target.mind {
        Mind::Awake => true,
        Mind::Astral(_) => sense == Sense::Astral || target.sheet.nature.shows_in_both(),
        Mind::Possessing(..) => sense == Sense::Astral,
        Mind::Spirit(_) | Mind::Gone(Some(_)) => {
            sense == Sense::Ephemeral || (sense == Sense::Waking && watcher.sheet.sees_spirits)
        }
        Mind::Unconscious(_) | Mind::Gone(None) => false,
    };
    if target_place == place && shows() {
        Sight::Mind
    } else if target.body.is_some_and(|body| body.place == place) {
        Sight::Body
    } else {
        Sight::Unseen
    }
}
