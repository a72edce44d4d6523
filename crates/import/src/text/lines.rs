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

impl List {
    fn is_spells(self) -> bool {
        matches!(self.field, Field::Spells | Field::SpellsOf(_))
    }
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
                let opens_note = lines.peek().is_some_and(|(_, next)| next.starts_with("title:"));
                sorter.in_front_matter = sorter.lines.is_empty() || opens_note;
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
        let starts_paragraph = std::mem::take(&mut is_spaced);
        match bracketed_beings(&plain.text) {
            beings if beings.len() > 1 => {
                for text in beings {
                    sorter.push(number, Plain { text: text.to_owned().into(), ..Plain::default() }, true);
                }
            }
            _ => sorter.push(number, plain, starts_paragraph),
        }
    }
    sorter.lines
}

/// The parts of a line such as `two ghouls (AC 6, HD 2) and a wight (AC 5, HD 3)`, each up to its closing bracket.
fn bracketed_beings(text: &str) -> Vec<&str> {
    if text.match_indices("HD").nth(1).is_none() {
        return Vec::new();
    }
    let is_stats = |group: &regex::Match| {
        group.as_str().contains("HD") && scan::marks(group.as_str()).iter().any(|mark| mark.field == Field::Armour)
    };
    let groups = pattern!(r"\((?:[^()]|\([^()]*\))*\)").find_iter(text).filter(is_stats);
    let mut start = 0;
    let parts = groups.map(|group| &text[std::mem::replace(&mut start, group.end())..group.end()]);
    parts.map(|part| part.trim_start_matches([' ', ',', ';', '.']).trim_start_matches("and ")).collect()
}

/// Whether a name, or a label and its number, have been parted by wrapping onto the `next` line.
fn is_broken_off(text: &str, next: &str) -> bool {
    if next.is_empty() || next.len() > limits::LINE_BYTES {
        return false;
    }
    let is_shouted = |words: &str| !words.contains(|letter: char| letter.is_lowercase() || letter.is_ascii_digit());
    if text.ends_with(',') && is_shouted(text) && is_shouted(next) && label::at_start(next).is_none() {
        return true;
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
        self.table.take_if(|_| line.starts_paragraph && !is_spaced);
        if is_spaced && line.text.len() < 80 && (self.table.is_some() && is_numeric(&line.text) || spaced_scores()) {
            line.text = pattern!(r" +([^ (+−-])").replace_all(&line.text, "\t$1").into_owned().into();
        } else if is_spaced {
            self.table = None;
            return false;
        }
        let in_spells = self.list.is_some_and(List::is_spells);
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

    /// Takes the line if it opens a list or a section, or is an item of the open list.
    fn sort_listed(&mut self, line: &mut Line, plain: &Plain) -> bool {
        if let Some(field) = opened_list(line, plain) {
            self.list = Some(List { field, heading: plain.heading });
            if field.is_list() {
                line.set_value(field, line.text.len());
            }
            return true;
        }
        let Some(list) = &mut self.list else { return false };
        let is_within = plain.heading.is_none_or(|rank| list.heading.is_none_or(|above| rank > above));
        if list.is_spells()
            && is_within
            && let Some((level, rest)) = spells::level_heading(&line.text)
        {
            list.field = Field::SpellsOf(level.parse().unwrap_or(u8::MAX));
            line.set_value(list.field, line.text.len() - rest.len());
            return true;
        }
        let list = *list;
        let is_item = plain.heading.is_none() && (plain.is_item || plain.is_indented);
        if let Field::Special | Field::Other = list.field {
            self.list.take_if(|_| !is_item);
            return is_item && list.heading.is_none() && self.sort_nested(line);
        }
        let goes_on = plain.heading.is_none() && (!line.starts_paragraph || list.heading.is_some());
        let is_value = |mark: &Mark| mark.field == Field::HitDice || mark.start == 0 && mark.field != Field::Level;
        if !(is_item || goes_on && !line.text.ends_with(':')) || scan::marks(&line.text).iter().any(is_value) {
            self.list = None;
            return false;
        }
        let is_header = line.text.split('\t').skip(1).any(|cell| label::whole(cell) == Some(Field::Level));
        line.set_value(list.field, if is_header { line.text.len() } else { 0 });
        true
    }

    /// Takes the `- name: Gaze` and `desc: …` that Obsidian nests under `traits:`, which are no being's name.
    fn sort_nested(&mut self, line: &mut Line) -> bool {
        let Some((key, value)) = line.text.split_once(':') else { return false };
        match label::whole(key) {
            Some(Field::Name) => {
                let start = line.text.len() - value.trim_start_matches([' ', '"']).len();
                line.title = Some(start..line.text.trim_end_matches('"').len().max(start));
            }
            Some(Field::Description) => {
                if let Some(above) = self.lines.last_mut().filter(|above| above.title.is_some()) {
                    above.text.to_mut().push_str(value);
                }
                line.text = "".into();
            }
            _ => return false,
        }
        true
    }

    fn sort_free(&mut self, line: &mut Line, plain: &Plain) {
        let text = line.text.clone();
        if self.in_front_matter && text.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("title:")) {
            return line.set_name(text[6..].trim_matches([' ', '"', '\'']), Naming::Heading(1));
        }
        let under_name = self.lines.last().is_some_and(|above| above.name.is_some() && above.marks.is_empty());
        if under_name && plain.heading.is_none() && names::is_class_and_level(&text) {
            return line.set_value(Field::Level, 0);
        }
        let mut marks = scan::marks(&text);
        let before = marks.first().map_or("", |first| text[..first.start].trim_start_matches(['#', '(', ' ']));
        let is_values = match before {
            _ if marks.is_empty() => false,
            "" => opens_with_values(&text, &marks, self.lines.last().filter(|_| !line.starts_paragraph)),
            _ => has_values_after(before, &text, &marks, plain),
        };
        if !is_values {
            return self.sort_words(line, plain);
        }
        if let Some(index) = marks.iter().position(|mark| mark.field == Field::Name) {
            line.name = Some((marks.remove(index).value, Naming::Label));
        } else if let Some(name) = names::lead_in(before) {
            line.set_name(name, Naming::LeadIn);
        }
        if let Some(last) = marks.last().filter(|last| last.field.is_list() && text.ends_with([',', ';'])) {
            self.list = Some(List { field: last.field, heading: None });
        }
        line.marks = marks;
    }

    /// A line with no values is a heading, a special ability with its title, a possible name, or prose.
    fn sort_words(&self, line: &mut Line, plain: &Plain) {
        let text = &line.text;
        let name = 0..text.trim_end_matches(':').len();
        let is_shouted = line.starts_paragraph && !text.contains(char::is_lowercase);
        let colon = text.find(": ").filter(|colon| is_brief(&text[..*colon]) && !is_shouted);
        if let Some(rank) = plain.heading.filter(|_| text.contains(char::is_alphabetic) && !text.ends_with('.')) {
            line.name = Some((name, Naming::Heading(rank)));
        } else if plain.is_item || plain.bold > 0 || colon.is_some() {
            let end = colon.or(Some(plain.bold).filter(|end| *end > 0 && text.is_char_boundary(*end)));
            line.title =
                end.filter(|_| !self.in_front_matter).map(|end| 0..text[..end].trim_end_matches(['.', ':']).len());
        } else if !plain.is_italic && names::is_possible(&text[name.clone()]) {
            line.name = Some((name, Naming::Bare));
        }
    }
}

/// The list that a line such as `## Spells` opens. A section of no interest is `Other`.
fn opened_list(line: &Line, plain: &Plain) -> Option<Field> {
    is_brief(&line.text).then_some(())?;
    let is_set_apart = plain.heading.is_some() || line.text.ends_with(':') || line.starts_paragraph;
    match label::whole(&line.text).filter(|field| field.is_list()) {
        Some(Field::Special) if !is_set_apart => None,
        Some(field) => Some(field),
        None => (is_set_apart && names::is_section(&line.text)).then_some(Field::Other),
    }
}

fn is_brief(text: &str) -> bool {
    text.split_whitespace().nth(4).is_none()
}

/// Whether a line that opens with a label holds values, and is not prose that wrapped just before one.
fn opens_with_values(text: &str, marks: &[Mark], above: Option<&Line>) -> bool {
    let first = &marks[0];
    if first.is_separated || first.field == Field::Frequency || above.is_some_and(|above| !above.marks.is_empty()) {
        return true;
    }
    let is_mid_sentence = above.is_some_and(|above| names::is_prose(&above.text) && !above.text.ends_with('.'));
    let is_plain_word = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    match marks.iter().filter(|mark| mark.is_number(text)).count() {
        0 => false,
        1 if is_mid_sentence || text.to_ascii_lowercase().ends_with("spell") => false,
        1 => {
            marks.len() > 1
                || is_brief(&text[first.value.start..])
                || first.field == Field::HitDice && first.value.start > 0
        }
        2 => !is_mid_sentence || text.split(' ').filter(is_plain_word).count() < 3,
        _ => true,
    }
}

/// Whether a line with other words `before` its first label holds values, and is not prose that mentions some.
fn has_values_after(before: &str, text: &str, marks: &[Mark], plain: &Plain) -> bool {
    const LONGEST_LONE_VALUE: usize = 24;
    let numbers = || marks.iter().filter(|mark| mark.is_number(text)).map(|mark| mark.field);
    let is_set_off = before.trim_end_matches(' ').ends_with([':', ',', ';', '(', '[', '.', '-', '–', '—', '\t', ')']);
    let is_enough = match (numbers().count(), marks[0].field) {
        (2.., _) => true,
        _ if plain.heading.is_some() || text.len() - marks[0].start >= LONGEST_LONE_VALUE => false,
        (_, Field::Armour) => text.ends_with([',', ';']),
        (_, field) => field == Field::HitDice,
    };
    // "…a chief of 4 Hit Dice, AC 15" is part of a description.
    let is_described =
        pattern!(r"(?i)\b(?:of|at|as|has|have|with|having) (?:\d\S* (?:hit dic?e|hd)\b|$)").is_match(before);
    is_enough
        && !(is_described && names::is_prose(text))
        && numbers().any(|field| field.is_key() || field == Field::Armour)
        && (is_set_off || is_brief(before) || numbers().count() > 2)
}
