//! Stat blocks and sheets in, beings out, with no I/O.
//!
//! Four readers (text, spreadsheets, JSON and Foundry VTT) each find entries: a name with labelled values. One function
//! turns an entry into a [`Being`], so a value means the same wherever it was written.
//!
//! ```
//! let import = silvercord_import::read(None, b"Moth Abbot: AC 14, HD 4+1, Morale 9");
//! assert_eq!(import.beings[0].name.as_str(), "Moth Abbot");
//! ```

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("a fixed pattern is valid"));
        &*PATTERN
    }};
}

mod being;
mod bestiary;
mod cells;
mod class;
mod commands;
mod entry;
mod foundry;
mod json;
mod label;
pub mod limits;
mod party;
mod preview;
mod problem;
mod rate;
mod reading;
mod role;
mod sheet;
mod source;
mod spells;
mod suggest;
mod text;
mod value;
mod words;
mod workbook;

use serde::Serialize;

pub use being::{Assumption, Being, Character, Hint, Monster, Power, Role, Spell, Suggestion};
pub use bestiary::{BestiaryEntry, OnClash, Shelving};
pub use cells::Cell;
pub use commands::{Effect, Step, commands, plan, seatings};
pub use party::{Carried, party_file};
pub use problem::{Doubt, Fault, Problem};

/// What one file holds. Its `Display` is the preview for a terminal.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Import {
    /// The beings, in the file's order.
    pub beings: Vec<Being>,
    /// What was not understood, in the file's order.
    pub problems: Vec<Problem>,
}

/// Reads a file, or pasted text. The content decides the format.
///
/// The file's name only names a lone block that has no name of its own, and helps to explain a refusal.
pub fn read(file_name: Option<&str>, bytes: &[u8]) -> Import {
    let file = source::FileName::new(file_name);
    let mut import = Import::default();
    match source::decode(&file, bytes, &mut import) {
        Err(fault) => import.report(1, None, fault),
        Ok(texts) => {
            let mut lines_above = 0;
            for text in &texts {
                import.read_text(source::unfenced(text), &file, lines_above);
                lines_above += source::line_ends(text);
            }
        }
    }
    if import.beings.is_empty() && import.problems.is_empty() {
        import.report(1, None, if file.is_spreadsheet() { Fault::NoHeader } else { Fault::NothingFound });
    }
    import.problems.sort_by_key(|problem| problem.line);
    import
}

/// The text that [`read`] numbers its lines by. A file that has none gives none.
pub fn text(file_name: Option<&str>, bytes: &[u8]) -> String {
    source::decode(&source::FileName::new(file_name), bytes, &mut Import::default()).unwrap_or_default().concat()
}

impl Import {
    /// Confirms every suggestion for every being.
    pub fn confirm_suggestions(&mut self) {
        self.beings.iter_mut().for_each(Being::confirm_suggestions);
    }

    /// Adds a line that the referee says is a being's, read by itself. What it does not give is left to be filled in.
    pub fn add_line(&mut self, text: &str, line: usize) {
        let alone = read(None, text.as_bytes());
        let Some(being) = alone.beings.into_iter().next().or_else(|| Being::blank(text, line)) else { return };
        let own = alone.problems.into_iter().filter(|problem| problem.being == Some(0));
        self.problems.extend(own.map(|problem| Problem { line, being: Some(self.beings.len()), ..problem }));
        self.beings.push(Being { line, ..being });
    }

    /// Reads a file's text, or one sheet of a workbook, whose lines are numbered on from those above.
    fn read_text(&mut self, text: &str, file: &source::FileName, lines_above: usize) {
        let (beings, problems) = (self.beings.len(), self.problems.len());
        if party::is_party(text) {
            party::read(text, self);
        } else if json::is_json(text) {
            json::read(text, file.stem(), self);
        } else if foundry::is_yaml(text) {
            foundry::read_yaml(text, self);
        } else if let Some(separator) = sheet::separator(text, file.is_spreadsheet()) {
            sheet::read(text, separator, self);
        } else {
            text::read(text, file.stem(), self);
        }
        self.beings[beings..].iter_mut().for_each(|being| being.line += lines_above);
        self.problems[problems..].iter_mut().for_each(|problem| problem.line += lines_above);
    }

    /// Whether a limit was passed, so that a reader should stop.
    fn is_stopped(&self) -> bool {
        self.problems.last().is_some_and(|last| matches!(last.fault, Fault::TooManyBeings | Fault::TooManyProblems))
    }

    fn report(&mut self, line: usize, name: Option<&str>, fault: Fault) {
        if !self.is_stopped() {
            let is_full = self.problems.len() == limits::PROBLEMS;
            let (name, fault) = if is_full { (None, Fault::TooManyProblems) } else { (name, fault) };
            self.problems.push(Problem { line, name: name.map(problem::excerpt), being: None, fault });
        }
    }

    fn add(&mut self, entry: &entry::Entry) {
        let earlier = self.problems.len();
        if self.beings.len() == limits::BEINGS {
            self.report(entry.line, None, Fault::TooManyBeings);
        } else if let Some(being) = reading::being(entry, self) {
            self.problems[earlier..].iter_mut().for_each(|problem| problem.being = Some(self.beings.len()));
            self.beings.push(being);
        }
    }
}
