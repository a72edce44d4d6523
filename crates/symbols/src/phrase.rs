//! Finds the head noun of a phrase, and what the other words say about it.

use crate::lexicon::{Link, Modifier, Noun};
use crate::terms::{Term, terms};

#[derive(Debug, Default)]
pub(crate) struct Phrase {
    pub head: Option<Head>,
    pub modifiers: Vec<&'static Modifier>,
    /// The other things named.
    pub others: Vec<&'static Noun>,
}

#[derive(Debug)]
pub(crate) struct Head {
    pub noun: &'static Noun,
    /// What the same word means as a modifier.
    pub modifier: Option<&'static Modifier>,
    pub is_plural: bool,
    /// False if the phrase may be about something else: "fire inspectorate" is drawn as fire, for want of better.
    pub is_certain: bool,
}

/// The words between two links.
struct Clause {
    link: Link,
    terms: Vec<Term>,
}

impl Phrase {
    pub fn read(text: &str) -> Self {
        let clauses = clauses(text);
        let found = find_head(&clauses);
        let mut phrase = Self::default();
        for (clause_index, clause) in clauses.iter().enumerate() {
            // In "knight with a burning sword", the knight does not burn.
            let names_another = clause.terms.iter().any(|term| term.noun.is_some() && term.modifier.is_none());
            let is_about_head = found.is_none_or(|(head_clause, _)| clause_index <= head_clause)
                || (clause.link == Link::Describes && !names_another);
            for (index, term) in clause.terms.iter().enumerate() {
                match (term.modifier.filter(|_| is_about_head), term.noun) {
                    _ if found == Some((clause_index, index)) => {}
                    (Some(modifier), _) if phrase.modifiers.contains(&modifier) => {}
                    (Some(modifier), _) => phrase.modifiers.push(modifier),
                    // A word that only qualifies the next, as in "panic button", is not worth a picture of its own.
                    (None, Some(noun)) if !noun.is_literal && index + 1 < clause.terms.len() => {}
                    (None, noun) => phrase.others.extend(noun.filter(|noun| !noun.has("vague"))),
                }
            }
        }
        phrase.head = found.and_then(|(clause, index)| head(&clauses[..=clause], index));
        phrase
    }
}

fn clauses(text: &str) -> Vec<Clause> {
    let (mut clauses, mut open) = (Vec::new(), Clause { link: Link::Describes, terms: Vec::new() });
    for term in terms(text) {
        // "Bear juggling knives" is a bear.
        let follows_creature = open.terms.last().and_then(|last| last.noun).is_some_and(|noun| noun.has("creature"));
        match term.link.or((term.is_participle && follows_creature).then_some(Link::Accompanies)) {
            None => open.terms.push(term),
            Some(Link::Denies) => break,
            Some(Link::Cancels) => {
                open.terms.pop();
                open.terms.push(Term::default());
            }
            Some(link) => clauses.push(std::mem::replace(&mut open, Clause { link, terms: Vec::new() })),
        }
    }
    clauses.push(open);
    clauses
}

/// The clause and term of the head: the last noun of the first clause that has one.
fn find_head(clauses: &[Clause]) -> Option<(usize, usize)> {
    let last = |fits: fn(&Term) -> bool| {
        clauses.iter().enumerate().find_map(|(index, clause)| Some((index, clause.terms.iter().rposition(fits)?)))
    };
    let (clause, index) = last(|term| term.noun.is_some_and(|noun| !noun.has("vague")))
        .or_else(|| last(|term| term.noun.is_some()))
        .or_else(|| last(|term| term.root.is_some()))?;
    let terms = &clauses[clause].terms;
    let is_role = |term: &Term| term.noun.is_some_and(|noun| noun.has("role"));
    let is_species = |term: &Term| {
        let is_creature = term.noun.is_some_and(|noun| noun.is_literal && noun.has("creature"));
        is_creature && term.modifier.is_none() && !is_role(term)
    };
    // "Goblin king" is a goblin.
    let gives_way = is_role(&terms[index]) && terms[..index].last().is_some_and(is_species);
    Some((clause, index - usize::from(gives_way)))
}

/// `clauses` end with the one that holds the head.
fn head(clauses: &[Clause], index: usize) -> Option<Head> {
    let (own, earlier) = clauses.split_last()?;
    let term = own.terms[index];
    let adds_nothing = |term: &Term| term.noun.map_or(term.modifier.is_some(), |noun| noun.has("vague"));
    let is_certain = term.noun.is_some()
        && own.terms[index + 1..].iter().all(adds_nothing)
        && earlier.iter().all(|clause| clause.terms.last().is_none_or(Term::is_known));
    Some(Head { noun: term.noun.or(term.root)?, modifier: term.modifier, is_plural: term.is_plural, is_certain })
}
