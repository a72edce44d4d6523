//! An entry becomes a being here, so a value means the same wherever it was written.

use std::fmt::Display;
use std::str::FromStr;

use silvercord_rules::Ability;
use silvercord_rules::Score;
use silvercord_rules::limits::{LIST_ITEMS, SPELLS};
use silvercord_rules::quantity::Level;
use silvercord_rules::state::Kind;

use crate::entry::{Entry, Labelled, SCORES, words};
use crate::label::{Field, Holding};
use crate::problem::excerpt;
use crate::{Assumption, Being, Cell, Character, Doubt, Fault, Import, Monster, Role, Spell};
use crate::{class, limits, rate, role, spells, suggest, value};

/// The being, with whatever was not understood reported to `import`.
pub(crate) fn being(entry: &Entry, import: &mut Import) -> Option<Being> {
    let verdict = role::weigh(entry);
    let mut reading = Reading { entry, import, is_monster: verdict.is_monster, assumed: entry.assumed.clone() };
    let name = if entry.name.trim().is_empty() { Err(Fault::NoName) } else { words("The name", &entry.name) };
    let name = reading.keep(entry.line, name)?;
    let role =
        if verdict.is_monster { Role::Monster(reading.monster()?) } else { Role::Character(reading.character()?) };
    for (line, doubt) in entry.doubts.iter().cloned().chain((!verdict.is_sure).then_some((entry.line, Doubt::Role))) {
        reading.report(line, Fault::Unsure(doubt));
    }
    let [int, wis, cha] = SCORES.map(|(field, what)| reading.score(field, what));
    let (mut spells, mut suggested) = (Vec::new(), Vec::new());
    if let Role::Monster(monster) = &role {
        let is_ranked = monster.best.is_some() && monster.worst.is_some();
        if !is_ranked && [int, wis, cha].contains(&None) {
            reading.assumed.push(Assumption::UsualScores);
        }
        reading.assumed.extend(monster.kind.is_none().then_some(Assumption::Native));
        let is_cut_short;
        (suggested, is_cut_short) = suggest::all(entry, monster, [int, wis, cha] != [None; 3]);
        if is_cut_short {
            reading.report(entry.line, Fault::LongList { what: "abilities", most: limits::SUGGESTED_ABILITIES });
        }
    } else {
        spells = reading.spells();
    }
    let assumed = std::mem::take(&mut reading.assumed);
    let being = Being { name, line: entry.line, role, int, wis, cha, spells, assumed, suggested };
    reading.keep(entry.line, if being.fits_a_command() { Ok(being) } else { Err(Fault::LongEntry) })
}

/// One entry on its way to being a being.
struct Reading<'a> {
    entry: &'a Entry<'a>,
    import: &'a mut Import,
    is_monster: bool,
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
        let dice = entry.get(Field::HitDice).or(entry.get(Field::Level));
        let dice = self.keep(entry.line, dice.ok_or(Fault::NoHitDice))?;
        let (hit_dice, assumed) = self.keep(dice.line, value::hit_dice(dice.text.trim()))?;
        self.check_agreement(dice, "Hit dice", |text| Some(value::hit_dice(text).ok()?.0.to_string()));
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
            rate::powers(&list.text).into_iter().map(|power| (list.line, power.map(|power| (power, 1))))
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
        let level = self.level();
        let class = entry.class().filter(|(_, class)| !class::is_abbreviated(class));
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
        let spell_lists = || {
            entry.values.iter().filter(|it| matches!(it.field, Field::Spells(list) if list.holding != Holding::Known))
        };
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
            is_npc: entry.has(Field::Morale),
            carried: None,
            has_no_spells: entry.spells.is_empty()
                && spell_lists().next().is_some()
                && spell_lists().all(|list| value::is_blank(&list.text)),
        })
    }

    fn level(&mut self) -> Option<Level> {
        let Some(found) = self.entry.stated_level().or(self.entry.get(Field::Level)) else {
            self.entry.has_no_experience().then_some(())?;
            self.assumed.push(Assumption::FirstLevel);
            return "1".parse().ok();
        };
        self.check_agreement(found, "The level", |text| {
            value::levels_and_class(text).0.first().map(|it| it.to_string())
        });
        let levels = value::levels_and_class(&found.text).0;
        let is_whole = !levels.is_empty()
            && !pattern!(r"^[-−#]|\d[.,]\d*[1-9]|\dd\d").is_match(found.text.split('(').next().unwrap_or_default());
        let levels: Result<Vec<Level>, _> =
            if is_whole { levels } else { vec![""] }.into_iter().map(str::parse).collect();
        let levels = self.keep(found.line, levels.map_err(|error| Fault::unreadable("Level", &found.text, error)));
        if levels.as_ref().is_some_and(|levels| levels.len() > 1) {
            self.assumed.push(Assumption::HighestLevel(excerpt(&found.text)));
        }
        levels?.into_iter().max()
    }

    /// Asks about a second value for the same field that differs from the one that is used.
    fn check_agreement(&mut self, used: &Labelled, what: &'static str, number: impl Fn(&str) -> Option<String>) {
        let others = self.entry.all(used.field).filter(|other| !std::ptr::eq(*other, used));
        let mut numbered = others.filter_map(|other| Some((other, number(other.text.trim())?)));
        if let Some((found, other)) = numbered.find(|(_, other)| Some(other) != number(used.text.trim()).as_ref()) {
            self.report(
                found.line,
                Fault::Unsure(Doubt::Twice { what, cell: Cell::of(used.field), other: excerpt(&other) }),
            );
        }
    }

    fn score(&mut self, field: Field, what: &'static str) -> Option<Score> {
        // A monster's modifiers, and a rating such as "Average (8-10)", only feed a suggestion.
        let is_rating = |found: &Labelled| value::number(found.text.trim()).is_none_or(|number| number == "0");
        let found = self.entry.get(field)?;
        if self.is_monster && (self.entry.modifiers().is_some() || field == Field::Int && is_rating(found)) {
            return None;
        }
        self.check_agreement(found, what, value::number);
        self.number(field, what)
    }

    fn number<T: FromStr<Err: Display>>(&mut self, field: Field, what: &'static str) -> Option<T> {
        let found = self.entry.get(field)?;
        self.keep(found.line, value::quantity(what, &found.text))
    }

    fn word<T: FromStr<Err: Display>>(&mut self, field: Field, what: &'static str) -> Option<T> {
        let found = self.entry.get(field)?;
        self.keep(found.line, words(what, &excerpt(&found.text)))
    }

    fn spells(&mut self) -> Vec<Spell> {
        let entry = self.entry;
        let class = entry.class().map_or_else(|| class::caster(&entry.name), |(_, class)| class::caster(&class));
        let mut listed = entry.listed_spells();
        if listed.is_empty() && class.is_some() {
            let is_unarmoured = entry.class().is_some_and(|(_, class)| class::is_unarmoured(&class));
            let lists = entry.all(Field::Remarks).filter(|remarks| {
                spells::is_list(&remarks.text) && !remarks.text.contains(": ")
                    || is_unarmoured && remarks.text.eq_ignore_ascii_case("shield")
            });
            let spells = lists.flat_map(|it| spells::read(&it.text, None).into_iter().map(|spell| (it.line, spell)));
            listed.extend(spells.map(|(line, spell)| (line, Holding::Unstated, spell)));
        }
        let is_unread =
            |it: &&Labelled| listed.iter().all(|(line, ..)| *line != it.line) && spells::may_be_list(&it.text);
        let has_list = listed.iter().any(|(_, holding, _)| *holding != Holding::Known);
        // A list may have been taken to end too soon.
        let may_add = |it: &&Labelled| !has_list || it.text.contains(':') || spells::is_list(&it.text);
        let unread: Vec<_> = entry.all(Field::Remarks).filter(may_add).filter(is_unread).take(SPELLS).collect();
        if let Some(first) = unread.first().filter(|_| class.is_some() || entry.class().is_none()) {
            let spells = unread.iter().flat_map(|it| spells::well_known_in(&it.text)).take(SPELLS).collect();
            self.report(first.line, Fault::Unsure(Doubt::UnreadSpells { spells }));
        }
        // Beside a list of what is memorised, any other list is of what is known.
        let wanted = listed.iter().map(|(_, holding, _)| *holding).fold(Holding::Unstated, Holding::max);
        if listed.extract_if(.., |(_, holding, _)| *holding != wanted).count() > 0 {
            self.assumed.push(Assumption::KnownSpellsPassedOver);
        }
        let usual = listed.iter().filter(|(.., spell)| spell.level.is_none() && spell.is_well_known());
        let usual: Vec<&str> = usual.map(|(.., spell)| &*spell.name).take(SPELLS).collect();
        self.assumed.extend((!usual.is_empty()).then(|| Assumption::UsualSpellLevels(excerpt(&usual.join(", ")))));
        let spells = listed.iter().map(|(line, _, it)| (*line, it.to_spell(class).map(|spell| (spell, it.copies))));
        self.list("spells", SPELLS, spells)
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
