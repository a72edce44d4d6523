//! Lists of memorised spells: `Fireball (3), Sleep (1) x2`, `Level 1: Bless, Bless` or `Web:2`.

use silvercord_rules::quantity::SpellLevel;

use crate::{Fault, Spell, entry, value};

/// The level that a line such as `Level 1: …`, `1st – …` or `2nd level spells` opens with, and the rest.
pub(crate) fn level_heading(text: &str) -> Option<(&str, &str)> {
    let found = pattern!(concat!(
        r"(?i)^(?:(?:spell )?(?:level|lvl|lv|l)\.? ?(\d+)|(\d+)(?:st|nd|rd|th)?(?:[ -](?:level|lvl))?",
        r"|(first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)(?:[ -]level)?)",
        r"(?: spells)?(?: \([^)]*\))?(?: ?[:\t–—] ?| ?- |$)"
    ))
    .captures(text)?;
    let (whole, [level]) = found.extract();
    let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let spelt = ordinals.iter().position(|ordinal| ordinal.eq_ignore_ascii_case(level));
    Some((spelt.map_or(level, |index| &"123456789"[index..=index]), &text[whole.len()..]))
}

/// Each spell in `text` with its number of copies. `level` is for those that give none.
pub(crate) fn read(text: &str, level: Option<u8>) -> Vec<Result<(Spell, usize), Fault>> {
    let mut level = level.map(|level| level.to_string());
    let mut spells = Vec::new();
    for mut item in value::items(text) {
        if let Some((heading, rest)) = level_heading(item) {
            (level, item) = (Some(heading.to_owned()), rest);
        }
        if !value::is_blank(item) {
            spells.push(spell(item, level.as_deref()));
        }
    }
    spells
}

fn spell(item: &str, heading: Option<&str>) -> Result<(Spell, usize), Fault> {
    let copies = pattern!(r"(?i)^(\d+) ?[x×] |,? ?\(?(?:\bx|×) ?(\d+)\)?$| \((\d+) ?[x×]\)$");
    let mut count = copies.captures(item).map(|found| found.extract::<1>().1[0]);
    let rest = copies.replace(item, "");
    let with_level = pattern!(concat!(
        r"(?i)^(.+?) ?(?:[(\[:\t]| [-–—] | )\s*",
        r"((?:level|lvl|lv|l)\.? ?)?(\d+)(st|nd|rd|th)?(?:[ -](?:level|lvl))?[)\]]?$"
    ));
    let (name, level) = match (with_level.captures(&rest), heading) {
        (Some(found), _) => {
            let (name, number) = (found.get(1).map_or("", |it| it.as_str()), found.get(3).map_or("", |it| it.as_str()));
            // Under "Level 1", a bare "Sleep (2)" is two of them.
            if heading.is_some() && count.is_none() && found.get(2).is_none() && found.get(4).is_none() {
                count = Some(number);
                (name, heading)
            } else {
                (name, Some(number))
            }
        }
        (None, _) => (&*rest, heading),
    };
    let refuse = |advice: &dyn std::fmt::Display| Fault::unreadable("The spell", item, advice);
    let level = level.ok_or_else(|| refuse(&"Give its level, like \"Sleep (1)\" or \"Level 1: Sleep\"."))?;
    let level: SpellLevel = level.parse().map_err(|error| refuse(&error))?;
    let count = count.map_or(1, |count| count.parse().unwrap_or(usize::MAX));
    Ok((Spell { name: entry::words("The spell", name)?, level }, count))
}
