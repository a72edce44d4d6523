//! Lines that were broken by wrapping, and entries that were run together on one line.

use super::scan::{self, Mark};
use crate::label::{self, Field};
use crate::value::is_numeric;
use crate::{limits, words};

/// The entries of a line such as `two ghouls (AC 6, HD 2) and a wight (AC 5, HD 3)`, if it has several.
pub(super) fn run_together(text: &str) -> Option<Vec<&str>> {
    (text.len() >= "A HD1 AC1 B HD1 AC1".len()).then_some(())?;
    pattern!(r"(?-u)\b(?:HD|hd|LV|Hit Dice)\b").find_iter(text).nth(1)?;
    let mut marks = scan::marks(text);
    // A preface may explain the labels.
    let preface = marks.iter().position(|mark| mark.field == Field::Name || mark.is_number(text))?;
    let preface = marks.drain(..preface).rfind(|mark| mark.is_separated && mark.field != Field::Alignment);
    let count = |field: Field| marks.iter().filter(|mark| mark.field == field && mark.is_number(text)).take(2).count();
    let is_repeated = |field: &Field| count(*field) > 1;
    let repeated: Vec<Field> =
        [Field::HitDice, Field::Level, Field::Armour, Field::Morale, Field::Move, Field::Attacks]
            .into_iter()
            .filter(is_repeated)
            .collect();
    if repeated.len() < 2 || !repeated[0].is_key() {
        return None;
    }
    // Each entry opens with the label that the first one opens with.
    let opener = marks.iter().map(|mark| mark.field).find(|field| {
        *field == Field::Name || repeated.contains(field) || *field == marks[0].field && count(*field) > 1
    })?;
    let first = marks.iter().position(|mark| mark.field == opener)?;
    let cuts = marks[first..]
        .windows(2)
        .filter(|pair| pair[1].field == opener)
        .map(|pair| start_of_name(text, &pair[0], &pair[1]));
    let mut start = preface.map_or(0, |last| start_of_name(text, &last, &marks[0]));
    let parts = cuts.chain([text.len()]).map(|cut| &text[std::mem::replace(&mut start, cut)..cut]);
    Some(parts.map(|part| part.trim_matches([' ', ',', ';']).trim_start_matches("and ")).collect())
}

/// Where the words between one entry's last value and the next one's first become the next one's name.
fn start_of_name(text: &str, last: &Mark, first: &Mark) -> usize {
    let start = last.value.start.min(first.start);
    if first.field == Field::Name {
        return first.start;
    }
    let gap =
        pattern!(r"(?: \([^()]*\))?[ .,:;(\[–—-]*$").splitn(&text[start..first.start], 2).next().unwrap_or_default();
    let shouted = pattern!(r"(?:[a-z0-9][.,;)]*|[A-Z]{3}\.) ((?:[A-Z][A-Z'’()-]+,? ?)+)$")
        .captures(gap)
        .and_then(|found| found.get(1));
    let sentence = || pattern!(r"[.!;)\]],? ").find_iter(gap).last().map(|end| end.end());
    start + shouted.map(|name| name.start()).or_else(sentence).or(gap.find(' ')).unwrap_or(gap.len())
}

/// Whether a name, or a label and its number, have been parted by wrapping onto the `next` line.
pub(super) fn is_broken_off(text: &str, next: &str) -> bool {
    if next.is_empty() || next.len() > limits::LINE_BYTES {
        return false;
    }
    let is_shouted = |words: &str| !words.contains(|letter: char| letter.is_lowercase() || letter.is_ascii_digit());
    if text.ends_with(',') && is_shouted(text) && is_shouted(next) && label::at_start(next).is_none() {
        return true;
    }
    // Among entries that run together, a name in capitals begins after a sentence and ends before its values.
    let name_begun =
        text.rsplit_once(". ").map(|(_, rest)| rest).filter(|rest| is_shouted(rest) && !rest.ends_with('.'));
    let is_name = |words: &str| pattern!(r"^[A-Z]{2,}\b").is_match(words) && label::at_start(words).is_none();
    if name_begun.is_some_and(is_name) && is_name(next) && !is_shouted(text) && !is_shouted(next) {
        return true;
    }
    if text.ends_with(',') && label::at_start(next).is_some() && run_together(text).is_some() {
        return true;
    }
    // A form may put each answer under its question.
    let is_question = || {
        pattern!(r"(?i-u)(?:name|class):?$").is_match(text)
            && matches!(label::whole(text), Some(Field::Name | Field::Class))
    };
    if !next.contains(':') && is_question() && label::whole(next).is_none() && !words::is_section(next) {
        return true;
    }
    // What is left is a number, or the "hit dice" or "level" after one.
    if !is_numeric(next) && !next.starts_with(['h', 'H', 'd', 'D', 'l', 'L']) {
        return false;
    }
    let clause = text.rsplit([',', ';', '(']).next().unwrap_or(text).trim_start();
    if is_numeric(next) && !next.starts_with('-') {
        let ends_in_dice = clause.rsplit(' ').next().and_then(label::whole) == Some(Field::HitDice);
        return label::whole(clause).is_some_and(|field| !field.is_wordy()) || ends_in_dice && !is_numeric(clause);
    }
    clause.len() < text.len()
        && pattern!(r"(?i)^(\d\S*|(\d\S* )?hit)$").is_match(clause)
        && pattern!(r"(?i)^(hd|(hit )?dic?e|level)\b *([,;(.a-z]|$)|^dice\b").is_match(next)
}
