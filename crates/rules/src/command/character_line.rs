//! A character as one line, the way a referee jots it down: `Ysolde, Cleric 5, 10 16 12, Light, Bless`.

use std::fmt;
use std::str::FromStr;

use silvercord_spells::Class;

use super::param::Placeholder;
use super::sheet::SheetValues;
use super::value::{Value, unlisted};
use crate::state::Spell;
use crate::value::limits;
use crate::value::name::Name;
use crate::value::quantity::{Score, SpellLevel};
use crate::value::wording::did_you_mean;

/// A name and a sheet, with the words that they were read from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CharacterLine {
    pub name: Name,
    pub sheet: Box<SheetValues>,
    text: String,
}

impl Value for CharacterLine {
    const PLACEHOLDER: Placeholder = unlisted("LINE");
}

impl fmt::Display for CharacterLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl FromStr for CharacterLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split([',', ';']).map(str::trim);
        let name: Name = match parts.next().unwrap_or_default() {
            "" => return Err("Each character needs a name first.".to_owned()),
            name if numbers(name).count() >= 3 => return Err(format!("\"{name}\" needs commas between its parts.")),
            name if is_number(name) => {
                return Err(format!("{name} is no name. Keep each character's parts in one line."));
            }
            name => parsed(name)?,
        };
        let mut reader = Reader::default();
        let read = parts.filter(|part| !part.is_empty()).try_for_each(|part| reader.read(part));
        let sheet = read.and_then(|()| reader.finish()).map_err(|why| format!("{name}: {why}"))?;
        Ok(Self { name, sheet: Box::new(sheet), text: text.to_owned() })
    }
}

/// A list, which takes each later part that is nothing else.
#[derive(Clone, Copy)]
enum List {
    Spells,
    Knacks,
    Specialties,
}

#[derive(Default)]
struct Reader<'t> {
    sheet: SheetValues,
    list: Option<List>,
    /// They wait for the class, which decides their levels.
    spells: Vec<&'t str>,
    /// How many scores were given with no label.
    bare_scores: usize,
}

impl<'t> Reader<'t> {
    fn read(&mut self, part: &'t str) -> Result<(), String> {
        let words: Vec<_> = words(part).collect();
        let (first, rest) = part.split_once([' ', ':']).map_or((part, ""), |(first, rest)| (first, rest.trim()));
        let list = match first.to_lowercase().as_str() {
            "class" => return once(&mut self.sheet.class, rest, "class"),
            "spells" => Some(List::Spells),
            "knacks" => Some(List::Knacks),
            "specialties" => Some(List::Specialties),
            _ => None,
        };
        if list.is_some() {
            self.list = list;
            return if rest.is_empty() { Ok(()) } else { self.item(rest) };
        }
        let is_labelled = |pair: &[&str]| matches!(pair, [label, value] if (is_among(LABELS, label) || is_among(OTHER_LABELS, label)) && is_number(value));
        let labels_start = (0..words.len()).find(|start| words[*start..].chunks(2).all(is_labelled));
        match labels_start {
            Some(0) => self.labelled(&words),
            _ if words.iter().all(|word| is_number(word)) => self.bare(&words),
            _ if is_among(LABELS, first)
                && words.len() == 2
                && self.list.is_none()
                && silvercord_spells::find(part).is_none() =>
            {
                Err(format!("{first} takes a number, and \"{rest}\" is not one."))
            }
            _ if self.list.is_some() || self.has_scores() || self.is_spell_after_class(part) => self.item(part),
            _ => {
                let end = labels_start.or_else(|| words.iter().position(|word| is_number(word))).unwrap_or(words.len());
                let (class, rest) = words.split_at(end);
                if class.is_empty() || !(labels_start.is_some() || rest.iter().all(|word| is_number(word))) {
                    return Err(format!("\"{part}\" is unclear. Put a class before its level, like Cleric 5."));
                }
                // "Human, Fighter 3" is one class. After a caster's, the words could as well be a spell.
                let people = self.sheet.class.take();
                if let Some(caster) = people.as_ref().filter(|it| Class::of(it.as_str()).is_some()) {
                    return Err(format!(
                        "\"{part}\" could be a class or a spell. Put the level straight after {caster}."
                    ));
                }
                let class: Vec<_> = people.iter().map(|it| it.as_str()).chain(class.iter().copied()).collect();
                self.sheet.class = Some(parsed(&class.join(" "))?);
                if labels_start.is_some() { self.labelled(rest) } else { self.bare(rest) }
            }
        }
    }

    fn is_spell_after_class(&self, part: &str) -> bool {
        let is_known = || silvercord_spells::find(copies(part).0).is_some();
        self.sheet.class.is_some() && (self.sheet.level.is_some() || is_known())
    }

    fn has_scores(&self) -> bool {
        [self.sheet.int, self.sheet.wis, self.sheet.cha].iter().any(Option::is_some)
    }

    fn labelled(&mut self, words: &[&str]) -> Result<(), String> {
        let SheetValues { level, int, wis, cha, mana, mental, con_bonus, silver, .. } = &mut self.sheet;
        words.chunks(2).try_for_each(|pair| match (pair[0].to_lowercase().as_str(), pair[1]) {
            ("int", value) => once(int, value, "Int"),
            ("wis", value) => once(wis, value, "Wis"),
            ("cha", value) => once(cha, value, "Cha"),
            ("mana", value) => once(mana, value, "Mana"),
            ("mental", value) => once(mental, value, "mental boxes"),
            ("con-bonus", value) => once(con_bonus, value, "Con bonus"),
            ("con", value) if is_bonus(value) => once(con_bonus, value, "Con bonus"),
            ("silver" | "sp", value) => once(silver, value, "silver"),
            ("level" | "lvl", value) => once(level, value, "level"),
            _ => Ok(()),
        })
    }

    /// A level, and then Int, Wis and Cha. Three numbers together are always the scores.
    fn bare(&mut self, numbers: &[&str]) -> Result<(), String> {
        let has_level = self.sheet.level.is_none() && self.bare_scores == 0 && matches!(numbers.len(), 1 | 4);
        let (level, scores) = numbers.split_at(has_level.into());
        level.iter().try_for_each(|level| once(&mut self.sheet.level, level, "level"))?;
        for score in scores {
            let SheetValues { int, wis, cha, .. } = &mut self.sheet;
            let slot: &mut Option<Score> = [int, wis, cha].into_iter().nth(self.bare_scores).ok_or(THREE_SCORES)?;
            once(slot, score, "score")?;
            self.bare_scores += 1;
        }
        Ok(())
    }

    fn item(&mut self, text: &'t str) -> Result<(), String> {
        match self.list {
            Some(List::Knacks) => self.sheet.knack.push(parsed(text)?),
            Some(List::Specialties) => self.sheet.specialty.push(parsed(text)?),
            Some(List::Spells) | None => self.spells.push(text),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<SheetValues, String> {
        if !matches!(self.bare_scores, 0 | 3) {
            return Err(THREE_SCORES.to_owned());
        }
        let class = self.sheet.class.as_ref().and_then(|class| Class::of(class.as_str()));
        for text in self.spells {
            let (text, count) = copies(text);
            // One past the limit is enough to be refused.
            let room = (limits::SPELLS + 1).saturating_sub(self.sheet.spell.len());
            self.sheet.spell.extend(std::iter::repeat_n(spell(text, class)?, count.min(room)));
        }
        Ok(self.sheet)
    }
}

const LABELS: &[&str] = &["level", "lvl", "int", "wis", "cha", "mana", "mental", "con-bonus"];
/// The rest of a paper sheet, of which only a purse and a Con bonus count here. With no number, they are ordinary words.
const OTHER_LABELS: &[&str] = &["silver", "sp", "con", "str", "dex", "hp", "ac", "thac0", "xp", "gp", "gold"];
const THREE_SCORES: &str = "give just three scores, for Int, Wis and Cha in that order.";

fn words(part: &str) -> impl Iterator<Item = &str> {
    let words = part.split([' ', ':', '(', ')']).filter(|word| !word.is_empty());
    // A slash parts scores, and joins classes.
    words.flat_map(|word| word.split(|letter| letter == '/' && word.starts_with(|first: char| first.is_ascii_digit())))
}

fn numbers(part: &str) -> impl Iterator<Item = &str> {
    words(part).filter(|word| is_number(word))
}

fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

/// No score has a sign, or is below 3.
fn is_bonus(number: &str) -> bool {
    number.starts_with('+') || number.parse().is_ok_and(|number: i64| number < 3)
}

fn is_among(labels: &[&str], word: &str) -> bool {
    labels.iter().any(|label| label.eq_ignore_ascii_case(word))
}

fn parsed<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn once<T: FromStr<Err: fmt::Display>>(slot: &mut Option<T>, text: &str, what: &str) -> Result<(), String> {
    slot.replace(parsed(text)?).map_or(Ok(()), |_| Err(format!("the {what} is given twice.")))
}

/// Parts `Sleep x2` into the spell and how many times it is memorised.
fn copies(text: &str) -> (&str, usize) {
    let counted = text.rsplit_once(['x', 'X', '×']).filter(|(spell, _)| spell.ends_with(' ') || text.contains('×'));
    counted.and_then(|(spell, count)| Some((spell.trim(), count.trim().parse().ok()?))).unwrap_or((text, 1))
}

/// A well-known spell at its level for the class, or any spell with its level after it.
fn spell(text: &str, class: Option<Class>) -> Result<Spell, String> {
    let (name, level) = match (silvercord_spells::find(text), text.trim_end_matches(')').rsplit_once([' ', ':', '('])) {
        (Some(known), _) => (known.name, SpellLevel::clamped(known.level(class).into())),
        (None, Some((name, level))) if is_number(level) => (name.trim_end_matches([' ', ':']), parsed(level)?),
        (None, _) => {
            let nearest = did_you_mean(text, silvercord_spells::all().iter().map(|spell| spell.name));
            return Err(format!("\"{text}\" is not a well-known spell, so put its level after it.{nearest}"));
        }
    };
    Ok(Spell { name: parsed(name)?, level, refresh: None })
}
