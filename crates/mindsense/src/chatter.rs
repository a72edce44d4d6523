//! Tells out-of-game talk from thought. `phrasebook/chatter.txt` has the signs of each.

use std::{collections::BTreeSet, ops::Range};

use crate::{book::BOOK, clause::Sentence, reading::Reading};

/// Marks the sentences that nobody hears. `None` if that is all of them.
///
/// Beside out-of-game talk a sentence must show that it belongs to the game, as "Don't start without me" does not.
pub fn leave_out(reading: &Reading, mut sentences: Vec<Sentence>) -> Option<Vec<Sentence>> {
    let all = 0..reading.thought.tokens.len();
    let has = |signs, span| reading.find(signs, span).next().is_some();
    let is_modern = |span| has(&BOOK.modern, span);
    let is_of_the_game = |span: Range<usize>| {
        !reading.terms_in(&span).is_empty()
            || !reading.own_in(&span).is_empty()
            || !reading.names_in(&span).is_empty()
            || BOOK.fiction.occurs(&reading.thought, span)
    };
    let weak_kinds = || reading.find(&BOOK.weak, all.clone()).map(|sign| sign.rank).collect::<BTreeSet<_>>().len();
    let is_likely = has(&BOOK.likely, all.clone()) || (has(&BOOK.everyday, all.clone()) && weak_kinds() >= 2);
    if !is_modern(all.clone()) && (!is_likely || is_of_the_game(all)) {
        return Some(sentences);
    }
    for sentence in &mut sentences {
        sentence.is_heard = is_of_the_game(sentence.span()) && !is_modern(sentence.span());
    }
    sentences.iter().any(|sentence| sentence.is_heard).then_some(sentences)
}
