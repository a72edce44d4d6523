//! Guesses at what no stat block says: a monster's kind, its best and worst scores, and its spell-like abilities.

use std::ops::Range;

use silvercord_rules::clock::Span;
use silvercord_rules::state::Kind;
use silvercord_rules::{Ability, Name};

use crate::entry::{self, Entry};
use crate::label::Field;
use crate::problem::excerpt;
use crate::words::CLASSES;
use crate::{Hint, Monster, Power, Suggestion, limits, rate};

/// Suggestions for whatever the file left open, and whether there were more abilities than are offered.
pub(crate) fn all(entry: &Entry, monster: &Monster, has_scores: bool) -> (Vec<Suggestion>, bool) {
    let mut hints = Vec::new();
    // Later sentences are often about other creatures, so only the opening says what this one is.
    let titles = entry.passages.iter().filter_map(|passage| passage.title.as_deref());
    let titles = titles.filter(|title| !is_passive(&title.to_ascii_lowercase()));
    let labels = [Field::Kind, Field::Special].into_iter().flat_map(|field| entry.all(field));
    let parts = [&*entry.name].into_iter().chain(labels.map(|found| &*found.text)).chain(titles).chain(about(entry));
    let nature = parts.collect::<Vec<_>>().join("\n").to_ascii_lowercase();
    if monster.kind.is_none() {
        hints.extend(kind(&nature));
    }
    if !has_scores && monster.best.is_none() && monster.worst.is_none() {
        hints.extend(entry.modifiers().map_or_else(|| scores(entry, &nature), ranked));
    }
    let found = if monster.abilities.is_empty() { abilities(entry) } else { Candidates::default() };
    hints.extend(found.offered.into_iter().map(|(power, because)| (Hint::Ability(power), because)));
    (
        hints.into_iter().map(|(hint, because)| Suggestion { hint, because, confirmed: false }).collect(),
        found.is_cut_short,
    )
}

/// The first sentence of the description.
pub(crate) fn about<'a>(entry: &'a Entry) -> Option<&'a str> {
    let prose = entry.passages.iter().filter(|passage| passage.title.is_none()).map(|passage| &*passage.text);
    let first = entry.all(Field::Description).map(|found| &*found.text).chain(prose).next()?;
    let end = memchr::memchr_iter(b'.', first.as_bytes()).find(|end| first[end + 1..].starts_with(' '));
    Some(end.map_or(first, |end| &first[..=end]))
}

fn kind(nature: &str) -> Option<(Hint, String)> {
    let found = pattern!(concat!(
        r"(?-u)\b(?:((?:not|non|vs\.?|turns?|against|controls?|commands?|animates?)[ -](?:truly )?undead)",
        r"|(undead|ghosts?|spect(?:re|er)s?|wraiths?|banshees?|phantoms?|poltergeists?|apparitions?)",
        r"|(elementals?|djinni?|efreeti?|sylph|undine))\b",
    ))
    .captures_iter(nature)
    .find(|found| found.get(1).is_none());
    if let Some(found) = found {
        let kind = if found.get(2).is_some() { Kind::Undead } else { Kind::Elemental };
        return Some((Hint::Kind(kind), found[0].to_owned()));
    }
    let person = pattern!(&format!(r"(?m-u)\b(?:{CLASSES}|bandit|pirate|merchant|cultist|npc|human)s?$"));
    person.find(nature).map(|found| (Hint::Kind(Kind::Mortal), found.as_str().to_owned()))
}

/// The best and the worst of the modifiers for Intelligence, Wisdom and Charisma.
fn ranked([int, wis, cha]: [i8; 3]) -> Option<(Hint, String)> {
    let mut order = [(cha, Ability::Cha), (wis, Ability::Wis), (int, Ability::Int)];
    order.sort_by_key(|(modifier, _)| *modifier);
    let [(lowest, worst), _, (highest, best)] = order;
    (lowest < highest).then(|| (Hint::Scores { best, worst }, format!("Int {int:+}, Wis {wis:+}, Cha {cha:+}")))
}

fn scores(entry: &Entry, nature: &str) -> Option<(Hint, String)> {
    use Ability::*;
    let rating = entry.get(Field::Int).map(|rating| rating.text.to_ascii_lowercase()).unwrap_or_default();
    let dull = pattern!(r"(?-u)^(?:0|non|animal|semi|low)\b").find(&rating).or_else(|| {
        pattern!(r"(?-u)\b(?:mindless|unintelligent|stupid|brutish)\b")
            .find(nature)
            .or_else(|| pattern!(r"(?-u)\b(?:animal|insect|golem|ooze|slime|swarm)\b").find(nature.lines().next()?))
    });
    let bright = pattern!(r"(?-u)^(?:very|high|exceptional|genius|supra|godlike)")
        .find(&rating)
        .or_else(|| pattern!(r"(?-u)\b(?:intelligent|cunning|clever|scholar)").find(nature));
    let charming = pattern!(r"(?-u)\b(?:charm|beguil|enslav|dominat|beautiful|seduc|majestic|proud)").find(nature);
    let keen = pattern!(r"(?-u)\b(?:wise|keen|senses|tracking|detection|watchful)\b").find(nature);
    let (best, worst, because) = match (dull, charming, bright, keen) {
        (Some(word), ..) => (Wis, Int, word),
        (_, Some(word), ..) => (Cha, Wis, word),
        (_, _, Some(word), _) => (Int, Wis, word),
        (.., Some(word)) => (Wis, Cha, word),
        _ => return None,
    };
    let is_rated = !rating.is_empty() && rating.starts_with(because.as_str());
    let because = if is_rated { excerpt(&format!("intelligence {rating}")) } else { because.as_str().to_owned() };
    Some((Hint::Scores { best, worst }, because))
}

/// Whether an ability's name, in lower case, is a well-known spell's or has a word that only magic has.
fn is_magic(name: &str) -> bool {
    silvercord_spells::find(name).is_some()
        || pattern!(r"(?-u)\b(?:charm|curse|gaze|illusion|invisib|polymorph|shape ?chang|summon|telep[ao])")
            .is_match(name)
}

/// Whether words in lower case name a defence or a sense, which is always on and so is never spent.
fn is_passive(lower: &str) -> bool {
    pattern!(r"(?-u)immun|resist|vulnerab|\bsaves?\b|regenerat|vision").is_match(lower)
}

/// Where a sentence names well-known spells, longest names first.
fn spells_in(sentence: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for word in sentence.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() > 2) {
        let start = word.as_ptr().addr() - sentence.as_ptr().addr();
        if found.last().is_none_or(|last| last.end <= start)
            && let Some((_, length)) = silvercord_spells::at_start(&sentence[start..])
        {
            // "Light" and "fear" are everyday words, unless they are cast or listed.
            let is_cast = || pattern!(r"(?-u)(?:^|\bcasts? |\buses? |\band |[,:;] )$").is_match(&sentence[..start]);
            found.extend((length > word.len() || is_cast()).then_some(start..start + length));
        }
    }
    found
}

/// Abilities that may be spell-like, each with the words that suggest it.
#[derive(Default)]
struct Candidates {
    offered: Vec<(Power, String)>,
    is_cut_short: bool,
}

impl Candidates {
    fn offer(&mut self, name: &str, rate: Option<Span>, because: &str) {
        const LONGEST_NAME: usize = 40;
        let mut name = name.trim().to_owned();
        name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let Some(name) = entry::words::<Name>("", &name).ok().filter(|_| name.len() <= LONGEST_NAME) else { return };
        let has_room = self.offered.len() < limits::SUGGESTED_ABILITIES;
        match self.offered.iter_mut().find(|(known, _)| known.name.is(&name)) {
            Some((known, _)) => known.rate = known.rate.or(rate),
            None if has_room => self.offered.push((Power { name, rate }, excerpt(because))),
            None => self.is_cut_short = true,
        }
    }

    /// Offers each spell that a text in lower case says the monster casts, or uses at some rate.
    fn search(&mut self, lower: &str) {
        let cue =
            pattern!(r"(?-u)\b(?:can cast|casts|may cast|at will|per (?:day|turn|week|hour)|a (?:day|week))\b|/day");
        if !cue.is_match(lower) {
            return;
        }
        for sentence in lower.split(". ").filter(|it| it.len() == lower.len() || cue.is_match(it)) {
            let (spells, rates) = (spells_in(sentence), rate::places(sentence));
            // A sentence keeps to one order: "3/day: web" or "web 3/day".
            let rates_lead = rates.first().zip(spells.first()).is_some_and(|(rate, spell)| rate.start < spell.start);
            for spell in spells {
                let (before, after) = rates.split_at(rates.partition_point(|rate| rate.start < spell.start));
                let touches = after
                    .first()
                    .is_some_and(|rate| matches!(&sentence[spell.end.min(rate.start)..rate.start], " " | " ("));
                let own = if rates_lead && !touches { before.last() } else { after.first() };
                self.offer(&sentence[spell], own.and_then(|own| rate::read(&sentence[own.clone()])), sentence);
            }
        }
    }
}

fn abilities(entry: &Entry) -> Candidates {
    let mut found = Candidates::default();
    for (_, _, spell) in entry.listed_spells() {
        for power in rate::powers(&spell.name).into_iter().flatten() {
            found.offer(power.name.as_str(), power.rate, "a spell that it has");
        }
    }
    for list in entry.all(Field::Special) {
        let (lower, before) = (list.text.to_ascii_lowercase(), found.offered.len());
        if lower.contains("cast") {
            found.search(&lower);
        }
        let is_sentence = found.offered.len() > before;
        for power in rate::powers(&list.text).into_iter().flatten().filter(|_| !is_sentence) {
            let lower = power.name.as_str().to_ascii_lowercase();
            if (power.rate.is_some() || is_magic(&lower)) && !is_passive(&lower) {
                found.offer(power.name.as_str(), power.rate, &list.text);
            }
        }
    }
    for description in entry.all(Field::Description) {
        found.search(&description.text.to_ascii_lowercase());
    }
    for passage in &entry.passages {
        let (lower, before) = (passage.text.to_ascii_lowercase(), found.offered.len());
        let title = passage.title.as_deref().unwrap_or_default();
        let lower_title = title.to_ascii_lowercase();
        if is_passive(&lower_title) {
            continue;
        }
        found.search(&lower);
        if !title.is_empty() && found.offered.len() == before {
            let rate = rate::read(&lower_title).or_else(|| rate::read(&lower));
            // Damage each round is no ability, but "at will" is.
            let is_limited = rate.is_some() && !lower.contains(" round") || lower.contains("at will");
            if is_limited || is_magic(&lower_title) {
                let because = if passage.text.is_empty() { title } else { &passage.text };
                found.offer(title.split('(').next().unwrap_or(title), rate.filter(|_| is_limited), because);
            }
        }
    }
    found
}
