//! A pattern with its template, and the search for many of them at once.

use std::{cmp::Reverse, ops::Range};

use super::{
    error::PhraseError,
    glossary::{Glossary, List},
    heard::Heard,
    matcher::Thought,
    said::{self, Said},
};
use crate::text::token::Key;

/// A compiled phrase. With nothing `heard`, it shields its words from other rules.
#[derive(Debug)]
pub struct Rule {
    pub said: Said,
    pub heard: Option<Heard>,
}

impl Rule {
    pub fn parse(said: &str, heard: &str, glossary: &Glossary) -> Result<Rule, PhraseError> {
        let said = Said::parse(said, glossary)?;
        let heard = match heard.trim() {
            "" => return Err(PhraseError::NothingHeard),
            "=" => None,
            heard => Some(Heard::parse(heard, glossary)?),
        };
        Ok(Rule { said, heard })
    }

    pub fn check(&self) -> Result<(), PhraseError> {
        self.heard.as_ref().map_or(Ok(()), |heard| heard.check(&self.said.nodes))
    }
}

/// The tokens that a rule matched.
#[derive(Clone, Debug)]
pub struct Match<'r> {
    pub span: Range<usize>,
    pub rule: &'r Rule,
    /// The rule's place among those that were tried. The lower one wins a tie.
    pub rank: usize,
}

impl Match<'_> {
    /// What is heard in place of the tokens, unless the rule is a shield.
    pub fn heard(&self, thought: &Thought) -> Option<String> {
        Some(self.rule.heard.as_ref()?.render(thought, &self.rule.said, self.span.clone()))
    }
}

/// The longest match that starts `within` and stays inside it, and of equals the first.
pub fn longest<'r>(
    thought: &Thought,
    within: Range<usize>,
    ranked: impl Iterator<Item = (usize, &'r Rule)>,
) -> Option<Match<'r>> {
    ranked
        .filter_map(|(rank, rule)| {
            Some(Match { span: within.start..thought.longest(&rule.said, within.clone())?, rule, rank })
        })
        .max_by_key(|found| (found.span.end, Reverse(found.rank)))
}

/// Reads `within` from the left, going on after each match that `opening` finds at the start of what is left.
pub fn scan<'r>(
    mut within: Range<usize>,
    opening: impl Fn(Range<usize>) -> Option<Match<'r>>,
) -> impl Iterator<Item = Match<'r>> {
    std::iter::from_fn(move || {
        let found = within.clone().find_map(|at| opening(at..within.end))?;
        within.start = found.span.end;
        Some(found)
    })
}

/// Rules, indexed by the words that can open them.
pub struct RuleSet {
    rules: Vec<Rule>,
    /// A rule that any word can open has no key.
    index: Vec<(Option<Key>, usize)>,
}

impl RuleSet {
    pub fn new(rules: Vec<Rule>) -> RuleSet {
        let mut index = Vec::new();
        for (rank, rule) in rules.iter().enumerate() {
            said::openers(&rule.said.nodes, &mut |key| index.push((key, rank)));
        }
        index.sort_unstable();
        index.dedup();
        RuleSet { rules, index }
    }

    /// Finds the choices of a list.
    pub fn of_list(list: &List) -> RuleSet {
        let rule = |nodes| Rule { said: Said { before: Vec::new(), nodes }, heard: None };
        RuleSet::new(list.entries.iter().map(|entry| rule(entry.said.clone())).collect())
    }

    /// The longest match at the start of `within`.
    pub fn opening(&self, thought: &Thought, within: Range<usize>) -> Option<Match<'_>> {
        let key = thought.tokens[within.clone()].first()?.key;
        let ranks = self.opened_by(Some(key)).chain(self.opened_by(None));
        longest(thought, within, ranks.map(|rank| (rank, &self.rules[rank])))
    }

    fn opened_by(&self, key: Option<Key>) -> impl Iterator<Item = usize> {
        let first = self.index.partition_point(|(opener, _)| *opener < key);
        self.index[first..].iter().take_while(move |(opener, _)| *opener == key).map(|(_, rank)| *rank)
    }

    /// Every match `within`, from the left.
    pub fn find(&self, thought: &Thought, within: Range<usize>) -> impl Iterator<Item = Match<'_>> {
        scan(within, move |rest| self.opening(thought, rest))
    }

    /// Whether anything matches `within`.
    pub fn occurs(&self, thought: &Thought, within: Range<usize>) -> bool {
        self.find(thought, within).next().is_some()
    }

    /// Whether matches and marks make up all of `within`.
    pub fn covers(&self, thought: &Thought, within: Range<usize>) -> bool {
        let is_word = |at: &usize| !thought.tokens[*at].is_mark();
        let matched = self.find(thought, within.clone()).flat_map(|found| found.span);
        matched.filter(is_word).eq(within.filter(is_word))
    }
}
