//! From bytes to text, and the files that are not text.

use std::borrow::Cow;

use infer::MatcherType;

use crate::{Fault, Import, limits, workbook};

/// The last part of a path, split at its last dot.
pub(crate) struct FileName<'a> {
    stem: &'a str,
    extension: String,
}

impl<'a> FileName<'a> {
    pub fn new(path: Option<&'a str>) -> Self {
        let name = path.and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        Self { stem, extension: extension.to_ascii_lowercase() }
    }

    pub fn stem(&self) -> Option<&'a str> {
        self.stem.contains(char::is_alphabetic).then_some(self.stem)
    }

    pub fn is_spreadsheet(&self) -> bool {
        matches!(&*self.extension, "csv" | "tsv") || self.is_workbook()
    }

    fn is_workbook(&self) -> bool {
        matches!(&*self.extension, "xls" | "xlsx" | "xlsm" | "ods")
    }

    fn is_level_db(&self) -> bool {
        match &*self.extension {
            "ldb" | "sst" => true,
            "log" => self.stem.len() == 6 && self.stem().is_none(),
            "" | "old" => matches!(self.stem, "CURRENT" | "LOCK" | "LOG") || self.stem.starts_with("MANIFEST-"),
            _ => false,
        }
    }
}

/// The text of a file, or of each sheet of a workbook, with `\n` for every line end.
pub(crate) fn decode<'a>(file: &FileName, bytes: &'a [u8], import: &mut Import) -> Result<Vec<Cow<'a, str>>, Fault> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Fault::TooBig);
    } else if file.is_level_db() {
        return Err(Fault::LevelDb);
    }
    let (mut text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    // Some signatures are plain letters, so a signature alone does not condemn good text.
    let is_binary = text.contains('\0');
    let sheets = || Ok(workbook::sheets(bytes)?.into_iter().map(Cow::Owned).collect());
    match infer::get(bytes).map(|kind| (kind.matcher_type(), kind.extension())) {
        Some((_, "pdf")) => return Err(Fault::Pdf),
        Some((_, "rtf" | "doc" | "docx" | "odt" | "epub")) => return Err(Fault::Document),
        Some((_, "xls" | "xlsx" | "ods")) => return sheets(),
        _ if is_binary && file.is_workbook() => return sheets(),
        Some((MatcherType::Image, _)) if is_binary || is_damaged => return Err(Fault::Picture),
        Some((MatcherType::Archive, _)) if is_binary => return sheets().map_err(|_| Fault::Archive),
        _ if is_binary => return Err(Fault::NotText),
        _ => {}
    }
    if text.contains('\r') {
        text = pattern!("\r(\r?\n)?").replace_all(&text, "\n").into_owned().into();
    }
    if line_ends(&text) > limits::LINES {
        return Err(Fault::TooBig);
    }
    if is_damaged && let Some((good, _)) = text.split_once(char::REPLACEMENT_CHARACTER) {
        import.report(1 + line_ends(good), None, Fault::NotUtf8);
    }
    Ok(vec![text])
}

/// The text without a code fence around the whole of it, as chat programs add. Its lines keep their numbers.
pub(crate) fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
}

pub(crate) fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
