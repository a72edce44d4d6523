//! Lists of spells: `Fireball (3), Sleep (1) x2`, `Level 1: Bless, Bless`, `Web:2` or plain `Sleep, Shield`.

use silvercord_spells::Class;

use crate::{Fault, Spell, entry, value};

/// A spell as a list gives it.
#[derive(Debug, Clone)]
pub(crate) struct Listed {
    pub name: String,
    pub level: Option<String>,
    pub copies: usize,
}

impl Listed {
    /// The spell. With no level of its own, a well-known one has its usual level for the class.
    pub fn to_spell(&self, class: Option<Class>) -> Result<Spell, Fault> {
        if self.name.split_once(' ').is_some_and(|(first, _)| first.parse::<u8>().is_ok()) {
            let advice = "Is that number its level or its copies? Write it like \"Sleep (1) x2\".";
            return Err(Fault::unreadable("The spell", &self.name, advice));
        }
        let usual = || well_known(&self.name).map(|spell| spell.level(class).to_string());
        let Some(level) = self.level.clone().or_else(usual) else {
            let advice = "Give its level, like \"Sleep (1)\" or \"Level 1: Sleep\".";
            return Err(Fault::unreadable("The spell", &self.name, advice));
        };
        let refuse = |error| Fault::unreadable("The spell", &format!("{} ({level})", self.name), error);
        Ok(Spell { level: level.parse().map_err(refuse)?, name: entry::words("The spell", &self.name)? })
    }

    pub fn is_well_known(&self) -> bool {
        well_known(&self.name).is_some()
    }
}

/// The spell of this name, with or without its inventor's before it.
pub(crate) fn well_known(name: &str) -> Option<&'static silvercord_spells::Spell> {
    silvercord_spells::find(name)
        .or_else(|| silvercord_spells::find(name.split_once(['\'', '’'])?.1.strip_prefix("s ")?))
}

/// The level that a line such as `Level 1: …`, `1st – …` or `2nd level spells` opens with, and the rest.
pub(crate) fn level_heading(text: &str) -> Option<(u8, &str)> {
    // Every line is tried, and its first letter tells more quickly than the pattern.
    text.bytes().next().filter(|first| first.is_ascii_digit() || b"slften".contains(&first.to_ascii_lowercase()))?;
    let found = pattern!(concat!(
        r"(?i)^(?:(?:spell )?(?:level|lvl|lv|l)\.? ?(\d+)|(\d+)(?:st|nd|rd|th)?(?:[ -](?:level|lvl))?",
        r"|(first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)(?:[ -]level)?)",
        r"(?: spells)?(?: \([^)]*\))?(?: ?[:\t–—] ?| ?- |$)"
    ))
    .captures(text)?;
    let (whole, [level]) = found.extract();
    let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let spelt = (1..).zip(ordinals).find(|(_, ordinal)| ordinal.eq_ignore_ascii_case(level));
    Some((spelt.map_or_else(|| level.parse().unwrap_or(u8::MAX), |(level, _)| level), &text[whole.len()..]))
}

/// Each spell in `text`. `level` is for those that give none.
pub(crate) fn read(text: &str, mut level: Option<u8>) -> Vec<Listed> {
    let mut spells = Vec::new();
    for line in text.lines() {
        let mut items = value::items(without_description(line)).peekable();
        while let Some(mut item) = items.next() {
            if let Some((heading, rest)) = level_heading(item) {
                (level, item) = (Some(heading), rest.trim_start_matches(['[', '\'', '"']));
            }
            // The comma of "Silence, 15' radius" parts nothing.
            let radius = items.next_if(|next| pattern!(r"(?i)^\d+ ?(?:['’]|ft|foot)").is_match(next));
            let item = radius.map_or(item.to_owned(), |radius| format!("{item} {radius}"));
            // Numbers alone count slots, or are a saving throw.
            if item.contains(char::is_alphabetic) && !value::is_blank(&item) {
                match item
                    .split_once(" and ")
                    .or(item.split_once(" & "))
                    .filter(|(_, last)| is_well_known(last) && !is_well_known(&item))
                {
                    Some((first, last)) => spells.extend([listed(first, level), listed(last, level)]),
                    None => spells.push(listed(item.strip_prefix("and ").unwrap_or(&item), level)),
                }
            }
        }
    }
    spells
}

/// Whether words with no label are a list of spells, because most of them are well known.
pub(crate) fn is_list(text: &str) -> bool {
    let spells = read(text, None);
    let known: Vec<_> = spells.iter().filter(|spell| spell.is_well_known()).collect();
    // A shield is more often carried than cast.
    let are_brief = spells.iter().all(|spell| spell.name.split(' ').nth(6).is_none());
    are_brief && 2 * known.len() >= spells.len() && known.iter().any(|spell| !spell.name.eq_ignore_ascii_case("shield"))
}

/// Whether words with no label of ours may list spells, since one is well known and nothing says that it is carried.
pub(crate) fn may_be_list(text: &str) -> bool {
    let key = text.split_once([':', '\t']).map_or("", |(key, _)| key);
    well_known_in(text).any(|name| !["shield", "strength"].iter().any(|other| other.eq_ignore_ascii_case(&name)))
        && !pattern!(r"(?i-u)scroll|book|wand|potion|ring|staff|item|immun").is_match(key)
}

/// The names of the well-known spells that are listed after any label.
pub(crate) fn well_known_in(text: &str) -> impl Iterator<Item = String> + use<> {
    let list = text.split_once([':', '\t']).map_or(text, |(_, list)| list);
    read(list, None).into_iter().filter(Listed::is_well_known).map(|spell| spell.name)
}

fn is_well_known(item: &str) -> bool {
    listed(item, None).is_well_known()
}

/// The `Sleep (1)` of `Sleep (1): Puts 2d8 creatures to sleep, with no save.`
fn without_description(line: &str) -> &str {
    let Some(found) = pattern!(r"(?::|\.| [-–—]) +[^\W\d]+:? \S").find(line) else { return line };
    let (head, rest) = line.split_at(found.start());
    let is_spell = || is_well_known(head) || listed(head, None).level.is_some();
    let is_described = !head.contains([',', ';']) && level_heading(line).is_none() && is_spell();
    if is_described && !pattern!(r"(?i)^\W+(?:level|lvl) \d+$").is_match(rest) { head } else { line }
}

fn listed(item: &str, heading: Option<u8>) -> Listed {
    let copies = pattern!(r"(?i)^(\d+) ?[x×] |,? ?\(?(?:\bx|×) ?(\d+)\)?$| \((\d+) ?[x×]\)$");
    let mut count = copies.captures(item).map(|found| found.extract::<1>().1[0]);
    let rest = copies.replace(item, "");
    let with_level = pattern!(concat!(
        r"(?i)^(.+?) ?(?:[(\[:\t]| [-–—] | )\s*",
        r"((?:level|lvl|lv|l)\.? ?)?(\d+)(st|nd|rd|th)?(?:[ -](?:level|lvl))?[)\]]?$"
    ));
    let (mut name, mut level) = (&*rest, heading.map(|level| level.to_string()));
    if let Some(found) = with_level.captures(&rest) {
        let [words, number] = [1, 3].map(|group| found.get(group).map_or("", |it| it.as_str()));
        name = words;
        // Under "Level 1", a bare "Sleep (2)" is two of them.
        if heading.is_some() && count.is_none() && found.get(2).is_none() && found.get(4).is_none() {
            count = Some(number);
        } else {
            level = Some(number.to_owned());
        }
    }
    let has_rate = !crate::rate::places(&name.to_ascii_lowercase()).is_empty();
    let unremarked = name.split(['(', '\t']).next().filter(|name| !has_rate && well_known(name).is_some());
    let copies = count.map_or(1, |count| count.parse().unwrap_or(usize::MAX));
    Listed { name: unremarked.unwrap_or(name).trim().to_owned(), level, copies }
}
