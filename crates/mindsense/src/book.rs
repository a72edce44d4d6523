//! Loads the built-in phrasebook. `phrasebook/shared.txt` explains its lines.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use crate::{
    PhraseError, english,
    heard::Heard,
    phrase::Rule,
    said::{self, Node},
    token::{Key, Token},
};

const PAGES: [&str; 6] = [
    include_str!("../phrasebook/grammar.txt"),
    include_str!("../phrasebook/ordinary.txt"),
    include_str!("../phrasebook/levels.txt"),
    include_str!("../phrasebook/scores.txt"),
    include_str!("../phrasebook/health.txt"),
    include_str!("../phrasebook/dice.txt"),
];

/// The names that a table's phrases may use as well.
pub static SHARED: LazyLock<Glossary> =
    LazyLock::new(|| read(Glossary::default(), &[include_str!("../phrasebook/shared.txt")]).0);

pub static BOOK: LazyLock<Book> = LazyLock::new(|| Book::new(read(SHARED.clone(), &PAGES).1));

/// A named set of patterns, each of which may have its own words to be heard.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub name: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub said: Vec<Node>,
    pub heard: Option<Heard>,
}

/// The lists, wordings and irregular verbs that phrases refer to by name.
#[derive(Clone, Default)]
pub struct Glossary {
    lists: BTreeMap<&'static str, Arc<List>>,
    wordings: BTreeMap<&'static str, Heard>,
    verbs: BTreeMap<&'static str, [&'static str; 5]>,
}

impl Glossary {
    pub fn list(&self, name: &str) -> Result<Arc<List>, PhraseError> {
        self.lists.get(name).cloned().ok_or_else(|| {
            let known: Vec<_> = self.lists.keys().map(|name| format!("<{name}>")).collect();
            PhraseError::UnknownList { name: name.into(), known: known.join(", ") }
        })
    }

    pub fn wording(&self, name: &str) -> Option<&Heard> {
        self.wordings.get(name)
    }

    pub fn verb(&self, verb: &str) -> [String; 5] {
        self.verbs.get(verb).map_or_else(|| english::conjugate(verb), |forms| forms.map(String::from))
    }

    /// Takes in one line of the phrasebook, and gives back its rule if it is one.
    fn learn(&mut self, line: &'static str) -> Result<Option<Rule>, PhraseError> {
        let (said, heard) = line.split_once(" => ").map_or((line, None), |(said, heard)| (said, Some(heard)));
        if let Some(forms) = line.strip_prefix("~ ") {
            let mut forms = forms.split(' ');
            let forms = std::array::from_fn(|_| forms.next().unwrap_or_default());
            self.verbs.insert(forms[0], forms);
        } else if let Some((name, wording)) = line.strip_prefix('{').and_then(|line| line.split_once("} = ")) {
            self.wordings.insert(name, Heard::parse(wording, self)?);
        } else if let Some((name, choices)) = said.strip_prefix('<').and_then(|said| said.split_once("> = ")) {
            let heard = heard.map(|heard| Heard::parse(heard, self)).transpose()?;
            let choices = said::parse_choices(choices, self)?;
            let list =
                self.lists.entry(name).or_insert_with(|| Arc::new(List { name: name.into(), ..List::default() }));
            Arc::make_mut(list).entries.extend(choices.into_iter().map(|said| Entry { said, heard: heard.clone() }));
        } else {
            return Rule::parse(said, heard.unwrap_or_default(), self).map(Some);
        }
        Ok(None)
    }
}

fn read(mut glossary: Glossary, pages: &[&'static str]) -> (Glossary, Vec<Rule>) {
    let lines = pages.iter().flat_map(|page| page.lines()).filter(|line| !line.is_empty() && !line.starts_with("//"));
    // The pages are part of the program, so a fault in them fails every test and never meets a user.
    let rules =
        lines.filter_map(|line| glossary.learn(line).unwrap_or_else(|error| panic!("{line}: {error}"))).collect();
    (glossary, rules)
}

/// The built-in rules, indexed by the words that can open them.
pub struct Book {
    rules: Vec<Rule>,
    index: Vec<(Key, usize)>,
}

impl Book {
    fn new(rules: Vec<Rule>) -> Book {
        let mut index = Vec::new();
        for (number, rule) in rules.iter().enumerate() {
            debug_assert_eq!(rule.check(), Ok(()), "{:?}", rule.heard);
            said::openers(&rule.said.nodes, &mut |key| {
                index.push((key.expect("no built-in rule opens with *"), number))
            });
        }
        index.sort_unstable();
        index.dedup();
        Book { rules, index }
    }

    /// The rules that might match from `token` on, in the phrasebook's order.
    pub fn starting_with(&self, token: &Token) -> impl Iterator<Item = &Rule> {
        let first = self.index.partition_point(|(key, _)| *key < token.key);
        self.index[first..].iter().take_while(|(key, _)| *key == token.key).map(|(_, number)| &self.rules[*number])
    }
}
