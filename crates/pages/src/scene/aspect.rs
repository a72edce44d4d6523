//! A being can be in the scene twice: as a mind, and as a body.

use silvercord_rules::Name;

use crate::fragments::Id;

/// Which part of a being a figure shows.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Aspect {
    Mind,
    Body,
}

impl Aspect {
    /// The id of the element that shows this part of a being.
    pub fn id(self, being: &Name) -> Id {
        Id::named(if self == Self::Mind { "mind" } else { "body" }, being)
    }
}
