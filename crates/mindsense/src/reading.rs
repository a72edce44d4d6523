//! The first look at a thought: the table's phrases take their words, and game terms are found in the rest.

use std::ops::Range;

use crate::{
    book::BOOK,
    pattern::{self, Match, RuleSet, Thought},
    phrase::Phrase,
    text::{english, token::tokenize},
};

/// A thought with the table's phrases put in.
pub struct Reworded {
    text: String,
    /// The bytes that those phrases wrote or shielded.
    own: Vec<Range<usize>>,
}

impl Reworded {
    pub fn new(text: &str, phrases: &[Phrase]) -> Reworded {
        if phrases.is_empty() {
            return Reworded { text: text.into(), own: Vec::new() };
        }
        let thought = Thought::new(text);
        let newest_first = || phrases.iter().rev().map(Phrase::rule).enumerate();
        let found = pattern::scan(0..thought.tokens.len(), |rest| pattern::longest(&thought, rest, newest_first()));
        let (text, own) =
            english::splice(text, found.map(|own| (thought.bytes(own.span.clone()), own.heard(&thought))));
        Reworded { text, own }
    }
}

pub struct Reading<'t> {
    pub thought: Thought<'t>,
    /// The tokens of the table's phrases, which the phrasebook leaves alone.
    own: Vec<Range<usize>>,
    /// The tokens that name the table's beings.
    names: Vec<Range<usize>>,
    terms: Vec<Match<'static>>,
}

impl<'t> Reading<'t> {
    pub fn new(reworded: &'t Reworded, names: &[&str]) -> Reading<'t> {
        let thought = Thought::new(&reworded.text);
        let token_at = |byte| thought.tokens.partition_point(|token| token.bytes.start < byte);
        let own = reworded.own.iter().map(|bytes| token_at(bytes.start)..token_at(bytes.end));
        let own = own.filter(|span| !span.is_empty()).collect();
        let mut reading = Reading { own, names: named(&thought, names), thought, terms: Vec::new() };
        let found = reading.find(&BOOK.terms, 0..reading.thought.tokens.len());
        reading.terms = found.filter(|term| term.rule.heard.is_some()).collect();
        reading
    }

    /// The matches of `rules` between the table's phrases, but for any that is only a name or a part of one.
    pub fn find<'r>(&self, rules: &'r RuleSet, within: Range<usize>) -> impl Iterator<Item = Match<'r>> {
        let own = self.own_in(&within);
        let starts = [within.start].into_iter().chain(own.iter().map(|span| span.end));
        let ends = own.iter().map(|span| span.start).chain([within.end]);
        starts.zip(ends).flat_map(|(start, end)| rules.find(&self.thought, start..end)).filter(|found| {
            !self.names_in(&found.span).iter().any(|name| name.start <= found.span.start && found.span.end <= name.end)
        })
    }

    /// The table's phrases that reach into `span`.
    pub fn own_in(&self, span: &Range<usize>) -> &[Range<usize>] {
        overlapping(&self.own, span, |own| own)
    }

    /// The names of the table's beings that reach into `span`.
    pub fn names_in(&self, span: &Range<usize>) -> &[Range<usize>] {
        overlapping(&self.names, span, |name| name)
    }

    /// The game terms that reach into `span`.
    pub fn terms_in(&self, span: &Range<usize>) -> &[Match<'static>] {
        overlapping(&self.terms, span, |term| &term.span)
    }

    /// Whether the token is part of a game term or of a table's phrase.
    pub fn is_taken(&self, at: usize) -> bool {
        !self.terms_in(&(at..at + 1)).is_empty() || !self.own_in(&(at..at + 1)).is_empty()
    }

    /// Whether a game term or a table's phrase began before this token and goes on through it.
    pub fn is_continued(&self, at: usize) -> bool {
        !self.terms_in(&(at..at)).is_empty() || !self.own_in(&(at..at)).is_empty()
    }
}

/// Where the names stand in the thought, taking the longest at each place.
fn named(thought: &Thought, names: &[&str]) -> Vec<Range<usize>> {
    let names: Vec<_> = names.iter().map(|name| tokenize(name)).filter(|name| !name.is_empty()).collect();
    let mut found: Vec<Range<usize>> = Vec::new();
    for at in 0..thought.tokens.len() {
        let rest = &thought.tokens[at..];
        let fits =
            names.iter().filter(|name| name.len() <= rest.len() && name.iter().zip(rest).all(|(a, b)| a.key == b.key));
        let longest = fits.map(|name| at..at + name.len()).max_by_key(Range::len);
        // A being called Will is not in every "will".
        let is_new = |span: &Range<usize>| {
            found.last().is_none_or(|last| last.end <= at) && !BOOK.fillers.covers(thought, span.clone())
        };
        found.extend(longest.filter(is_new));
    }
    found
}

fn overlapping<'a, T>(sorted: &'a [T], span: &Range<usize>, span_of: fn(&T) -> &Range<usize>) -> &'a [T] {
    let rest = &sorted[sorted.partition_point(|item| span_of(item).end <= span.start)..];
    &rest[..rest.partition_point(|item| span_of(item).start < span.end)]
}
