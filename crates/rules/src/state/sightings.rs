//! Who saw a being leave, and for where (A25).

use serde::{Deserialize, Serialize};

use super::id::{BeingId, PlaceId};

/// A watcher saw a being leave for a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sighting {
    pub by: BeingId,
    pub to: PlaceId,
}

/// The sightings of one being, in their watchers' table order.
///
/// Neighbours who saw the same are kept as one run, or a crowd that leaves a crowd would save every pair.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sightings(Vec<Run>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Run {
    by: BeingId,
    /// The last watcher, if there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    through: Option<BeingId>,
    to: PlaceId,
}

impl Run {
    /// Nothing, if `last` is before `first`.
    fn new(first: Option<u32>, last: Option<u32>, to: PlaceId) -> Option<Self> {
        let (first, last) = first.zip(last).filter(|(first, last)| first <= last)?;
        Some(Self { by: BeingId(first), through: (first < last).then_some(BeingId(last)), to })
    }

    fn last(self) -> BeingId {
        self.through.unwrap_or(self.by)
    }
}

impl Sightings {
    /// One for each watcher.
    pub fn iter(&self) -> impl Iterator<Item = Sighting> {
        self.0.iter().flat_map(|run| (run.by.0..=run.last().0).map(|by| Sighting { by: BeingId(by), to: run.to }))
    }

    /// Where this watcher saw the being go.
    pub fn destination(&self, watcher: BeingId) -> Option<PlaceId> {
        self.run_of(watcher).map(|index| self.0[index].to)
    }

    /// Each place that anyone saw the being go to, at least once.
    pub(crate) fn destinations(&self) -> impl Iterator<Item = PlaceId> {
        self.0.iter().map(|run| run.to)
    }

    /// How many watchers the runs add to their first ones.
    pub(crate) fn implied_watchers(&self) -> usize {
        self.0.iter().map(|run| run.last().0.saturating_sub(run.by.0) as usize).fold(0, usize::saturating_add)
    }

    pub(crate) fn forget_watcher(&mut self, watcher: BeingId) {
        let Some(index) = self.run_of(watcher) else { return };
        let run = self.0[index];
        let before = Run::new(Some(run.by.0), watcher.0.checked_sub(1), run.to);
        let after = Run::new(watcher.0.checked_add(1), Some(run.last().0), run.to);
        self.0.splice(index..=index, before.into_iter().chain(after));
    }

    pub(crate) fn forget_place(&mut self, place: PlaceId) {
        self.0.retain(|run| run.to != place);
    }

    fn run_of(&self, watcher: BeingId) -> Option<usize> {
        let index = self.0.partition_point(|run| run.last() < watcher);
        self.0.get(index).filter(|run| run.by <= watcher).map(|_| index)
    }
}

impl FromIterator<Sighting> for Sightings {
    /// Takes at most one sighting for each watcher, in any order.
    fn from_iter<I: IntoIterator<Item = Sighting>>(sightings: I) -> Self {
        let mut sightings = Vec::from_iter(sightings);
        sightings.sort_by_key(|sighting| sighting.by);
        let runs = sightings.chunk_by(|one, next| one.to == next.to && next.by.0 - one.by.0 == 1);
        Self(runs.filter_map(|run| Run::new(Some(run[0].by.0), run.last().map(|it| it.by.0), run[0].to)).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn runs_agree_with_a_plain_map(seen in prop::collection::btree_map(0..12u32, 0..2u32, 0..12), gone in 0..12u32) {
            let collect = |seen: &BTreeMap<u32, u32>| -> Sightings {
                seen.iter().rev().map(|(by, to)| Sighting { by: BeingId(*by), to: PlaceId(*to) }).collect()
            };
            let (mut sightings, mut seen) = (collect(&seen), seen);
            sightings.forget_watcher(BeingId(gone));
            seen.remove(&gone);

            prop_assert_eq!(&sightings, &collect(&seen));
            prop_assert!(sightings.iter().map(|it| (it.by.0, it.to.0)).eq(seen.clone()));
            for watcher in 0..12 {
                prop_assert_eq!(sightings.destination(BeingId(watcher)).map(|to| to.0), seen.get(&watcher).copied());
            }
        }
    }
}
