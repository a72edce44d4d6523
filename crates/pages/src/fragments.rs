//! The keyed parts of a live page, and which of them differ from the last time that it was drawn.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::hash::Hash;

use foldhash::HashMap;
use maud::Markup;
use serde::{Serialize, Serializer};
use silvercord_rules::Name;

use crate::fingerprints::fingerprint;

/// An element's id. It is written out only when it is drawn or sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id {
    kind: &'static str,
    /// What tells it from others of its kind.
    which: Option<u64>,
}

impl Id {
    pub fn new(kind: &'static str, which: &(impl Hash + ?Sized)) -> Self {
        Self { kind, which: Some(fingerprint(which)) }
    }

    /// For something that a user has named.
    pub fn named(kind: &'static str, name: &Name) -> Self {
        Self::new(kind, name.key())
    }
}

impl From<&'static str> for Id {
    fn from(kind: &'static str) -> Self {
        Self { kind, which: None }
    }
}

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind)?;
        self.which.map_or(Ok(()), |which| write!(f, "-{which:x}"))
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What is remembered of a fragment: where it is, and the fingerprints of its inputs and of its HTML.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Drawn {
    list: Id,
    id: Id,
    inputs: u64,
    html: u64,
}

/// The fragments of a page. Each is one element with its own id, inside an element marked `data-list`.
pub(crate) struct Fragments<'b> {
    before: &'b [Drawn],
    before_by_id: OnceCell<HashMap<Id, Drawn>>,
    pub now: Vec<Drawn>,
    /// The HTML of those that are new or different.
    pub changed: BTreeMap<Id, String>,
}

impl<'b> Fragments<'b> {
    pub fn after(before: &'b [Drawn]) -> Self {
        Self { before, before_by_id: OnceCell::new(), now: Vec::with_capacity(before.len()), changed: BTreeMap::new() }
    }

    pub fn add(&mut self, list: impl Into<Id>, id: impl Into<Id>, markup: Markup) {
        self.add_lazily(list, id, fingerprint(&markup.0), || markup);
    }

    /// Adds a fragment that is drawn only if `inputs` has changed. That must be the fingerprint of all that `draw` reads.
    pub fn add_lazily(&mut self, list: impl Into<Id>, id: impl Into<Id>, inputs: u64, draw: impl FnOnce() -> Markup) {
        let (list, id) = (list.into(), id.into());
        let before = self.find_before(id);
        let html = before.filter(|it| it.inputs == inputs).map(|it| it.html).unwrap_or_else(|| {
            let markup = draw().into_string();
            let html = fingerprint(&markup);
            if before.is_none_or(|it| it.html != html) {
                self.changed.insert(id, markup);
            }
            html
        });
        self.now.push(Drawn { list, id, inputs, html });
    }

    /// What each list now holds, if that has changed.
    pub fn changed_lists(&self) -> BTreeMap<Id, Vec<Id>> {
        let position = |it: &Drawn| (it.list, it.id);
        if self.before.iter().map(position).eq(self.now.iter().map(position)) {
            return BTreeMap::new();
        }
        let (before, mut now) = (by_list(self.before), by_list(&self.now));
        for (list, ids) in before {
            if *now.entry(list).or_default() == ids {
                now.remove(&list);
            }
        }
        now
    }

    /// After most moves every fragment comes where it came before, and nothing need be looked up.
    fn find_before(&self, id: Id) -> Option<Drawn> {
        let by_id = || self.before.iter().map(|it| (it.id, *it)).collect();
        let in_same_position = self.before.get(self.now.len()).filter(|it| it.id == id);
        in_same_position.or_else(|| self.before_by_id.get_or_init(by_id).get(&id)).copied()
    }
}

fn by_list(fragments: &[Drawn]) -> BTreeMap<Id, Vec<Id>> {
    let mut lists: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for Drawn { list, id, .. } in fragments {
        lists.entry(*list).or_default().push(*id);
    }
    lists
}
