//! Monster or character? Characters have hit dice too, and some books give monsters a level, so the signs are weighed.

use crate::entry::Entry;
use crate::label::Field;
use crate::value;

/// The role that an entry most likely has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Verdict {
    pub is_monster: bool,
    pub is_sure: bool,
}

/// The least lead that leaves no doubt.
const CLEAR_LEAD: u8 = 2;

pub(crate) fn weigh(entry: &Entry) -> Verdict {
    use Field::*;
    let level = entry.stated_level();
    let sure = |is_monster| Verdict { is_monster, is_sure: true };
    if let Some(is_monster) = entry.is_monster {
        return sure(is_monster);
    } else if level.is_none() && !(entry.has_no_experience() && entry.has(Class)) {
        return sure(entry.has(HitDice));
    }
    let (has_class, has_modifiers) = (entry.class().is_some(), entry.modifiers().is_some());
    let total = |signs: &[(bool, u8)]| signs.iter().filter(|(is_seen, _)| *is_seen).map(|(_, weight)| weight).sum();
    let monster: u8 = total(&[
        // A bare "d8" is the die of a class.
        (entry.get(HitDice).is_some_and(|dice| !dice.text.starts_with(['d', 'D'])), 4),
        (entry.has(Appearing) || entry.has(Frequency), 4),
        (entry.has(Morale), 2),
        (entry.has(Attacks), if has_class { 2 } else { 3 }),
        (!has_class && entry.has(Attacks) && entry.has(Move), 2),
        (entry.has(Treasure), 1),
        (entry.has(Move), 1),
        (has_modifiers, 2),
        // A sheet that gives armour and hit points would give a class or a score too.
        (!has_class && !entry.has(Wis) && !entry.has(Cha) && entry.has(Armour) && entry.has(HitPoints), 2),
    ]);
    let character = total(&[
        (true, 2),
        (has_class, 5),
        (entry.has(Player) || entry.has(Mana) || entry.has(Mental), 5),
        (!has_class && level.is_some_and(|level| value::is_ordinal(&level.text)), 5),
        ((entry.has(Wis) || entry.has(Cha)) && !has_modifiers, 3),
        (entry.has(Race) || entry.has(Silver) || entry.has_no_experience(), 2),
    ]);
    Verdict { is_monster: monster > character, is_sure: monster.abs_diff(character) >= CLEAR_LEAD }
}
