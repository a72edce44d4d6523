//! Finds the names in a clause by their capitals or from the table, so that a gist can keep them.

use std::ops::Range;

use crate::{book::BOOK, reading::Reading, text::token::is_apostrophe};

/// The names in `clause`, in order. A word that opens a sentence has its capital anyway, so it must act as a name.
pub fn find<'t>(reading: &Reading<'t>, clause: Range<usize>, sentence_start: usize) -> Vec<&'t str> {
    let thought = &reading.thought;
    let word = |at: usize| if at < clause.end && !reading.is_taken(at) { thought.typed(at..at + 1) } else { "" };
    let is_filler = |at| BOOK.fillers.covers(thought, at..at + 1);
    let is_known = |at| !word(at).is_empty() && !reading.names_in(&(at..at + 1)).is_empty();
    let is_capitalised = |at| {
        !word(at).is_empty()
            && thought.tokens[at].is_capitalised(thought.text)
            && !is_filler(at)
            && !BOOK.hints.covers(thought, at..at + 1)
    };
    let is_proper = |at| is_known(at) || is_capitalised(at);
    // How many tokens carry a name on: the rest of "O'Hara", "Tam Lin", "Hunter's Mark" or "Wall of Fire".
    let goes_on = |at| match word(at) {
        text if is_proper(at) || (text.starts_with(is_apostrophe) && text.len() > 3 && !is_filler(at)) => Some(1),
        text => ((text == "of" || text.starts_with(is_apostrophe)) && is_proper(at + 1)).then_some(2),
    };

    let mut names = Vec::new();
    let mut next = clause.start;
    while let Some(start) = (next..clause.end).find(|&at| is_proper(at) || is_initial(word(at), word(at + 1))) {
        next = start + 1;
        while let Some(tokens) = goes_on(next) {
            next += tokens;
        }
        let is_sure = is_known(start) || start > sentence_start || next > start + 1;
        if is_sure || BOOK.after_name.opening(thought, next..clause.end).is_some() {
            names.push(thought.typed(start..next));
        }
    }
    names
}

/// The `O` of "O'Hara", and not the `I` of "I'll".
fn is_initial(word: &str, next: &str) -> bool {
    let is_capitalised = |rest: &str| rest.starts_with(char::is_uppercase) && rest.contains(char::is_lowercase);
    word.starts_with(char::is_uppercase) && next.strip_prefix(is_apostrophe).is_some_and(is_capitalised)
}
