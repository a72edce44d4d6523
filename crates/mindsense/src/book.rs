//! Loads the built-in phrasebook. Each page of it opens by saying what it is for.

use std::sync::LazyLock;

use crate::pattern::{Glossary, Rule, RuleSet};

/// The names that a table's phrases may use as well.
pub static SHARED: LazyLock<Glossary> = LazyLock::new(|| {
    let mut glossary = Glossary::default();
    glossary.read(include_str!("../phrasebook/shared.txt"));
    glossary
});

pub static BOOK: LazyLock<Book> = LazyLock::new(Book::load);

pub struct Book {
    /// Game terms with their gists, and the ordinary talk that shields its words from them.
    pub terms: RuleSet,
    /// Words that are game terms only in a sentence that has another.
    pub hints: RuleSet,
    /// Whole clauses, each with the fiction to put in its place.
    pub swaps: Vec<Rule>,
    /// Words that open a clause.
    pub joiners: RuleSet,
    /// Words that may stand before or after a swap.
    pub asides: RuleSet,
    /// Words that tell nothing by themselves.
    pub fillers: RuleSet,
    /// What follows a name that opens a sentence.
    pub after_name: RuleSet,
    /// Signs of the players' world that are enough alone.
    pub modern: RuleSet,
    /// Signs of the players' world that are enough unless something belongs to the game.
    pub likely: RuleSet,
    /// The same, but it takes two of different kinds. Each rule is a kind.
    pub weak: RuleSet,
    /// The weak signs that lean to the players' world. A pair must have one of these.
    pub everyday: RuleSet,
    /// Signs of the characters' world.
    pub fiction: RuleSet,
}

impl Book {
    fn load() -> Book {
        let mut glossary = SHARED.clone();
        glossary.read(include_str!("../phrasebook/grammar.txt"));
        glossary.read(include_str!("../phrasebook/game.txt"));
        glossary.read(include_str!("../phrasebook/chatter.txt"));
        let mut terms = glossary.read(include_str!("../phrasebook/ordinary.txt"));
        terms.extend(glossary.read(include_str!("../phrasebook/terms.txt")));
        let swaps = glossary.read(include_str!("../phrasebook/swaps.txt"));
        let list = |name| RuleSet::of_list(&glossary.list(name).expect("the phrasebook has this list"));
        Book {
            terms: RuleSet::new(terms),
            hints: list("hint"),
            swaps,
            joiners: list("joiner"),
            asides: list("aside"),
            fillers: list("filler"),
            after_name: list("after_name"),
            modern: list("modern"),
            likely: list("likely"),
            weak: list("weak"),
            everyday: list("everyday"),
            fiction: list("fiction"),
        }
    }
}
