//! A table as text: a header, one entry a line, and a trailer that proves nothing is missing.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::{Deserialize, Serialize};
use silvercord_rules::{Game, Name, Past, Record, ReplayError};

use crate::error::{Error, Result};
use crate::formats::{Document, FORMATS, Formats};
use crate::limits::EXPORT_LINE_BYTES;
use crate::reader::{Reader, TableId, to_json};
use crate::{Warning, salvage};

#[derive(Serialize, Deserialize)]
struct Header {
    silvercord: u32,
    table: Name,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Trailer {
    entries: u64,
    /// Of the lines above, without their ends.
    crc32: u32,
}

/// Why an export is refused. Nothing of it has been restored.
#[derive(Debug, thiserror::Error)]
pub enum BadExport {
    #[error("This is not a Silvercord export: it does not begin with the line that `silvercord export` writes.")]
    NotAnExport,
    #[error("This export is from a newer Silvercord (format {0}). Update Silvercord to restore it.")]
    Newer(u32),
    #[error("This export is cut short after line {0}, so nothing was restored. Copy or export it again.")]
    Truncated(u64),
    #[error("Line {0} of this export is longer than {EXPORT_LINE_BYTES} bytes, so nothing was restored.")]
    LineTooLong(u64),
    #[error("Line {0} of this export is damaged or cut short, so nothing was restored: {1}.")]
    Unreadable(u64, String),
    #[error("Line {0} of this export cannot follow the ones before it, so nothing was restored: {1}")]
    Impossible(u64, ReplayError),
    #[error(
        "This export does not match the count and checksum on its last line, so nothing was restored. It has been edited or damaged."
    )]
    Altered,
    #[error(
        "This export goes on at line {0}, after its last line, so nothing was restored. Give each table its own file."
    )]
    Overrun(u64),
    #[error("The export could not be read: {0}.")]
    Input(#[from] io::Error),
}

impl Reader {
    /// Writes a table whole, deleted or not. An export holds every secret of the game, and no credentials.
    ///
    /// If entries are lost, it is still a sound export of everything else, and a warning comes back.
    pub fn export(&self, id: TableId, to: impl Write) -> Result<Option<Warning>> {
        let (mut to, mut sum, mut lines) = (BufWriter::with_capacity(1 << 16, to), crc32fast::Hasher::new(), 0);
        let mut write = |line: &str| {
            lines += 1;
            sum.update(line.as_bytes());
            writeln!(to, "{line}").map_err(Error::Output)
        };
        let (name, log, mut first_lost) = (self.info(id)?.name, self.log(id), None);
        write(&to_json(&Header { silvercord: self.formats.newest(), table: name.clone() }))?;
        log.each_after(0, |row| {
            first_lost = first_lost.or(row.as_ref().err().map(|lost| lost.number));
            row.ok().filter(|_| first_lost.is_none()).map_or(Ok(()), |row| write(&row.entry_json(self.formats)?))
        })?;
        let lost = first_lost.map(|first| salvage::each_entry_from(log, first, |entry| write(&to_json(&entry))));
        let warning = lost.transpose()?.map(|entries| Warning::LostEntries { table: id, name, entries });

        let trailer = to_json(&Trailer { entries: lines - 1, crc32: sum.finalize() });
        writeln!(to, "{trailer}").and_then(|()| to.flush()).map_err(Error::Output)?;
        Ok(warning)
    }
}

/// Reads an export as restoring does, with no data folder, and gives the table's name and its game.
pub fn check_export(export: &[u8]) -> Result<(Name, Game), BadExport> {
    let (mut export, mut game, mut past) = (ExportReader::new(export, FORMATS)?, Game::default(), Vec::new());
    while let Some(record) = export.replay_next(&mut game, &past)? {
        past.push(record);
    }
    Ok((export.name, game))
}

pub(crate) struct ExportReader<R> {
    pub name: Name,
    formats: Formats,
    format: u32,
    lines: Lines<R>,
    sum: crc32fast::Hasher,
}

impl<R: Read> ExportReader<R> {
    pub fn new(export: R, formats: Formats) -> Result<Self, BadExport> {
        /// A later header may have other fields.
        #[derive(Deserialize)]
        struct Version {
            silvercord: u32,
        }

        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(export);
        let mut lines = Lines { text: BufReader::with_capacity(1 << 16, text), line: Vec::new(), number: 0, bytes: 0 };
        let header = lines.next()?.ok_or(BadExport::NotAnExport)?.1;
        let format = match serde_json::from_slice(header) {
            Ok(Version { silvercord }) if silvercord > formats.newest() => return Err(BadExport::Newer(silvercord)),
            Ok(Version { silvercord: format @ 1.. }) => format,
            _ => return Err(BadExport::NotAnExport),
        };
        let name = serde_json::from_slice::<Header>(header).map_err(|_| BadExport::NotAnExport)?.table;
        let mut sum = crc32fast::Hasher::new();
        sum.update(header);
        Ok(Self { name, formats, format, lines, sum })
    }

    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes
    }

    /// Takes the next entry into `game`. `None` means that the trailer was reached, and agrees.
    pub fn replay_next(&mut self, game: &mut Game, past: &dyn Past) -> Result<Option<Record>, BadExport> {
        let reached = self.lines.number;
        let (number, line) = self.lines.next()?.ok_or(BadExport::Truncated(reached))?;
        let Ok(trailer) = serde_json::from_slice::<Trailer>(line) else {
            self.sum.update(line);
            let text = str::from_utf8(line).map_err(|why| BadExport::Unreadable(number, why.to_string()))?;
            let entry = self.formats.read(Document::Entry, self.format, text);
            let entry = entry.map_err(|why| BadExport::Unreadable(number, excerpt(&why)))?;
            return game.replay(entry, past).map(Some).map_err(|why| BadExport::Impossible(number, why));
        };
        if trailer != (Trailer { entries: game.cursor().entries, crc32: self.sum.clone().finalize() }) {
            return Err(BadExport::Altered);
        }
        self.lines.next()?.map_or(Ok(None), |(number, _)| Err(BadExport::Overrun(number)))
    }
}

/// The parser quotes the file, which could flood or steer a terminal.
fn excerpt(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let why = message.rsplit_once(" at line ").map_or(message.as_str(), |(why, _)| why);
    why.chars().filter(|letter| !letter.is_control()).take(160).collect()
}

struct Lines<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    number: u64,
    bytes: u64,
}

impl<R: Read> Lines<R> {
    /// The next line that is not blank, with its number.
    fn next(&mut self) -> Result<Option<(u64, &[u8])>, BadExport> {
        loop {
            self.line.clear();
            self.number += 1;
            let length = (&mut self.text).take(EXPORT_LINE_BYTES + 1).read_until(b'\n', &mut self.line)? as u64;
            self.bytes += length;
            match length {
                0 => return Ok(None),
                _ if length > EXPORT_LINE_BYTES => return Err(BadExport::LineTooLong(self.number)),
                _ if self.line.trim_ascii().is_empty() => {}
                _ => return Ok(Some((self.number, self.line.trim_ascii()))),
            }
        }
    }
}
