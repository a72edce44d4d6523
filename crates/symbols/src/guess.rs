//! What a word that the lexicon lacks is probably made from.

use crate::lexicon::{Noun, noun};

const LONGEST_WORD: usize = 24;
/// A shorter word with two letters swapped is too often another word, or a name.
const SHORTEST_MISSPELLING: usize = 6;

const PREFIXES: &[&str] = &["were", "arch", "mega", "micro", "demi", "semi", "super", "ultra", "proto", "mini"];

/// Nouns that more often just end a word, as in "kinship", "rampant" and "portable".
pub(crate) const ENDINGS: &[&str] = &[
    "age", "ant", "art", "cable", "city", "dance", "dish", "ent", "hood", "ion", "king", "list", "mine", "miner",
    "nation", "plate", "ring", "ship", "stable", "table", "tent", "ward", "wing",
];

/// An ending, and what the stem has in its place. A stem may also have lost an e, or doubled its last letter.
const SUFFIXES: &[(&str, &str)] = &[
    ("ing", ""),
    ("ed", ""),
    ("ied", "y"),
    ("er", ""),
    ("ier", "y"),
    ("or", ""),
    ("y", ""),
    ("ery", ""),
    ("ry", ""),
    ("ish", ""),
    ("like", ""),
    ("ly", ""),
    ("ling", ""),
    ("let", ""),
    ("kin", ""),
    ("folk", ""),
    ("ness", ""),
    ("iness", "y"),
    ("lessness", ""),
    ("fulness", ""),
    ("ful", ""),
    ("iful", "y"),
    ("ous", ""),
    ("ious", "y"),
    ("ment", ""),
    ("ion", ""),
    ("ation", ""),
    ("ive", ""),
    ("ic", ""),
    ("ic", "y"),
    ("ical", ""),
    ("ical", "y"),
    ("al", ""),
    ("ian", ""),
    ("ism", ""),
    ("ist", ""),
    ("ist", "y"),
    ("ity", ""),
    ("hood", ""),
    ("craft", ""),
];

/// Each way to cut a word in two, with three letters or more on each side.
pub(crate) fn halves(word: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    let cuts = if word.len() <= LONGEST_WORD { 3..word.len().saturating_sub(2) } else { 0..0 };
    cuts.filter_map(|cut| word.split_at_checked(cut))
}

/// The noun under a suffix, as in "howling".
pub(crate) fn stem(word: &str) -> Option<Noun> {
    let word = word.strip_suffix('s').filter(|rest| !rest.ends_with(['s', 'u'])).unwrap_or(word);
    SUFFIXES.iter().find_map(|(suffix, instead)| {
        // A short stem under a Latin ending is seldom the word that it looks like: "signal", "passive".
        let shortest = if ["al", "ic", "ion", "ity", "ive", "or", "ry"].contains(suffix) { 5 } else { 4 };
        let stem = word.strip_suffix(suffix).filter(|stem| stem.len() >= shortest)?;
        let undoubled = matches!(stem.as_bytes(), [.., one, other] if one == other && one.is_ascii());
        let undoubled = undoubled.then(|| &stem[..stem.len() - 1]).filter(|_| matches!(*suffix, "ing" | "ed"));
        noun(&format!("{stem}{instead}")).or_else(|| noun(&format!("{stem}e"))).or_else(|| noun(undoubled?))
    })
}

/// The noun after a prefix, as in "wererat", or else a long one at either end, as in "Stormbringer".
pub(crate) fn part(word: &str) -> Option<Noun> {
    let backs = halves(word).map(|(_, back)| back).filter(|back| !ENDINGS.contains(back));
    let mut ends = backs.chain(halves(word).rev().map(|(front, _)| front));
    PREFIXES
        .iter()
        .find_map(|prefix| noun(word.strip_prefix(prefix)?))
        .or_else(|| ends.find_map(|end| noun(end).filter(|noun| end.len() >= 5 && noun.is_literal())))
}

/// The thing that this would name but for a slip: two letters swapped, or one doubled or left single.
pub(crate) fn respelled(word: &str) -> Option<Noun> {
    if !word.is_ascii() || !(SHORTEST_MISSPELLING..=LONGEST_WORD).contains(&word.len()) {
        return None;
    }
    let spellings = (1..word.len() - 1).flat_map(|at| {
        let (front, one, other, back) = (&word[..at], &word[at..=at], &word[at + 1..at + 2], &word[at + 2..]);
        let mended = if one == other { format!("{front}{one}{back}") } else { format!("{front}{other}{one}{back}") };
        [mended, format!("{front}{one}{one}{other}{back}")]
    });
    let is_thing = |noun: &Noun| noun.is_literal() || noun.has("creature");
    spellings.filter(|it| it.len() >= SHORTEST_MISSPELLING).find_map(|it| noun(&it).filter(is_thing))
}
