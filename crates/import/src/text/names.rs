//! The words on a line that could be a name, weighed by how they look. [`super::naming`] adds where they stand.

use std::ops::Range;

use crate::label::{self, Field};
use crate::value::is_blank;
use crate::words;

/// Words that could be a being's name.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub range: Range<usize>,
    pub source: Source,
    pub weight: i32,
}

/// How a line offers a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// `Name: Mira`, or a cell under that label.
    Label,
    /// Before the values on the same line.
    LeadIn,
    Heading(u8),
    /// A line that is all bold.
    Bold,
    /// An item of a list.
    Item,
    /// A short line with no mark on it.
    Bare,
}

impl Source {
    pub fn weight(self) -> i32 {
        match self {
            Self::Label => 14,
            Self::LeadIn | Self::Heading(_) => 11,
            Self::Bold => 8,
            Self::Bare => 5,
            Self::Item => 4,
        }
    }
}

/// What the label "Name" adds. "Monster" and "NPC" also head other things, and add nothing.
pub(super) const CALLED_NAME: i32 = 8;
const CAPITALS: i32 = 3;
/// As in `2d4 moths`.
const COUNTED: i32 = 4;
/// For the bold words of a sentence.
pub(super) const EMPHASISED: i32 = 4;

/// How much the words look like a name, or nothing if they cannot be one.
pub(super) fn looks(text: &str) -> Option<i32> {
    const USUAL_WORDS: usize = 5;
    const MOST_WORDS: usize = 9;
    let length = text.split_whitespace().take(MOST_WORDS + 1).count();
    let is_possible = length <= MOST_WORDS
        && text.matches(char::is_alphabetic).nth(usize::from(text.is_ascii())).is_some()
        && !text.starts_with(['(', '[', '<', '+', '@', '%', '{'])
        && (!text.ends_with(['.', ',', ';', '?']) || text.ends_with(" Jr.") || text.ends_with(" Sr."))
        && !is_prose(text)
        && (text.contains('(') || !text.contains(')'))
        && (!words::ends_in_joint(text) || text.ends_with(" of") && text.contains(", ") && is_title(text))
        && !words::is_section(text)
        && !is_labelled_value(text)
        && !label::are_several(text)
        && !is_byline(text)
        && !pattern!(r"(?i-u) (?:character|generator)$").is_match(text);
    let sort = match () {
        _ if !is_possible => return None,
        _ if words::is_description(text) || words::is_row(text) => -7,
        _ if words::is_sort(text) || label::at_start(text).is_some() => -3,
        _ => 0,
    };
    Some(if is_title(text) { CAPITALS } else { 0 } + sort - length.saturating_sub(USUAL_WORDS) as i32)
}

/// Whether the words are a label and what it takes: `Level 2`, `AL N` or `Treasure None`, but not `Treasure Mimic`.
fn is_labelled_value(text: &str) -> bool {
    label::at_start(text).is_some_and(|(field, length)| {
        let value = text[length..].trim_start();
        let is_short = field == Field::Alignment && value.len() == 1 || value.bytes().all(|byte| byte.is_ascii_digit());
        !value.is_empty() && (is_short || is_blank(value) || field == Field::Alignment && words::is_description(value))
    })
}

/// Whether the words are as long as a line of a page, or a sentence ends among them.
pub(super) fn is_prose(text: &str) -> bool {
    text.len() > 70 || text.contains(". ") && pattern!(r"\b[a-z]{3,}\. ").is_match(text)
}

/// Whether a word is all in lower case, as most of a sentence's are.
pub(super) fn is_plain_word(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Whether the words credit somebody or give a date: `Played by Nils`.
fn is_byline(text: &str) -> bool {
    pattern!(concat!(
        r"(?i-u)^(?:[a-z]+ed |art |run |drawn |written )?by |^player: ",
        r"|^(?:source|copyright|https?)\b|^[a-z]+day,? [a-z0-9 ,]*[0-9]{4}$",
    ))
    .is_match(text)
}

/// Whether the words read as what somebody is known as: `The Bear of Norrholt`, or `Big, loud and unlucky`.
pub(super) fn is_epithet(text: &str) -> bool {
    text.starts_with("The ") || text.contains(" of ") || !is_title(text)
}

/// Whether every word of weight has a capital.
pub(super) fn is_title(text: &str) -> bool {
    let is_lower = |word: &str| word.starts_with(char::is_lowercase);
    !is_lower(text)
        && !text.split(['(', ',']).take(1).flat_map(str::split_whitespace).any(|it| it.len() > 3 && is_lower(it))
}

/// The name in a heading, without a part such as the last of `Mira – Character Sheet`.
pub(super) fn of_heading(text: &str) -> Option<(&str, i32)> {
    let name = match clauses(text)[..] {
        [(name, false), (part, _)] | [(part, false), (name, _)] if words::is_section(part) => name,
        _ => text,
    };
    of_line(name)
}

/// The name in a line of its own, without a byline in brackets after it.
pub(super) fn of_line(text: &str) -> Option<(&str, i32)> {
    let name = text.rsplit_once('(').filter(|(_, note)| is_byline(note)).map_or(text, |(name, _)| name.trim_end());
    let name = words::unannounced(name);
    Some((name, looks(name)?))
}

/// The name in an item of a list, such as `1d6 tomb beetles`.
pub(super) fn of_item(text: &str) -> Option<(&str, i32)> {
    let (name, count) = uncounted(text.trim_end_matches([':', ',']));
    // "12 CON" is a score.
    Some((name, counted_looks(name, count).filter(|_| label::whole(name).is_none())?))
}

/// What is counted is a name, even if it is as plain as `2d4 undead warriors`.
fn counted_looks(name: &str, count: i32) -> Option<i32> {
    looks(name).map(|looks| if count > 0 { looks.max(0) + count } else { looks })
}

/// The names among the words before a line's values: `Salt Wight (`, `Moth Abbot: a pale thing; ` or `Here are 2d4 moths (`.
pub(super) fn lead_ins(before: &str, has_level: bool) -> Vec<(&str, i32)> {
    const BEFORE_BRACKET: i32 = 3;
    const AFTER_NAME: i32 = -4;
    const BEFORE_OTHER_NAME: i32 = -3;
    const SENTENCE: i32 = -4;
    // "Mira (human, " has gone on to describe her.
    let before = before
        .rsplit_once(['(', '['])
        .filter(|(_, open)| !open.contains([')', ']']))
        .map_or((before, false), |it| (it.0, true));
    let (before, is_bracketed) = before;
    let clauses = clauses(before);
    let mut found: Vec<(&str, i32)> = Vec::new();
    for (index, (clause, ends_sentence)) in clauses.iter().enumerate() {
        let (name, count) = uncounted(words::unannounced(undescribed(clause, has_level)));
        if is_value(name) && (index > 0 || name.contains(|it: char| it.is_ascii_digit())) {
            continue;
        }
        // In "Chaotic Level 3 Cleric", the first word belongs to the class.
        let Some(looks) = counted_looks(name, count).filter(|_| !(has_level && words::is_description(name))) else {
            continue;
        };
        let opens_sentence = index > 0 && clauses[index - 1].1 && is_sentence(clauses[index - 1].0);
        // With no capitals anywhere, their lack says nothing.
        let is_cased = is_title(name) || !before.contains(char::is_uppercase);
        if opens_sentence && is_cased && (looks >= CAPITALS || !ends_sentence) {
            found.iter_mut().for_each(|(_, weight)| *weight = (*weight).min(looks) + BEFORE_OTHER_NAME);
        }
        let signs = [
            (is_bracketed && index > 0 && index + 1 == clauses.len(), BEFORE_BRACKET),
            (count == 0 && !opens_sentence && found.iter().any(|(_, weight)| *weight >= 0), AFTER_NAME),
            (*ends_sentence && !is_title(name), SENTENCE),
        ];
        found.push((name, looks + total(&signs)));
    }
    found
}

/// Whether a clause that ends with a full stop is a sentence, and not a name. In capitals only its verb can show that.
fn is_sentence(clause: &str) -> bool {
    !is_title(clause) || pattern!(r"(?-u)\b(?:IS|ARE|HAS|HAVE|CAN)\b").is_match(clause)
}

/// Whether the words are a value with a label that is not known: `SZ M` or `Grit +1`.
fn is_value(text: &str) -> bool {
    pattern!(r"^(?:[A-Z]{2,3} (?:[A-Z]|[0-9]+)|\S+ [+−-][0-9]+)$").is_match(text)
}

/// Whether the words read as a scrap of a sentence, a label or a part of some value, however well they are placed.
pub(super) fn is_fragment(text: &str) -> bool {
    !is_title(text) && text.split(' ').nth(2).is_some() && words::has_joint(text)
        || text.contains(" is ")
        || text.len() > "Al".len() && label::whole(text).is_some()
        || text.split(' ').any(|word| is_measure(word) || word.eq_ignore_ascii_case("name"))
}

/// Whether a word is dice or a distance, such as `2d6` or `30'`.
fn is_measure(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
        && pattern!(r#"^[0-9]+(?:[dD][0-9]+(?:[+-][0-9]+)?|['’"”]|ft)$"#).is_match(word)
}

/// The sum of the weights of the signs that are seen.
pub(super) fn total(signs: &[(bool, i32)]) -> i32 {
    signs.iter().filter(|(is_seen, _)| *is_seen).map(|(_, weight)| weight).sum()
}

/// The last few clauses of a text, each with whether a full stop ends it.
fn clauses(text: &str) -> Vec<(&str, bool)> {
    const MOST: usize = 6;
    let (mut clauses, mut start) = (Vec::new(), 0);
    for gap in pattern!(r"\b(?:St|Mr|Mrs|Ms|Dr|Fr|Sr|Sgt|Capt|Lt|[A-Z])\. |([.!?](?: |$)|[;:\t—]| [-–] | {3,})")
        .captures_iter(text)
    {
        if let Some(gap) = gap.get(1) {
            clauses.push((&text[start..gap.start()], gap.as_str().starts_with('.')));
            start = gap.end();
        }
    }
    clauses.push((&text[start..], false));
    clauses
        .iter_mut()
        .for_each(|(clause, _)| *clause = clause.trim_matches([' ', ',', '-', '–', '#', '"', '·', '•', '=']));
    clauses.retain(|(clause, _)| !clause.is_empty());
    clauses.split_off(clauses.len().saturating_sub(MOST))
}

/// A name without what follows it to say who they are: `Wat, human male` or `Wat, a ferryman`. `Rat, Giant` is whole.
fn undescribed(mut name: &str, has_level: bool) -> &str {
    while let Some((head, tail)) = name.rsplit_once([',', '(']) {
        let tail = tail.trim_matches([' ', ')']);
        // "GUARD, DWARF FIGHTER" is how an index names it.
        let is_indexed = tail.contains(' ') && !name.contains(char::is_lowercase);
        let is_calling =
            name[head.len()..].starts_with(',') && tail.contains(' ') && tail.split(' ').all(is_plain_word);
        let is_aside =
            is_title(head) && (tail.starts_with("a ") || tail.starts_with("an ") || is_calling) || is_byline(tail);
        if !(is_aside
            || is_value(tail)
            || words::is_description(tail) && !is_indexed
            || has_level && words::is_sort(tail))
        {
            break;
        }
        name = head.trim_end();
    }
    // "Wolves 2d6 30' x 30'"
    while let Some((head, _)) = name.rsplit_once(' ').filter(|(_, last)| is_measure(last)) {
        name = head.trim_end_matches([' ', ',']).trim_end_matches(" x");
    }
    // "The ogre has", "Ys is a"
    while words::ends_in_joint(name) {
        name = name.rsplit_once(' ').map_or("", |(head, _)| head.trim_end_matches([' ', ',']));
    }
    name
}

/// A name without the number of them, and the weight that a number adds.
fn uncounted(text: &str) -> (&str, i32) {
    let counted = pattern!(concat!(
        r"(?i)^(?:.* )?(?:\d+d|d|\d+[-–])?\d+(?:\+\d+| ?[x×])?[.)]? +([^\d()]+(?:\([^\d()]+\))?)$|^(.*?) (?:\((?:\d+d|\d+[-–]|x)?\d+\)|[x×]\d+)$",
        r"|(?-i)^(?:.* )?(?i:an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve) ([a-z][a-z -]*)$",
    ));
    let Some(found) = counted.captures(text) else { return (text, 0) };
    let name = found.extract::<1>().1[0];
    let is_article = pattern!(r"(?i-u)\ban? $").is_match(&text[..name.as_ptr().addr() - text.as_ptr().addr()]);
    // "2d4 moths, feeding"
    let name = name
        .split_once(", ")
        .filter(|(_, doing)| doing.split(' ').any(|it| it.ends_with("ing")))
        .map_or(name, |it| it.0);
    (name, if is_article { 0 } else { COUNTED })
}
