//! What a place's symbol comes apart into.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::picture::Picture;
use crate::rows::rows;
use crate::terms::terms;

const MOST_CONTENTS: usize = 5;

/// A place from inside.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Interior {
    /// What hangs around the edges: a house's walls, or a forest's trees.
    pub surround: Vec<&'static Picture>,
    /// What floats within. The others circle the first.
    pub contents: Vec<&'static Picture>,
}

static INTERIORS: LazyLock<HashMap<&str, Interior>> = LazyLock::new(|| {
    let listed = rows(include_str!("../lexicon/interiors.txt")).flat_map(|row| {
        let pictures = |cell| row.words(cell).map(Picture::listed).collect();
        let interior = Interior { surround: pictures(1), contents: pictures(2) };
        row.words(0).map(move |id| (Picture::listed(id).id, interior.clone()))
    });
    listed.collect()
});

impl Interior {
    /// The inside of a place that is drawn as `outside`. Things that its description names come before the usual ones.
    pub fn of(outside: Option<&'static Picture>, description: &str) -> Self {
        let usual = outside.and_then(|picture| INTERIORS.get(picture.id)).cloned();
        let usual = usual.unwrap_or_else(|| Self { surround: outside.into_iter().collect(), contents: Vec::new() });
        let nouns = terms(description)
            .into_iter()
            .filter_map(|term| term.noun)
            .filter(|noun| noun.is_definite() && !noun.has("building"));
        let named = nouns.map(|noun| noun.picture()).filter(|picture| Some(*picture) != outside);
        let mut contents = Vec::new();
        for picture in named.chain(usual.contents).filter(|picture| !usual.surround.contains(picture)) {
            if contents.len() < MOST_CONTENTS && !contents.contains(&picture) {
                contents.push(picture);
            }
        }
        Self { surround: usual.surround, contents }
    }
}
