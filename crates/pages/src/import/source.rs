//! A file or the pasted text, shown beside the grid.

use std::collections::BTreeSet;

use maud::{Markup, html};
use silvercord_import::{Fault, Import};

use super::edits::{A_BEING, Edits};
use crate::fingerprints::fingerprint;

/// Lines shown for one being, above its name and from it on. A text that is no longer than `WHOLE` is shown whole.
const ABOVE: usize = 2;
const BELOW: usize = 40;
const WHOLE: usize = 400;
const LINE_CHARS: usize = 400;

/// Something that was pasted or dropped.
pub struct Source {
    /// The file's name, unless it was pasted.
    pub(super) file: Option<String>,
    lines: Vec<String>,
    pub(super) import: Import,
}

impl Source {
    /// Reads a file, or pasted text.
    pub fn read(file: Option<String>, bytes: &[u8]) -> Self {
        let name = file.as_deref();
        let lines = silvercord_import::text(name, bytes).lines().map(str::to_owned).collect();
        Self { lines, import: silvercord_import::read(name, bytes), file }
    }

    pub(super) fn label(&self) -> &str {
        self.file.as_deref().unwrap_or("The pasted text")
    }

    fn line(&self, number: usize) -> &str {
        self.lines.get(number.wrapping_sub(1)).map_or("", String::as_str)
    }

    /// The name of the control that answers a question about a line. It outlives changes to the other lines.
    pub(super) fn answer(&self, line: usize) -> String {
        format!("{:x}/line", fingerprint(&(&self.file, self.line(line))))
    }

    /// Adds a being for each doubted line that the referee has said is one.
    pub(super) fn add_claimed(&mut self, edits: &Edits) {
        let doubted = self.import.problems.iter().filter(|it| matches!(it.fault, Fault::Unsure(_)));
        let lines: BTreeSet<usize> = doubted.map(|problem| problem.line).collect();
        for line in lines {
            if edits.get(&self.answer(line)) == Some(A_BEING) {
                let text = self.line(line).to_owned();
                self.import.add_line(&text, line);
            }
        }
    }

    /// Its lines, or in a long text those around the `wanted` ones. `index` tells it from the other sources.
    pub(super) fn draw(&self, index: usize, wanted: impl Iterator<Item = usize>) -> Markup {
        let mut shown: BTreeSet<usize> = wanted.flat_map(|line| line.saturating_sub(ABOVE)..line + BELOW).collect();
        if self.lines.len() <= WHOLE {
            shown.extend(1..=WHOLE);
        }
        let doubted: BTreeSet<usize> = self.import.problems.iter().map(|problem| problem.line).collect();
        let lines = (1..=shown.last().copied().unwrap_or(0)).zip(&self.lines);
        html! {
            section data-key=(self.label()) {
                h4 {
                    span { (self.label()) }
                    @if let Some(file) = &self.file {
                        button.quiet type="button" data-drop-file=(file) { "Remove" span.unseen { " " (file) } }
                    }
                }
                ol { @for (number, line) in lines.filter(|(number, _)| shown.contains(number)) {
                    @let end = line.char_indices().nth(LINE_CHARS).map_or(line.len(), |(end, _)| end);
                    li.doubted[doubted.contains(&number)] value=(number) id=(anchor(index, number)) {
                        (line[..end]) @if end < line.len() { "…" }
                    }
                } }
            }
        }
    }
}

/// The id of a line of a source.
pub(super) fn anchor(source: usize, line: usize) -> String {
    format!("source-{source}-{line}")
}
