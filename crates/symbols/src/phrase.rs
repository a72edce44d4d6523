//! Finds the head noun of a phrase, and what the other words say about it.

use crate::lexicon::{Fit, Link, Look, Modifier, Noun};
use crate::terms::{Term, terms};

#[derive(Debug, Default)]
pub(crate) struct Phrase {
    pub head: Option<Head>,
    pub modifiers: Vec<&'static Modifier>,
    /// The other things named.
    pub others: Vec<Noun>,
}

#[derive(Debug)]
pub(crate) struct Head {
    pub noun: Noun,
    /// What the same word means as a modifier.
    pub modifier: Option<&'static Modifier>,
    pub is_plural: bool,
    /// The thing named after "of" or the like, as "salt" is in "a bag of salt".
    pub complement: Option<Noun>,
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
        let mut has_moved_on = false;
        for (clause_index, clause) in clauses.iter().enumerate() {
            // A knight with a burning sword does not burn, and nor does one with a sword of fire.
            let follows_head = found.is_some_and(|(head_clause, _)| clause_index > head_clause);
            has_moved_on &= clause.link != Link::Joins;
            has_moved_on |= follows_head && clause.terms.iter().any(Term::is_thing);
            let is_about_head = !follows_head || (clause.link != Link::Accompanies && !has_moved_on);
            for (index, term) in clause.terms.iter().enumerate() {
                let next = clause.terms.get(index + 1);
                // A paper mill makes paper, and is not made of it.
                let is_ware = term.noun.is_some_and(Noun::is_definite)
                    && next.and_then(|next| next.noun).is_some_and(|noun| noun.has("trade"));
                match (term.modifier.filter(|_| is_about_head && !is_ware), term.noun) {
                    _ if found == Some((clause_index, index)) => {}
                    // A girl of nine is one girl.
                    (Some(modifier), _) if follows_head && modifier.look == Look::Several => {}
                    (Some(modifier), _) if phrase.modifiers.contains(&modifier) => {}
                    (Some(modifier), _) => phrase.modifiers.push(modifier),
                    // A word that only qualifies the next, as in "panic button", is not worth a picture of its own.
                    (None, Some(noun)) if !noun.is_literal() && next.is_some() => {}
                    (None, noun) => phrase.others.extend(noun.filter(|noun| noun.is_definite())),
                }
            }
        }
        phrase.head = found.and_then(|(clause, index)| head(&clauses, clause, index));
        phrase
    }
}

fn clauses(text: &str) -> Vec<Clause> {
    let (mut clauses, mut open) = (Vec::new(), Clause { link: Link::Describes, terms: Vec::new() });
    for term in terms(text) {
        match term.link {
            Some(Link::Denies) => break,
            Some(Link::Cancels) => {
                open.terms.pop();
                open.terms.push(term);
            }
            Some(link) => clauses.push(std::mem::replace(&mut open, Clause { link, terms: Vec::new() })),
            None if open.terms.last().is_some_and(|subject| is_verb(&term, subject)) => {
                let link = if term.modifier.is_some() { Link::Describes } else { Link::Accompanies };
                clauses.push(std::mem::replace(&mut open, Clause { link, terms: vec![term] }));
            }
            None => open.terms.push(term),
        }
    }
    clauses.push(open);
    clauses
}

/// "Bear juggling knives" is a bear, and "sword dripping blood" a sword, but "cave drawing" is a drawing.
fn is_verb(term: &Term, subject: &Term) -> bool {
    let Some(noun) = subject.noun.filter(|_| term.is_participle && !subject.is_possessive) else { return false };
    let is_creature = noun.is_literal() && noun.has("creature") && subject.modifier.is_none();
    is_creature || (noun.is_literal() && subject.is_thing() && !term.is_thing())
}

/// The clause and term of the head: the last noun of the first clause that has one.
fn find_head(clauses: &[Clause]) -> Option<(usize, usize)> {
    let last = |fits: fn(&Term) -> bool, from: usize| {
        let mut clauses = clauses.iter().enumerate().skip(from);
        clauses.find_map(|(index, clause)| Some((index, clause.terms.iter().rposition(fits)?)))
    };
    let (mut clause, mut index) = last(|term| term.noun.is_some_and(Noun::is_definite), 0)
        .or_else(|| last(|term| term.noun.is_some_and(|noun| noun.fit() != Fit::Hint), 0))
        .or_else(|| last(|term| term.noun.or(term.root).is_some(), 0))?;
    // "A giant, stone and iron golem" is a golem.
    if !clauses[clause].terms.iter().any(Term::is_thing)
        && let Some(later) = last(Term::is_thing, clause)
        && clauses[clause + 1..=later.0].iter().all(|clause| clause.link == Link::Joins)
    {
        (clause, index) = later;
    }
    let terms = &clauses[clause].terms;
    let is_role = |term: &Term| term.noun.is_some_and(|noun| noun.has("role"));
    let is_species = |term: &Term| {
        let is_creature = term.noun.is_some_and(|noun| noun.has("creature"));
        is_creature && term.is_thing() && !is_role(term) && !term.is_possessive
    };
    // "Goblin high king" is a goblin.
    let gives_way = is_role(&terms[index]) && !terms[index].noun.is_some_and(|noun| noun.has("handler"));
    Some((clause, terms[..index].iter().rposition(is_species).filter(|_| gives_way).unwrap_or(index)))
}

fn head(clauses: &[Clause], clause: usize, index: usize) -> Option<Head> {
    let terms = &clauses[clause].terms;
    let term = terms[index];
    let adds_nothing = |term: &Term| match term.noun {
        Some(noun) if noun.fit() != Fit::Hint => noun.has("vague"),
        _ => term.modifier.is_some(),
    };
    // In "a warden of fire" the first word may be the head, but not in "a shaggy, burning wolf".
    let is_passed_over = |pair: &[Clause]| pair[1].link == Link::Joins || pair[0].terms.last().is_none_or(adds_nothing);
    let next = clauses.get(clause + 1).filter(|next| next.link == Link::Describes);
    let complement = next.and_then(|next| next.terms.last()).filter(|it| it.is_thing()).and_then(|it| it.noun);
    // A skeleton warrior is a skeleton, but a sheep thief is no sheep.
    let is_animal = term.noun.is_some_and(|noun| ["beast", "bird", "insect"].iter().any(|tag| noun.has(tag)));
    let is_calling = |term: &Term| term.noun.is_some_and(|noun| noun.has("role") && !noun.has("trade"));
    let is_certain = term.noun.is_some()
        && !term.is_guess
        && terms[index + 1..].iter().all(|it| adds_nothing(it) || (is_calling(it) && !is_animal))
        && clauses[..=clause].windows(2).all(is_passed_over);
    let noun = term.noun.or(term.root)?;
    Some(Head { noun, modifier: term.modifier, is_plural: term.is_plural, complement, is_certain })
}
