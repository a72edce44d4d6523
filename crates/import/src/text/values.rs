//! Telling a line of values from prose that mentions some.

use super::lines::Line;
use super::markup::Plain;
use super::names;
use super::scan::Mark;
use crate::label::Field;
use crate::words;

/// Whether the marks on a line are values. `above` is the line before it in the same paragraph.
pub(super) fn are_values(text: &str, marks: &[Mark], plain: &Plain, above: Option<&Line>) -> bool {
    match marks.first().map(|first| before(text, first)) {
        None => false,
        // "## Level 1" is a floor of a dungeon.
        Some("")
            if plain.heading.is_some()
                && matches!(marks, [it] if it.field == Field::Level && !it.is_classed && !it.is_separated) =>
        {
            false
        }
        Some("") => opens_with_values(text, marks, above),
        Some(before) => has_values_after(before, text, marks, plain),
    }
}

/// The words before a line's first value.
pub(super) fn before<'a>(text: &'a str, first: &Mark) -> &'a str {
    text[..first.start].trim_start_matches(['#', '(', '[', ' ', '"', '\t'])
}

pub(super) fn is_brief(text: &str) -> bool {
    text.split_ascii_whitespace().nth(4).is_none()
}

/// Whether a line that opens with a label holds values, and is not prose that wrapped just before one.
fn opens_with_values(text: &str, marks: &[Mark], above: Option<&Line>) -> bool {
    let first = &marks[0];
    let is_shouted = !text[..first.value.start].contains(char::is_lowercase) && text.contains(char::is_lowercase);
    let is_plain = first.is_separated || first.field.is_wordy() || is_shouted && first.value.start > "WIS ".len();
    if is_plain || first.field == Field::Frequency || above.is_some_and(|above| !above.marks.is_empty()) {
        return true;
    }
    let is_mid_sentence = above.is_some_and(|above| names::is_prose(&above.text) && !above.text.ends_with('.'));
    match marks.iter().filter(|mark| mark.is_number(text)).count() {
        0 => false,
        1 if is_mid_sentence || text.to_ascii_lowercase().ends_with("spell") => false,
        1 => {
            marks.len() > 1
                || first.is_classed && is_brief(&text[first.value.end..])
                || text[first.value.start..].split(['(', '—', '–']).next().is_some_and(is_brief)
                || first.field == Field::HitDice && first.value.start > 0
        }
        2 => !is_mid_sentence || text.split(' ').filter(|word| names::is_plain_word(word)).count() < 3,
        _ => true,
    }
}

/// Whether a line with other words `before` its first label holds values, and is not prose that mentions some.
fn has_values_after(before: &str, text: &str, marks: &[Mark], plain: &Plain) -> bool {
    const LONGEST_LONE_VALUE: usize = 24;
    let numbers = || marks.iter().filter(|mark| mark.is_number(text)).map(|mark| mark.field);
    let is_set_off = before.trim_end_matches(' ').ends_with([':', ',', ';', '(', '[', '.', '-', '–', '—', '\t', ')']);
    let is_enough = match (numbers().count(), marks[0].field) {
        (2.., first) if numbers().any(|field| field != first) => true,
        // "Casts as a 5th level cleric" only compares.
        _ if marks[0].is_classed && pattern!(r"(?i-u)\b(?:as|like|of|by|to|than|with) (?:an? )?$").is_match(before) => {
            false
        }
        // "- Priest: 3rd level cleric." is a remark on the entry above.
        _ if marks[0].is_classed => is_brief(&text[marks[0].value.end..]) && !(plain.is_item && text.ends_with('.')),
        (_, Field::Armour | Field::HitDice)
            if before.ends_with(": ") && !plain.is_item && plain.bold == 0 && is_brief(before) =>
        {
            true
        }
        _ if text.len() - marks[0].start >= LONGEST_LONE_VALUE => false,
        (_, Field::Level) => is_set_off && !text.ends_with('.') && !plain.is_item,
        (_, Field::Armour) => text.ends_with([',', ';']),
        (_, field) => field == Field::HitDice,
    };
    // "…a chief of 4 Hit Dice, AC 15" is part of a description.
    let is_in_titled_sentence = plain.bold > 0
        && !is_set_off
        && before.len() > plain.bold + ": ".len()
        && before.trim_end().rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_lowercase));
    let is_described = is_in_titled_sentence
        || words::ends_in_joint(before)
        || pattern!(r"(?i)\b(?:of|at|as|has|have|with|having) \d\S* (?:hit dic?e|hd)\b").is_match(before);
    is_enough
        && !(is_described && (names::is_prose(text) || plain.bold > 0 || plain.is_item))
        && numbers().any(|field| field.is_key() || field == Field::Armour)
        && (is_set_off
            || text[marks[0].start..].starts_with(|it: char| it.is_ascii_uppercase()) && !is_described
            || is_brief(before)
            || numbers().count() > 2
            || marks[0].is_classed && !names::is_prose(before))
}
