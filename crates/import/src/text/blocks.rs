//! Decides where each entry starts. A value that comes a second time, with a name in between, starts the next.

use std::ops::Range;

use super::lines::{Line, Naming};
use super::names;
use super::scan::Mark;
use crate::label::Field;

/// The lines of one entry.
#[derive(Debug)]
pub(super) struct Block {
    pub lines: Range<usize>,
    /// The line with its name.
    pub name: Option<usize>,
    /// The first line that its name could have been on.
    pub earliest: usize,
}

/// How likely a line is to name the values below it. At `SURE` it needs no other evidence.
const SURE: u8 = 7;

fn likelihood(lines: &[Line], index: usize) -> Option<u8> {
    let line = &lines[index];
    let name = line.name()?;
    Some(match line.naming()? {
        Naming::Label => SURE + 3,
        // Under other values, lower-case words are more often the end of a wrapped line.
        Naming::LeadIn
            if !line.starts_paragraph && !names::is_title(name) && !line.text.starts_with(&format!("{name}:")) =>
        {
            1
        }
        Naming::LeadIn => SURE + 2,
        Naming::Heading(_) => SURE,
        Naming::Bare => {
            let values = lines.get(index + 1).filter(|next| !next.marks.is_empty());
            let nearness = values.map_or(0, |values| if values.starts_paragraph { 2 } else { 3 });
            nearness + u8::from(line.starts_paragraph) + 3 * u8::from(names::is_title(name))
        }
    })
}

/// The likeliest name in a range of lines, and of equals the last.
pub(super) fn best_name(lines: &[Line], range: Range<usize>) -> Option<usize> {
    range.filter_map(|index| Some((likelihood(lines, index)?, index))).max().map(|(_, index)| index)
}

/// The place that hit dice and level share.
const DICE: usize = 0;

/// A place for each value that an entry has only once.
fn place(field: Field) -> Option<usize> {
    use Field::*;
    let field = if field == Level { HitDice } else { field };
    [HitDice, Armour, Int, Wis, Cha, Mana, Mental, Class, Frequency, Move, Morale, Appearing]
        .iter()
        .position(|it| *it == field)
}

fn same_name(one: &Line, other: &Line) -> bool {
    one.name()
        .zip(other.name())
        .is_some_and(|(one, other)| one.len() == other.len() && one.to_lowercase() == other.to_lowercase())
}

struct Splitter<'a> {
    lines: &'a [Line<'a>],
    blocks: Vec<Block>,
    /// The last line on which each once-only value came.
    seen: [Option<usize>; 12],
    /// The line after the last one with such a value.
    since: usize,
}

pub(super) fn split(lines: &[Line]) -> Vec<Block> {
    let mut splitter = Splitter { lines, blocks: Vec::new(), seen: [None; 12], since: 0 };
    for (index, line) in lines.iter().enumerate() {
        let counts = |mark: &&Mark| {
            mark.is_number(&line.text)
                || matches!(mark.field, Field::Class | Field::Frequency)
                || mark.field == Field::Level && names::is_class_and_level(line.value(mark))
                || mark.field == Field::HitDice && !line.starts_paragraph
        };
        let places: Vec<usize> = line.marks.iter().filter(counts).filter_map(|mark| place(mark.field)).collect();
        if !places.is_empty() || line.naming() == Some(Naming::Label) {
            splitter.visit(index, &places);
            places.iter().for_each(|place| splitter.seen[*place] = Some(index));
            splitter.since = index + 1;
        }
    }
    splitter.blocks
}

impl Splitter<'_> {
    fn open(&mut self, name: Option<usize>, earliest: usize, index: usize) {
        let start = name.unwrap_or(if self.blocks.is_empty() { 0 } else { index });
        if let Some(last) = self.blocks.last_mut() {
            last.lines.end = start;
        }
        self.blocks.push(Block { lines: start..self.lines.len(), name, earliest });
    }

    fn visit(&mut self, index: usize, places: &[usize]) {
        let (lines, line) = (self.lines, &self.lines[index]);
        let nearest = best_name(lines, self.since..index + 1);
        let Some(block) = self.blocks.last_mut() else { return self.open(nearest, 0, index) };
        let (start, named) = (block.lines.start, block.name.map(|name| &lines[name]));
        let naming = named.and_then(Line::naming);
        let seen = |place: usize| self.seen[place].filter(|seen| *seen >= start);
        let repeated = places.iter().filter_map(|place| seen(*place)).max();
        let is_new = |name: &usize| *name > start && !named.is_some_and(|named| same_name(named, &lines[*name]));

        if line.naming() == Some(Naming::Label) && repeated.is_none() {
            // "Name:" may come after other values of its own entry, or twice, as in Obsidian's front matter.
            let is_named = matches!(naming, Some(Naming::Label | Naming::LeadIn));
            if is_named && is_new(&index) || seen(DICE).is_some() && (is_named || line.starts_paragraph) {
                self.open(Some(index), self.since, index);
            } else {
                block.name = Some(index);
            }
        } else if let Some(first) = repeated {
            let dice = |line: &'_ Line| {
                line.marks.iter().find(|mark| mark.field == Field::HitDice).map(|mark| line.value(mark).to_owned())
            };
            if let Some(name) = best_name(lines, first + 1..index + 1) {
                self.open(Some(name), first + 1, index);
            } else if let Some(now) = dice(line)
                && let Some(earlier) = seen(DICE).and_then(|seen| dice(&lines[seen]))
                && earlier != now
                && !is_title(&lines[start])
            {
                // Other hit dice belong to another being, even with no name.
                self.open(None, index, index);
            }
        } else if places.contains(&DICE)
            && (naming != Some(Naming::Label)
                || line.marks.iter().any(|mark| mark.field == Field::HitDice) && line.name.is_some())
        {
            // The first hit dice go to the nearest sure name, not to a title or an entry that lacks them.
            let name = best_name(lines, start + 1..index + 1).filter(is_new);
            if let Some(name) = name.filter(|name| likelihood(lines, *name) >= Some(SURE)) {
                self.open(Some(name), start + 1, index);
            }
        } else if let Some(name) = nearest.filter(is_new)
            && match (naming, lines[name].naming()) {
                (Some(Naming::Heading(above)), Some(Naming::Heading(rank))) => rank <= above,
                (_, new) => {
                    new == Some(Naming::LeadIn) && likelihood(lines, name) > Some(SURE) && line.starts_paragraph
                }
            }
        {
            // Nothing has repeated, but a heading of equal rank or a new line of values ends an entry too.
            self.open(Some(name), self.since, index);
        }
    }
}

/// Whether a line is a name with nothing but hit dice in it, such as `Hound, 3 HD`.
pub(super) fn is_title(line: &Line) -> bool {
    line.naming() == Some(Naming::LeadIn) && line.marks.len() == 1
}
