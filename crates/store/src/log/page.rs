//! Paging through one viewer's log.

use serde::Serialize;
use silvercord_rules::{Passage, Viewer};

use super::{TableLog, lost_words};
use crate::error::Result;

/// A passage with its place in one viewer's log, which counts 1, 2, 3… with no gaps.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Numbered {
    pub number: u64,
    #[serde(flatten)]
    pub passage: Passage,
}

/// Which part of a viewer's log a page holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Span {
    Newest,
    /// The passages just before this number.
    Before(u64),
    /// The passages just after this number.
    After(u64),
}

/// Consecutive passages of one viewer's log, oldest first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct LogPage {
    pub passages: Vec<Numbered>,
    /// The length of the viewer's whole log.
    pub total: u64,
}

impl TableLog<'_> {
    /// Up to `size` passages of a viewer's log, which holds `total` among the table's `entries`.
    pub fn page(self, viewer: Viewer, span: Span, size: u64, total: u64, entries: u64) -> Result<LogPage> {
        let (after, last) = match span {
            Span::After(number) => (number, number.saturating_add(size).min(total)),
            Span::Before(number) if number <= total => {
                (number.saturating_sub(size.saturating_add(1)), number.saturating_sub(1))
            }
            Span::Before(_) | Span::Newest => (total.saturating_sub(size), total),
        };
        let mut passages = Vec::new();
        let mut bound = entries;
        for number in (after.saturating_add(1)..=last).rev() {
            let found = self.entry_holding(viewer, number, bound)?;
            let entry = self.with_row(found, |row| row.ok().map(|row| row.entry(self.reader.formats)).transpose())?;
            let passage = entry.and_then(|entry| entry.passage(viewer));
            bound = found - u64::from(passage.is_some());
            passages.push(Numbered { number, passage: passage.unwrap_or_else(lost_passage) });
        }
        passages.reverse();
        Ok(LogPage { passages, total })
    }

    /// The entry, no later than `bound`, that is this passage of the viewer's log.
    ///
    /// It is usually `bound` itself, so the search strides back in doubling steps before it bisects.
    fn entry_holding(self, viewer: Viewer, passage: u64, bound: u64) -> Result<u64> {
        let (mut too_early, mut late_enough, mut stride) = (0, bound, 1);
        while late_enough - too_early > 1 {
            let probe = late_enough - stride.min((late_enough - too_early) / 2);
            if self.counts(probe)?.passages(viewer) >= passage {
                (late_enough, stride) = (probe, stride.saturating_mul(2));
            } else {
                too_early = probe;
            }
        }
        Ok(late_enough)
    }
}

/// It keeps the viewer's numbering whole where an entry is lost.
fn lost_passage() -> Passage {
    Passage { clock: Default::default(), lines: vec![lost_words()] }
}
