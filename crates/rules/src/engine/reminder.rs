//! What an undo or a redo says of the entry that it reverses.

use std::collections::BTreeMap;

use crate::state::{Addressed, Entry, EntryKind, Sentence, Tone, Viewer};

/// Enough to name a whole party. Any more are only counted.
const MOST_REPEATED: usize = 6;

/// Repeats to each viewer the first sentence that they heard, and the others of its kind: one for each of a group.
pub(super) fn of(entry: &Entry, viewers: impl Iterator<Item = Viewer>, tone: Tone) -> Vec<Addressed> {
    let mut audiences: BTreeMap<Vec<&str>, Vec<Viewer>> = BTreeMap::new();
    for viewer in viewers {
        let Some(first) = entry.told_to(viewer).next() else { continue };
        let alike = entry.told_to(viewer).filter(|told| kind(told.tone) == kind(first.tone));
        audiences.entry(alike.map(|told| told.text.as_str()).collect()).or_default().push(viewer);
    }
    // A redo reverses an undo, whose sentences have been cut short already.
    let most = if entry.kind == EntryKind::Move { MOST_REPEATED } else { usize::MAX };
    let mut lines = Vec::new();
    for (texts, to) in audiences {
        let rest = (texts.len() > most).then(|| format!("And {} more.", texts.len() - most));
        let texts = texts.into_iter().take(most).map(str::to_owned).chain(rest);
        lines.extend(texts.map(|text| Addressed::new(to.clone(), Sentence::new(tone, text))));
    }
    lines
}

/// A volley has both hits and misses.
fn kind(tone: Tone) -> Tone {
    if tone == Tone::Failure { Tone::Success } else { tone }
}
