//! Text and Markdown from any book. It knows no book's layout: it weighs evidence, and says where that falls short.
//!
//! [`markup`] strips a line, [`scan`] finds its labels, and [`lines`] says what sort of line it is. [`names`] and
//! [`naming`] weigh the candidates for a name, and [`blocks`] weighs where each entry ends. Here each block becomes an
//! entry, and [`leftovers`] asks about what it did not take.

mod blocks;
mod leftovers;
mod lines;
mod lists;
mod markup;
mod names;
mod naming;
mod scan;
mod values;
mod variants;
mod wrapping;

use std::borrow::Cow;

use self::blocks::Block;
use self::lines::{Line, Setting};
use self::names::Source;
use crate::entry::{Entry, Passage};
use crate::label::Field;
use crate::problem::excerpt;
use crate::{Assumption, Doubt, Fault, Import, class, value, words};

pub(crate) fn read(text: &str, file_stem: Option<&str>, import: &mut Import) {
    let lines = lines::sort(text, import);
    let blocks = blocks::split(&lines, file_stem);
    let mut outline = Outline::default();
    // An entry waits for the next block, which may be more of it.
    let mut waiting: Option<(&Block, Entry)> = None;
    let mut waiting_setting = Setting::Body;
    for block in &blocks {
        if import.is_stopped() {
            break;
        }
        let mut entry = entry(&lines, block);
        let setting = setting(&lines, block);
        if let Some((_, earlier)) = &mut waiting
            && absorb(earlier, &mut entry, [waiting_setting, setting])
        {
            continue;
        }
        let family = outline.above(&lines, block.name.map_or(block.lines.start, |name| name.line));
        if let Some(family) = family.filter(|_| variants::is_variant(&entry.name)) {
            entry.name = variants::name(variants::stem(family), &entry.name).into();
        } else if let Some(heading) = family.filter(|_| entry.name.is_empty()) {
            entry.name = heading.into();
            entry.assumed.push(Assumption::NameFromHeading);
        } else if let Some(stem) = file_stem.filter(|_| entry.name.is_empty() && blocks.len() == 1) {
            entry.name_after_file(stem);
        }
        if entry.is_being() {
            add(&lines, waiting.replace((block, entry)), import);
            waiting_setting = setting;
        }
    }
    add(&lines, waiting, import);
    for line in lines.iter().filter(|line| leftovers::is_unread_being(line)) {
        import.report(line.number, None, Fault::Unsure(Doubt::UnreadBeing));
    }
}

fn add<'a>(lines: &'a [Line], read: Option<(&Block, Entry<'a>)>, import: &mut Import) {
    let Some((block, mut entry)) = read else { return };
    entry.doubts.extend(leftovers::doubts(&lines[block.lines.clone()], &entry));
    match variants::in_columns(lines, block, &entry) {
        Some(variants) => variants.iter().for_each(|variant| import.add(variant)),
        None => import.add(&entry),
    }
}

/// Where a block gives its hit dice or level.
fn setting(lines: &[Line], block: &Block) -> Setting {
    let has_dice = |line: &&Line| line.marks.iter().any(|mark| matches!(mark.field, Field::HitDice | Field::Level));
    lines[block.lines.clone()].iter().find(has_dice).map_or(Setting::Body, |line| line.setting)
}

/// Folds a block into the entry before it, if it is more of that being, and says whether it was.
fn absorb<'a>(earlier: &mut Entry<'a>, later: &mut Entry<'a>, settings: [Setting; 2]) -> bool {
    let dice = |entry: &Entry| {
        let found = entry.get(Field::HitDice).or(entry.get(Field::Level))?;
        value::hit_dice(found.text.trim()).ok().map(|(dice, _)| dice)
    };
    let is_elsewhere = settings[0] != settings[1];
    let is_same_name = is_elsewhere && (later.name.is_empty() || naming::is_same(&earlier.name, &later.name));
    if settings[1] == Setting::Ages && settings[0] != Setting::Ages && earlier.has(Field::HitDice) {
        if !earlier.assumed.contains(&Assumption::AgesPassedOver) {
            earlier.assumed.push(Assumption::AgesPassedOver);
        }
    } else if let Some(remark) = later.doubts.iter().find(|(_, doubt)| *doubt == Doubt::Remark) {
        earlier.doubts.push(remark.clone());
        earlier.passages.append(&mut later.passages);
    } else if !later.is_being() {
        earlier.values.extend(later.values.drain(..).filter(|found| found.field.is_list()));
    } else if is_elsewhere && (is_same_name || settings[0] == Setting::FrontMatter) && dice(earlier) == dice(later) {
        // Front matter or a fenced block, and the page itself, say the same thing twice.
        earlier.doubts.extend((!is_same_name).then(|| (later.line, Doubt::Name { other: excerpt(&later.name) })));
        later.values.retain(|found| !earlier.has(found.field));
        earlier.values.append(&mut later.values);
        earlier.passages.append(&mut later.passages);
    } else {
        return false;
    }
    true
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
        const BELOW_HEADINGS: u8 = 7;
        for line in lines.get(self.next..=index).unwrap_or_default() {
            let Some(candidate) = line.names.first() else { continue };
            let rank = match candidate.source {
                Source::Heading(rank) => rank,
                Source::Bold => BELOW_HEADINGS,
                _ => continue,
            };
            let name = line.name(candidate);
            self.open.retain(|(above, _)| *above < rank);
            self.open.extend((!variants::is_variant(name)).then_some((rank, name)));
        }
        self.next = self.next.max(index + 1);
        self.open.last().map(|(_, name)| *name)
    }
}

fn entry<'a>(lines: &'a [Line], block: &Block<'a>) -> Entry<'a> {
    let title = block.name.map(|name| &lines[name.line]);
    let own = &lines[block.lines.clone()];
    let line = title.unwrap_or(&lines[block.values]).number;
    let doubts = block.doubts.iter().map(|doubt| (line, doubt.clone())).collect();
    let mut entry = Entry { line, doubts, ..Entry::default() };
    let has_own_dice = own.iter().skip(1).flat_map(|line| &line.marks).any(|mark| mark.field == Field::HitDice);
    let whole_title = title.filter(|title| has_own_dice && title.is_titled_by_dice());
    entry.name = whole_title.map(|title| &*title.text).or(block.name.map(|name| name.text)).unwrap_or_default().into();

    let has = |field| own.iter().flat_map(|line| &line.marks).any(|mark| mark.field == field);
    let (is_sheet, mut in_prose) = (!has(Field::HitDice) || has(Field::Class) || has(Field::Level), false);
    // "A level 1 wizard with a thin beard." gives way to a labelled level.
    let is_labelled =
        own.iter().flat_map(|line| &line.marks).any(|mark| mark.field == Field::Level && !mark.is_classed);
    for line in own.iter().skip(whole_title.iter().len()) {
        let marks = line.marks.iter().filter(|mark| !(is_labelled && mark.is_classed && line.text.ends_with('.')));
        marks.for_each(|mark| entry.push(mark.field, line.value(mark), line.number));
        take_unlabelled(line, is_sheet, &mut entry);
        let is_prose = line.marks.is_empty() && line.number != entry.line && line.heading().is_none();
        let wraps = in_prose && !line.starts_paragraph;
        if let Some(title) = &line.title {
            let text = line.text[title.end..].trim_start_matches([':', '.', ' ', '"']).into();
            let title = (line.number != entry.line).then(|| line.text[title.clone()].into());
            entry.passages.push(Passage { title, text });
        } else if let Some(last) =
            entry.passages.last_mut().filter(|last| is_prose && wraps && !last.text.ends_with('.'))
        {
            last.text.to_mut().extend([" ", &line.text]);
        } else if is_prose
            && line.names.is_empty()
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
    // A class may have a line to itself.
    if is_sheet && entry.class().is_none() {
        let is_class = |it: &&Line| {
            it.number != line && it.marks.is_empty() && words::is_sort(&it.text) && class::is_named_in(&it.text)
        };
        own.iter().find(is_class).into_iter().for_each(|class| entry.push(Field::Class, &*class.text, class.number));
    }
    entry
}

/// Takes what a line says with no label: sentences, or on a character's sheet, what may be spells.
fn take_unlabelled<'a>(line: &'a Line, is_sheet: bool, entry: &mut Entry<'a>) {
    match line.marks.last() {
        Some(last) if last.field.is_wordy() => {}
        Some(last) => {
            // "Morale 9. Undead."
            let sentences = line.text[last.value.end..].strip_prefix(". ");
            entry.passages.extend(sentences.map(|text| Passage { title: None, text: text.into() }));
            let after_number = if last.is_classed { last.value.end } else { last.value.start };
            let words = line.text[after_number..].trim_start_matches(|letter: char| !letter.is_alphabetic());
            // After one score, words say what it is for, as in "INT 9 Tongues". After several they go on with a jotting.
            let is_jotted = last.is_classed || line.marks.len() > 2 || line.number == entry.line;
            if is_sheet && is_jotted && !words.is_empty() {
                entry.push(Field::Remarks, words, line.number);
            }
        }
        None if line.number == entry.line || !is_sheet => {}
        None => entry.push(Field::Remarks, &*line.text, line.number),
    }
}
