//! Sorts each line into values, a possible name, or prose.

use std::borrow::Cow;
use std::ops::Range;

use super::markup::{self, Plain};
use super::names;
use super::scan::{self, Mark};
use crate::label::{self, Field};
use crate::sheet::Header;
use crate::value::is_numeric;
use crate::{Fault, Import, limits, spells};

/// A line with something on it.
#[derive(Debug)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: Cow<'a, str>,
    pub marks: Vec<Mark>,
    pub name: Option<(Range<usize>, Naming)>,
    /// The title of a special ability, whose description is the rest of the line.
    pub title: Option<Range<usize>>,
    pub starts_paragraph: bool,
}

/// How a line gives a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    /// `Name: Mira`, or a cell under that label.
    Label,
    /// Before the values on the same line.
    LeadIn,
    Heading(u8),
    /// A short line that may be a name.
    Bare,
}

impl Line<'_> {
    pub fn value(&self, mark: &Mark) -> &str {
        &self.text[mark.value.clone()]
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_ref().map(|(range, _)| &self.text[range.clone()])
    }

    pub fn naming(&self) -> Option<Naming> {
        self.name.as_ref().map(|(_, naming)| *naming)
    }

    fn set_value(&mut self, field: Field, start: usize) {
        self.marks = vec![Mark { field, start: 0, value: start..self.text.len(), is_separated: true }];
    }

    fn set_name(&mut self, name: &str, naming: Naming) {
        self.name = self.text.find(name).map(|start| (start..start + name.len(), naming));
    }
}

/// The list that the lines above have opened.
#[derive(Debug, Clone, Copy)]
struct List {
    field: Field,
    heading: Option<u8>,
}

#[derive(Default)]
struct Sorter<'a> {
    lines: Vec<Line<'a>>,
    list: Option<List>,
    table: Option<Header>,
    in_front_matter: bool,
}

const MOST_WRAPS: usize = 4;

pub(super) fn sort<'a>(text: &'a str, import: &mut Import) -> Vec<Line<'a>> {
    let mut sorter = Sorter::default();
    let mut is_spaced = true;
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((number, line)) = lines.next() {
        if line.len() > limits::LINE_BYTES {
            import.report(number, None, Fault::LongLine);
            continue;
        }
        let mut plain = markup::plain(line);
        if plain.text.is_empty() {
            if line.trim() == "---" {
                sorter.in_front_matter = sorter.lines.is_empty();
            }
            is_spaced |= !line.contains('|');
            continue;
        }
        if label::whole(&plain.text).is_some() {
            while lines.next_if(|(_, next)| next.trim().is_empty()).is_some() {}
        }
        if lines
            .next_if(|(_, next)| {
                next.len() > 2 && next.trim_end().bytes().all(|byte| byte == b'=') && next.starts_with('=')
            })
            .is_some()
        {
            plain.heading = Some(1);
        }
        for _ in 0..MOST_WRAPS {
            let Some((_, next)) = lines.next_if(|(_, next)| is_broken_off(&plain.text, next.trim())) else { break };
            plain.text.to_mut().extend([" ", &markup::plain(next).text]);
        }
        sorter.push(number, plain, std::mem::take(&mut is_spaced));
    }
    sorter.lines
}

/// Whether a label and its number have been parted by wrapping onto the `next` line.
fn is_broken_off(text: &str, next: &str) -> bool {
    if next.is_empty() || next.len() > limits::LINE_BYTES {
        return false;
    }
    let clause = text.rsplit([',', ';', '(']).next().unwrap_or(text).trim_start();
    if is_numeric(next) && !next.starts_with('-') {
        let ends_in_dice = clause.rsplit(' ').next().and_then(label::whole) == Some(Field::HitDice);
        return label::whole(clause).is_some_and(|field| !field.is_wordy()) || ends_in_dice && !is_numeric(clause);
    }
    clause.len() < text.len()
        && pattern!(r"(?i)^(\d\S*|(\d\S* )?hit)$").is_match(clause)
        && pattern!(r"(?i)^(hd|(hit )?dic?e|level)\b *([,;(.a-z]|$)|^dice\b").is_match(next)
}

impl<'a> Sorter<'a> {
    fn push(&mut self, number: usize, mut plain: Plain<'a>, starts_paragraph: bool) {
        let text = std::mem::take(&mut plain.text);
        let mut line = Line { number, text, marks: Vec::new(), name: None, title: None, starts_paragraph };
        if !self.sort_row(&mut line) && !self.sort_listed(&mut line, &plain) {
            self.sort_free(&mut line, &plain);
        }
        self.lines.push(line);
    }

    /// Takes the line if it belongs to a table with labels along the top.
    fn sort_row(&mut self, line: &mut Line) -> bool {
        let spaced_scores = || pattern!(r"(?i)^((str|int|wis|dex|con|cha) *){3,6}$").is_match(&line.text);
        let is_spaced = !line.text.contains('\t');
        if is_spaced && line.text.len() < 80 && (self.table.is_some() && is_numeric(&line.text) || spaced_scores()) {
            line.text = pattern!(r" +([^ (+−-])").replace_all(&line.text, "\t$1").into_owned().into();
        } else if is_spaced {
            self.table = None;
            return false;
        }
        let in_spells = self.list.is_some_and(|list| matches!(list.field, Field::Spells | Field::SpellsOf(_)));
        if let Some(header) = Header::new(line.text.split('\t')).filter(|_| !in_spells) {
            self.table = Some(header);
            return true;
        }
        let Some(header) = &self.table else { return false };
        for (field, cell) in header.label(line.text.split('\t')) {
            let start = cell.as_ptr().addr() - line.text.as_ptr().addr();
            let value = start..start + cell.len();
            match field {
                Field::Name => line.name = Some((value, Naming::Label)),
                _ => line.marks.push(Mark { field, start, value, is_separated: true }),
            }
        }
        true
    }

    /// Takes the line if it opens a list, or is an item of the open one.
    fn sort_listed(&mut self, line: &mut Line, plain: &Plain) -> bool {
        let is_label = plain.heading.is_some() || line.text.ends_with(':') || line.starts_paragraph;
        if is_label && line.text.len() < 50 {
            let field = label::whole(&line.text).filter(|field| field.is_list());
            if let Some(field) = field.or_else(|| names::is_section(&line.text).then_some(Field::Other)) {
                self.list = Some(List { field, heading: plain.heading });
                if field.is_list() {
                    line.set_value(field, line.text.len());
                }
                return true;
            }
        }
        let Some(list) = &mut self.list else { return false };
        let is_within = plain.heading.is_none_or(|rank| list.heading.is_none_or(|above| rank > above));
        let is_item = plain.heading.is_none() && (plain.is_item || plain.is_indented);
        if let Field::Spells | Field::SpellsOf(_) = list.field
            && is_within
            && let Some((level, rest)) = spells::level_heading(&line.text)
        {
            list.field = Field::SpellsOf(level.parse().unwrap_or(u8::MAX));
            line.set_value(list.field, line.text.len() - rest.len());
            return true;
        }
        let opening = label::at_start(&line.text).map(|(field, length)| (field, &line.text[length..]));
        match (list.field, opening) {
            // Obsidian nests "- name: Gaze" and "desc: …" under "traits:".
            (Field::Special | Field::Other, Some((Field::Name, rest))) if is_item && list.heading.is_none() => {
                let name = rest.trim_start_matches([':', ' ', '"']);
                let start = line.text.len() - name.len();
                let is_being =
                    self.lines.last().is_some_and(|last| pattern!(r"(?i)^(monsters|bestiary)").is_match(&last.text));
                if is_being {
                    self.list = None;
                    return false;
                }
                line.title = Some(start..start + name.trim_end_matches('"').len());
                return true;
            }
            (_, Some((Field::Description, rest))) if is_item && rest.starts_with(':') => {
                if let Some(last) = self.lines.last_mut().filter(|last| last.title.is_some()) {
                    *last.text.to_mut() += rest;
                    line.text = "".into();
                }
                return true;
            }
            (Field::Special | Field::Other, _) => {}
            (field, _) => {
                let is_cell = line.text.contains('\t');
                let follows = plain.heading.is_none() && (!line.starts_paragraph || list.heading.is_some());
                let is_value = scan::marks(&line.text)
                    .iter()
                    .any(|mark| mark.field != Field::Level && mark.start == 0 || mark.field == Field::HitDice);
                if (is_item || follows && !line.text.ends_with(':')) && !is_value {
                    let is_header =
                        is_cell && line.text.split('\t').any(|cell| label::whole(cell) == Some(Field::Level));
                    line.set_value(field, if is_header { line.text.len() } else { 0 });
                    return true;
                }
                self.list = None;
            }
        }
        if !is_item {
            self.list = None;
        }
        false
    }

    fn sort_free(&mut self, line: &mut Line, plain: &Plain) {
        let text = line.text.clone();
        if self.in_front_matter && text.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("title:")) {
            return line.set_name(text[6..].trim_matches([' ', '"', '\'']), Naming::Heading(1));
        }
        let mut marks = scan::marks(&text);
        let before = marks.first().map_or("", |first| text[..first.start].trim_start_matches(['#', '(', ' ']));
        let above = self.lines.last().filter(|_| !line.starts_paragraph);
        let follows_values = above.is_some_and(|above| !above.marks.is_empty());
        let numbers = marks.iter().filter(|mark| mark.is_number(&text)).count();
        let is_values = match marks.first() {
            None => false,
            Some(first) if before.is_empty() => {
                let value = &text[first.value.clone()];
                let is_brief = text[first.value.start..].split_whitespace().nth(4).is_none()
                    && !value.to_ascii_lowercase().ends_with("spell");
                let in_prose = above
                    .is_some_and(|above| above.marks.is_empty() && above.text.len() > 60 && !above.text.ends_with('.'));
                first.is_separated
                    || numbers > 1 && !in_prose
                    || follows_values
                    || first.field == Field::Frequency
                    || numbers == 1 && is_brief && !in_prose
            }
            Some(first) => {
                let is_set_off =
                    before.trim_end_matches(' ').ends_with([':', ',', ';', '(', '[', '.', '-', '–', '—', '\t', ')']);
                let is_short = before.split_whitespace().nth(4).is_none();
                let has_key = marks
                    .iter()
                    .any(|mark| mark.is_number(&text) && (mark.field.is_key() || mark.field == Field::Armour));
                let is_enough = (first.field == Field::HitDice
                    || first.field == Field::Armour && text.ends_with([',', ';']))
                    && text.len() - first.start < 24
                    && plain.heading.is_none();
                has_key && (numbers > 1 || is_enough) && (is_set_off || is_short || numbers > 2)
            }
        };
        if is_values {
            if let Some(index) = marks.iter().position(|mark| mark.field == Field::Name) {
                line.name = Some((marks.remove(index).value, Naming::Label));
            } else if let Some(name) = names::lead_in(before) {
                line.set_name(name, Naming::LeadIn);
            }
            if let Some(last) =
                marks.last().filter(|last| last.field.is_list() && last.field != Field::Special && !plain.is_item)
            {
                self.list = Some(List { field: last.field, heading: None }).filter(|_| text.ends_with([',', ';']));
            }
            line.marks = marks;
            return;
        }
        let name = text.trim_end_matches(':');
        let colon = text.find(": ").filter(|colon| text[..*colon].split_whitespace().nth(4).is_none());
        if let Some(rank) = plain.heading.filter(|_| text.contains(char::is_alphabetic) && !text.ends_with('.')) {
            line.set_name(name, Naming::Heading(rank));
        } else if plain.is_item || plain.bold > 0 {
            let end = colon.or(Some(plain.bold).filter(|end| *end > 0 && text.is_char_boundary(*end)));
            line.title = end.map(|end| 0..text[..end].trim_end_matches(['.', ':']).len());
        } else if colon.is_none() && !plain.is_italic && names::is_possible(name) {
            line.set_name(name, Naming::Bare);
        } else if colon.is_some() && !self.in_front_matter {
            line.title = colon.map(|end| 0..end);
        }
    }
}
