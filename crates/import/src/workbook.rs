//! Excel and OpenDocument workbooks. Each sheet becomes the text that copying its cells would give.

use std::io::Cursor;

use calamine::{Data, Reader, Sheets};

use crate::{Fault, limits};

/// The sheets, with a tab between cells and a line for each row.
pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<String>, Fault> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|zip| zip.decompressed_size());
    if unpacked.is_some_and(|size| size > limits::FILE_BYTES as u128) {
        return Err(Fault::TooBig);
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| Fault::Workbook)?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    let mut room = limits::FILE_BYTES;
    let sheet = |name: &String| {
        let mut text = Text { room, ..Text::default() };
        if let Sheets::Xlsx(xlsx) = &mut workbook {
            // Cell by cell, since one stray cell in a far corner would make a whole range huge.
            let mut cells = xlsx.worksheet_cells_reader(name).map_err(|_| Fault::Workbook)?;
            while let Some(cell) = cells.next_cell().map_err(|_| Fault::Workbook)? {
                text.push(cell.get_position(), &cell.get_value().clone().into())?;
            }
        } else {
            let range = workbook.worksheet_range(name).map_err(|_| Fault::Workbook)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, cell) in range.used_cells() {
                text.push((top + row as u32, left + column as u32), cell)?;
            }
        }
        room = room.saturating_sub(text.text.len());
        Ok(text.text + "\n")
    };
    names.iter().map(sheet).collect()
}

/// A sheet's text, up to some cell.
#[derive(Default)]
struct Text {
    text: String,
    row: u32,
    column: u32,
    /// The most bytes that it may grow to.
    room: usize,
}

impl Text {
    fn push(&mut self, (row, column): (u32, u32), cell: &Data) -> Result<(), Fault> {
        let written = match cell {
            Data::Empty => return Ok(()),
            // Left as its serial number, a "1-1" that became a date would pass for hit dice.
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            cell => cell.to_string().trim().replace(['\t', '\r'], " ").replace('\n', "; "),
        };
        if self.text.len() > self.room || row as usize > limits::LINES || column as usize > limits::COLUMNS {
            return Err(Fault::TooBig);
        }
        if row > self.row {
            self.text.extend((self.row..row).map(|_| '\n'));
            (self.row, self.column) = (row, 0);
        }
        self.text.extend((self.column..column).map(|_| '\t'));
        self.column = column;
        self.text += &if written.starts_with('"') { format!("\"{}\"", written.replace('"', "\"\"")) } else { written };
        Ok(())
    }
}
