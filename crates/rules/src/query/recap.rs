//! The game as one viewer saw it, in Markdown that pastes into Obsidian or Discord.

use std::ops::Range;

use crate::state::{Entry, EntryKind, Passage, Sentence, Tone, Viewer};

/// Gathers a log, entry by entry, and leaves out what was taken back.
pub struct Recap {
    viewer: Viewer,
    passages: Vec<(Passage, bool)>,
    /// The number of each passage's entry, and of the last entry so far.
    numbers: Vec<u64>,
    last: u64,
    /// For each move that stands, and each that was undone: where its passage is, if the viewer has one.
    standing: Vec<Option<usize>>,
    undone: Vec<Option<usize>>,
}

impl Recap {
    /// An empty recap for this viewer.
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, passages: Vec::new(), numbers: Vec::new(), last: 0, standing: Vec::new(), undone: Vec::new() }
    }

    /// Takes in the log's next entry. It needs them all, seen or not, to follow undo.
    pub fn push(&mut self, entry: &Entry) {
        self.last += 1;
        let (from, to, stands) = match entry.kind {
            EntryKind::Undo => (&mut self.standing, &mut self.undone, false),
            EntryKind::Redo => (&mut self.undone, &mut self.standing, true),
            EntryKind::Move | EntryKind::Aside => {
                let passage = entry.passage(self.viewer);
                if entry.kind == EntryKind::Move {
                    self.standing.push(passage.is_some().then_some(self.passages.len()));
                }
                self.numbers.extend(passage.is_some().then_some(self.last));
                return self.passages.extend(passage.map(|passage| (passage, true)));
            }
        };
        if let Some(index) = from.pop() {
            to.push(index);
            index.into_iter().for_each(|index| self.passages[index].1 = stands);
        }
    }

    /// What stands of the story in a run of entries, with its day. Book-keeping and out-of-game talk are no part of it.
    fn story(&self, entries: &Range<u64>) -> impl Iterator<Item = (u64, &Sentence)> {
        let [start, end] =
            [entries.start, entries.end].map(|edge| self.numbers.partition_point(|number| *number < edge));
        let standing = self.passages[start..end].iter().filter(|(_, stands)| *stands);
        let lines = standing.flat_map(|(Passage { clock, lines }, _)| lines.iter().map(|told| (clock.day(), told)));
        lines.filter(|(_, told)| !matches!(told.tone, Tone::Note | Tone::Question | Tone::OutOfGame))
    }

    /// Whether any of the story is in these entries, which are numbered from 1.
    pub fn has_story(&self, entries: &Range<u64>) -> bool {
        self.story(entries).next().is_some()
    }

    /// The story in these entries, under this title.
    pub fn markdown(&self, title: &str, entries: &Range<u64>) -> String {
        let mut page = format!("# {}\n", escape(title));
        let mut last_day = None;
        for (day, told) in self.story(entries) {
            if last_day.replace(day) != Some(day) {
                page += &format!("\n## Day {day}\n\n");
            }
            let emphasis = match told.tone {
                Tone::Grave => "**",
                Tone::Narration | Tone::Thought | Tone::Whisper => "*",
                _ => "",
            };
            page.extend(["- ", emphasis, &escape(told.text.trim()), emphasis, "\n"]);
        }
        page
    }
}

/// Text that stays text: no markup, link, tag, emoji code or mention.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    let mut could_be_a_list = true;
    while let Some(letter) = letters.next() {
        let joins_next = letters.peek().is_some_and(|next| !next.is_whitespace());
        let is_in_number =
            escaped.ends_with(|last: char| last.is_ascii_digit()) && letters.peek().is_some_and(char::is_ascii_digit);
        let is_markup = match letter {
            ':' if is_in_number => false,
            ':' | '.' | '!' if joins_next => true,
            '-' | '+' | '.' | ')' => could_be_a_list,
            '\\' | '`' | '*' | '_' | '~' | '|' | '<' | '>' | '[' | ']' | '#' | '$' | '%' | '=' | '&' | '^' => true,
            _ => false,
        };
        could_be_a_list &= letter.is_ascii_digit();
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(letter);
        // Discord pings even after a backslash, but not across a zero-width space.
        if letter == '@' {
            escaped.push('\u{200B}');
        }
    }
    escaped
}
