//! What the lines mention and no entry took. It is asked about, so that an unknown layout loses nothing silently.

use super::lines::Line;
use super::names;
use crate::entry::{Entry, SCORES};
use crate::label::{self, Field};
use crate::{Cell, Doubt, role};

/// The doubts that an entry's lines leave, each with its line.
pub(super) fn doubts(lines: &[Line], entry: &Entry) -> Vec<(usize, Doubt)> {
    let mut doubts = Vec::new();
    let mut ask = |is_cause: &dyn Fn(&Line) -> bool, doubt: Doubt| {
        doubts.extend(lines.iter().find(|line| is_cause(line)).map(|line| (line.number, doubt)));
    };
    if role::weigh(entry).is_monster {
        let is_later = |line: &Line| line.starts_paragraph && line.number != entry.line;
        ask(&|line| is_later(line) && has_scores_after_unread_words(line), Doubt::Remark);
        return doubts;
    }
    for (field, what) in SCORES {
        if !entry.has(Field::HitDice) && entry.values.iter().all(|found| found.field != field) {
            ask(&|line| names_score(line, field), Doubt::Unread { what, cell: Cell::of(field) });
        }
    }
    let marking: Vec<usize> = lines.iter().filter(|line| line.marks_spells).map(|line| line.number).collect();
    if let Some(&first) = marking.first() {
        let marked = entry.listed_spells().into_iter().filter(|(line, ..)| marking.binary_search(line).is_ok());
        doubts.push((first, Doubt::MarkedSpells { marked: marked.map(|(.., spell)| spell.name).collect() }));
    }
    doubts
}

/// Whether a line that gave no value has numbers, and the label of every score.
pub(super) fn is_unread_being(line: &Line) -> bool {
    line.marks.is_empty()
        && SCORES.iter().all(|(field, _)| names_score(line, *field))
        && line.text.contains(|letter: char| letter.is_ascii_digit())
}

/// Whether scores follow words that may be somebody else's name, in a shape that could not be read as one.
fn has_scores_after_unread_words(line: &Line) -> bool {
    let Some(first) = line.marks.first() else { return false };
    let before = &line.text[..first.start];
    let scores = line.marks.iter().filter(|mark| SCORES.iter().any(|(field, _)| *field == mark.field));
    scores.count() > 1 && line.names.is_empty() && before.contains(", ") && before.starts_with(char::is_uppercase)
}

fn names_score(line: &Line, score: Field) -> bool {
    let is_label = |word: &str| word.starts_with(char::is_uppercase) && label::whole(word) == Some(score);
    !names::is_prose(&line.text) && line.text.split(|letter: char| !letter.is_alphabetic()).any(is_label)
}
