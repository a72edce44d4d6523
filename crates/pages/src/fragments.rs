//! The keyed parts of a live page.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use maud::Markup;
use silvercord_rules::Name;

pub(crate) fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// An element id for something with a user's name in it.
pub(crate) fn key(kind: &str, name: &Name) -> String {
    format!("{kind}-{:x}", fingerprint(name.key()))
}

/// The fragments of a page. Each is one element with its own id, inside an element marked `data-list`.
#[derive(Default)]
pub(crate) struct Fragments {
    /// The fingerprint of each fragment that the page had before, and of each that it has now.
    pub before: HashMap<String, u64>,
    pub now: HashMap<String, u64>,
    pub changed: BTreeMap<String, String>,
    pub lists: BTreeMap<String, Vec<String>>,
}

impl Fragments {
    pub fn add(&mut self, list: &str, id: impl Into<String>, markup: Markup) {
        self.add_lazily(list, id.into(), fingerprint(&markup.0), || markup);
    }

    /// Adds a fragment that is costly to draw. `print` must be the fingerprint of all that `draw` reads.
    pub fn add_lazily(&mut self, list: &str, id: String, print: u64, draw: impl FnOnce() -> Markup) {
        self.lists.entry(list.to_owned()).or_default().push(id.clone());
        if self.before.get(&id) != Some(&print) {
            self.changed.insert(id.clone(), draw().into_string());
        }
        self.now.insert(id, print);
    }
}
