//! Spreadsheets: a being in each row under a header, or in each column beside one.

use csv::StringRecord;

use crate::entry::Entry;
use crate::label::{self, Field};
use crate::{Fault, Import, limits, source, value};

/// What each column holds.
pub(crate) struct Header(Vec<Option<Field>>);

impl Header {
    /// The header that these cells make, if they are labels and not a label with its values.
    pub fn new<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let mut fields: Vec<Option<Field>> = Vec::new();
        let mut has_name = false;
        let has_short_scores = [Field::Int, Field::Wis, Field::Cha]
            .iter()
            .all(|score| cells.clone().any(|cell| label::short_score(cell) == Some(*score)));
        for cell in cells.clone() {
            let field = label::whole(cell).or_else(|| label::short_score(cell).filter(|_| has_short_scores));
            // Beside a column of names, an unknown heading may be a year or a price, unless it follows a label.
            let may_be_heading = || has_name && !fields.last().is_some_and(Option::is_some);
            if field.is_none() && value::is_numeric(cell) && !may_be_heading() || fields.len() == limits::COLUMNS {
                return None;
            }
            has_name |= field == Some(Field::Name);
            fields.push(field);
        }
        let first_key = fields.iter().position(|field| field.is_some_and(Field::is_key))?;
        let labels = fields.iter().flatten().count();
        if first_key == 0 && labels < 3 && !fields.contains(&Some(Field::Name)) {
            return None;
        }
        // A column called "Name" beats one called "Monster" or "NPC", and with neither, names come first.
        let called_name = cells.clone().position(|cell| cell.trim_matches(['*', ' ']).eq_ignore_ascii_case("name"));
        let is_short = |cell: &str| cell.split_whitespace().count() <= 2;
        let unlabelled = matches!(fields[0], None | Some(Field::Kind)) && cells.take(1).all(is_short);
        let name = called_name.or(fields.iter().position(|field| *field == Some(Field::Name)));
        fields.iter_mut().for_each(|field| _ = field.take_if(|field| *field == Field::Name));
        if let Some(name) = name.or(unlabelled.then_some(0)) {
            fields[name] = Some(Field::Name);
        }
        Some(Self(fields))
    }

    /// The boxes at the top of a form, whose one row says who it is and who plays them.
    pub fn of_form<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let fields = [Some(Field::Name), Some(Field::Player)];
        cells.map(label::whole).eq(fields).then(|| Self(fields.into()))
    }

    pub fn has_numbers(&self) -> bool {
        self.0.iter().flatten().any(|field| field.is_key())
    }

    pub fn has_names(&self) -> bool {
        self.0.contains(&Some(Field::Name))
    }

    /// The cells of a row that are under a label.
    pub fn label<'a>(&self, cells: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (Field, &'a str)> {
        self.0.iter().zip(cells).filter_map(|(field, cell)| Some(((*field)?, cell.trim())))
    }
}

fn rows(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Whether a row is `Name, Mira, Volg`, which starts a sheet with a being in each column.
fn starts_columns(row: &StringRecord) -> bool {
    let mut cells = row.iter().map(str::trim).filter(|cell| !cell.is_empty());
    cells.next().and_then(label::whole) == Some(Field::Name)
        && cells.next().is_some_and(|it| label::whole(it).is_none())
}

/// The separator, if the text is a spreadsheet. Markdown's tables are left to the text reader.
pub(crate) fn separator(text: &str, is_named_so: bool) -> Option<u8> {
    const ROWS_TO_CONFIRM: usize = 20;
    let has_content = |line: &&str| line.contains(char::is_alphanumeric) && line.len() <= limits::LINE_BYTES;
    let find = |is_start: &dyn Fn(&StringRecord, u8, &str) -> bool| {
        text.lines().filter(has_content).take(limits::TITLE_ROWS + 1).find_map(|line| {
            let below = &text[line.as_ptr().addr() - text.as_ptr().addr() + line.len()..];
            let is_markdown = pattern!(r"^\n[ |:]*-[ |:-]*(\n|$)").is_match(below) || line.starts_with("| ");
            let is_used = |separator: &u8| line.as_bytes().contains(separator) && !(*separator == b'|' && is_markdown);
            b"\t;,|".iter().copied().filter(is_used).find(|separator| {
                rows(line, *separator).records().flatten().any(|row| is_start(&row, *separator, below))
            })
        })
    };
    // Prose can list labels too, but it has no numbers below them.
    let is_header = |row: &StringRecord, separator, below: &str| {
        Header::new(row.iter().map(str::trim)).filter(Header::has_names).is_some_and(|header| {
            let has_number =
                |row: StringRecord| header.label(row.iter()).any(|(it, cell)| it.is_key() && value::is_numeric(cell));
            let is_plain = is_named_so || row.get(0).and_then(label::whole) == Some(Field::Name);
            is_plain || rows(below, separator).records().take(ROWS_TO_CONFIRM).flatten().any(has_number)
        })
    };
    find(&is_header).or_else(|| {
        find(&|row, separator, _| starts_columns(row) && (is_named_so || separator == b'\t' && row.len() > 2))
    })
}

pub(crate) fn read(text: &str, separator: u8, import: &mut Import) {
    let mut reader = rows(text, separator);
    let mut row = StringRecord::new();
    let mut header: Option<Header> = None;
    let mut columns: Vec<Entry> = Vec::new();
    let (mut counted, mut line) = (0, 1);
    while !import.is_stopped() && reader.read_record(&mut row).unwrap_or(false) {
        let source = text.get(counted..reader.position().byte() as usize).unwrap_or_default();
        let first_line = line + source.len() - source.trim_start_matches('\n').len();
        (counted, line) = (counted + source.len(), line + source::line_ends(source));
        let cells = || row.iter().map(str::trim);
        if source.len() > limits::LINE_BYTES {
            import.report(first_line, None, Fault::LongLine);
        } else if row.len() > limits::COLUMNS {
            import.report(first_line, None, Fault::WideRow);
        } else if counted == text.len() && line > first_line + 1 && source.matches('"').count() % 2 == 1 {
            import.report(first_line, None, Fault::OpenQuote);
        } else if let Some(new) = Header::new(cells()).filter(Header::has_names) {
            header = Some(new);
        } else if let Some(header) = &header {
            // An unquoted comma in "Rat, Giant" would put every later value under the wrong label.
            if b",;".contains(&separator) && cells().skip(header.0.len()).any(|cell| !cell.is_empty()) {
                let name = header.label(cells()).find(|(field, _)| *field == Field::Name);
                import.report(first_line, name.map(|(_, name)| name), Fault::ExtraCells(separator.into()));
            } else {
                add_row(header, &row, first_line, import);
            }
        } else if starts_columns(&row) {
            add_columns(&mut columns, import);
            let entry = |name: &str| Entry { line: first_line, name: name.to_owned().into(), ..Entry::default() };
            columns = cells().skip_while(|cell| cell.is_empty()).skip(1).map(entry).collect();
        } else {
            let mut cells = cells().skip_while(|cell| cell.is_empty());
            let Some(field) = cells.next().and_then(label::whole) else { continue };
            columns.iter_mut().zip(cells).for_each(|(entry, cell)| entry.push(field, cell.to_owned(), first_line));
        }
    }
    add_columns(&mut columns, import);
}

fn add_row(header: &Header, row: &StringRecord, line: usize, import: &mut Import) {
    let mut entry = Entry { line, ..Entry::default() };
    for (field, cell) in header.label(row.iter()) {
        match field {
            Field::Name if value::is_numeric(cell) && !cell.contains(' ') => {}
            Field::Name => entry.name = cell.into(),
            _ => entry.push(field, cell, line),
        }
    }
    let is_sum = ["total", "totals", "sum", "average"].iter().any(|word| word.eq_ignore_ascii_case(&entry.name));
    if !is_sum && !is_empty(&entry) {
        import.add(&entry);
    }
}

fn add_columns(columns: &mut Vec<Entry>, import: &mut Import) {
    columns.drain(..).filter(|entry| !is_empty(entry)).for_each(|entry| import.add(&entry));
}

fn is_empty(entry: &Entry) -> bool {
    value::is_blank(&entry.name) && entry.values.iter().all(|found| value::is_blank(&found.text))
}
