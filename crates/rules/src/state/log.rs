//! The log: what each command did, and what each viewer was told of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::cue::Cue;
use super::event::Event;
use super::flaw::Flaw;
use super::id::Viewer;
use crate::value::clock::Clock;
use crate::value::keyword::keywords;
use crate::value::name::is_control;
use crate::value::wording::capitalised;

keywords! {
    /// What sort of sentence this is, for colour and icons.
    Tone {
        Story = "story",
        /// A hit, or a roll that went well.
        Success = "success",
        /// A miss, or a roll that went badly.
        Failure = "failure",
        /// A defeat, a cut cord, a death.
        Grave = "grave",
        /// Rounds, turns and passing time.
        Time = "time",
        Thought = "thought",
        Speech = "speech",
        OutOfGame = "ooc",
        Narration = "narration",
        Whisper = "whisper",
        Question = "question",
        /// Book-keeping, which is no part of the story.
        Note = "note",
        /// The sentence was taken back.
        Undone = "undone",
        /// The sentence was taken back, and now stands again.
        Redone = "redone",
        /// The title of a sheet or a list.
        Heading = "heading",
    }
}

/// One sentence, with the working of its roll.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sentence {
    pub tone: Tone,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub working: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cue: Option<Box<Cue>>,
}

impl Sentence {
    /// A sentence with no working.
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), working: None, cue: None }
    }

    /// The same sentence with this working.
    #[must_use]
    pub fn with_working(self, working: impl Into<Option<String>>) -> Self {
        Self { working: working.into(), ..self }
    }

    /// The same sentence, with what it reports as data.
    #[must_use]
    pub fn with_cue(self, cue: Cue) -> Self {
        Self { cue: Some(Box::new(cue)), ..self }
    }

    /// The words that go before its text.
    pub fn prefix(&self) -> &'static str {
        match self.tone {
            Tone::Undone => "Taken back: ",
            Tone::Redone => "Restored: ",
            _ => "",
        }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.prefix(), self.text)?;
        self.working.as_ref().map_or(Ok(()), |working| write!(f, " [{working}]"))
    }
}

/// A sentence and its audience, which is fixed when it happens (V5).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Addressed {
    pub to: Vec<Viewer>,
    pub told: Sentence,
}

impl Addressed {
    /// The game's own sentence gets a capital, since it can start with a name such as "the mill". People's words stay.
    pub(crate) fn new(to: Vec<Viewer>, mut told: Sentence) -> Self {
        use Tone::{Failure, Grave, Note, Story, Success, Time};
        if matches!(told.tone, Story | Success | Failure | Grave | Time | Note)
            && told.text.starts_with(char::is_lowercase)
        {
            told.text = capitalised(&told.text);
        }
        Self { to, told }
    }
}

keywords! {
    /// How an entry takes part in undo.
    EntryKind {
        /// A command that undo takes back.
        Move = "move",
        /// Chat, a plain roll or a change of seats, which undo passes over.
        Aside = "aside",
        Undo = "undo",
        Redo = "redo",
    }
}

/// One accepted command. The entries in order are the whole saved game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub kind: EntryKind,
    pub by: Viewer,
    /// The line as typed. It is never run again.
    pub command: String,
    /// The clock afterwards.
    pub at: Clock,
    pub lines: Vec<Addressed>,
    /// Empty for an undo or a redo, which reverses an earlier entry.
    pub events: Vec<Event>,
}

impl Entry {
    /// What a viewer was told, which may be nothing at all.
    pub fn told_to(&self, viewer: Viewer) -> impl Iterator<Item = &Sentence> {
        self.lines.iter().filter(move |line| line.to.contains(&viewer)).map(|line| &line.told)
    }

    /// Undo reverses moves past any asides between them, which is sound only if the two never touch the same thing.
    pub(crate) fn check(&self) -> Result<(), Flaw> {
        let fits_kind = |event: &Event| match self.kind {
            EntryKind::Move => !event.is_seating(),
            EntryKind::Aside => event.is_seating(),
            EntryKind::Undo | EntryKind::Redo => false,
        };
        if self.events.iter().all(fits_kind) {
            Ok(())
        } else {
            Err(Flaw::Impossible("an event that its kind of entry cannot hold"))
        }
    }

    /// Whether any of its text could steer a terminal. Commands cannot make such text, but a file can claim it.
    pub(crate) fn has_control_text(&self) -> bool {
        let told = self.lines.iter().flat_map(|line| std::iter::once(&line.told.text).chain(&line.told.working));
        told.chain([&self.command]).any(|text| text.contains(is_control))
    }

    /// The entry as it stands in a viewer's log, if it does.
    pub fn passage(&self, viewer: Viewer) -> Option<Passage> {
        let lines: Vec<Sentence> = self.told_to(viewer).cloned().collect();
        (!lines.is_empty()).then_some(Passage { clock: self.at, lines })
    }
}

/// One entry of one viewer's log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Passage {
    pub clock: Clock,
    pub lines: Vec<Sentence>,
}

/// How far a log has come, and the tops of its undo and redo stacks. Entries count from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub entries: u64,
    pub undo: Option<u64>,
    pub redo: Option<u64>,
}

/// An entry, with what it takes to undo it. The extra fields follow from the entries before, so exports omit them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub entry: Entry,
    /// The events that put the table back as it was.
    pub reverse: Vec<Event>,
    /// The cursor before it. These chain into the two stacks, so undo reads one record however long the log is.
    pub before: Cursor,
}

impl Record {
    /// Its number in the log.
    pub fn number(&self) -> u64 {
        self.before.entries + 1
    }
}
