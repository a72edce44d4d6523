//! A class with its level, as people write them together: `Cleric 5`, `3rd level Magic-User` or `MU6`.

use std::ops::Range;

use silvercord_spells::Class;

use crate::words::{self, CLASSES};

/// Abbreviations, as a regular expression. A single letter must touch its number.
const SHORT: &str = r"(?:(?:M-?U|Mu|Cl|Th|Dw|Dr|Hf|(?i:ftr|fgt|clr|thf|pal|rgr|rng|drd|ill|asn|mnk|wiz|mag|brd|rog|dwf|hlf)) ?|[FCTMEDH])";

/// Where a line gives a class with its level. Beside hit dice, a bare `Warrior 2` or `D6` is something else.
pub(crate) fn with_level(text: &str, has_hit_dice: bool, has_scores: bool) -> Option<Range<usize>> {
    let spelt = pattern!(&format!(
        r"(?i-u)\b(?:(?:{LEVEL}\d+|\d+{ORDINAL})[ ,]+(?:[a-z-]+ ){{0,2}}(?:{CLASSES})(?: ?/ ?(?:{CLASSES}))*|(?:(?:{CLASSES}) ?/ ?)*(?:{CLASSES})[ ,(-]+(?:{LEVEL}\d+|\d+{ORDINAL}))\b",
        LEVEL = r"(?:level|lvl|lv|l)\.? ?",
        ORDINAL = r"(?:st|nd|rd|th)?[ -](?:level|lvl)",
    ));
    if let Some(found) = spelt.find(text) {
        // Shadowdark's "Hedge Priest (LV 2)" is a monster.
        let is_monster = found.as_str().contains("(LV ");
        return (!is_monster && !text[found.end()..].to_ascii_lowercase().starts_with(" spell")).then(|| found.range());
    }
    // After an alignment or a people, any class will do.
    if let Some(found) = pattern!(r"(?-u)\b(?i:level [0-9]+|[0-9]+(?:st|nd|rd|th)[ -]level) [A-Z][a-z]+$").find(text)
        && words::is_sort(text[..found.start()].rsplit(',').next().unwrap_or_default())
    {
        return Some(found.range());
    }
    // In brackets of its own, any abbreviation will do.
    if let Some(found) = pattern!(r"\([A-Za-z][a-z]{1,3}[0-9]{1,2}\)").find(text).filter(|_| !has_hit_dice) {
        return Some(found.start() + 1..found.end() - 1);
    }
    // Just before scores, it needs no capital: "tam f2 int 9".
    if let Some(found) =
        pattern!(&format!(r"(?i-u) ({SHORT}[0-9]{{1,2}}) $")).captures(text).filter(|_| has_scores && !has_hit_dice)
        && !text.contains(char::is_uppercase)
    {
        return found.get(1).map(|class| class.range());
    }
    let numbered = pattern!(&format!(
        r"(?-u)\b(?:(?i:(?:(?:{CLASSES}) ?/ ?)*(?:{CLASSES})),? \(?|({SHORT}))\d\d?(?: ?/ ?(?:(?i:{CLASSES}) |{SHORT})?\d\d?)*\b"
    ));
    let found = numbered.captures(text)?;
    let (range, is_short) = (found.get_match().range(), found.get(1).is_some());
    let (before, after) = (text[..range.start].trim_end(), &text[range.end..]);
    let is_bracketed = before.ends_with(['(', '[']);
    let is_set_off = before.ends_with([',', ':', ';', '-', '–', '—']) || text[..range.start].ends_with('\t');
    let opens = || before.is_empty() || pattern!("[,(:]|  ").split(before).last().is_some_and(words::is_sort);
    let is_whole = !pattern!(r"^(?:[+%'’-]|[.,]\d| ?(?i:hd|hp|hit)\b)").is_match(after);
    let stands_out = is_bracketed || !has_hit_dice && (has_scores || is_set_off || !is_short && opens());
    (is_whole && stands_out).then_some(range)
}

/// Where a class and level stand between semicolons: `AC 3; F4; hp 22`.
pub(crate) fn in_own_clause(text: &str) -> Option<Range<usize>> {
    let clause = pattern!(&format!(r"(?-u); ((?:(?i:{CLASSES}) |{SHORT})\d\d?); (?i:hp|hit points|ac|al)\b"));
    Some(clause.captures(text)?.get(1)?.range())
}

/// Whether the words hold the name of a class.
pub(crate) fn is_named_in(text: &str) -> bool {
    pattern!(&format!(r"(?i-u)\b(?:{CLASSES})\b")).is_match(text)
}

/// Whether a class is written as an abbreviation, which books do not agree on well enough to spell it out.
pub(crate) fn is_abbreviated(class: &str) -> bool {
    pattern!(&format!("(?i-u)^{SHORT}(?: ?/ ?{SHORT})*$")).is_match(class)
}

/// Whether a class may not carry a shield, so that "Shield" on its sheet is the spell.
pub(crate) fn is_unarmoured(class: &str) -> bool {
    caster(class) == Some(Class::MagicUser) && !class.starts_with(['e', 'E']) && !class.contains('/')
}

/// Whose list of spells a class casts from.
pub(crate) fn caster(class: &str) -> Option<Class> {
    class.split('/').find_map(|class| match &*class.trim().to_ascii_lowercase() {
        "m" | "m-u" | "e" | "wiz" | "mag" => Some(Class::MagicUser),
        "c" | "cl" | "clr" | "pal" => Some(Class::Cleric),
        "dr" | "drd" => Some(Class::Druid),
        "ill" => Some(Class::Illusionist),
        class => Class::of(class),
    })
}
