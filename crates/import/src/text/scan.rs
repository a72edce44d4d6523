//! Finds the labelled values in one line: `Hit Dice: 4`, `AC 7, HD 2+1, ML 8` or `Armor 15, 4 Hit Dice, 19hp`.

use std::ops::Range;

use super::names;
use crate::label::{self, Field};
use crate::value::is_numeric;
use crate::{class, words};

/// A label and where its value is.
#[derive(Debug, Clone)]
pub(super) struct Mark {
    pub field: Field,
    /// Where the label starts, or the number before it.
    pub start: usize,
    pub value: Range<usize>,
    /// Whether a colon or the edge of a cell follows the label.
    pub is_separated: bool,
    /// Whether it is a level with its class, which needs no label.
    pub is_classed: bool,
}

impl Mark {
    /// A value that its place labels: a cell under a header, or an item under a heading.
    pub fn placed(field: Field, value: Range<usize>) -> Self {
        Self { field, start: value.start, value, is_separated: true, is_classed: false }
    }

    pub fn is_number(&self, text: &str) -> bool {
        self.is_classed || !self.field.is_wordy() && is_numeric(&text[self.value.clone()])
    }
}

/// Every label in `text` that has a value, in order.
pub(super) fn marks(text: &str) -> Vec<Mark> {
    let bytes = text.as_bytes();
    let has_digit = bytes.iter().any(u8::is_ascii_digit);
    let searched = if has_digit || bytes.contains(&b':') { bytes.len() } else { bytes.len().min(1) };
    let short_scores = if has_digit { short_scores(text) } else { 0..0 };
    let mut marks: Vec<Mark> = Vec::new();
    let (mut at, mut clause) = (0, 0);
    while at < searched {
        let byte = bytes[at];
        if !byte.is_ascii_alphabetic() {
            at += 1;
            let is_spaced = || bytes.get(at) == Some(&b' ');
            let opens_clause = match byte {
                b' ' | b'#' => clause + 1 == at,
                b';' | b'(' | b'[' | b':' | b'\t' => true,
                b',' | b'.' => is_spaced(),
                _ => is_spaced() && (text[..at].ends_with(" -") || text[..at].ends_with('—')),
            };
            if opens_clause {
                clause = at;
            }
            continue;
        }
        let is_word_start = at == 0 || bytes[at - 1] == b' ' || !text[..at].ends_with(char::is_alphabetic);
        let letters = bytes[at..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let short =
            || Some((label::short_score(&text[at..at + letters]).filter(|_| short_scores.contains(&at))?, letters));
        let found = label::at_start(&text[at..]).or_else(short).filter(|_| is_word_start);
        if let Some((field, length)) = found
            && let Some(mark) = mark(text, field, clause, at..at + length, marks.last())
        {
            if let Some(last) = marks.last_mut() {
                last.value.end = last.value.end.min(mark.start).max(last.value.start);
            }
            at = mark.value.start.max(at + length);
            // The next number is not this label's if its own came first, as in "16 Int 11 Wis".
            if mark.value.end < at {
                clause = at;
            }
            marks.push(mark);
        } else {
            at += found.map_or(letters, |(_, length)| length);
        }
    }
    marks.iter_mut().for_each(|mark| mark.value = trimmed(text, mark));
    let is_sentence = marks.is_empty() && text.ends_with('.') && names::is_prose(text);
    if has_digit && !is_sentence {
        add_class(text, &mut marks);
    }
    marks
}

/// Where a line has a run of scores with short labels, such as `S 9, I 16, W 11`. Saving throws have no `I` or `Ch`.
fn short_scores(text: &str) -> Range<usize> {
    let run = pattern!(
        r"(?:(?-u:\b)(?i-u:[siwdc][a-z]?|str|int|wis|dex|con|cha)[:=]? {0,2}[+−–-]?[0-9]+(?: ?\([^()]*\))?[ ,;/\t]*){3,}"
    );
    let are_scores = |run: &regex::Match| pattern!(r"(?-u:\b)(?i-u:i(?:nt?|q)?|ch)[^a-zA-Z]").is_match(run.as_str());
    let may_have =
        memchr::memchr2(b'I', b'W', text.as_bytes()).is_some() || !text.bytes().any(|byte| byte.is_ascii_uppercase());
    may_have.then(|| run.find_iter(text).find(are_scores)).flatten().map_or(0..0, |run| {
        // Unless it is one of six scores, the `C3` of `Tam C3 I9 W15` is a cleric's level.
        let class = pattern!(r"^[CDcd][0-9]{1,2}[ ,;]+").find(run.as_str());
        let has_all_six = pattern!(r"(?-u:\b)(?i-u:s(?:tr?)?)[^a-zA-Z]").is_match(run.as_str());
        run.start() + class.filter(|_| !has_all_six).map_or(0, |class| class.end())..run.end()
    })
}

/// Adds a class with its level, if one comes before the other values. Among them it needs a clause of its own,
/// or it is a saving throw: `Save F4`.
fn add_class(text: &str, marks: &mut Vec<Mark>) {
    let is_value = |mark: &&Mark| !matches!(mark.field, Field::Name | Field::Level | Field::Alignment | Field::Race);
    let end = marks.iter().find(is_value).map_or(text.len(), |first| first.start);
    let has = |field| marks.iter().any(|mark| mark.field == field);
    let has_dice = has(Field::HitDice);
    let leading = || class::with_level(&text[..end], has_dice, has(Field::Int) || has(Field::Wis));
    let alone = || class::in_own_clause(text).filter(|_| !has_dice && !has(Field::Level));
    let Some(value) = (end > 0).then(|| leading().or_else(alone)).flatten() else { return };
    let is_labelled = |mark: &Mark| mark.field == Field::Level && mark.is_separated && mark.start < value.start;
    if marks.iter().any(is_labelled) {
        return;
    }
    marks.retain(|mark| !value.contains(&mark.start));
    let at = marks.partition_point(|mark| mark.start < value.start);
    if let Some(before) = at.checked_sub(1).map(|before| &mut marks[before]) {
        before.value.end = before.value.end.min(value.start).max(before.value.start);
        before.value = trimmed(text, before);
    }
    marks.insert(at, Mark { is_separated: false, is_classed: true, ..Mark::placed(Field::Level, value) });
}

fn mark(text: &str, field: Field, clause: usize, label: Range<usize>, last: Option<&Mark>) -> Option<Mark> {
    const LONGEST_NUMBER: usize = 16;
    let mut rest = text[label.end..].trim_start_matches([' ', '.', '"']);
    // "Hit Dice (HD): 4"
    if let Some(note) = rest.strip_prefix('(')
        && let Some(after) = note.trim_start_matches(char::is_alphabetic).strip_prefix(')')
    {
        rest = after.trim_start_matches(' ');
    }
    let is_separated = rest.starts_with([':', '=', '\t']) || text[label.end..].starts_with("- ");
    let rest = rest.trim_start_matches([':', '=', '\t', ' ']);
    let rest = rest.strip_prefix("- ").or(rest.strip_prefix("– ")).unwrap_or(rest).trim_start_matches(['"', '\'']);
    let is_number = is_numeric(rest);
    let before = &text[clause..label.start];
    let opener = || text[..clause].trim_end_matches([' ', '#']);

    // Experience by hit dice, as in "5 HD: 110 +4/hp".
    if field == Field::HitDice && is_number && pattern!(r"^[\d,]+ ?\+ ?\d+ ?/ ?hp").is_match(rest) {
        return None;
    }
    // Neither "a level 2 spell" nor "XP 900 (level 2 at 1,500)" gives the being's level.
    let is_goal = || last.is_some_and(|last| last.field == Field::Experience) && opener().ends_with('(');
    if field == Field::Level && !is_separated && (pattern!(r"(?i-u)^(?:[0-9]+ )?spell").is_match(rest) || is_goal()) {
        return None;
    }
    // A row of levels heads a table.
    if field == Field::Level && pattern!(r"^[0-9]+\t[0-9]").is_match(rest) {
        return None;
    }
    // In a row of variants, "(36hp)" is a note in one cell.
    let is_row_of_dice = last.is_some_and(|last| last.field == Field::HitDice) && text.contains('\t');
    if field == Field::HitPoints
        && is_row_of_dice
        && (opener().ends_with('(') || is_numeric(before) || last.is_some_and(|last| last.value.start >= clause))
    {
        return None;
    }

    let can_follow = field == Field::HitPoints || field.is_key() && !matches!(field, Field::Mana | Field::Mental);
    let is_taken = last.is_some_and(|last| last.value.start >= clause);
    let is_aside = last.is_some_and(|last| last.field == Field::Name || last.field == field);
    if can_follow && !is_separated && !is_taken && !is_aside && before.len() <= LONGEST_NUMBER && is_numeric(before) {
        let is_plain = pattern!(r"(?i)^[\d½¼]+(?:(?:[+/d–-]| [+-] | to | or )[\d½]+)*(?:st|nd|rd|th)?[ -]?$");
        if is_plain.is_match(before) {
            // A level keeps the class that follows it.
            let end = if field == Field::Level { text.len() } else { label.start };
            return Some(Mark { field, start: clause, value: clause..end, is_separated, is_classed: false });
        }
    }

    // In a list of spells, "Level 2" belongs to the list.
    let in_list = last.is_some_and(|last| last.field.is_list() || last.field == Field::Description);
    let is_minor =
        matches!(field, Field::Attacks | Field::Treasure | Field::Alignment | Field::Experience | Field::Other);
    let has_own_column = label.start == 0 && text[label.end..].starts_with("  ") && !rest.is_empty();
    let is_labelled = match field {
        Field::Level if in_list => false,
        _ if in_list => before.is_empty() && (is_separated || is_number && opener().ends_with([';', '.'])),
        _ if is_separated => before.is_empty() || last.is_some() || is_number,
        // With no colon, a label of words must stand in its own column, open the line, or be followed by what only it takes.
        Field::Name | Field::Class | Field::Player | Field::Race if has_own_column => true,
        Field::Name => {
            label.start == 0
                && text[label.clone()].to_ascii_lowercase().ends_with("name")
                && rest.starts_with(|first: char| !first.is_lowercase())
        }
        Field::Class => before.is_empty() && rest.split([',', '\t']).next().is_some_and(opens_with_class),
        Field::Player => label.start == 0 && text[label.clone()].ends_with("by"),
        _ if field.is_wordy() => false,
        Field::Alignment if pattern!(r"^(?:[LNC][GNE]?|(?i:law|neutral|chao|any)\w*)\b").is_match(rest) => true,
        Field::HitDice | Field::Int | Field::Frequency if label.start == 0 => true,
        Field::Armour if label == (0..2) => true,
        // Some books set their labels off with capitals alone: "SIZE Medium".
        _ if label.start == 0 && !text[label.clone()].contains(char::is_lowercase) && is_worded(rest) => true,
        // Short labels are also words, such as "at" and "Al", so they must open a clause.
        _ if is_minor && before.is_empty() => last.is_some() || is_number || opener().ends_with(['(', '[']),
        _ if is_minor => is_number && (label.len() > 2 || !text[label.clone()].contains(char::is_lowercase)),
        _ => is_number,
    };
    let value = text.len() - rest.len()..text.len();
    is_labelled.then_some(Mark { field, start: label.start, value, is_separated, is_classed: false })
}

/// Whether a value is a class, perhaps after a people: `Cleric`, `Elven Thief 3`.
fn opens_with_class(value: &str) -> bool {
    let (mut found, mut end) = (false, 0);
    for word in value.split_inclusive(' ').take(3) {
        end += word.len();
        found |= words::is_sort(&value[..end]) && class::is_named_in(&value[..end]);
    }
    found
}

/// Whether a value opens with a word in ordinary letters.
fn is_worded(value: &str) -> bool {
    value.split(' ').next().is_some_and(|word| word.contains(char::is_lowercase))
}

/// A value without the punctuation that ends it, or the clauses that follow it.
fn trimmed(text: &str, mark: &Mark) -> Range<usize> {
    let mut value = &text[mark.value.clone()];
    if !mark.field.is_wordy() {
        let ends_it = |pair: &[u8]| pair[0] == b';' || matches!(pair, b". " | b", ") && mark.field != Field::HitDice;
        value = &value[..value.as_bytes().windows(2).position(ends_it).unwrap_or(value.len())];
    }
    if matches!(mark.field, Field::Name | Field::Class) {
        // The next cell or column, or a label that is not known, ends it.
        value = pattern!(r"\t|  |; |[, ] ?\w+: ").split(value).next().unwrap_or(value);
    } else if mark.field == Field::Level && value.contains(": ") {
        value = pattern!(r"[, ] ?[A-Za-z]+: ").split(value).next().unwrap_or(value);
    }
    value = value.trim_end_matches([' ', '\t', ',', ';', '(', '#', '"', '\'', '·', '•']);
    if mark.field != Field::Description {
        value = value.trim_end_matches('.');
    }
    if !value.contains('(') {
        value = value.trim_end_matches(')');
    }
    mark.value.start..mark.value.start + value.len()
}
