//! What was read, with the referee's ticks and corrections applied.

use std::collections::HashMap;

use silvercord_import::{Being, Cell, Fault, OnClash, Problem, Suggestion};
use silvercord_rules::{Code, Refusal};

use super::edits::Edits;
use super::source::Source;
use crate::fingerprints::fingerprint;

pub(super) const TAKE: &str = "/take";
pub(super) const SUGGESTION: &str = "/suggestion";
pub(super) const PAGE: &str = "page";
pub(super) const ON_CLASH: [(&str, OnClash); 3] =
    [("keep-both", OnClash::KeepBoth), ("replace", OnClash::Replace), ("keep-old", OnClash::KeepOld)];

/// One being of the grid.
pub(super) struct Row {
    /// Its controls' names start with this. It does not depend on the being's place, so edits outlive other changes.
    pub key: String,
    /// Which source it is from, and which of that source's problems are about it.
    pub source: usize,
    pub problems: Vec<Problem>,
    pub being: Being,
    /// Whether its spells need a line of their own. It goes by what was read, so that no box moves during typing.
    pub has_long_list: bool,
    pub is_taken: bool,
    pub on_clash: OnClash,
    /// The corrections that could not be read.
    pub faults: Vec<(Cell, Fault)>,
}

impl Row {
    fn new(key: String, source: usize, being: Being, edits: &Edits) -> Self {
        const SHORT_LIST: usize = 20;
        let (on_clash, has_long_list) = (OnClash::default(), being.cell(Cell::Magic).len() > SHORT_LIST);
        let mut row = Self {
            key,
            source,
            being,
            has_long_list,
            problems: Vec::new(),
            is_taken: true,
            on_clash,
            faults: Vec::new(),
        };
        row.is_taken = edits.is_ticked(&row.take(), TAKE, true);
        let chosen = ON_CLASH.iter().find(|(value, _)| edits.get(&row.clash()) == Some(value));
        row.on_clash = chosen.map_or(on_clash, |(_, on_clash)| *on_clash);
        for cell in Cell::ALL {
            let corrected = edits.get(&row.cell(cell)).map(|text| row.being.correct(cell, text));
            row.faults.extend(corrected.and_then(Result::err).map(|fault| (cell, fault)));
        }
        for index in 0..row.being.suggested.len() {
            let name = row.suggestion(&row.being.suggested[index]);
            row.being.suggested[index].confirmed = edits.is_ticked(&name, SUGGESTION, false);
        }
        row
    }

    pub fn take(&self) -> String {
        format!("{}{TAKE}", self.key)
    }

    pub fn cell(&self, cell: Cell) -> String {
        format!("{}/{cell:?}", self.key)
    }

    pub fn clash(&self) -> String {
        format!("{}/clash", self.key)
    }

    pub fn suggestion(&self, suggestion: &Suggestion) -> String {
        format!("{}/{:x}{SUGGESTION}", self.key, fingerprint(&suggestion.hint.to_string()))
    }
}

/// Every being of every source.
pub struct Grid {
    pub(super) sources: Vec<Source>,
    pub(super) rows: Vec<Row>,
    pub(super) edits: Edits,
}

impl Grid {
    pub fn new(mut sources: Vec<Source>, edits: Edits) -> Self {
        let mut rows = Vec::new();
        let mut namesakes: HashMap<u64, usize> = HashMap::new();
        for (index, source) in sources.iter_mut().enumerate() {
            let first = rows.len();
            source.add_claimed(&edits);
            for being in std::mem::take(&mut source.import.beings) {
                let identity = fingerprint(&(&source.file, being.name.key()));
                let nth = namesakes.entry(identity).and_modify(|nth| *nth += 1).or_default();
                rows.push(Row::new(format!("{identity:x}-{nth}"), index, being, &edits));
            }
            for problem in &source.import.problems {
                problem.being.into_iter().for_each(|being| rows[first + being].problems.push(problem.clone()));
            }
        }
        Self { sources, rows, edits }
    }

    pub(super) fn taken(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.is_taken)
    }

    /// The ticked beings as corrected, each with what to do if the bestiary has its name.
    pub fn into_chosen(self) -> Result<Vec<(Being, OnClash)>, Refusal> {
        let refuse = |cause: String| Err(Refusal::new(Code::BadValue, cause));
        if let Some((row, (_, fault))) = self.taken().find_map(|row| Some((row, row.faults.first()?))) {
            return refuse(format!("Nothing was added. Correct {}, or untick it. {fault}", row.being.name));
        } else if self.taken().next().is_none() {
            return refuse("Nothing is ticked. Tick what to add.".to_owned());
        }
        Ok(self.rows.into_iter().filter(|row| row.is_taken).map(|row| (row.being, row.on_clash)).collect())
    }
}
