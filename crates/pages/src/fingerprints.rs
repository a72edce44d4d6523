//! Telling whether the inputs of a fragment have changed, without keeping them.

use std::hash::{BuildHasher, Hash, Hasher};

use silvercord_rules::view::BeingView;
use silvercord_rules::{Difference, View};

pub(crate) fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// Hashes an iterator's items without collecting them.
pub(crate) struct Each<I>(pub I);

impl<I: Iterator<Item: Hash> + Clone> Hash for Each<I> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.clone().inspect(|item| item.hash(hasher)).count().hash(hasher);
    }
}

/// The fingerprint of each being in a view. Most moves change a being or two, and only those are hashed again.
#[derive(Debug, Default)]
pub(crate) struct BeingFingerprints(Vec<u64>);

impl BeingFingerprints {
    /// `difference` is from the view that it was last given, if any.
    pub fn update(&mut self, view: &View, difference: &Difference) {
        match difference {
            Difference::Beings(changed) if self.0.len() == view.beings.len() => {
                changed.iter().for_each(|&index| self.0[index] = fingerprint(&view.beings[index]));
            }
            _ => self.0 = view.beings.iter().map(fingerprint).collect(),
        }
    }

    /// `being` is one of the view's own, and not a copy.
    pub fn of(&self, view: &View, being: &BeingView) -> u64 {
        self.0[view.beings.element_offset(being).expect("the being is in the view")]
    }
}
