//! Retells a thought clause by clause. Each is kept, swapped whole for fiction, or felt as a gist.

use std::{collections::BTreeSet, ops::Range};

use crate::{
    book::BOOK,
    clause::{self, Sentence},
    names,
    pattern::Thought,
    reading::Reading,
    text::english,
};

/// Parts a gist from the words around it, so that neither has to fit the other's grammar.
const PAUSE: &str = "… ";
/// The gist of loose numbers and other hints.
const CALCULATION: &str = "a moment of calculation";
/// Marks that are dropped from a sentence that has lost a clause, because their partners may have gone with it.
const PAIRED: [char; 5] = ['"', '“', '”', '(', ')'];

struct Clause {
    span: Range<usize>,
    fate: Fate,
}

enum Fate {
    Kept,
    /// Kept, unless it would be left hanging beside a gist.
    Filler,
    /// These tokens give way to these words.
    Swapped(Range<usize>, String),
    Felt,
}

pub fn retell(reading: &Reading, sentences: &[Sentence]) -> String {
    let thought = &reading.thought;
    let mut changes = Vec::new();
    for (index, sentence) in sentences.iter().enumerate() {
        let bytes = thought.bytes(sentence.span());
        if sentence.heard.is_empty() {
            let next = sentences.get(index + 1).map_or(thought.text.len(), |next| thought.bytes(next.span()).start);
            changes.push((bytes.start..next, Some(String::new())));
        } else if sentence.heard[0] != sentence.words {
            changes.push((bytes, Some(without_chatter(reading, sentence))));
        } else if !reading.terms_in(&sentence.words).is_empty() {
            let clauses = clauses(reading, sentence);
            if clauses.iter().any(Clause::is_felt) {
                changes.push((bytes, Some(with_gists(reading, sentence, &clauses))));
            } else {
                changes.extend(swaps(thought, &clauses).map(|(bytes, heard)| (bytes, Some(heard.into()))));
            }
        }
    }
    let (mut retold, _) = english::splice(thought.text, changes.into_iter());
    if sentences.last().is_some_and(|last| last.heard.is_empty()) {
        retold.truncate(retold.trim_end().len());
    }
    retold
}

/// What is heard of a sentence that is partly out-of-game talk. It trails off if its end is lost.
fn without_chatter(reading: &Reading, sentence: &Sentence) -> String {
    let thought = &reading.thought;
    let parts = sentence.heard.iter().map(|run| {
        let is_last = run.end == sentence.words.end;
        let part = Sentence::new(run.clone(), if is_last { sentence.ending.clone() } else { run.end..run.end });
        // A hint such as "plus 3" is a game term even if the term beside it was not heard.
        let clauses = if reading.terms_in(&sentence.words).is_empty() { Vec::new() } else { clauses(reading, &part) };
        let retold = if clauses.iter().any(Clause::is_felt) {
            with_gists(reading, &part, &clauses)
        } else {
            words(thought, part.span(), &clauses).replace(PAIRED, "")
        };
        if is_last { retold } else { retold + PAUSE }
    });
    parts.collect::<String>().trim_end().into()
}

/// The clauses of a sentence that has a game term somewhere.
fn clauses(reading: &Reading, sentence: &Sentence) -> Vec<Clause> {
    let spans = clause::clauses(reading, sentence.words.clone()).into_iter();
    spans.map(|span| Clause { fate: fate(reading, span.clone()), span }).collect()
}

impl Clause {
    fn is_felt(&self) -> bool {
        matches!(self.fate, Fate::Felt)
    }
}

/// What becomes of a clause in a sentence that has a game term somewhere.
fn fate(reading: &Reading, clause: Range<usize>) -> Fate {
    if !reading.terms_in(&clause).is_empty() || reading.find(&BOOK.hints, clause.clone()).next().is_some() {
        swap(reading, clause).unwrap_or(Fate::Felt)
    } else if reading.own_in(&clause).is_empty() && tells_nothing(&reading.thought, clause) {
        Fate::Filler
    } else {
        Fate::Kept
    }
}

fn tells_nothing(thought: &Thought, clause: Range<usize>) -> bool {
    BOOK.fillers.covers(thought, clause.clone()) || BOOK.broken_off.occurs(thought, clause)
}

/// The swap whose pattern accounts for all of the clause but its asides, as in "*so* I rolled a 3 *again*".
fn swap(reading: &Reading, clause: Range<usize>) -> Option<Fate> {
    /// More asides than this before a swap are not speech, and trying each would cost time.
    const ASIDES: usize = 4;
    let thought = &reading.thought;
    let after_aside = |&at: &usize| Some(BOOK.asides.opening(thought, at..clause.end)?.span.end);
    let starts: Vec<_> = std::iter::successors(Some(clause.start), after_aside).take(ASIDES + 1).collect();
    starts.into_iter().rev().find_map(|start| {
        let found = BOOK
            .swaps
            .opening(thought, start..clause.end)
            .filter(|found| BOOK.asides.covers(thought, found.span.end..clause.end))?;
        let heard = found.heard(thought)?;
        // A pattern's `*` carries any word across, so what comes out is checked like what went in.
        let echo = Thought::new(&heard);
        let leaks = BOOK.terms.find(&echo, 0..echo.tokens.len()).any(|term| term.rule.heard.is_some());
        let keeps_own = reading.own_in(&found.span).iter().all(|own| heard.contains(thought.typed(own.clone())));
        let takes_all = reading.terms_in(&clause).len() == reading.terms_in(&found.span).len();
        (!leaks && keeps_own && takes_all).then_some(Fate::Swapped(found.span, heard))
    })
}

fn swaps<'c>(thought: &Thought, clauses: &'c [Clause]) -> impl Iterator<Item = (Range<usize>, &'c str)> {
    clauses.iter().filter_map(|clause| match &clause.fate {
        Fate::Swapped(span, heard) => Some((thought.bytes(span.clone()), heard.as_str())),
        _ => None,
    })
}

/// The sentence as runs of words and gists, with a pause between each.
fn with_gists(reading: &Reading, sentence: &Sentence, clauses: &[Clause]) -> String {
    let telling: Vec<_> = (0..clauses.len()).filter(|&at| !matches!(clauses[at].fate, Fate::Filler)).collect();
    let runs = telling.chunk_by(|&a, &b| clauses[a].is_felt() == clauses[b].is_felt());
    let mut parts = Vec::new();
    let mut ending = reading.thought.typed(sentence.ending.clone());
    for run in runs.map(|run| &clauses[run[0]..=run[run.len() - 1]]) {
        let span = run[0].span.start..run[run.len() - 1].span.end;
        if run[0].is_felt() {
            parts.extend(reading.own_in(&span).iter().map(|own| reading.thought.typed(own.clone()).to_owned()));
            parts.push(gist(reading, span, sentence.words.start));
        } else {
            parts.push(words(&reading.thought, span, run));
        }
    }
    // A feeling asks nothing.
    if ending.contains('?') && telling.last().is_some_and(|&last| clauses[last].is_felt()) {
        ending = ".";
    }
    (parts.join(PAUSE) + ending).replace(PAIRED, "")
}

fn words(thought: &Thought, span: Range<usize>, clauses: &[Clause]) -> String {
    let start = thought.bytes(span.clone()).start;
    let changes =
        swaps(thought, clauses).map(|(bytes, heard)| (bytes.start - start..bytes.end - start, Some(heard.into())));
    english::splice(thought.typed(span), changes).0
}

/// The feeling of the term that the phrasebook lists first, and whom it is about.
fn gist(reading: &Reading, span: Range<usize>, sentence_start: usize) -> String {
    let strongest = reading.terms_in(&span).iter().min_by_key(|term| term.rank);
    let feeling = strongest.and_then(|term| term.heard(&reading.thought)).unwrap_or_else(|| CALCULATION.into());
    let mut seen = BTreeSet::new();
    let mut names = names::find(reading, span, sentence_start);
    names.retain(|name| seen.insert(*name));
    match names.split_last() {
        None => feeling,
        Some((only, [])) => format!("{feeling}, with {only} in mind"),
        Some((last, others)) => format!("{feeling}, with {} and {last} in mind", others.join(", ")),
    }
}
