//! Text into terms: the longest known phrases, with plurals and compounds undone.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::lexicon::{ENTRIES, Entry, Link, Modifier, Noun};

const LONGEST_PHRASE: usize = 4;
const LONGEST_COMPOUND: usize = 24;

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
const SUFFIXES: &[&str] = &["ing", "ed", "er", "ers", "y", "ish", "like", "ly", "ling", "let", "ness", "ful", "ous"];

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Term {
    pub noun: Option<&'static Noun>,
    pub modifier: Option<&'static Modifier>,
    pub link: Option<Link>,
    pub is_plural: bool,
    /// What an unknown word seems to be made from, as "howling" is from "howl".
    pub root: Option<&'static Noun>,
    /// It ends in -ing and stands by itself, so it may be a verb.
    pub is_participle: bool,
}

impl Term {
    fn of(entry: &'static Entry) -> Self {
        Self { noun: entry.noun.as_ref(), modifier: entry.modifier, link: entry.link, ..Self::default() }
    }

    pub fn is_known(&self) -> bool {
        self.noun.is_some() || self.modifier.is_some()
    }
}

pub(crate) struct Word {
    pub text: String,
    follows_hyphen: bool,
}

/// Words in lower case and without accents. A pause is the word "and", and each emoji is a word.
pub(crate) fn words(text: &str) -> Vec<Word> {
    let letters = text.nfkd().filter(|letter| !is_combining_mark(*letter)).flat_map(char::to_lowercase);
    let (mut words, mut run, mut gap) = (Vec::new(), String::new(), ' ');
    for letter in letters.chain([' ']) {
        if letter.is_alphabetic() {
            run.push(letter);
            continue;
        }
        let (text, is_possessive) = (std::mem::take(&mut run), matches!(gap, '\'' | '’'));
        if !(text.is_empty() || is_possessive && text == "s") {
            words.push(Word { text, follows_hyphen: gap == '-' });
        }
        gap = letter;
        match letter {
            ',' | ';' | ':' | '(' | '.' | '—' | '&' => words.push(Word { text: "and".into(), follows_hyphen: false }),
            '\u{2190}'.. => words.push(Word { text: letter.into(), follows_hyphen: false }),
            _ => {}
        }
    }
    words
}

pub(crate) fn terms(text: &str) -> Vec<Term> {
    let words = words(text);
    let (mut rest, mut found) = (words.as_slice(), Vec::new());
    while let Some(first) = rest.first() {
        let phrase = (1..=rest.len().min(LONGEST_PHRASE)).rev().find_map(|length| {
            let joined = rest[..length].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join("-");
            Some((length, look_up(&joined)?))
        });
        let is_participle = first.text.ends_with("ing") && !first.follows_hyphen;
        match phrase {
            Some((_, (Entry { rewrite: Some(words), .. }, _))) => found.extend(terms(words)),
            Some((_, (entry, is_plural))) => found.push(Term { is_plural, ..Term::of(entry) }),
            None => match compound(&first.text) {
                Some(parts) => found.extend(parts),
                None => found.push(Term { root: root(&first.text), is_participle, ..Term::default() }),
            },
        }
        rest = &rest[phrase.map_or(1, |(length, _)| length)..];
    }
    found
}

/// The entry for a word, and whether the word is its plural.
fn look_up(word: &str) -> Option<(&'static Entry, bool)> {
    let singular = |(ending, instead): &(&str, &str)| {
        let entry = ENTRIES.get(format!("{}{instead}", word.strip_suffix(ending)?).as_str())?;
        entry.link.is_none().then_some((entry, true))
    };
    ENTRIES.get(word).map(|entry| (entry, false)).or_else(|| PLURALS.iter().find_map(singular))
}

/// Each way to cut a word in two.
fn halves(word: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    let cuts = if word.len() <= LONGEST_COMPOUND { 1..word.len() } else { 0..0 };
    cuts.filter_map(|cut| word.split_at_checked(cut))
}

/// "Frostwolf" as "frost" and "wolf". Two short words, as in "Barrat", are more likely a name.
fn compound(word: &str) -> Option<[Term; 2]> {
    halves(word).filter(|(front, back)| front.len().min(back.len()) >= 3 && word.len() >= 7).find_map(
        |(front, back)| {
            let (front, (back, is_plural)) = (Term::of(ENTRIES.get(front)?), look_up(back)?);
            (front.is_known() && back.noun.is_some()).then(|| [front, Term { is_plural, ..Term::of(back) }])
        },
    )
}

/// The noun under a suffix, or else a long one at either end, as in "Stormbringer".
fn root(word: &str) -> Option<&'static Noun> {
    let noun = |word: &str| ENTRIES.get(word)?.noun.as_ref();
    let mut stems = SUFFIXES.iter().filter_map(|suffix| word.strip_suffix(suffix)).filter(|stem| stem.len() >= 4);
    let mut ends = halves(word).map(|(_, back)| back).chain(halves(word).rev().map(|(front, _)| front));
    stems
        .find_map(|stem| noun(stem).or_else(|| noun(&format!("{stem}e"))))
        .or_else(|| ends.find_map(|end| noun(end).filter(|_| end.len() >= 5)))
}
