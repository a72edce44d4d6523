//! The names that fields complete from. The page's script finds each list by its id.

use maud::{Markup, html};
use silvercord_spells::Class;

pub(super) const SPELLS: &str = "spell-names";
pub(super) const CLASSES: &str = "class-names";

const CLASS_NAMES: [&str; 13] = [
    "Cleric",
    "Dwarf",
    "Druid",
    "Elf",
    "Fighter",
    "Halfling",
    "Illusionist",
    "Magic-User",
    "Monk",
    "Paladin",
    "Ranger",
    "Specialist",
    "Thief",
];

/// The lowest spells come first, being the likeliest. Each has its level for this class, and for others if that differs.
pub(super) fn lists(class: Option<&str>) -> Markup {
    let class = class.and_then(Class::of);
    let mut spells: Vec<_> = silvercord_spells::all().iter().collect();
    spells.sort_by_key(|spell| spell.level(class));
    html! {
        datalist id=(SPELLS) { @for spell in spells {
            @let differing = |other| Some(spell.level(Some(other))).filter(|level| *level != spell.level(class));
            option value=(spell.name) data-level=(spell.level(class)) data-cleric=[differing(Class::Cleric)]
                data-druid=[differing(Class::Druid)] data-illusionist=[differing(Class::Illusionist)] {}
        } }
        datalist id=(CLASSES) { @for name in CLASS_NAMES { option value=(name) {} } }
    }
}
