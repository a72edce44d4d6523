//! Tells out-of-game talk from thought, clause by clause. `phrasebook/chatter.txt` has the signs of each.

use std::{collections::BTreeSet, ops::Range};

use crate::{
    book::{BOOK, Signs},
    clause::{self, Sentence},
    reading::Reading,
};

/// Any long sentence has several turns of speech, so together they weigh no more than this.
const MOST_FOR_MANNER: isize = 2;
/// Long talk gathers signs by chance, so beyond a short sentence it loses 1 for each few words.
const SHORT_SENTENCE: usize = 11;
const FEW_WORDS: usize = 2;
/// The weight that makes talk out of game.
const ENOUGH: isize = 5;
/// The same, in a thought of which some other clause belongs to the game.
const ENOUGH_BESIDE_THE_GAME: isize = 8;

struct Clause {
    sentence: usize,
    span: Range<usize>,
    is_of_the_game: bool,
    is_heard: bool,
}

/// Takes the out-of-game talk out of what is heard of each sentence. `None` if that leaves nothing.
pub fn leave_out(reading: &Reading, mut sentences: Vec<Sentence>) -> Option<Vec<Sentence>> {
    let mut clauses = Vec::new();
    for (sentence, Sentence { words, .. }) in sentences.iter().enumerate() {
        clauses.extend(clause::clauses(reading, words.clone()).into_iter().map(|span| Clause {
            sentence,
            is_of_the_game: is_of_the_game(reading, &span),
            span,
            is_heard: true,
        }));
    }
    mark_chatter(reading, &mut clauses);
    if clauses.iter().all(|clause| clause.is_heard) {
        return Some(sentences);
    }
    sentences.iter_mut().for_each(|sentence| sentence.heard.clear());
    for of_sentence in clauses.chunk_by(same_sentence) {
        let sentence = &mut sentences[of_sentence[0].sentence];
        if of_sentence.iter().all(|clause| clause.is_heard) {
            sentence.heard.push(sentence.words.clone());
        } else {
            let runs = of_sentence.split(|clause| !clause.is_heard);
            sentence.heard.extend(runs.filter_map(|run| standing_alone(reading, run)));
        }
    }
    sentences.iter().any(|sentence| !sentence.heard.is_empty()).then_some(sentences)
}

/// Weighs each stretch between the game's clauses as a whole, so "Don't start without me" goes with "Pizza's here".
fn mark_chatter(reading: &Reading, clauses: &mut [Clause]) {
    let enough = if clauses.iter().any(|clause| clause.is_of_the_game) { ENOUGH_BESIDE_THE_GAME } else { ENOUGH };
    let mut sentence_of_the_game = None;
    for stretch in clauses.chunk_by_mut(|a, b| a.is_of_the_game == b.is_of_the_game) {
        if stretch[0].is_of_the_game {
            sentence_of_the_game = stretch.last().map(|clause| clause.sentence);
            continue;
        }
        let is_enough = |run: &[Clause]| is_chatter(reading, &span_of(run), enough);
        if !is_enough(stretch) && !stretch.chunk_by(same_sentence).any(is_enough) {
            continue;
        }
        // As "step back" does in "I draw my sword, step back, and who wants pizza?".
        let carries_on_the_game = |clause: &&mut Clause| {
            Some(clause.sentence) == sentence_of_the_game
                && !is_chatter(reading, &clause.span, 1)
                && !BOOK.fillers.covers(&reading.thought, clause.span.clone())
        };
        for sentence in stretch.chunk_by_mut(same_sentence) {
            // A sentence that leans to the characters' world stays.
            let span = span_of(sentence);
            if is_modern(reading, &span) || weight(reading, &span) >= 0 {
                sentence.iter_mut().skip_while(carries_on_the_game).for_each(|clause| clause.is_heard = false);
            }
        }
    }
}

fn is_chatter(reading: &Reading, span: &Range<usize>, enough: isize) -> bool {
    let by_chance = span.len().saturating_sub(SHORT_SENTENCE) / FEW_WORDS;
    is_modern(reading, span) || weight(reading, span) - by_chance.cast_signed() >= enough
}

fn same_sentence(a: &Clause, b: &Clause) -> bool {
    a.sentence == b.sentence
}

/// What is left of a sentence, without its "and" or "but". A bare name or "before we fight the ogre" is no thought.
fn standing_alone(reading: &Reading, run: &[Clause]) -> Option<Range<usize>> {
    let thought = &reading.thought;
    let is_main = |clause: &Clause| BOOK.dependent.opening(thought, clause.span.clone()).is_none();
    if !run.iter().any(is_main) {
        return None;
    }
    let mut span = span_of(run);
    while let Some(link) = BOOK.links.opening(thought, span.clone()).filter(|link| !reading.is_taken(link.span.start)) {
        span.start = (link.span.end..span.end).find(|&at| !thought.tokens[at].is_mark())?;
    }
    let tells = |at: usize| reading.names_in(&(at..at + 1)).is_empty() && !BOOK.fillers.covers(thought, at..at + 1);
    (span.len() > 1 && span.clone().any(tells)).then_some(span)
}

fn span_of(run: &[Clause]) -> Range<usize> {
    run[0].span.start..run[run.len() - 1].span.end
}

fn is_of_the_game(reading: &Reading, span: &Range<usize>) -> bool {
    let has_sign = !reading.terms_in(span).is_empty()
        || !reading.own_in(span).is_empty()
        || !reading.names_in(span).is_empty()
        || BOOK.fiction.occurs(&reading.thought, span.clone());
    has_sign && !is_modern(reading, span)
}

fn is_modern(reading: &Reading, span: &Range<usize>) -> bool {
    let mut comparisons = BOOK.comparisons.find(&reading.thought, span.clone()).peekable();
    reading.find(&BOOK.modern, span.clone()).any(|sign| {
        while comparisons.next_if(|comparison| comparison.span.end <= sign.span.start).is_some() {}
        comparisons.peek().is_none_or(|comparison| sign.span.start < comparison.span.start)
    })
}

/// How far the talk leans to the players' world.
fn weight(reading: &Reading, span: &Range<usize>) -> isize {
    sum(reading, span, &BOOK.topics) + sum(reading, span, &BOOK.manners).min(MOST_FOR_MANNER)
}

/// A word counts only in the first list that has it, so "garlic bread" is no bread. A sign said twice counts once.
fn sum(reading: &Reading, span: &Range<usize>, lists: &[Signs]) -> isize {
    let mut counted = BTreeSet::new();
    let mut sum = 0;
    for list in lists {
        for sign in reading.find(&list.rules, span.clone()) {
            let words = &reading.thought.tokens[sign.span];
            if !words.last().is_some_and(|last| counted.contains(&last.key)) {
                sum += list.weight;
                counted.extend(words.iter().map(|word| word.key));
            }
        }
    }
    sum
}
