//! What was not understood, and what to do about it.

use silvercord_rules::Name;
use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::{Cell, limits};

/// Something in a file that was not understood.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// The line that it is on, from 1.
    pub line: usize,
    /// Whose entry it is in.
    pub name: Option<String>,
    /// Which of the beings it is about, if that one was read all the same.
    pub being: Option<usize>,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong. Each message says what to do.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("This is a PDF. Open it, copy the stat blocks, and paste them or save them as a text file.")]
    Pdf,
    #[error("This is a picture. Type the stat block, or copy its text with your device's text recognition.")]
    Picture,
    #[error(
        "This workbook is damaged or has a password. Save the sheet as CSV UTF-8, or copy its cells and paste them."
    )]
    Workbook,
    #[error("This is a word processor's document. Copy the stat blocks and paste them, or save it as plain text.")]
    Document,
    #[error("This is an archive. Unpack it, and import the files that it holds.")]
    Archive,
    #[error(
        "This is part of a LevelDB pack. In Foundry, right-click an actor and choose Export Data, \
         or run `fvtt package unpack`, and import those files."
    )]
    LevelDb,
    #[error("This is not text. Import UTF-8 text or Markdown, a spreadsheet, JSON or a Foundry export.")]
    NotText,
    #[error("Some letters, from this line on, are not UTF-8. Save the file as UTF-8 (in Excel, \"CSV UTF-8\").")]
    NotUtf8,
    #[error("The file is over {} MiB or {} lines. Split it.", limits::FILE_BYTES >> 20, limits::LINES)]
    TooBig,
    #[error("This line is over {} MiB, and was left out. Put each entry on its own line.", limits::LINE_BYTES >> 20)]
    LongLine,
    #[error("This row has over {} cells, and was left out. Remove the columns that are not needed.", limits::COLUMNS)]
    WideRow,
    #[error("This actor is over {} MiB, and was left out. Remove its embedded pictures.", limits::ACTOR_BYTES >> 20)]
    BigActor,
    #[error("The file holds over {} beings, so reading stopped here. Split it.", limits::BEINGS)]
    TooManyBeings,
    #[error("The file has over {} problems, so reading stopped here. Fix those first.", limits::PROBLEMS)]
    TooManyProblems,
    #[error("No being was found. Give a name with hit dice or a level, like \"Moth Abbot: AC 14, HD 4+1\".")]
    NothingFound,
    #[error("No header was found. Add a row that names the columns: Name, and HD, Level or Mana.")]
    NoHeader,
    #[error("A quotation mark opens here and does not close, so the rows after it were swallowed. Close it.")]
    OpenQuote,
    #[error("This row has more cells than the header, so it was left out. Put quotes around cells that hold \"{0}\".")]
    ExtraCells(char),
    #[error("This is not valid {format} ({reason}). Correct it, or export it again.")]
    Syntax { format: &'static str, reason: String },
    #[error("These values have no name, and were left out. Put a name above them or before them.")]
    NoName,
    #[error("No hit dice or level were found, so this was left out. Add \"HD 3\" or \"Level 3\".")]
    NoHitDice,
    #[error("No level was found. Add \"Level 3\", or set it before the first projection.")]
    NoLevel,
    #[error("{what} \"{text}\" was not understood. {advice}")]
    Unreadable { what: &'static str, text: String, advice: String },
    #[error("There are over {most} {what}, and the rest were left out. Shorten the list.")]
    LongList { what: &'static str, most: usize },
    #[error("This entry's lists are too long for one command, so it was left out. Shorten them.")]
    LongEntry,
    #[error("No spell is marked as prepared, so none was taken. Prepare them in Foundry, or use `memorise`.")]
    NonePrepared,
    #[error("That table's party has no living character.")]
    EmptyParty,
    #[error("{0} cannot get back to their body, and was left behind. Bring them home at that table first.")]
    Stranded(Name),
    #[error(transparent)]
    Unsure(Doubt),
}

/// A reading that may be wrong. The being is read in the likelier way, and the message asks about the other.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    #[error("Is this the name, or is it \"{other}\"? Correct it, or put \"Name:\" before the right one.")]
    Name { other: String },
    #[error("Is this the name? Nothing here looks much like one. Correct it, or add a line with \"Name:\".")]
    WeakName,
    #[error("Is this a monster or a character? It has signs of both. Give a monster \"HD\", or a character a class.")]
    Role,
    #[error("Is this a being of its own, or a part of \"{above}\"? Leave it out if it is a part.")]
    Part { above: String },
    #[error("Are these values a part of its description? If they are another being's, start a line with its name.")]
    Remark,
    #[error("Are all of these spells memorised? Some seem to be marked. List those that are after \"Memorised:\".")]
    MarkedSpells { marked: Vec<String> },
    #[error("Are these memorised spells? They were not read. List those that are after \"Memorised:\".")]
    UnreadSpells { spells: Vec<String> },
    #[error("Is this a being? It has scores, but they were not read. Write it like \"Ys, Thief 3, Int 9, Wis 12\".")]
    UnreadBeing,
    #[error("{what} is given again, as \"{other}\". Is the first right, or does another being start here?")]
    Twice { what: &'static str, cell: Cell, other: String },
    #[error("{what} is named here, but no number was found for it. Is it missing? Write it like \"{what} 12\".")]
    Unread { what: &'static str, cell: Cell },
}

impl Fault {
    pub(crate) fn unreadable(what: &'static str, text: &str, advice: impl ToString) -> Self {
        Self::Unreadable { what, text: excerpt(text), advice: advice.to_string() }
    }
}

/// The start of a user's text, safe to print on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_CHARS: usize = 120;
    let text = text.trim();
    if text.len() <= MOST_CHARS && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let end = text.char_indices().nth(MOST_CHARS).map_or(text.len(), |(end, _)| end);
    text[..end].replace(char::is_control, " ") + if end < text.len() { "…" } else { "" }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "line {}, {name}: {}", self.line, self.fault),
            None => write!(f, "line {}: {}", self.line, self.fault),
        }
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut problem = serializer.serialize_struct("Problem", 3)?;
        problem.serialize_field("line", &self.line)?;
        problem.serialize_field("name", &self.name)?;
        problem.serialize_field("message", &self.fault.to_string())?;
        problem.end()
    }
}
