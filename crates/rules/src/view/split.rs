//! A party that is split, and which part of it the table screen shows.

use serde::Serialize;

use crate::access::sight::{self, Viewpoint};
use crate::state::{BeingId, Viewer};
use crate::value::name::Name;

/// The party is in groups that cannot all see the same things.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct SplitView {
    /// The group that the screen shows. With none, it shows only what all the players know.
    pub shown: Vec<Name>,
    /// For the referee alone: every group.
    pub groups: Vec<Vec<Name>>,
}

impl SplitView {
    pub(super) fn new(viewpoint: &Viewpoint) -> Option<Self> {
        let table = viewpoint.table;
        if matches!(viewpoint.viewer, Viewer::Seat(_)) {
            return None;
        }
        let groups = Some(sight::split_party(table)).filter(|groups| !groups.is_empty())?;
        let names = |group: &Vec<BeingId>| {
            group.iter().filter(|id| viewpoint.knows(**id)).map(|id| table[*id].name.clone()).collect()
        };
        let shown = groups.iter().find(|group| table.screen_follows.is_some_and(|id| group.contains(&id)));
        Some(Self {
            shown: shown.map(names).unwrap_or_default(),
            groups: if viewpoint.is_referee() { groups.iter().map(names).collect() } else { Vec::new() },
        })
    }
}
