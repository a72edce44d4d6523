//! Loads the built-in phrasebook. Each page of it opens by saying what it is for.

use std::sync::LazyLock;

use crate::pattern::{Glossary, RuleSet};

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
    pub swaps: RuleSet,
    /// Words that open a clause.
    pub joiners: RuleSet,
    /// Words that open a clause which cannot stand alone.
    pub dependent: RuleSet,
    /// Words that tie a clause to the last, and go when that one does.
    pub links: RuleSet,
    /// Words that may stand before or after a swap.
    pub asides: RuleSet,
    /// Words that tell nothing by themselves.
    pub fillers: RuleSet,
    /// The last words of a clause that is left unfinished.
    pub broken_off: RuleSet,
    /// What follows a name that opens a sentence.
    pub after_name: RuleSet,
    /// Signs of the players' world that are enough alone.
    pub modern: RuleSet,
    /// Comparisons, in which a modern word is no sign.
    pub comparisons: RuleSet,
    /// What the talk is about: comparisons, then signs of the players' world from the heaviest down, then of the
    /// characters'.
    pub topics: [Signs; 7],
    /// How it is put.
    pub manners: [Signs; 2],
    /// Signs of the characters' world that are enough alone.
    pub fiction: RuleSet,
}

/// Signs that each weigh the same, for the players' world or against it.
pub struct Signs {
    pub rules: RuleSet,
    pub weight: isize,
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
        let signs = |(name, weight)| Signs { rules: list(name), weight };
        Book {
            terms: RuleSet::new(terms),
            hints: list("hint"),
            swaps: RuleSet::new(swaps),
            joiners: list("joiner"),
            dependent: list("dependent"),
            links: list("link"),
            asides: list("aside"),
            fillers: list("filler"),
            broken_off: list("broken_off"),
            after_name: list("after_name"),
            modern: list("modern"),
            comparisons: list("comparison"),
            topics: [
                ("comparison", 0),
                ("likely", 7),
                ("everyday", 4),
                ("homely", 3),
                ("common", 2),
                ("setting", -3),
                ("story", -2),
            ]
            .map(signs),
            manners: [("breaking_in", 2), ("casual", 1)].map(signs),
            fiction: list("fiction"),
        }
    }
}
