//! A table's story for one viewer, whole or by evening.

use std::ops::Range;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use silvercord_rules::wording::counted;
use silvercord_rules::{Code, Entry, Evening, Hint, Name, Recap, RecapRequest, Refusal, Reply, Sentence, Tone, Viewer};

use crate::error::{Error, Result};
use crate::reader::{Reader, TableId};

/// A pause of this many seconds parts one evening from the next.
const PAUSE: i64 = 6 * 60 * 60;

/// The number of an entry that follows a long pause, or is the first, and when it was saved.
pub type Resumption = (u64, Timestamp);

/// A viewer's log, and the evenings on which they saw any of the story.
pub(crate) struct Story {
    recap: Recap,
    evenings: Vec<(Range<u64>, Timestamp)>,
}

impl Story {
    pub fn read(
        viewer: Viewer,
        resumptions: &[Resumption],
        each_entry: impl FnOnce(&mut dyn FnMut(&Entry)) -> Result,
    ) -> Result<Self> {
        let mut recap = Recap::new(viewer);
        each_entry(&mut |entry| recap.push(entry))?;
        let ends = resumptions.iter().skip(1).map(|(first, _)| *first).chain([u64::MAX]);
        let evenings = resumptions.iter().zip(ends).map(|((first, began), end)| (*first..end, *began));
        Ok(Self { evenings: evenings.filter(|(entries, _)| recap.has_story(entries)).collect(), recap })
    }

    /// The recap. The reply's `markdown` field has it in one piece.
    pub fn reply(&self, table: &Name, evening: Option<Evening>) -> Result<Reply, Refusal> {
        let markdown = match evening {
            None => self.recap.markdown(table.as_str(), &(0..u64::MAX)),
            Some(evening) => {
                let number = if let Evening::Number(number) = evening { number } else { self.evenings.len() };
                let (entries, began) =
                    self.evenings.get(number.wrapping_sub(1)).ok_or_else(|| self.no_such_evening())?;
                self.recap.markdown(&format!("{table}, evening {number}, {}", date(*began)), entries)
            }
        };
        let lines = markdown.lines().map(|line| Sentence::new(Tone::Story, line));
        Ok(Reply::new(lines.collect()).with("markdown", markdown))
    }

    fn no_such_evening(&self) -> Refusal {
        let cause = format!("The story has {} so far.", counted(self.evenings.len() as u64, "evening", "evenings"));
        Refusal::new(Code::BadValue, cause).hint(Hint::typing("Leave out `--evening` for all of it."))
    }
}

/// The day on the host's own clock, since an evening often ends on the next day in UTC.
fn date(time: Timestamp) -> String {
    time.to_zoned_datetime(TimeZone::system()).strftime("%-d %B %Y").to_string()
}

impl Reader {
    /// Answers a request for a recap without holding up the writer.
    pub fn recap(&self, id: TableId, request: RecapRequest) -> Result<Reply, Refusal> {
        self.story(id, request.viewer)?.reply(&self.info(id)?.name, request.evening)
    }

    /// The date of each evening on which a viewer saw any of the story.
    pub fn evenings(&self, id: TableId, viewer: Viewer) -> Result<Vec<String>> {
        Ok(self.story(id, viewer)?.evenings.iter().map(|(_, began)| date(*began)).collect())
    }

    fn story(&self, id: TableId, viewer: Viewer) -> Result<Story> {
        Story::read(viewer, &self.resumptions(id)?, |visit| self.log(id).each_entry(visit))
    }

    pub(crate) fn resumptions(&self, id: TableId) -> Result<Vec<Resumption>> {
        // SQLite's `lag` is several times as slow as this loop.
        let query = "SELECT number, saved_at FROM entries WHERE table_id = ? ORDER BY number";
        let mut statement = self.db.prepare_cached(query)?;
        let (mut rows, mut resumptions, mut last) = (statement.query([id])?, Vec::new(), None);
        while let Some(row) = rows.next()? {
            let saved_at: i64 = row.get(1)?;
            if last.replace(saved_at).is_none_or(|last| saved_at.saturating_sub(last) >= PAUSE) {
                resumptions.push((row.get(0)?, Timestamp::from_second(saved_at).map_err(Error::damaged)?));
            }
        }
        Ok(resumptions)
    }
}
