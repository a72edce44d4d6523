//! An entry is what every reader finds: a name with labelled values. Here it becomes a being.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use silvercord_rules::limits::{LINE_BYTES, LIST_ITEMS, SPELLS};
use silvercord_rules::quantity::Level;
use silvercord_rules::state::Kind;
use silvercord_rules::{Ability, Score};

use crate::label::Field;
use crate::problem::excerpt;
use crate::{Assumption, Being, Character, Fault, Import, Monster, Role, Spell, spells, suggest, value};

/// A value as written.
#[derive(Debug, Clone)]
pub(crate) struct Labelled<'a> {
    pub field: Field,
    pub text: Cow<'a, str>,
    pub line: usize,
}

/// A paragraph of description, or with a title, a special ability.
#[derive(Debug, Clone)]
pub(crate) struct Passage<'a> {
    pub title: Option<Cow<'a, str>>,
    pub text: Cow<'a, str>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Entry<'a> {
    pub line: usize,
    pub name: Cow<'a, str>,
    pub values: Vec<Labelled<'a>>,
    pub passages: Vec<Passage<'a>>,
    /// Spells from a source that keeps name, level and copies apart.
    pub spells: Vec<Result<(Spell, usize), Fault>>,
    pub assumed: Vec<Assumption>,
}

/// A name or other text, checked by the rules.
pub(crate) fn words<T: FromStr<Err: Display>>(what: &'static str, text: &str) -> Result<T, Fault> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Fault::unreadable(what, text, "Save the file as UTF-8."));
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    text.parse().map_err(|error| Fault::unreadable(what, &text, error))
}

impl<'a> Entry<'a> {
    pub fn push(&mut self, field: Field, text: impl Into<Cow<'a, str>>, line: usize) {
        self.values.push(Labelled { field, text: text.into(), line });
    }

    /// Every value of a field that says something.
    pub fn all(&self, field: Field) -> impl Iterator<Item = &Labelled<'a>> {
        self.values.iter().filter(move |found| found.field == field && !value::is_blank(&found.text))
    }

    /// The first value of a field that is a number, or else the first.
    pub fn get(&self, field: Field) -> Option<&Labelled<'a>> {
        self.all(field).min_by_key(|found| !value::is_numeric(&found.text))
    }

    pub fn has(&self, field: Field) -> bool {
        self.all(field).next().is_some()
    }

    /// Characters have hit dice too, and some books give monsters a level.
    fn is_monster(&self) -> bool {
        use Field::*;
        let is_person = self.has(Class) || self.has(Wis) || self.has(Cha);
        match (self.has(HitDice), self.has(Level)) {
            (true, true) => self.has(Morale) || !is_person,
            (false, true) => self.has(Appearing) && !is_person,
            (has_dice, false) => has_dice,
        }
    }

    /// The being, with whatever was not understood reported to `import`.
    pub fn to_being(&self, import: &mut Import) -> Option<Being> {
        let mut reading = Reading { entry: self, import, assumed: self.assumed.clone() };
        let name = if self.name.trim().is_empty() { Err(Fault::NoName) } else { words("The name", &self.name) };
        let name = reading.keep(self.line, name)?;
        let role =
            if self.is_monster() { Role::Monster(reading.monster()?) } else { Role::Character(reading.character()?) };
        let [int, wis, cha] = [(Field::Int, "Intelligence"), (Field::Wis, "Wisdom"), (Field::Cha, "Charisma")]
            .map(|(field, what)| reading.score(field, what));
        let (mut spells, mut suggested) = (Vec::new(), Vec::new());
        if let Role::Monster(monster) = &role {
            let is_ranked = monster.best.is_some() && monster.worst.is_some();
            if !is_ranked && [int, wis, cha].contains(&None) {
                reading.assumed.push(Assumption::UsualScores);
            }
            reading.assumed.extend(monster.kind.is_none().then_some(Assumption::Native));
            suggested = suggest::all(self, monster, [int, wis, cha] != [None; 3]);
        } else {
            spells = reading.spells();
        }
        let assumed = std::mem::take(&mut reading.assumed);
        let being = Being { name, line: self.line, role, int, wis, cha, spells, assumed, suggested };
        reading.keep(self.line, if fits_a_command(&being) { Ok(being) } else { Err(Fault::LongEntry) })
    }
}

/// A line that the rules refuse would take the rest of the import with it.
fn fits_a_command(being: &Being) -> bool {
    const ROOM_FOR_SUGGESTIONS: usize = 2_048;
    let has_no_lists = matches!(&being.role, Role::Monster(monster) if monster.abilities.is_empty());
    has_no_lists || being.command().to_string().len() + ROOM_FOR_SUGGESTIONS <= LINE_BYTES
}

/// One entry on its way to being a being.
struct Reading<'a> {
    entry: &'a Entry<'a>,
    import: &'a mut Import,
    assumed: Vec<Assumption>,
}

impl Reading<'_> {
    fn keep<T>(&mut self, line: usize, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.report(line, fault)).ok()
    }

    fn report(&mut self, line: usize, fault: Fault) {
        self.import.report(line, Some(&*self.entry.name).filter(|name| !name.trim().is_empty()), fault);
    }

    fn monster(&mut self) -> Option<Monster> {
        let entry = self.entry;
        let dice = entry.get(Field::HitDice).or(entry.get(Field::Level))?;
        let (hit_dice, assumed) = self.keep(dice.line, value::hit_dice(dice.text.trim()))?;
        self.assumed.extend(assumed);
        self.assumed.extend((dice.field == Field::Level).then_some(Assumption::LevelIsHitDice));
        let best: Option<Ability> = self.word(Field::Best, "The best score");
        let mut worst = self.word(Field::Worst, "The worst score");
        if let Some(same) = worst.take_if(|worst| best == Some(*worst)) {
            self.report(
                entry.line,
                Fault::unreadable("The worst score", same.label(), "It is also the best. Change one."),
            );
        }
        let listed = entry.all(Field::SpellLike).flat_map(|list| {
            suggest::powers(&list.text).into_iter().map(|power| (list.line, power.map(|power| (power, 1))))
        });
        Some(Monster {
            hit_dice,
            kind: entry.all(Field::Kind).find_map(|kind| kind.text.trim().parse::<Kind>().ok()),
            best,
            worst,
            abilities: self.list("abilities", LIST_ITEMS, listed),
            about: suggest::about(entry).map(excerpt),
        })
    }

    fn character(&mut self) -> Option<Character> {
        let entry = self.entry;
        let (level, class) = self.level_and_class();
        let has_spirit = entry.has(Field::Mana) || entry.has(Field::Mental);
        if level.is_none() && !has_spirit {
            let is_person = entry.has(Field::Wis) || entry.has(Field::Cha);
            if !entry.has(Field::Level) {
                self.report(entry.line, if is_person { Fault::NoLevel } else { Fault::NoHitDice });
            }
            is_person.then_some(())?;
        }
        self.assumed.extend(entry.has(Field::Morale).then_some(Assumption::Npc));
        let con_bonus = entry.get(Field::ConBonus).and_then(|bonus| {
            let text = bonus.text.replace(['−', '–'], "-");
            self.keep(bonus.line, words("The Constitution bonus", text.trim_end_matches(".0")))
        });
        let goals = entry.all(Field::Goals).flat_map(|list| {
            let goals = list.text.split([';', '\n']).filter(|goal| !value::is_blank(goal));
            goals.map(|goal| (list.line, words("The goal", goal).map(|goal| (goal, 1))))
        });
        let names = |field, what| {
            entry.all(field).flat_map(move |list| {
                value::items(&list.text).map(move |item| (list.line, words(what, item).map(|name| (name, 1))))
            })
        };
        let spell_lists = || entry.values.iter().filter(|it| matches!(it.field, Field::Spells | Field::SpellsOf(_)));
        Some(Character {
            level,
            class: class.and_then(|(line, class)| self.keep(line, words("The class", &class))),
            silver: self.number(Field::Silver, "Silver"),
            mana: self.number(Field::Mana, "Mana"),
            mental: self.number(Field::Mental, "Mental boxes"),
            con_bonus,
            knacks: self.list("Knacks", LIST_ITEMS, names(Field::Knacks, "The Knack")),
            specialties: self.list("Specialties", LIST_ITEMS, names(Field::Specialties, "The Specialty")),
            goals: self.list("goals", LIST_ITEMS, goals),
            has_no_spells: spell_lists().next().is_some() && spell_lists().all(|list| value::is_blank(&list.text)),
        })
    }

    /// Either label may hold both, as in `Class: Cleric 4` and `Level: 4th level Cleric`.
    fn level_and_class(&mut self) -> (Option<Level>, Option<(usize, String)>) {
        let [level, class] = [Field::Level, Field::Class]
            .map(|field| self.entry.get(field).map(|found| (found, value::levels_and_class(&found.text))));
        let named = [&class, &level].into_iter().flatten().find(|(_, (levels, class))| {
            class.contains(char::is_alphabetic) && (!levels.is_empty() || self.entry.has(Field::Class))
        });
        let named = named.map(|(found, (_, class))| (found.line, class.clone()));
        let Some((found, (levels, _))) = level.or(class.filter(|(_, (levels, _))| !levels.is_empty())) else {
            return (None, named);
        };
        let is_whole = !levels.is_empty() && !pattern!(r"^[-−#]|\d[.,]\d*[1-9]|\dd\d").is_match(&found.text);
        let levels: Result<Vec<Level>, _> =
            if is_whole { levels } else { vec![""] }.into_iter().map(str::parse).collect();
        let levels = self.keep(found.line, levels.map_err(|error| Fault::unreadable("Level", &found.text, error)));
        if levels.as_ref().is_some_and(|levels| levels.len() > 1) {
            self.assumed.push(Assumption::HighestLevel(excerpt(&found.text)));
        }
        (levels.and_then(|levels| levels.into_iter().max()), named)
    }

    fn score(&mut self, field: Field, what: &'static str) -> Option<Score> {
        // A monster's "Average (8-10)" is a rating, which only feeds a suggestion.
        let is_rating = |found: &Labelled| value::number(found.text.trim()).is_none_or(|number| number == "0");
        if field == Field::Int && self.entry.is_monster() && self.entry.get(field).is_some_and(is_rating) {
            return None;
        }
        self.number(field, what)
    }

    fn number<T: FromStr<Err: Display>>(&mut self, field: Field, what: &'static str) -> Option<T> {
        let found = self.entry.get(field)?;
        let number = value::number(found.text.trim()).unwrap_or_default().parse();
        let advice = |error| format!("{error} Give the number itself, not a modifier or a range.");
        self.keep(found.line, number.map_err(|error| Fault::unreadable(what, &found.text, advice(error))))
    }

    fn word<T: FromStr<Err: Display>>(&mut self, field: Field, what: &'static str) -> Option<T> {
        let found = self.entry.get(field)?;
        self.keep(found.line, words(what, &excerpt(&found.text)))
    }

    fn spells(&mut self) -> Vec<Spell> {
        let entry = self.entry;
        let written = entry.values.iter().flat_map(|list| {
            let spells = match list.field {
                Field::Spells => spells::read(&list.text, None),
                Field::SpellsOf(level) => spells::read(&list.text, Some(level)),
                _ => Vec::new(),
            };
            spells.into_iter().map(|spell| (list.line, spell))
        });
        self.list("spells", SPELLS, written.chain(entry.spells.iter().map(|spell| (entry.line, spell.clone()))))
    }

    /// Gathers items, each with its line and its number of copies.
    fn list<T: Clone>(
        &mut self,
        what: &'static str,
        most: usize,
        items: impl Iterator<Item = (usize, Result<(T, usize), Fault>)>,
    ) -> Vec<T> {
        let mut list = Vec::new();
        for (line, item) in items {
            let Some((item, copies)) = self.keep(line, item) else { continue };
            let room = most - list.len();
            list.extend(std::iter::repeat_n(item, copies.min(room)));
            if copies > room {
                self.report(line, Fault::LongList { what, most });
                break;
            }
        }
        list
    }
}
