//! Telling a name from a section's heading or a scrap of prose.

const MOST_WORDS: usize = 9;

/// Whether the words could be a name.
pub(super) fn is_possible(text: &str) -> bool {
    text.split_whitespace().nth(MOST_WORDS).is_none()
        && text.contains(char::is_alphabetic)
        && !text.starts_with(['(', '[', '<', '+', '@', '%'])
        && !text.ends_with(['.', ',', ';', '?'])
        && !is_section(text)
        && !is_prose(text)
}

/// Whether the words are as long as a line of a page, or a sentence ends among them.
pub(super) fn is_prose(text: &str) -> bool {
    text.len() > 70 || text.contains(". ") && pattern!(r"\b[a-z]{3,}\. ").is_match(text)
}

/// Whether the words are only a class and a level: `Magic-User 3` or `Fighter, level 2`.
pub(super) fn is_class_and_level(text: &str) -> bool {
    pattern!(concat!(
        r"(?i)^(?:\w+ )?(?:fighter|cleric|magic[ -]user|thief|specialist|elf|dwarf|halfling|monk|paladin|ranger|druid",
        r"|illusionist|assassin|bard|wizard|mage),? (?:level |lvl )?\d+$"
    ))
    .is_match(text)
}

/// Whether every word of weight has a capital.
pub(super) fn is_title(text: &str) -> bool {
    let is_lower = |word: &str| word.starts_with(char::is_lowercase);
    !is_lower(text)
        && !text.split(['(', ',']).take(1).flat_map(str::split_whitespace).any(|it| it.len() > 3 && is_lower(it))
}

/// Whether the words head a part of an entry, or a collection of entries.
pub(super) fn is_section(text: &str) -> bool {
    pattern!(concat!(
        r"(?i)^(?:(?:combat|basic|game|monster|character|vital|class|thief|other|special|base|magic|new) )?",
        r"(?:stats?|statistics|stat ?blocks?|attributes|abilities|(?:ability )?scores|combat|details|info|sheet|skills",
        r"|saves|saving throws|equipment|gear|inventory|items|weapons|armou?r|treasure|money|languages|features",
        r"|description|background|appearance|notes|traits|(?:re|bonus |legendary )?actions|attacks|tactics|vitals",
        r"|spell ?book|spells known|known spells|page \d+):?$|^(?:new )?(?:monsters|bestiary|encounters)$"
    ))
    .is_match(text)
}

/// Whether the words only tell one variant from another, and need the heading above them.
pub(super) fn is_variant(text: &str) -> bool {
    pattern!(concat!(
        r"(?i)^(?:lesser|intermediate|greater|tiny|small|large|huge|giant|normal|common",
        r"|air|earth|fire|water|young|adult|old|ancient|male|female|\d+ heads|\d+ ?hd)$"
    ))
    .is_match(text)
}

/// The name before the values on a line: `Salt Wight (`, `3. Moth Abbot: ` or `Here are 2d4 moths (`.
pub(super) fn lead_in(before: &str) -> Option<&str> {
    let text = before.trim_end_matches([' ', '\t', ':', ',', ';', '(', '[', '.', '-', '–', '—', '#']);
    let text = text.rsplit(". ").next().filter(|_| text.split_whitespace().nth(3).is_some()).unwrap_or(text);
    let counted = pattern!(r"(?i)^(?:.* )?(?:\d+d)?\d+[.)]? +([^\d()]+)$|^(.*?) \((?:\d+d)?\d+\)$").captures(text);
    let text = counted.map_or(text, |found| found.extract::<1>().1[0]);
    let spelt = pattern!(r"^(?:.* )?(?i:an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve) ([a-z][a-z -]*)$");
    let text = spelt.captures(text).map_or(text, |found| found.extract::<1>().1[0]);
    // "Moth Abbot: a pale thing in robes; AC 14"
    let text = text.split([':', '\t']).next().unwrap_or(text).trim();
    is_possible(text).then_some(text)
}

/// The `Ant` of `Ant, Giant (and Huge)`.
pub(super) fn stem(name: &str) -> &str {
    name.split([',', '(']).next().unwrap_or(name).trim()
}

/// The variant's name, joined to its family's unless it repeats it.
pub(super) fn of_variant(family: &str, variant: &str) -> String {
    if let Some(family) = family.strip_suffix(" Age Table") {
        return format!("{family}, age {variant}");
    }
    let is_repeated = variant.to_lowercase().contains(&family.to_lowercase());
    if is_repeated { variant.to_owned() } else { format!("{family}, {variant}") }
}
