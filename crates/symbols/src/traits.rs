//! What kinds and match-ups ask of a form. Each name is numbered once, so that trying every rule compares no text.

use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};

use crate::rows::rows;

pub(crate) const KINDS: &str = include_str!("../lexicon/kinds.txt");
pub(crate) const MATCHUPS: &str = include_str!("../lexicon/matchups.txt");

/// The names in the first two cells of both files.
pub(crate) static NUMBERS: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    let mut numbers = HashMap::new();
    for name in rows(KINDS).chain(rows(MATCHUPS)).flat_map(|row| row.words(0).chain(row.words(1))) {
        let next = numbers.len();
        numbers.entry(name.trim_start_matches('-')).or_insert(next);
    }
    numbers
});

/// Which of those names are true of a form.
pub(crate) struct Traits(Vec<bool>);

impl Traits {
    pub fn of(names: &[&str]) -> Self {
        let mut traits = Self(vec![false; NUMBERS.len()]);
        names.iter().for_each(|name| traits.add(name));
        traits
    }

    pub fn add(&mut self, name: &str) {
        if let Some(number) = NUMBERS.get(name) {
            self.0[*number] = true;
        }
    }

    pub fn fit(&self, choice: &Choice) -> bool {
        let has_any = |numbers: &[usize]| numbers.iter().any(|number| self.0[*number]);
        has_any(&choice.wanted) && !has_any(&choice.ruled_out)
    }
}

/// Tags, pictures' names and words, of which any one will do. One that follows a minus sign rules a form out.
pub(crate) struct Choice {
    wanted: Vec<usize>,
    ruled_out: Vec<usize>,
}

impl Choice {
    pub fn new(names: impl Iterator<Item = &'static str>) -> Self {
        let mut choice = Self { wanted: Vec::new(), ruled_out: Vec::new() };
        for name in names {
            match name.strip_prefix('-') {
                Some(name) => choice.ruled_out.push(NUMBERS[name]),
                None => choice.wanted.push(NUMBERS[name]),
            }
        }
        choice
    }

    pub fn wants(&self, name: &str) -> bool {
        NUMBERS.get(name).is_some_and(|number| self.wanted.contains(number))
    }
}
