//! Words into terms: the longest known phrases, with plurals and compounds undone.

use crate::guess::{ENDINGS, halves, part, respelled, stem};
use crate::lexicon::{Entry, Link, Modifier, Noun, entry};
use crate::words::{Word, words};

const LONGEST_PHRASE: usize = 4;

/// An ending, and what the singular has in its place.
const PLURALS: &[(&str, &str)] = &[
    ("s", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("ses", "s"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("oes", "o"),
    ("men", "man"),
];

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Term {
    pub noun: Option<Noun>,
    pub modifier: Option<&'static Modifier>,
    pub link: Option<Link>,
    pub is_plural: bool,
    /// What an unknown word seems to be made from, as "howling" is from "howl".
    pub root: Option<Noun>,
    /// The word is not listed, and may not mean the noun.
    pub is_guess: bool,
    /// It ends in -ing and stands by itself, so it may be a verb.
    pub is_participle: bool,
    pub is_possessive: bool,
}

impl Term {
    fn of((entry, is_plural): (Entry, bool)) -> Self {
        Self { noun: entry.noun, modifier: entry.modifier, link: entry.link, is_plural, ..Self::default() }
    }

    /// Whether it names something, and cannot be read as only describing the next word.
    pub fn is_thing(&self) -> bool {
        self.modifier.is_none() && self.noun.is_some_and(Noun::is_definite)
    }

    /// The same, with what its place among the words says.
    fn written_as(mut self, words: &[Word]) -> Self {
        if let [word] = words
            && word.text.ends_with("ing")
        {
            self.is_participle = !word.follows_hyphen && !self.noun.is_some_and(Noun::is_literal);
            // "Sword-wielding" begins no new part of the phrase, and "a cat eating fish" takes nothing back.
            self.link = self.link.filter(|link| (*link == Link::Cancels) == word.follows_hyphen);
        }
        self.is_possessive = words.last().is_some_and(|word| word.is_possessive);
        // "The king's horse" wears no crown.
        self.modifier = self.modifier.filter(|_| !self.is_possessive || self.noun.is_none());
        self
    }
}

pub(crate) fn terms(text: &str) -> Vec<Term> {
    let words = words(text);
    let (mut rest, mut found) = (words.as_slice(), Vec::new());
    while let Some(first) = rest.first() {
        let phrase = (1..=rest.len().min(LONGEST_PHRASE)).rev().find_map(|length| {
            let joined = rest[..length].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join("-");
            Some((length, look_up(&joined).or_else(|| closed_up(&rest[..length]))?))
        });
        let (taken, after) = rest.split_at(phrase.map_or(1, |(length, _)| length));
        match phrase {
            Some((_, (Entry { rewrite: Some(words), .. }, _))) => found.extend(terms(words)),
            Some((_, entry)) => found.push(Term::of(entry).written_as(taken)),
            None => {
                let (front, term) = unknown(&first.text);
                found.extend(front.into_iter().chain([term.written_as(taken)]));
            }
        }
        rest = after;
    }
    found
}

/// The entry for a word, and whether the word is its plural.
fn look_up(word: &str) -> Option<(Entry, bool)> {
    let singular = |(ending, instead): &(&str, &str)| {
        let entry = entry(&format!("{}{instead}", word.strip_suffix(ending)?))?;
        entry.link.is_none().then_some((entry, true))
    };
    entry(word).map(|entry| (entry, false)).or_else(|| PLURALS.iter().find_map(singular))
}

/// "Paint brush" as "paintbrush". A silver fish stays a fish, so a modifier is never joined.
fn closed_up(words: &[Word]) -> Option<(Entry, bool)> {
    let [front, back] = words else { return None };
    let is_plain = |word: &Word| word.text.len() >= 3 && entry(&word.text).is_none_or(|it| it.link.is_none());
    let describes = entry(&front.text).is_some_and(|it| it.modifier.is_some());
    let found = look_up(&format!("{}{}", front.text, back.text))?;
    (is_plain(front) && is_plain(back) && !describes && found.0.noun.is_some_and(Noun::is_literal)).then_some(found)
}

/// The best reading of a word that is not listed, after the first half if it is a compound.
fn unknown(word: &str) -> (Option<Term>, Term) {
    if let Some((front, back)) = compound(word) {
        // A frostwolf is a wolf, but a brainstorm is no storm.
        return (Some(front), Term { is_guess: front.modifier.is_none(), ..back });
    }
    let root = stem(word);
    let noun = if root.is_none() { respelled(word) } else { None };
    (None, Term { noun, is_guess: noun.is_some(), root: root.or_else(|| part(word)), ..Term::default() })
}

/// "Frostwolf" as "frost" and "wolf". Two short words, as in "Barrat", are more likely a name.
fn compound(word: &str) -> Option<(Term, Term)> {
    halves(word).filter(|_| word.len() >= 7).find_map(|(front, back)| {
        let is_ending = ENDINGS.contains(&back.trim_end_matches('s'));
        let (front, back) = (Term::of((entry(front)?, false)), Term::of(look_up(back)?));
        let is_known = front.modifier.is_some() || (front.noun.is_some() && !is_ending);
        (is_known && front.link.is_none() && back.noun.is_some()).then_some((front, back))
    })
}
