//! The form that every file of the lexicon has: cells between bars, under headings of tags in square brackets.

pub(crate) struct Row {
    pub heading: &'static str,
    line: &'static str,
}

impl Row {
    /// Cells left off the end of a line are empty.
    pub fn cell(&self, index: usize) -> &'static str {
        self.line.split('|').nth(index).unwrap_or_default().trim()
    }

    pub fn words(&self, index: usize) -> impl Iterator<Item = &'static str> + use<> {
        self.cell(index).split_whitespace()
    }
}

pub(crate) fn rows(file: &'static str) -> impl Iterator<Item = Row> {
    let mut heading = "";
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(move |line| {
        let Some(tags) = line.strip_prefix('[') else { return Some(Row { heading, line }) };
        heading = tags.trim_end_matches(']');
        None
    })
}
