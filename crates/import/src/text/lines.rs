//! Sorts each line into values, possible names, or prose.

use std::borrow::Cow;
use std::ops::Range;

use super::lists::{self, List};
use super::markup::{self, Plain};
use super::names::{self, Candidate, Source, total};
use super::scan::{self, Mark};
use super::values::{self, is_brief};
use super::wrapping;
use crate::label::{self, Field};
use crate::sheet::Header;
use crate::value::is_numeric;
use crate::{Fault, Import, limits, words};

/// A line with something on it.
#[derive(Debug, Default)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: Cow<'a, str>,
    pub marks: Vec<Mark>,
    pub names: Vec<Candidate>,
    /// The title of a special ability, whose description is the rest of the line.
    pub title: Option<Range<usize>>,
    pub starts_paragraph: bool,
    pub indent: usize,
    /// Whether it is laid out as a special ability is: an item, or with a bold title.
    pub is_aside: bool,
    /// Whether it marks a spell out from the others, or says how they are marked.
    pub marks_spells: bool,
    pub setting: Setting,
}

/// The part of a file that a line is in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Setting {
    #[default]
    Body,
    FrontMatter,
    Fence,
    /// A table of one being at several ages.
    Ages,
}

impl Line<'_> {
    pub fn value(&self, mark: &Mark) -> &str {
        &self.text[mark.value.clone()]
    }

    pub fn name(&self, candidate: &Candidate) -> &str {
        &self.text[candidate.range.clone()]
    }

    /// Its rank, if it is a heading that could be a name.
    pub fn heading(&self) -> Option<u8> {
        self.names.iter().find_map(|name| if let Source::Heading(rank) = name.source { Some(rank) } else { None })
    }

    /// Whether it is a name with nothing but hit dice in it, such as `Hound, 3 HD`.
    pub fn is_titled_by_dice(&self) -> bool {
        !self.names.is_empty() && matches!(&self.marks[..], [mark] if mark.field == Field::HitDice)
    }

    pub fn set_value(&mut self, field: Field, start: usize) {
        self.marks = vec![Mark::placed(field, start..self.text.len())];
    }
}

/// A candidate for `name`, which is a part of `text`.
fn candidate(text: &str, name: &str, source: Source, weight: i32) -> Candidate {
    let start = name.as_ptr().addr() - text.as_ptr().addr();
    Candidate { range: start..start + name.len(), source, weight: source.weight() + weight }
}

#[derive(Default)]
struct Sorter<'a> {
    lines: Vec<Line<'a>>,
    list: Option<List>,
    table: Option<Header>,
    /// In a table with a row for each ability, the column of the scores.
    score_column: Option<usize>,
    setting: Setting,
}

const MOST_WRAPS: usize = 4;
/// Bytes within which words still lead to the values after them.
const NEAR: usize = 60;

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
            let below = &text[line.as_ptr().addr() - text.as_ptr().addr() + line.len()..];
            sorter.cross_rule(line.trim(), below);
            is_spaced |= !line.contains(['|', '║', '│', '╠', '├']);
            continue;
        }
        if lines.peek().is_some_and(|(_, next)| next.trim().is_empty()) && label::whole(&plain.text).is_some() {
            while lines.next_if(|(_, next)| next.trim().is_empty()).is_some() {}
        }
        let may_be_heading = sorter.setting != Setting::FrontMatter && !plain.text.contains([':', '\t']);
        let underline = |rule: u8| {
            move |(_, next): &(usize, &str)| {
                next.len() > 2 && next.starts_with(char::from(rule)) && next.trim_end().bytes().all(|it| it == rule)
            }
        };
        if may_be_heading && lines.next_if(underline(b'=')).is_some() {
            plain.heading = Some(1);
        } else if may_be_heading && is_spaced && plain.heading.is_none() && lines.next_if(underline(b'-')).is_some() {
            plain.heading = Some(2);
        }
        for _ in 0..MOST_WRAPS {
            let Some((_, next)) = lines.next_if(|(_, next)| wrapping::is_broken_off(&plain.text, next.trim())) else {
                break;
            };
            let joint = if label::whole(&plain.text).is_some() && !plain.text.ends_with(':') { ": " } else { " " };
            plain.text.to_mut().extend([joint, &markup::plain(next).text]);
            plain.heading.take_if(|_| joint != " ");
        }
        let starts_paragraph = std::mem::take(&mut is_spaced);
        match wrapping::run_together(&plain.text) {
            Some(entries) => entries.into_iter().for_each(|text| {
                sorter.push(
                    number,
                    Plain { text: text.to_owned().into(), marked: plain.marked, ..Plain::default() },
                    true,
                );
            }),
            None => sorter.push(number, plain, starts_paragraph),
        }
    }
    sorter.lines
}

impl<'a> Sorter<'a> {
    /// Passes a line with no words, which may open or close front matter or a fence.
    fn cross_rule(&mut self, rule: &str, below: &str) {
        let opens_note = || {
            let is_first = self.lines.is_empty();
            let next =
                below.lines().skip(1).take(1 + usize::from(is_first)).find(|it| !it.is_empty()).unwrap_or_default();
            is_first && next.contains([':', '='])
                || ["title:", "name:", "statblock:"].iter().any(|key| next.starts_with(key))
        };
        self.setting = match self.setting {
            Setting::Fence if rule.starts_with("```") => Setting::Body,
            _ if rule.starts_with("```") => Setting::Fence,
            Setting::FrontMatter if matches!(rule, "---" | "+++") => Setting::Body,
            Setting::Body if matches!(rule, "---" | "+++") && opens_note() => Setting::FrontMatter,
            unchanged => return self.setting = unchanged,
        };
        self.list = None;
    }

    fn push(&mut self, number: usize, mut plain: Plain<'a>, starts_paragraph: bool) {
        let text = std::mem::take(&mut plain.text);
        if text.starts_with(['a', 'A'])
            && pattern!(r"(?i)^ages?(?: category)?(?:\t[^\t]*\t|:?(?: +[0-9]+){3})").is_match(&text)
        {
            self.setting = Setting::Ages;
        } else if self.setting == Setting::Ages && starts_paragraph {
            self.setting = Setting::Body;
        }
        let is_aside = plain.is_item || plain.bold > 0;
        let mut line = Line {
            number,
            text,
            starts_paragraph,
            indent: plain.indent,
            is_aside,
            setting: self.setting,
            ..Line::default()
        };
        if !self.sort_row(&mut line) && !lists::sort(&mut self.list, &mut line, &plain, self.lines.last_mut()) {
            self.sort_free(&mut line, &plain);
        }
        let has_spells = line.marks.iter().any(|mark| matches!(mark.field, Field::Spells(_)));
        let may_be_spell = line.marks.is_empty() && line.text.ends_with(')');
        line.marks_spells = (has_spells || may_be_spell) && lists::marks_spells(plain.marked);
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
        self.score_column.take_if(|_| line.starts_paragraph);
        let cells = || line.text.split('\t').map(str::trim);
        let heads_scores = |cell: &str| ["score", "total", "value"].iter().any(|word| word.eq_ignore_ascii_case(cell));
        if let Some(column) = cells().position(heads_scores) {
            self.score_column = Some(column);
        } else if let Some(score) =
            self.score_column.filter(|column| *column > 1).and_then(|column| cells().nth(column))
            && let Some(label) =
                cells().next().filter(|label| matches!(label::whole(label), Some(Field::Int | Field::Wis | Field::Cha)))
        {
            line.text = format!("{label}\t{score}").into();
        }
        let is_of_spells = |cell| matches!(label::whole(cell), Some(Field::Spells(_))) && !cell.ends_with(['s', 'S']);
        let in_spells =
            || self.list.and_then(List::spells).is_some() || line.text.split('\t').take(2).any(is_of_spells);
        // A label with a number beside it is the commonest row, and heads nothing.
        let is_value = line.text.split('\t').nth(1).is_some_and(is_numeric) && label::at_start(&line.text).is_some();
        if !is_value
            && let Some(header) = Header::new(line.text.split('\t'))
                .or_else(|| Header::of_form(line.text.split('\t')))
                .filter(|_| !in_spells())
        {
            self.table = Some(header);
            return true;
        }
        let Some(header) = &self.table else { return false };
        for (field, cell) in header.label(line.text.split('\t')) {
            let cell = candidate(&line.text, cell, Source::Label, names::CALLED_NAME);
            match field {
                Field::Name => line.names.push(cell),
                _ => line.marks.push(Mark::placed(field, cell.range)),
            }
        }
        self.table.take_if(|header| !header.has_numbers());
        true
    }

    fn sort_free(&mut self, line: &mut Line, plain: &Plain) {
        let mut heading = plain.heading;
        if self.setting == Setting::FrontMatter
            && let Some(title) = pattern!(r#"(?i)^title ?[:=] *["']?(.*?)["']?$"#).captures(&line.text)
        {
            (line.text, heading) = (title[1].to_owned().into(), Some(1));
        }
        let text = &*line.text;
        let above = self.lines.last().filter(|_| !line.starts_paragraph);
        let mut marks = scan::marks(text);
        if !values::are_values(text, &marks, plain, above) {
            return self.sort_words(line, plain, heading);
        }
        if let Some(index) = marks.iter().position(|mark| mark.field == Field::Name) {
            let mark = marks.remove(index);
            let name = &text[mark.value.clone()];
            let is_called_name = text[mark.start..mark.value.start].to_ascii_lowercase().contains("name");
            let weight = if is_called_name {
                Some(names::CALLED_NAME)
            } else {
                names::looks(name).filter(|_| !is_numeric(name))
            };
            line.names
                .extend(weight.filter(|_| !name.is_empty()).map(|weight| candidate(text, name, Source::Label, weight)));
        } else if let before = values::before(text, &marks[0])
            && !before.is_empty()
        {
            let has = |field| marks.iter().any(|mark| mark.field == field);
            let follows_values = above.is_some_and(|above| !above.marks.is_empty());
            let standing = total(&[
                (!has(Field::HitDice) && !has(Field::Level) && !has(Field::Armour), -6),
                (follows_values, -3),
                // There, lower-case words are more often the end of a wrapped line.
                (follows_values && text.starts_with(char::is_lowercase) && !before.contains(':'), -6),
            ]);
            let source = heading.map_or(Source::LeadIn, Source::Heading);
            let mut names = names::lead_ins(before, has(Field::Level));
            // Bold words in the clause that leads to the values, or in the one before it, are likelier than the clause.
            let bold = plain.bold_in(before).filter(|bold| {
                names.iter().all(|(name, _)| name.contains(bold) && name != bold || !bold.contains(name))
            });
            let is_near = |bold: &&str| before.len() - (bold.as_ptr().addr() - before.as_ptr().addr()) < NEAR;
            names.extend(
                bold.filter(is_near).and_then(names::of_item).map(|(name, looks)| (name, looks + names::EMPHASISED)),
            );
            line.names.extend(names.into_iter().map(|(name, weight)| candidate(text, name, source, weight + standing)));
        }
        if let Some(last) = marks.last().filter(|last| last.field.is_list() && text.ends_with([',', ';'])) {
            self.list = Some(List::new(last.field, None, plain));
        }
        line.marks = marks;
    }

    /// A line with no values is a heading, a special ability with its title, a possible name, or prose.
    fn sort_words(&self, line: &mut Line, plain: &Plain, heading: Option<u8>) {
        const OPENS_PARAGRAPH: i32 = 2;
        let text = &*line.text;
        let name = text.trim_end_matches([':', '\t']).trim_start_matches('\t');
        let is_shouted = line.starts_paragraph && !text.contains(char::is_lowercase);
        let colon = text.find(": ").filter(|colon| is_brief(&text[..*colon]) && !is_shouted);
        let is_wrapped = || {
            let above = self.lines.last().filter(|_| !line.starts_paragraph);
            above.is_some_and(|above| {
                let is_unfinished = above.marks.is_empty() && !is_brief(&above.text) && !above.text.ends_with('.');
                above.text.ends_with(',')
                    || words::ends_in_joint(&above.text)
                    || is_unfinished && name.starts_with(char::is_lowercase)
            })
        };
        let found = if let Some(rank) = heading {
            names::of_heading(name).map(|(name, looks)| (name, Source::Heading(rank), looks))
        } else if plain.is_all_bold {
            names::of_line(name).map(|(name, looks)| (name, Source::Bold, looks))
        } else if plain.bold > 0 || colon.is_some() {
            let end = colon.or(Some(plain.bold).filter(|end| text.is_char_boundary(*end)));
            let end = end.filter(|_| self.setting != Setting::FrontMatter);
            line.title = end.map(|end| 0..text[..end].trim_end_matches(['.', ':']).len());
            // "**Ghoul** A lean thing." may name the values on the next line.
            let title = line.title.clone().map(|title| &text[title]).filter(|_| line.starts_paragraph);
            title.and_then(|title| Some((title, Source::Item, names::looks(title)?)))
        } else if plain.is_item || plain.is_numbered && is_numeric(name) {
            names::of_item(name).map(|(name, looks)| (name, Source::Item, looks))
        } else if plain.is_italic || is_wrapped() || name.contains('\t') {
            None
        } else {
            let follows_values =
                !line.starts_paragraph && self.lines.last().is_some_and(|above| !above.marks.is_empty());
            let opens = total(&[
                (line.starts_paragraph, OPENS_PARAGRAPH),
                (follows_values && label::at_start(name).is_some(), -3),
                (label::whole(name).is_some(), -6),
            ]);
            names::of_line(name).map(|(name, looks)| (name, Source::Bare, looks + opens))
        };
        line.names.extend(found.map(|(name, source, weight)| candidate(text, name, source, weight)));
    }
}
