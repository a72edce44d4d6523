//! Decides where each entry ends. A value that comes a second time and a likely name before it both weigh for an end.

use std::ops::Range;

use super::lines::Line;
use super::names::{self, Source};
use super::naming::{self, Context, Weighed};
use super::scan::Mark;
use crate::label::Field;
use crate::problem::excerpt;
use crate::{Doubt, words};

/// The lines of one entry.
#[derive(Debug)]
pub(super) struct Block<'a> {
    pub lines: Range<usize>,
    /// The first line that its name could be on.
    pub earliest: usize,
    /// The first line with a value that an entry has only once.
    pub values: usize,
    pub name: Option<Weighed<'a>>,
    pub doubts: Vec<Doubt>,
    is_character: bool,
}

/// The values that an entry has only once. The first `KEYS` of them say who the being is.
const ONCE: [Field; 13] = {
    use Field::*;
    [HitDice, Level, Int, Wis, Cha, Class, Mana, Mental, Armour, Frequency, Move, Morale, Appearing]
};
const KEYS: usize = 8;
const HIT_DICE: usize = 0;
const LEVEL: usize = 1;
const CLASS: usize = 5;

/// The weight at which an entry ends.
const END: i32 = 15;

pub(super) fn split<'a>(lines: &'a [Line], file_stem: Option<&str>) -> Vec<Block<'a>> {
    let mut splitter = Splitter { lines, blocks: Vec::new(), seen: [None; ONCE.len()], floor: 0 };
    for (index, line) in lines.iter().enumerate() {
        let places: Vec<usize> = line.marks.iter().filter_map(|mark| place(line, mark)).collect();
        if !places.is_empty() {
            splitter.visit(index, &places);
        } else if line.names.iter().any(|name| name.source == Source::Label) {
            splitter.visit_label(index);
        }
    }
    let mut blocks = splitter.blocks;
    for index in 0..blocks.len() {
        settle_name(lines, &mut blocks, index, file_stem);
    }
    blocks
}

/// Which of the once-only values a mark is.
fn place(line: &Line, mark: &Mark) -> Option<usize> {
    let counts = mark.is_number(&line.text)
        || matches!(mark.field, Field::Class | Field::Frequency)
        || mark.field == Field::HitDice && !line.starts_paragraph;
    ONCE.iter().position(|field| counts && *field == mark.field)
}

/// Weighs a block's candidates again, now that its end and its neighbours are known.
fn settle_name<'a>(lines: &'a [Line], blocks: &mut [Block<'a>], index: usize, file_stem: Option<&str>) {
    let block = &blocks[index];
    let neighbour = blocks.get(index + 1).or(index.checked_sub(1).map(|before| &blocks[before]));
    let mut candidates = naming::above(lines, block.earliest, block.values);
    candidates.extend(naming::below(lines, block.values, block.lines.end));
    let context = Context {
        lines: block.earliest..block.lines.end,
        neighbour: neighbour
            .map_or(Vec::new(), |it| naming::likely_sources(&naming::above(lines, it.earliest, it.values))),
        is_character: block.is_character,
        file_stem: file_stem.filter(|_| blocks.len() == 1),
    };
    let Some((name, doubt)) = naming::settle(lines, candidates, &context) else { return };
    let block = &mut blocks[index];
    let start = if index == 0 && name.line > block.values { 0 } else { name.line.min(block.values) };
    (block.name, block.lines.start) = (Some(name), start);
    block.doubts.extend(doubt);
    if let Some(before) = index.checked_sub(1) {
        blocks[before].lines.end = start;
    }
}

struct Splitter<'a> {
    lines: &'a [Line<'a>],
    blocks: Vec<Block<'a>>,
    /// The last line of the open block on which each once-only value came.
    seen: [Option<usize>; ONCE.len()],
    /// The first line that the next block's name can be on.
    floor: usize,
}

impl<'a> Splitter<'a> {
    fn has_dice(&self) -> bool {
        self.seen[HIT_DICE].or(self.seen[LEVEL]).is_some()
    }

    fn has_classed_level(&self) -> bool {
        self.seen[LEVEL].is_some_and(|seen| self.lines[seen].marks.iter().any(|mark| mark.is_classed))
    }

    fn has_only_a_headings_level(&self) -> bool {
        let is_in_heading = self.seen[LEVEL].is_some_and(|seen| self.lines[seen].heading().is_some());
        is_in_heading && self.seen.iter().flatten().count() == 1 && !self.has_classed_level()
    }

    /// Takes a `Name:` among the values of a block that has no better name as that block's own.
    fn visit_label(&mut self, index: usize) {
        const GOOD_NAME: i32 = 13;
        const MOST_LINES: usize = 30;
        let Some(last) = self.seen.iter().flatten().max().copied() else { return };
        let has_dice = self.has_dice();
        let Some(block) = self.blocks.last_mut() else { return };
        let is_named = block.name.is_some_and(|it| it.source == Source::Label || has_dice && it.weight >= GOOD_NAME);
        let is_near =
            index - last < MOST_LINES && !self.lines[last + 1..=index].iter().any(|line| line.starts_paragraph);
        if !is_named && is_near {
            block.name = naming::best(&naming::above(self.lines, index, index));
            self.floor = index + 1;
        }
    }

    fn visit(&mut self, index: usize, places: &[usize]) {
        if self.blocks.is_empty() {
            self.open(naming::best(&naming::above(self.lines, 0, index)), index);
        } else if let Some(name) = self.next_name(index, places) {
            let doubt = self.doubt_about_end(&name, index, places);
            self.open(Some(name), index).doubts.extend(doubt);
        } else if self.is_contradicted(index, places) {
            self.open(None, index);
        }
        places.iter().for_each(|place| self.seen[*place] = Some(index));
        if let Some(block) = self.blocks.last_mut() {
            block.is_character =
                self.seen[HIT_DICE].is_none() && self.seen[LEVEL + 1..KEYS].iter().any(Option::is_some);
        }
    }

    /// Starts a block whose values include line `index`.
    fn open(&mut self, name: Option<Weighed<'a>>, index: usize) -> &mut Block<'a> {
        let start = name.map_or(if self.blocks.is_empty() { 0 } else { index }, |name| name.line);
        let has_place = |at: &usize| self.lines[*at].marks.iter().any(|mark| place(&self.lines[*at], mark).is_some());
        let values = (start..index).find(has_place).unwrap_or(index);
        let earliest = (self.floor..start).rfind(has_place).map_or(self.floor.min(start), |last| last + 1);
        if let Some(last) = self.blocks.last_mut() {
            last.lines.end = start;
        }
        self.seen = self.seen.map(|seen| seen.filter(|seen| *seen >= start));
        self.floor = values + 1;
        let lines = start..self.lines.len();
        self.blocks.push_mut(Block { lines, earliest, values, name, doubts: Vec::new(), is_character: false })
    }

    /// The name of a new entry that the values on this line belong to, if the evidence is enough.
    fn next_name(&self, index: usize, places: &[usize]) -> Option<Weighed<'a>> {
        let has_dice = places.contains(&HIT_DICE) || places.contains(&LEVEL);
        let repeats = || places.iter().filter_map(|place| Some((*place, self.seen[*place]?)));
        let (weight, since) = match repeats().map(|(_, seen)| seen).max() {
            // A sheet may say a score again, as in "Prime requisite: Int 14".
            Some(seen)
                if !has_dice
                    && self.seen[LEVEL].is_some()
                    && repeats().all(|(place, _)| !self.differs(place, index)) =>
            {
                (0, seen)
            }
            Some(seen) if repeats().any(|(place, _)| place < KEYS) => (12, seen),
            Some(seen) => (6, seen),
            // A heading with nothing but a level, over a monster's line, tells how deep the dungeon is.
            None if places.contains(&HIT_DICE) && places.len() > 1 && self.has_only_a_headings_level() => {
                (6, self.seen[LEVEL]?)
            }
            // Hit dice beside a level may be one character's, and so may a class that came with the level too.
            None if has_dice || places.contains(&CLASS) && self.has_classed_level() => {
                (2, self.seen[HIT_DICE].or(self.seen[LEVEL]).unwrap_or(0))
            }
            // More of a character's sheet is to be expected.
            None => (if self.seen[LEVEL].is_some() { -8 } else { 0 }, self.seen.iter().flatten().max().copied()?),
        };
        let name = naming::best(&naming::above(self.lines, self.floor.max(since + 1), index))?;
        let is_repeat = repeats().next().is_some();
        let kinship = match self.blocks.last()?.name.map(|own| (own, own.source, name.source)) {
            Some((own, ..)) if !is_repeat && naming::is_same(own.text, name.text) => return None,
            Some((_, Source::Heading(above), Source::Heading(rank))) if rank > above => -6,
            Some((_, Source::Heading(_), Source::Heading(_))) => 3,
            Some((_, Source::Label, Source::Label) | (_, Source::LeadIn, Source::LeadIn)) => 3,
            Some((_, Source::Label, _)) if !is_repeat => -4,
            _ => 0,
        };
        (weight + name.weight + kinship >= END).then_some(name)
    }

    /// A few values under a full entry may be a being, as in `- **Chief:** HD 3, AC 5`, or a sentence about the entry.
    fn doubt_about_end(&self, name: &Weighed, index: usize, places: &[usize]) -> Option<Doubt> {
        let (block, line) = (self.blocks.last()?, &self.lines[index]);
        let own = block.name?;
        let is_same_sort = [HIT_DICE, LEVEL].iter().any(|dice| places.contains(dice) && self.seen[*dice].is_some());
        let is_thinner = line.marks.len() < self.lines[block.values..index].iter().map(|it| it.marks.len()).sum();
        let is_lesser = name.source == Source::LeadIn && own.source != Source::LeadIn;
        let is_inside = || self.lines[self.floor.min(index)..index].iter().all(|line| line.heading().is_none());
        (is_same_sort && is_thinner && is_lesser && is_inside()).then_some(())?;
        let before = &line.text[..line.marks[0].start];
        let is_sentence =
            words::ends_in_joint(before) || before.split(' ').filter(|it| names::is_plain_word(it)).count() > 2;
        let is_ability =
            line.is_aside && line.text.ends_with('.') && !places.contains(&HIT_DICE) && !line.marks[0].is_classed;
        if is_ability || is_sentence && !names::is_title(name.text) {
            Some(Doubt::Remark)
        } else {
            line.is_aside.then(|| Doubt::Part { above: excerpt(own.text) })
        }
    }

    /// Whether a line gives another value than the open block has.
    fn differs(&self, place: usize, index: usize) -> bool {
        let value = |index: usize| {
            let line = &self.lines[index];
            let mark = line.marks.iter().find(|mark| mark.field == ONCE[place])?;
            line.value(mark).split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty())
        };
        self.seen[place].is_some_and(|seen| value(seen) != value(index))
    }

    /// Whether the values on this line cannot be the open block's, even though no name comes before them.
    fn is_contradicted(&self, index: usize, places: &[usize]) -> bool {
        let Some(block) = self.blocks.last() else { return false };
        let repeats = || places.iter().filter_map(|place| Some((*place, &self.lines[self.seen[*place]?])));
        let differs = |(place, seen): (usize, &Line)| {
            matches!(ONCE[place], Field::HitDice | Field::Class)
                && !seen.is_titled_by_dice()
                && self.differs(place, index)
        };
        // A character's hit die may be given twice, and a list that wraps may hold several.
        let is_character = self.seen[LEVEL].is_some() && self.seen[LEVEL + 1..KEYS].iter().any(Option::is_some);
        let may_recur = is_character && places == [HIT_DICE] || self.lines[index - 1].text.ends_with(',');
        // Where names come after their values, the next name is not here yet.
        let is_named_late = block.name.is_some_and(|name| name.line > block.values);
        is_named_late && repeats().next().is_some() || !may_recur && repeats().any(differs)
    }
}
