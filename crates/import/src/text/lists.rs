//! Lists that run over several lines, under a label or a heading: spells, Knacks and special abilities.

use super::lines::Line;
use super::markup::Plain;
use super::scan::{self, Mark};
use super::values::is_brief;
use crate::label::{self, Field, Holding, SpellList};
use crate::{spells, value, words};

/// The list that the lines above have opened. A section of no interest is `Other`.
#[derive(Debug, Clone, Copy)]
pub(super) struct List {
    pub field: Field,
    heading: Option<u8>,
    /// The spaces before the line that opened it. What is set in further is an item.
    indent: usize,
    /// For a table of spells, the columns of their level and of how many are memorised.
    columns: Option<[Option<usize>; 2]>,
}

impl List {
    pub fn new(field: Field, heading: Option<u8>, opener: &Plain) -> Self {
        Self { field, heading, indent: opener.indent, columns: None }
    }

    pub fn spells(self) -> Option<SpellList> {
        if let Field::Spells(list) = self.field { Some(list) } else { None }
    }
}

/// Takes the line if it opens a list or a section, or is an item of the open list.
pub(super) fn sort(open: &mut Option<List>, line: &mut Line, plain: &Plain, above: Option<&mut Line>) -> bool {
    let outer = open.filter(|list| plain.heading.is_none_or(|rank| list.heading.is_none_or(|above| rank > above)));
    if let Some((list, start)) = spells_of_level(&line.text, outer.and_then(List::spells)) {
        let field = Field::Spells(list);
        *open =
            Some(outer.map_or(List::new(field, plain.heading, plain), |outer| List { field, columns: None, ..outer }));
        line.set_value(field, start);
        return true;
    } else if let Some((field, start)) = opened(line, plain) {
        *open = Some(List::new(field, plain.heading, plain));
        if field.is_list() {
            line.set_value(field, start);
        }
        return true;
    } else if let Some(columns) = spell_columns(&line.text) {
        let list = outer.filter(|list| list.spells().is_some());
        *open = Some(List {
            columns: Some(columns),
            ..list.unwrap_or(List::new(Field::Spells(SpellList::default()), None, plain))
        });
        return true;
    }
    let Some(list) = *open else { return false };
    let is_item = plain.heading.is_none() && (plain.is_item || plain.is_numbered || plain.indent > list.indent);
    if let Field::Special | Field::Other = list.field {
        open.take_if(|_| !is_item);
        return is_item && list.heading.is_none() && sort_nested(line, plain, above);
    }
    // After a whole list such as "Cleric spells: Bless", or in bold, only what is known to be a spell is one.
    let is_whole = |above: &mut Line| {
        above.marks.last().is_some_and(|it| it.value.start > 0 && !it.value.is_empty())
            && !above.text.ends_with([',', ';'])
    };
    let is_other =
        list.spells().is_some() && (plain.is_all_bold || above.is_some_and(is_whole)) && !spells::is_list(&line.text);
    let goes_on = plain.heading.is_none()
        && !is_other
        && (!line.starts_paragraph || list.heading.is_some() && !plain.is_all_bold);
    let is_value = |mark: &Mark| {
        mark.start == 0 && (mark.field != Field::Level || mark.is_classed) || mark.field == Field::HitDice && !is_item
    };
    let is_next_label = || {
        !is_item
            && line.text.split_once(':').is_some_and(|(key, items)| words::is_section(key) || spells::is_list(items))
    };
    let is_row = list.columns.is_some() && line.text.contains('\t') && !line.starts_paragraph;
    let ends = || {
        !(is_item || goes_on && !line.text.ends_with(':'))
            || is_next_label()
            || scan::marks(&line.text).iter().any(is_value)
    };
    if !is_row && ends() {
        *open = None;
        return false;
    }
    if list.spells().is_some() && line.text.contains('\t') {
        line.text = spell_of_row(&line.text, list.columns.unwrap_or_default()).into();
    }
    // A sentence under the heading "Spells" explains them.
    let is_remark = !is_item
        && (line.text.ends_with('.') && !is_brief(&line.text) || super::names::is_prose(&line.text))
        && list.spells().is_some()
        && !spells::is_list(&line.text);
    line.set_value(if is_remark { Field::Remarks } else { list.field }, 0);
    true
}

/// Whether a line, with its markup, ticks or strikes out a spell, or has a key such as `* = memorised`.
pub(super) fn marks_spells(line: &str) -> bool {
    pattern!(concat!(
        r"(?i)^[\s*+-]*(?:\[x\]|[☑☒✓✔])|~~\w",
        r"|(?:[*†] ?=|denotes|indicates|marks|marked|bold) ?(?:\w+ )?(?:memori|prepared|cast)",
        r"|[^s] \((?:mem|memori[sz]ed|prep|prepared|cast|used)\)", // after a spell, and not after "Spells"
    ))
    .is_match(line)
}

/// The list that a line such as `Level 1: Sleep` opens, and where its spells start.
fn spells_of_level(text: &str, outer: Option<SpellList>) -> Option<(SpellList, usize)> {
    let (level, rest) = spells::level_heading(text)?;
    let says_spells = || text[..text.len() - rest.len()].to_ascii_lowercase().contains("spells");
    let holding = outer
        .map(|outer| outer.holding)
        .or_else(|| (says_spells() || spells::is_list(rest)).then_some(Holding::Unstated))?;
    let is_row = text.contains('\t') && rest.contains('\t');
    (!is_row).then_some((SpellList { holding, level: Some(level) }, text.len() - rest.len()))
}

/// The list that a line such as `## Spells` or `Cleric spells: Bless` opens, and where its items start.
fn opened(line: &Line, plain: &Plain) -> Option<(Field, usize)> {
    let text = &*line.text;
    if let Some((key, items)) = text.split_once(':')
        && let Some(field @ Field::Spells(_)) = Some(key).filter(|key| key.contains(' ')).and_then(label::whole)
    {
        return Some((field, text.len() - items.len()));
    } else if text.starts_with(['S', 's'])
        && let Some((field @ Field::Spells(_), length)) = label::at_start(text)
        && text[length..].starts_with(' ')
        && silvercord_spells::at_start(&text[length..]).is_some()
        && spells::is_list(&text[length..])
    {
        return Some((field, length + 1));
    }
    is_brief(text.split('(').next().unwrap_or(text)).then_some(())?;
    let is_set_apart = plain.heading.is_some()
        || plain.is_all_bold
        || text.ends_with(':')
        || line.starts_paragraph
        || !text.contains(char::is_lowercase);
    let field = match label::whole(text).filter(|field| field.is_list()) {
        // "Spells 15" is a saving throw.
        Some(_)
            if text.ends_with(|last: char| last.is_ascii_digit())
                && label::at_start(text).is_some_and(|(it, _)| matches!(it, Field::Spells(_)))
                && !text.to_ascii_lowercase().contains("level") =>
        {
            None
        }
        Some(Field::Special) if !is_set_apart => None,
        Some(field) => Some(field),
        None => (is_set_apart && words::is_part(text) && scan::marks(text).iter().all(|mark| mark.value.is_empty()))
            .then_some(Field::Other),
    };
    Some((field?, text.len()))
}

/// The columns of a table of spells, if this row is its header.
fn spell_columns(row: &str) -> Option<[Option<usize>; 2]> {
    row.contains('\t').then_some(())?;
    let find = |pattern: &regex::Regex| row.split('\t').position(|cell| pattern.is_match(cell.trim()));
    let is_header = find(pattern!(r"(?i-u)^spell(?: name)?$")).is_some();
    is_header.then(|| {
        [
            find(pattern!(r"(?i-u)^(?:spell )?(?:level|lvl|lv)$")),
            find(pattern!(r"(?i-u)^(?:memori[sz]ed|prepared)\??$")),
        ]
    })
}

/// A row of a table of spells, as a list would give it.
fn spell_of_row(row: &str, [level, memorised]: [Option<usize>; 2]) -> String {
    let cell = |column: usize| row.split('\t').nth(column).unwrap_or_default().trim();
    let is_name = |(column, cell): &(usize, &str)| {
        Some(*column) != level
            && Some(*column) != memorised
            && cell.contains(char::is_alphabetic)
            && !value::is_numeric(cell)
            && spells::level_heading(cell).is_none()
    };
    let Some((column, name)) = row.split('\t').enumerate().find(is_name) else { return String::new() };
    let copies = match memorised.map(cell) {
        Some(mark) if value::is_blank(mark) || ["no", "n", "☐"].iter().any(|no| no.eq_ignore_ascii_case(mark)) => 0,
        mark => mark.and_then(|mark| mark.parse().ok()).unwrap_or(1_usize),
    };
    let beside = || [column + 1, column.wrapping_sub(1)].into_iter().find_map(|it| spells::level_heading(cell(it)));
    let level = level.map_or_else(beside, |level| spells::level_heading(cell(level)));
    let name = name.replace([',', ';'], "");
    level.map_or(format!("{name} x{copies}"), |(level, _)| format!("{name} (level {level}) x{copies}"))
}

/// Takes the `- name: Gaze` and `desc: …` that YAML nests under `traits:`, which are no being's name.
fn sort_nested(line: &mut Line, plain: &Plain, above: Option<&mut Line>) -> bool {
    let Some((key, value)) = line.text.split_once(':') else { return false };
    match label::whole(key) {
        Some(Field::Name) if plain.is_item || above.as_ref().is_some_and(|above| above.is_aside) => {
            let start = line.text.len() - value.trim_start_matches([' ', '"']).len();
            line.title = Some(start..line.text.trim_end_matches('"').len().max(start));
        }
        Some(Field::Description) => {
            if let Some(above) = above.filter(|above| above.title.is_some()) {
                above.text.to_mut().push_str(value);
            }
            line.text = "".into();
        }
        _ => return false,
    }
    true
}
