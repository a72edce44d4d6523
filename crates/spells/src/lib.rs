//! The names of old-school spells, with their usual levels by class. The list itself is `spells.txt`.
//!
//! ```
//! use silvercord_spells::{Class, find};
//!
//! let spell = find("hold person").unwrap();
//! assert_eq!((spell.name, spell.level(Class::of("Cleric")), spell.level(None)), ("Hold Person", 2, 3));
//! ```

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::LazyLock;

/// A class with a list of spells of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    MagicUser,
    Cleric,
    Druid,
    Illusionist,
}

impl Class {
    /// Whose list a class casts from, by its name as a sheet has it: `Elf`, `Magic User` or `Fighter/Cleric`.
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let mut classes = name.split(|letter: char| !letter.is_alphabetic()).filter_map(|word| match word {
            "magic" | "magicuser" | "mu" | "mage" | "wizard" | "sorcerer" | "necromancer" => Some(Self::MagicUser),
            "cleric" | "priest" | "priestess" | "paladin" | "acolyte" => Some(Self::Cleric),
            "druid" | "ranger" | "bard" => Some(Self::Druid),
            "illusionist" | "gnome" => Some(Self::Illusionist),
            "elf" => Some(Self::MagicUser),
            _ => None,
        });
        // In "Elf Cleric" the people come first, and the calling last.
        classes.next_back()
    }
}

/// A well-known spell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spell {
    pub name: &'static str,
    /// Never empty.
    levels: BTreeMap<Class, u8>,
}

impl Spell {
    /// Its level for a class. Where that class lacks it, or none is given, it is that of the first [`Class`] with it.
    pub fn level(&self, class: Option<Class>) -> u8 {
        let own = class.and_then(|class| self.levels.get(&class));
        *own.or(self.levels.values().next()).expect("a spell is listed under a class")
    }
}

/// Every spell, in alphabetical order.
pub fn all() -> &'static [Spell] {
    &LIST.spells
}

/// The spell of this name, whatever its letter case, spacing and punctuation.
pub fn find(name: &str) -> Option<&'static Spell> {
    LIST.by_key.get(&key(name)).map(|index| &LIST.spells[*index])
}

/// Whether some spell's name starts with this word, which is in lower case. It is a quick way to pass over prose.
pub fn has_start(word: &str) -> bool {
    let mut from_there = LIST.by_key.range::<str, _>((Bound::Included(word), Bound::Unbounded));
    from_there.next().is_some_and(|(key, _)| key.starts_with(word))
}

struct List {
    spells: Vec<Spell>,
    by_key: BTreeMap<String, usize>,
}

static LIST: LazyLock<List> = LazyLock::new(|| {
    let mut listed: BTreeMap<&str, (BTreeMap<Class, u8>, Vec<&str>)> = BTreeMap::new();
    for section in include_str!("spells.txt").split("\n[").skip(1) {
        let (heading, spells) = section.split_once(']').expect("a heading is closed");
        let (class, level) = heading.split_once(' ').expect("a heading has a class and a level");
        let (class, level) = (Class::of(class).expect("the class is known"), level.parse().expect("it is a level"));
        for spell in spells.split([',', '\n']).filter(|spell| !spell.trim().is_empty()) {
            let names: Vec<&str> = spell.split('=').map(str::trim).collect();
            let (levels, known_as) = listed.entry(names[0]).or_default();
            levels.insert(class, level);
            known_as.extend(names);
        }
    }
    let by_key = listed.values().enumerate().flat_map(|(at, (_, names))| names.iter().map(move |it| (key(it), at)));
    let by_key = by_key.collect();
    List { spells: listed.into_iter().map(|(name, (levels, _))| Spell { name, levels }).collect(), by_key }
});

/// What the spellings of one name share: `Silence, 15 ft. radius` and `Silence 15'` are both `silence15`.
fn key(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and");
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !matches!(*word, "radius" | "r" | "ft" | "foot" | "feet")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_however_it_is_spelt() {
        for (written, name) in [
            ("FIRE BALL", "Fireball"),
            ("Silence, 15 ft. radius", "Silence 15' Radius"),
            ("purify food & drink", "Purify Food and Water"),
            ("color spray", "Colour Spray"),
        ] {
            assert_eq!(find(written).map(|spell| spell.name), Some(name));
        }
        assert_eq!(find("Bone Shatter"), None);
    }

    #[test]
    fn the_level_depends_on_the_class() {
        let level = |name, class| find(name).unwrap().level(Class::of(class));
        assert_eq!([level("Continual Light", "Elf"), level("Continual Light", "Elf Cleric")], [2, 3]);
        assert_eq!([level("Cure Light Wounds", "Druid"), level("Cure Light Wounds", "Fighter")], [2, 1]);
    }

    #[test]
    fn no_two_spells_share_a_name() {
        for spell in all() {
            assert_eq!(find(spell.name), Some(spell));
        }
    }
}
