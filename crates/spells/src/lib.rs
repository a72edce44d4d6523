//! The names of old-school spells, with their usual levels by class. The list itself is `spells.txt`.
//!
//! ```
//! use silvercord_spells::{Class, find};
//!
//! let spell = find("hold person").unwrap();
//! assert_eq!((spell.name, spell.level(Class::of("Cleric")), spell.level(None)), ("Hold Person", 2, 3));
//! ```

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;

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
    let (spell, length) = at_start(name)?;
    words(&name[length..]).next().is_none().then_some(spell)
}

/// The spell with the longest name that a text starts with, and the length of that name as it is written there.
pub fn at_start(text: &str) -> Option<(&'static Spell, usize)> {
    let (mut key, mut found) = (String::with_capacity(32), None);
    for (word, end) in words(text) {
        add_to_key(&mut key, word);
        let Some(index) = LIST.by_start.get(&key) else { break };
        found = index.map(|index| (&LIST.spells[index], end)).or(found);
    }
    found
}

struct List {
    spells: Vec<Spell>,
    /// Every start of a name's key, with the spell if that is the whole of it.
    by_start: HashMap<String, Option<usize>>,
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
    let mut by_start = HashMap::default();
    for (index, (_, names)) in listed.values().enumerate() {
        for name in names {
            let mut key = String::new();
            words(name).for_each(|(word, _)| add_to_key(&mut key, word));
            for (end, _) in key.char_indices().skip(1) {
                by_start.entry(key[..end].to_owned()).or_insert(None);
            }
            by_start.insert(key, Some(index));
        }
    }
    List { spells: listed.into_iter().map(|(name, (levels, _))| Spell { name, levels }).collect(), by_start }
});

/// The words of a text, each with where it ends.
fn words(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '&').filter(|word| !word.is_empty());
    words.map(|word| (word, word.as_ptr().addr() - text.as_ptr().addr() + word.len()))
}

/// A key is what the spellings of one name share: `Silence, 15 ft. radius` and `Silence 15'` are both `silence15`.
fn add_to_key(key: &mut String, word: &str) {
    let start = key.len();
    key.push_str(if word == "&" { "and" } else { word });
    key[start..].make_ascii_lowercase();
    if matches!(&key[start..], "radius" | "r" | "ft" | "foot" | "feet") {
        key.truncate(start);
    }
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
    fn the_longest_name_opens_a_sentence() {
        let opening = |text| at_start(text).map(|(spell, length)| (spell.name, length));
        assert_eq!(opening("invisibility to undead, at will"), Some(("Invisibility to Undead", 22)));
        assert_eq!(opening("invisibility to all"), Some(("Invisibility", 12)));
        assert_eq!(opening("webbed feet"), None);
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
