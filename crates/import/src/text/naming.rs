//! Picks the name for some values, by adding where each candidate stands to how it looks.

use std::ops::Range;

use super::lines::{Line, Setting};
use super::names::{self, Source, total};
use crate::Doubt;
use crate::problem::excerpt;

/// A candidate, weighed as the name of particular values.
#[derive(Debug, Clone, Copy)]
pub(super) struct Weighed<'a> {
    /// The index of its line.
    pub line: usize,
    pub text: &'a str,
    pub source: Source,
    pub weight: i32,
}

/// Below this a name is doubted, even with no rival.
const LEAST_SURE: i32 = 7;
/// The least lead over a rival that leaves no doubt.
const CLEAR_LEAD: i32 = 3;

/// The candidates from line `from` on, as names for values that start on line `values`. The nearest is first.
pub(super) fn above<'a>(lines: &'a [Line], from: usize, values: usize) -> Vec<Weighed<'a>> {
    let mut found = Vec::new();
    let (mut is_same_paragraph, mut other_values, mut top_heading) = (true, 0, u8::MAX);
    let is_titled = |index: usize| {
        let is_title =
            |line: &Line| line.names.iter().any(|it| it.source == Source::Bare && !names::is_epithet(line.name(it)));
        lines[from..index].iter().rev().take(2).any(is_title)
    };
    for index in (from..=values).rev() {
        let line = &lines[index];
        for candidate in &line.names {
            let place = match candidate.source {
                _ if index == values => 5,
                Source::Heading(rank) if top_heading <= rank => -8,
                Source::Heading(_) => -i32::from(top_heading < u8::MAX),
                // A name nested deeper than the values belongs to an item of some list.
                Source::Label if line.indent > lines[values].indent + 2 => -14,
                Source::Label => 0,
                _ if top_heading < u8::MAX => -5,
                // It ends the list above, or titles a paragraph of its own.
                Source::Item if !is_same_paragraph && (!line.starts_paragraph || values > index + 1) => -5,
                _ => -i32::from(values > index + 1),
            };
            let nearness = total(&[(is_same_paragraph && index < values, 3)]) - 2 * other_values.min(4);
            let is_subtitle =
                candidate.source == Source::Bare && names::is_epithet(line.name(candidate)) && is_titled(index);
            let weight = candidate.weight + place + nearness + total(&[(is_subtitle, -4)]);
            found.push(Weighed { line: index, text: line.name(candidate), source: candidate.source, weight });
        }
        is_same_paragraph &= !line.starts_paragraph;
        other_values += i32::from(index < values && !line.marks.is_empty());
        top_heading = line.heading().map_or(top_heading, |rank| rank.min(top_heading));
    }
    found
}

/// The candidates that come after the first of an entry's values, which only a label or front matter makes usual.
pub(super) fn below<'a>(lines: &'a [Line], values: usize, end: usize) -> impl Iterator<Item = Weighed<'a>> {
    let first = &lines[values];
    (values + 1..end).flat_map(move |index| {
        lines[index].names.iter().filter_map(move |candidate| {
            let place = match candidate.source {
                Source::Label if lines[index].indent > first.indent + 2 => return None,
                Source::Label => -8,
                Source::Heading(_) if first.setting == Setting::FrontMatter => -1,
                _ => return None,
            };
            let (text, weight) = (lines[index].name(candidate), candidate.weight + place);
            Some(Weighed { line: index, text, source: candidate.source, weight })
        })
    })
}

/// The heaviest, and of equals the first in the file.
pub(super) fn best<'a>(candidates: &[Weighed<'a>]) -> Option<Weighed<'a>> {
    candidates.iter().copied().min_by_key(|candidate| (-candidate.weight, candidate.line))
}

/// The sources of the heaviest candidate and of its close rivals.
pub(super) fn likely_sources(candidates: &[Weighed]) -> Vec<Source> {
    let least = best(candidates).map_or(0, |best| best.weight - CLEAR_LEAD);
    candidates.iter().filter(|candidate| candidate.weight > least).map(|candidate| candidate.source).collect()
}

/// What else is known when the name of a whole entry is settled.
pub(super) struct Context<'a> {
    /// The lines that may mention the name again.
    pub lines: Range<usize>,
    /// The ways in which the entry beside this one may well be named.
    pub neighbour: Vec<Source>,
    pub is_character: bool,
    pub file_stem: Option<&'a str>,
}

/// The name, and the doubt if it is weak or a rival comes close.
pub(super) fn settle<'a>(
    lines: &[Line],
    mut candidates: Vec<Weighed<'a>>,
    context: &Context,
) -> Option<(Weighed<'a>, Option<Doubt>)> {
    const MOST_RIVALS: usize = 6;
    const MENTIONED: i32 = 2;
    candidates.sort_by_key(|candidate| -candidate.weight);
    candidates.truncate(MOST_RIVALS);
    for candidate in &mut candidates {
        let is_alike = |other: &Source| match (candidate.source, *other) {
            (Source::Heading(rank), Source::Heading(other)) => rank >= other,
            (source, other) => source == other,
        };
        let heads_sheet = candidate.line == 0 || candidate.source == Source::Heading(1);
        candidate.weight += total(&[
            (context.neighbour.iter().any(is_alike), 4),
            (context.file_stem.is_some_and(|stem| is_same(stem, candidate.text)), 4),
            (context.is_character && heads_sheet, 2),
        ]);
    }
    let heaviest = best(&candidates)?.weight;
    candidates.retain(|candidate| candidate.weight + MENTIONED + CLEAR_LEAD > heaviest);
    if candidates.len() > 1 {
        for candidate in &mut candidates {
            let name = candidate.text.to_lowercase();
            let mentions = |index: usize| index != candidate.line && lines[index].text.to_lowercase().contains(&name);
            candidate.weight += total(&[(context.lines.clone().any(mentions), MENTIONED)]);
        }
    }
    let name = best(&candidates)?;
    candidates.retain(|rival| !is_same(rival.text, name.text));
    let doubt = match best(&candidates).filter(|rival| name.weight - rival.weight < CLEAR_LEAD) {
        Some(rival) => Some(Doubt::Name { other: excerpt(rival.text) }),
        None => (name.weight < LEAST_SURE || name.source != Source::Label && names::is_fragment(name.text))
            .then_some(Doubt::WeakName),
    };
    Some((name, doubt))
}

/// Whether two names differ only in letter case, spacing, punctuation and a "The".
pub(super) fn is_same(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.strip_prefix("The ")
            .unwrap_or(text)
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}
