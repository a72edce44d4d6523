//! Cuts a thought into sentences, and a sentence into clauses. No cut goes through a game term.

use std::ops::Range;

use crate::{
    book::BOOK,
    reading::Reading,
    text::token::{Kind, is_hyphen},
};

/// Places are counted in tokens.
pub struct Sentence {
    pub words: Range<usize>,
    /// The marks that close it.
    pub ending: Range<usize>,
    /// The runs of its words that are no out-of-game talk.
    pub heard: Vec<Range<usize>>,
}

impl Sentence {
    pub fn new(words: Range<usize>, ending: Range<usize>) -> Sentence {
        Sentence { heard: vec![words.clone()], words, ending }
    }

    pub fn span(&self) -> Range<usize> {
        self.words.start..self.ending.end
    }
}

fn mark(reading: &Reading, at: usize) -> Option<char> {
    match reading.thought.tokens[at].kind {
        Kind::Mark(mark) if !reading.is_taken(at) => Some(mark),
        _ => None,
    }
}

pub fn sentences(reading: &Reading) -> Vec<Sentence> {
    let tokens = &reading.thought.tokens;
    let ends = |at| matches!(mark(reading, at), Some('.' | '!' | '?' | ';' | '…' | '\n'));
    let trails = |at| {
        let closes = matches!(mark(reading, at), Some('"' | '”' | '\'' | '’' | ')' | '*'));
        (ends(at) || closes) && tokens[at - 1].bytes.end == tokens[at].bytes.start
    };
    let mut sentences = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        let stop = (start..tokens.len()).find(|&at| ends(at)).unwrap_or(tokens.len());
        let end = (stop + 1..tokens.len()).find(|&at| !trails(at)).unwrap_or(tokens.len());
        sentences.push(Sentence::new(start..stop, stop..end));
        start = end;
    }
    sentences
}

/// A clause starts at a word that joins it on, or after a mark that parts it from the last.
pub fn clauses(reading: &Reading, words: Range<usize>) -> Vec<Range<usize>> {
    let mut clauses = Vec::new();
    let mut start = words.start;
    for at in words.clone() {
        if mark(reading, at).is_some_and(|mark| is_hyphen(mark) || ",:—()\"“”".contains(mark)) {
            clauses.push(start..at);
            start = at + 1;
        } else if !reading.is_continued(at) && BOOK.joiners.opening(&reading.thought, at..words.end).is_some() {
            clauses.push(start..at);
            start = at;
        }
    }
    clauses.push(start..words.end);
    clauses.retain(|clause| !clause.is_empty());
    clauses
}
