//! The names that patterns and templates refer to. `phrasebook/shared.txt` explains the lines that define them.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    error::PhraseError,
    heard::Heard,
    rule::Rule,
    said::{self, Node},
};
use crate::text::english;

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

    /// Takes in a page of the phrasebook, and gives back its rules.
    pub fn read(&mut self, page: &'static str) -> Vec<Rule> {
        let lines = unwrapped_lines(page).filter(|line| !line.is_empty() && !line.starts_with("//"));
        // The pages are part of the program, so a fault in them fails every test and never meets a user.
        lines.filter_map(|line| self.learn(line).unwrap_or_else(|error| panic!("{line}: {error}"))).collect()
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
        } else if let Some((name, choices)) = list_line(said) {
            let heard = heard.map(|heard| Heard::parse(heard, self)).transpose()?;
            let choices = said::parse_choices(&choices, self)?;
            let list =
                self.lists.entry(name).or_insert_with(|| Arc::new(List { name: name.into(), ..List::default() }));
            Arc::make_mut(list).entries.extend(choices.into_iter().map(|said| Entry { said, heard: heard.clone() }));
        } else {
            let rule = Rule::parse(said, heard.unwrap_or_default(), self)?;
            debug_assert_eq!(rule.check(), Ok(()), "{line}");
            return Ok(Some(rule));
        }
        Ok(None)
    }
}

/// The lines of a page, each with the indented lines that carry it on.
fn unwrapped_lines(page: &str) -> impl Iterator<Item = &str> {
    let ends = page.match_indices('\n').map(|(at, _)| at + 1).filter(|&end| !page[end..].starts_with(' '));
    ends.chain([page.len()]).scan(0, |start, end| Some(page[std::mem::replace(start, end)..end].trim_end()))
}

/// A list's name, and its choices with `|` between them.
fn list_line(line: &str) -> Option<(&str, String)> {
    let (name, rest) = line.strip_prefix('<')?.split_once("> ")?;
    let (sign, choices) = rest.split_once(' ')?;
    let words = choices.split_whitespace();
    let choices = match sign {
        "=" => choices.into(),
        ":=" => words.collect::<Vec<_>>().join("|"),
        ":+" => words.map(|noun| format!("{noun}|{}", english::with_s(noun))).collect::<Vec<_>>().join("|"),
        _ => return None,
    };
    Some((name, choices))
}
