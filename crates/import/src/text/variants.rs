//! Several beings of one family: a column for each, or a line for each under the family's heading.

use super::blocks::Block;
use super::lines::Line;
use super::names::Source;
use super::naming;
use crate::entry::Entry;
use crate::label::Field;
use crate::value::is_numeric;

/// Whether the words only tell one variant from another, and need the heading above them.
pub(super) fn is_variant(text: &str) -> bool {
    pattern!(concat!(
        r"(?i)^(?:lesser|intermediate|greater|tiny|small|large|huge|giant|normal|common",
        r"|air|earth|fire|water|young|adult|old|ancient|male|female|\d+ heads|\d+ ?hd)$"
    ))
    .is_match(text)
}

/// The `Ant` of `Ant, Giant (and Huge)`.
pub(super) fn stem(name: &str) -> &str {
    name.split([',', '(']).next().unwrap_or(name).trim()
}

/// The variant's name, joined to its family's unless it repeats it.
pub(super) fn name(family: &str, variant: &str) -> String {
    let is_repeated = variant.to_lowercase().contains(&family.to_lowercase());
    if is_repeated { variant.to_owned() } else { format!("{family}, {variant}") }
}

/// The cells of a row, however they are spaced. A note in brackets stays out.
fn cells(row: &str) -> Vec<&str> {
    let gap = if row.contains('\t') {
        "\t"
    } else if row.contains("  ") {
        "  "
    } else {
        " "
    };
    row.split(gap).map(str::trim).filter(|cell| !cell.is_empty() && !cell.starts_with(['(', '[', '†', '‡'])).collect()
}

/// The beings of a block that has a column for each variant, under a row of their names.
pub(super) fn in_columns<'a>(lines: &'a [Line], block: &Block, entry: &Entry<'a>) -> Option<Vec<Entry<'a>>> {
    const MOST_COLUMNS: usize = 16;
    let written = entry.get(Field::HitDice).filter(|_| entry.class().is_none())?;
    let dice = cells(&written.text);
    let armour = entry.get(Field::Armour).filter(|armour| armour.line != written.line);
    let is_even = || written.text.contains('\t') || armour.is_some_and(|it| cells(&it.text).len() == dice.len());
    if !(2..=MOST_COLUMNS).contains(&dice.len()) || !dice.iter().all(|cell| is_numeric(cell)) || !is_even() {
        return None;
    }
    let header = block.lines.clone().find(|index| !lines[*index].marks.is_empty())?.checked_sub(1)?;
    let mut columns = cells(&lines[header].text);
    let corner = (columns.len() == dice.len() + 1).then(|| columns.remove(0));
    let mut names = naming::above(lines, block.earliest.min(header), header);
    names.retain(|name| name.line < header && name.source != Source::LeadIn);
    let family = naming::best(&names).map(|name| name.text).or(corner);
    // "Ant, Giant (and Huge)" lists its columns, but the columns of "Elemental, Air" are all of air.
    let family = family.map(|it| {
        if columns.iter().any(|column| it.contains(column) || column.contains(stem(it))) { stem(it) } else { it }
    });
    let variant = |(column, dice): (&&str, &&str)| {
        let mut variant = Entry { doubts: Vec::new(), ..entry.clone() };
        variant.name = match (family, corner.filter(|_| is_numeric(column))) {
            // Under "Wyrm Age Table", the column "Age 2" is "Wyrm, age 2".
            (Some(family), Some(corner)) => {
                let measure = corner.split(' ').next().unwrap_or(corner);
                let family = family.split(&format!(" {measure}")).next().unwrap_or(family);
                format!("{family}, {} {column}", measure.to_lowercase())
            }
            (Some(family), None) => name(family, column),
            (None, _) => (*column).to_owned(),
        }
        .into();
        variant.values.retain(|found| !found.field.is_key());
        variant.push(Field::HitDice, (*dice).to_owned(), written.line);
        variant
    };
    (columns.len() == dice.len()).then(|| columns.iter().zip(&dice).map(variant).collect())
}
