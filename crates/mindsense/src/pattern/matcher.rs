//! Matches patterns against a thought. All ways of matching advance together as bits, so nothing backtracks.

use std::{cell::RefCell, iter::successors, ops::Range};

use foldhash::HashMap;

use super::{
    glossary::{Entry, List},
    said::{Node, Said},
};
use crate::text::{
    number::Style,
    token::{Kind, Token, tokenize},
};

/// The most tokens that `...` passes over.
const GAP: usize = 8;
/// The most tokens that a condition looks back over.
const LOOK_BACK: usize = 12;

/// Places in a thought: bit `n` is the place `n` tokens after some start.
type Places = u64;

fn offsets(places: Places) -> impl Iterator<Item = usize> {
    let unless_empty = |places: Places| (places != 0).then_some(places);
    successors(unless_empty(places), move |p| unless_empty(p & (p - 1))).map(|p| p.trailing_zeros() as usize)
}

/// What filled the slots of a pattern, from left to right.
#[derive(Default)]
pub struct Slots<'p> {
    /// Each number's value and token.
    pub numbers: Vec<(i64, usize)>,
    /// Which of its five forms each verb had.
    pub verb_forms: Vec<usize>,
    pub lists: Vec<(&'p List, &'p Entry, Range<usize>)>,
}

pub struct Thought<'t> {
    pub text: &'t str,
    pub tokens: Vec<Token>,
    /// Where a list, by its address, leads from a token. Hundreds of patterns begin with the same few lists.
    list_ends: RefCell<HashMap<(usize, usize), Places>>,
}

impl<'t> Thought<'t> {
    pub fn new(text: &'t str) -> Self {
        Thought { text, tokens: tokenize(text), list_ends: RefCell::default() }
    }

    /// Where a run of tokens lies in the text.
    pub fn bytes(&self, span: Range<usize>) -> Range<usize> {
        let tokens = &self.tokens[span];
        tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
    }

    /// A run of tokens, as it was typed.
    pub fn typed(&self, span: Range<usize>) -> &'t str {
        &self.text[self.bytes(span)]
    }

    /// The end of the longest match that starts `within` and stays inside it. No match splits a word such as `R2D2`.
    pub fn longest(&self, said: &Said, within: Range<usize>) -> Option<usize> {
        let start = within.start;
        let whole = |at: usize| self.tokens.get(at).is_none_or(|token| !token.glued);
        let ends = offsets(self.advance(&said.nodes, start, 1)).map(|offset| start + offset);
        let end = ends.filter(|&end| end > start && end <= within.end && whole(end)).last()?;
        (whole(start) && said.before.iter().all(|condition| self.holds_before(condition, start))).then_some(end)
    }

    fn holds_before(&self, condition: &Node, at: usize) -> bool {
        let Node::Beside { wanted, node } = condition else { return true };
        let back = at.min(LOOK_BACK);
        (self.step(node, at - back, (2 << back) - 1) >> back & 1 == 1) == *wanted
    }

    /// The places that `nodes` can lead to from any of `places`.
    fn advance(&self, nodes: &[Node], start: usize, places: Places) -> Places {
        let step = |places, node| Some(self.step(node, start, places)).filter(|&places| places != 0);
        nodes.iter().try_fold(places, step).unwrap_or(0)
    }

    fn step(&self, node: &Node, start: usize, places: Places) -> Places {
        let keep = |places, test: &dyn Fn(usize) -> bool| {
            offsets(places).filter(|offset| test(start + offset)).fold(0, |kept: Places, offset| kept | 1 << offset)
        };
        let take =
            |places, test: &dyn Fn(&Token) -> bool| keep(places, &|at| self.tokens.get(at).is_some_and(test)) << 1;
        let is_edge = |at: usize| self.tokens.get(at).is_none_or(Token::is_mark);
        match node {
            Node::Word(key) => take(places, &|token| token.key == *key),
            Node::OneOf(keys) => take(places, &|token| keys.binary_search(&token.key).is_ok()),
            Node::Verb(keys) => take(places, &|token| keys.contains(&token.key)),
            Node::Number(style, bounds) => take(places, &|token| {
                matches!(token.kind, Kind::Number(number) if bounds.contains(&number.value)
                    && (number.style == *style || (number.style, *style) == (Style::Signed, Style::Plain)))
            }),
            Node::AnyWord => take(places, &|token| token.kind == Kind::Word),
            Node::Capitalised => take(places, &|token| token.is_capitalised(self.text)),
            Node::Gap => (0..GAP).fold(places, |reached, _| {
                reached | take(reached, &|token| !matches!(token.kind, Kind::Mark('.' | '!' | '?' | ';' | '\n')))
            }),
            Node::ClauseStart => keep(places, &|at| at.checked_sub(1).is_none_or(is_edge)),
            Node::ClauseEnd => keep(places, &is_edge),
            Node::Choice(choices) => choices.iter().fold(0, |ends, nodes| ends | self.advance(nodes, start, places)),
            Node::List(list) => {
                offsets(places).fold(0, |ends, offset| ends | self.ends_of(list, start + offset) << offset)
            }
            Node::Beside { wanted, node } => keep(places, &|at| (self.step(node, at, 1) != 0) == *wanted),
        }
    }

    fn ends_of(&self, list: &List, at: usize) -> Places {
        let key = (std::ptr::from_ref(list).addr(), at);
        if let Some(ends) = self.list_ends.borrow().get(&key) {
            return *ends;
        }
        let ends = list.entries.iter().fold(0, |ends, entry| ends | self.advance(&entry.said, at, 1));
        self.list_ends.borrow_mut().insert(key, ends);
        ends
    }

    fn fits(&self, nodes: &[Node], span: &Range<usize>) -> bool {
        offsets(self.advance(nodes, span.start, 1)).any(|offset| offset == span.len())
    }

    /// Retraces a match of `nodes` over `span`, giving each node as many tokens as the rest allows.
    pub fn fill<'p>(&self, nodes: &'p [Node], span: Range<usize>, slots: &mut Slots<'p>) {
        let mut at = span.start;
        for (index, node) in nodes.iter().enumerate() {
            let ends = offsets(self.step(node, at, 1)).map(|offset| at + offset);
            let Some(end) =
                ends.filter(|&end| end <= span.end && self.fits(&nodes[index + 1..], &(end..span.end))).last()
            else {
                return;
            };
            let part = at..end;
            match (node, self.tokens.get(at)) {
                (Node::Number(..), Some(Token { kind: Kind::Number(number), .. })) => {
                    slots.numbers.push((number.value, at))
                }
                (Node::Verb(keys), Some(token)) => {
                    slots.verb_forms.extend(keys.iter().position(|key| *key == token.key))
                }
                (Node::Choice(choices), _) => {
                    if let Some(nodes) = choices.iter().find(|nodes| self.fits(nodes, &part)) {
                        self.fill(nodes, part, slots);
                    }
                }
                (Node::List(list), _) => {
                    if let Some(entry) = list.entries.iter().find(|entry| self.fits(&entry.said, &part)) {
                        slots.lists.push((list, entry, part.clone()));
                        self.fill(&entry.said, part, slots);
                    }
                }
                _ => {}
            }
            at = end;
        }
    }
}
