//! Text and Markdown from any book. It finds names and labelled values, and knows no book's layout.
//!
//! [`markup`] strips a line, [`scan`] finds its labels, [`lines`] says what sort of line it is, and [`blocks`] groups
//! the lines. Here each group becomes an entry.

mod blocks;
mod lines;
mod markup;
mod names;
mod scan;

use std::borrow::Cow;

use self::blocks::Block;
use self::lines::{Line, Naming};
use crate::entry::{Entry, Passage};
use crate::label::Field;
use crate::value::{self, is_numeric};
use crate::{Assumption, Import};

pub(crate) fn read(text: &str, file_stem: Option<&str>, import: &mut Import) {
    let lines = lines::sort(text, import);
    let blocks = blocks::split(&lines);
    let mut outline = Outline::default();
    for block in &blocks {
        if import.is_stopped() {
            break;
        }
        let mut entry = entry(&lines, block);
        let family = outline.above(&lines, block.name.unwrap_or(block.lines.start));
        if let Some(family) = family.filter(|_| names::is_variant(&entry.name)) {
            entry.name = names::of_variant(names::stem(family), &entry.name).into();
        } else if let Some(heading) = family.filter(|_| entry.name.is_empty()) {
            entry.name = heading.into();
            entry.assumed.push(Assumption::NameFromHeading);
        } else if let Some(stem) = file_stem.filter(|_| entry.name.is_empty() && blocks.len() == 1) {
            entry.name = stem.replace(['_', '-'], " ").into();
            entry.assumed.push(Assumption::NameFromFile);
        }
        if is_being(&entry) {
            match variants(&lines, block, &entry) {
                Some(variants) => variants.for_each(|variant| import.add(&variant)),
                None => import.add(&entry),
            }
        }
    }
}

/// The headings that are open at some line.
#[derive(Default)]
struct Outline<'a> {
    open: Vec<(u8, &'a str)>,
    next: usize,
}

impl<'a> Outline<'a> {
    /// The nearest heading that contains a line. Lines are asked for in order.
    fn above(&mut self, lines: &'a [Line], index: usize) -> Option<&'a str> {
        for line in lines.get(self.next..=index).unwrap_or_default() {
            if let (Some(Naming::Heading(rank)), Some(name)) = (line.naming(), line.name()) {
                self.open.retain(|(above, _)| *above < rank);
                self.open.extend((!names::is_variant(name) && names::is_possible(name)).then_some((rank, name)));
            }
        }
        self.next = self.next.max(index + 1);
        self.open.last().map(|(_, name)| *name)
    }
}

fn entry<'a>(lines: &'a [Line], block: &Block) -> Entry<'a> {
    let title = block.name.map(|name| &lines[name]);
    let own = &lines[block.lines.clone()];
    let first = title.or(own.iter().find(|line| !line.marks.is_empty()));
    let mut entry = Entry { line: first.map_or(1, |line| line.number), ..Entry::default() };
    let has_own_dice = own.iter().skip(1).flat_map(|line| &line.marks).any(|mark| mark.field == Field::HitDice);
    let whole_title = title.filter(|title| has_own_dice && blocks::is_title(title));
    entry.name = whole_title.map(|title| &*title.text).or(title.and_then(Line::name)).unwrap_or_default().into();

    let mut in_prose = false;
    for line in own.iter().skip(whole_title.iter().len()) {
        line.marks.iter().for_each(|mark| entry.push(mark.field, line.value(mark), line.number));
        // Sentences may follow the last value: "Morale 9. Undead."
        let last = line.marks.last().filter(|last| !last.field.is_wordy());
        let remarks = last.and_then(|last| line.text[last.value.end..].strip_prefix(". "));
        entry.passages.extend(remarks.map(|text| Passage { title: None, text: text.into() }));
        let is_prose =
            line.marks.is_empty() && line.number != entry.line && !matches!(line.naming(), Some(Naming::Heading(_)));
        let wraps = in_prose && !line.starts_paragraph;
        if let Some(title) = &line.title {
            let text = line.text[title.end..].trim_start_matches([':', '.', ' ', '"']).into();
            entry.passages.push(Passage { title: Some(line.text[title.clone()].into()), text });
        } else if let Some(last) =
            entry.passages.last_mut().filter(|last| is_prose && wraps && !last.text.ends_with('.'))
        {
            last.text.to_mut().extend([" ", &line.text]);
        } else if is_prose
            && line.name.is_none()
            && !line.text.contains('\t')
            && (line.text.ends_with('.') || line.text.len() > 50)
        {
            entry.passages.push(Passage { title: None, text: Cow::Borrowed(&line.text) });
        } else {
            in_prose = false;
            continue;
        }
        in_prose = true;
    }
    if let Some(name) = title.and_then(Line::name).filter(|_| !entry.has(Field::HitDice)) {
        take_title_values(name, &mut entry);
    }
    entry
}

/// Splits a title such as `Ottilie, 4th Level Cleric` or `Moth Abbot (4 HD)`.
fn take_title_values<'a>(title: &'a str, entry: &mut Entry<'a>) {
    let marks = scan::marks(title);
    let Some(mark) = marks.iter().find(|mark| matches!(mark.field, Field::Level | Field::HitDice)) else { return };
    if let Some(name) = names::lead_in(&title[..mark.start]).filter(|_| mark.is_number(title)) {
        entry.name = name.into();
        entry.push(mark.field, &title[mark.value.clone()], entry.line);
    }
}

/// Whether there is enough here to be worth a being or a problem. A spell's "Level 3" is not.
fn is_being(entry: &Entry) -> bool {
    use Field::*;
    let count = |fields: &[Field]| fields.iter().filter(|field| entry.has(**field)).count();
    let is_classed = entry.get(Level).is_some_and(|level| !value::levels_and_class(&level.text).1.is_empty());
    count(&[HitDice, Mana, Mental]) > 0
        || count(&[Level, Class, Int, Wis, Cha, Armour, HitPoints, Move, Morale]) + usize::from(is_classed) > 1
        || entry.has(Armour) && entry.values.iter().any(|found| found.field == HitDice)
        || entry.has(Level) && entry.values.iter().any(|found| matches!(found.field, Spells | SpellsOf(_)))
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
fn variants<'a>(lines: &'a [Line], block: &Block, entry: &'a Entry) -> Option<impl Iterator<Item = Entry<'a>>> {
    const MOST_COLUMNS: usize = 16;
    let written = entry.get(Field::HitDice)?;
    let dice = cells(&written.text);
    let armour = entry.get(Field::Armour).filter(|armour| armour.line != written.line);
    let is_even = || written.text.contains('\t') || armour.is_some_and(|it| cells(&it.text).len() == dice.len());
    if !(2..=MOST_COLUMNS).contains(&dice.len()) || !dice.iter().all(|cell| is_numeric(cell)) || !is_even() {
        return None;
    }
    let header = block.lines.clone().find(|index| !lines[*index].marks.is_empty())?.checked_sub(1)?;
    let mut columns = cells(&lines[header].text);
    let corner = (columns.len() == dice.len() + 1).then(|| columns.remove(0));
    let family = blocks::best_name(lines, block.earliest..header).and_then(|name| lines[name].name()).or(corner);
    // "Ant, Giant (and Huge)" lists its columns, but the columns of "Elemental, Air" are all of air.
    let family = family.map(|it| if columns.iter().any(|column| it.contains(column)) { names::stem(it) } else { it });
    let variant = move |(column, dice): (&'a str, &'a str)| {
        let mut variant = entry.clone();
        variant.name = family.map_or(column.into(), |family| names::of_variant(family, column).into());
        variant.values.retain(|found| !found.field.is_key());
        variant.push(Field::HitDice, dice, written.line);
        variant
    };
    (columns.len() == dice.len()).then(|| columns.into_iter().zip(dice).map(variant))
}
