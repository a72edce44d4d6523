//! A file or the pasted text, shown beside the grid.

use std::collections::BTreeSet;

use maud::{Markup, html};
use silvercord_import::Import;

/// Lines shown for one being, above its name and from it on. A text that is no longer than `WHOLE` is shown whole.
const ABOVE: usize = 2;
const BELOW: usize = 40;
const WHOLE: usize = 400;
const LINE_CHARS: usize = 400;

/// Something that was pasted or dropped.
pub struct Source {
    /// The file's name, unless it was pasted.
    pub(super) file: Option<String>,
    text: String,
    pub(super) import: Import,
}

impl Source {
    /// Reads a file, or pasted text.
    pub fn read(file: Option<String>, bytes: &[u8]) -> Self {
        let name = file.as_deref();
        Self { text: silvercord_import::text(name, bytes), import: silvercord_import::read(name, bytes), file }
    }

    pub(super) fn label(&self) -> &str {
        self.file.as_deref().unwrap_or("The pasted text")
    }

    /// Its lines, or in a long text those around the `wanted` ones. `index` tells it from the other sources.
    pub(super) fn draw(&self, index: usize, wanted: impl Iterator<Item = usize>) -> Markup {
        let mut shown: BTreeSet<usize> = wanted.flat_map(|line| line.saturating_sub(ABOVE)..line + BELOW).collect();
        if self.text.lines().nth(WHOLE).is_none() {
            shown.extend(1..=WHOLE);
        }
        let doubted: BTreeSet<usize> = self.import.problems.iter().map(|problem| problem.line).collect();
        let lines = (1..=shown.last().copied().unwrap_or(0)).zip(self.text.lines());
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
