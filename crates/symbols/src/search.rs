//! Finding a picture to choose.

use std::collections::HashSet;

use crate::lexicon::{noun, nouns};
use crate::picture::Picture;
use crate::symbol::Symbol;
use crate::words::words;

/// Pictures for what someone has typed so far, best first: its own, those with a word that begins like its last, and
/// then others of the same kind.
pub fn search(text: &str) -> Vec<&'static Picture> {
    let Some(last) = words(text).pop() else { return Vec::new() };
    let symbol = Symbol::read(text);

    let mut alike: Vec<_> = nouns().filter(|it| it.word.split('-').any(|part| part.starts_with(&last.text))).collect();
    alike.sort_by_key(|noun| (noun.word != noun.picture().id, !noun.is_definite(), noun.word.len(), noun.word));

    let best = symbol.main.or(alike.first().map(|noun| noun.picture()));
    let kind: Vec<_> = best.and_then(|picture| noun(picture.id)).into_iter().flat_map(|it| it.tags()).collect();
    let mut kin: Vec<_> = nouns()
        .filter(|noun| noun.word == noun.picture().id)
        .map(|noun| (kind.iter().filter(|tag| !noun.has(tag)).count(), noun.picture()))
        .filter(|(unshared, _)| *unshared < kind.len())
        .collect();
    kin.sort_by_key(|(unshared, picture)| (*unshared, picture.id));

    let own = symbol.main.into_iter().chain(symbol.companions);
    let found = own.chain(alike.iter().map(|noun| noun.picture())).chain(kin.iter().map(|(_, picture)| *picture));
    let mut seen = HashSet::new();
    found.filter(|picture| seen.insert(picture.id)).collect()
}
