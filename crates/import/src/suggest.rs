//! Guesses at what no stat block says: a monster's kind, its best and worst scores, and its spell-like abilities.

use silvercord_rules::clock::{DAY, HOUR, MINUTE, Span, TURN};
use silvercord_rules::state::Kind;
use silvercord_rules::{Ability, Name};

use crate::entry::{self, Entry};
use crate::label::Field;
use crate::problem::excerpt;
use crate::{Fault, Hint, Monster, Power, Suggestion, limits, value};

/// Suggestions for whatever the file left open.
pub(crate) fn all(entry: &Entry, monster: &Monster, has_scores: bool) -> Vec<Suggestion> {
    let mut hints = Vec::new();
    // Later sentences are often about other creatures, so only the opening says what this one is.
    let titles = entry.passages.iter().filter_map(|passage| passage.title.as_deref());
    let titles = titles.filter(|title| !is_defence(&title.to_ascii_lowercase()));
    let labels = [Field::Kind, Field::Special].into_iter().flat_map(|field| entry.all(field));
    let parts = [&*entry.name].into_iter().chain(labels.map(|found| &*found.text)).chain(titles).chain(about(entry));
    let nature = parts.collect::<Vec<_>>().join("\n").to_ascii_lowercase();
    if monster.kind.is_none() {
        hints.extend(kind(&nature));
    }
    if !has_scores && monster.best.is_none() && monster.worst.is_none() {
        hints.extend(scores(entry, &nature));
    }
    if monster.abilities.is_empty() {
        hints.extend(abilities(entry).into_iter().map(|(power, because)| (Hint::Ability(power), because)));
    }
    hints.into_iter().map(|(hint, because)| Suggestion { hint, because, confirmed: false }).collect()
}

/// The first sentence of the description.
pub(crate) fn about<'a>(entry: &'a Entry) -> Option<&'a str> {
    let prose = entry.passages.iter().filter(|passage| passage.title.is_none()).map(|passage| &*passage.text);
    let first = entry.all(Field::Description).map(|found| &*found.text).chain(prose).next()?;
    Some(first.find(". ").map_or(first, |end| &first[..=end]))
}

fn kind(nature: &str) -> Option<(Hint, String)> {
    let found = pattern!(concat!(
        r"(?-u)\b(?:((?:not|non|vs\.?|turns?|against|controls?|commands?|animates?)[ -](?:truly )?undead)",
        r"|(undead|ghosts?|spect(?:re|er)s?|wraiths?|banshees?|phantoms?|poltergeists?|apparitions?)",
        r"|(elementals?|djinni?|efreeti?|sylph|undine|invisible stalker))\b",
    ))
    .captures_iter(nature)
    .find(|found| found.get(1).is_none());
    if let Some(found) = found {
        let kind = if found.get(2).is_some() { Kind::Undead } else { Kind::Elemental };
        return Some((Hint::Kind(kind), found[0].to_owned()));
    }
    let person = pattern!(concat!(
        r"(?m-u)\b(?:acolyte|bandit|berserker|brigand|buccaneer|dervish|merchant|noble|nomad|pirate|trader|veteran",
        r"|dwarf|elf|gnome|halfling|necromancer|sorcerer|magician|wizard|witch|cultist|npc)s?$|^(?:men|humans?)$"
    ));
    person.find(nature).map(|found| (Hint::Kind(Kind::Mortal), found.as_str().to_owned()))
}

fn scores(entry: &Entry, nature: &str) -> Option<(Hint, String)> {
    use Ability::*;
    let rating = entry.get(Field::Int).map(|rating| rating.text.to_ascii_lowercase()).unwrap_or_default();
    let dull = pattern!(r"(?-u)^(?:0|non|animal|semi|low)\b").find(&rating).or_else(|| {
        pattern!(r"(?-u)\b(?:mindless|unintelligent|stupid|brutish)\b")
            .find(nature)
            .or_else(|| pattern!(r"(?-u)\b(?:animal|insect|golem|ooze|slime|swarm)\b").find(nature.lines().next()?))
    });
    let bright = pattern!(r"(?-u)^(?:very|high|exceptional|genius|supra|godlike)")
        .find(&rating)
        .or_else(|| pattern!(r"(?-u)\b(?:intelligent|cunning|clever|scholar)").find(nature));
    let charming = pattern!(r"(?-u)\b(?:charm|beguil|enslav|dominat|beautiful|seduc|majestic|proud)").find(nature);
    let keen = pattern!(r"(?-u)\b(?:wise|keen|senses|tracking|detection|watchful)\b").find(nature);
    let (best, worst, because) = match (dull, charming, bright, keen) {
        (Some(word), ..) => (Wis, Int, word),
        (_, Some(word), ..) => (Cha, Wis, word),
        (_, _, Some(word), _) => (Int, Wis, word),
        (.., Some(word)) => (Wis, Cha, word),
        _ => return None,
    };
    let is_rated = !rating.is_empty() && rating.starts_with(because.as_str());
    let because = if is_rated { excerpt(&format!("intelligence {rating}")) } else { because.as_str().to_owned() };
    Some((Hint::Scores { best, worst }, because))
}

/// Effects that are magic wherever they are named.
fn magic() -> &'static regex::Regex {
    pattern!(concat!(
        r"(?-u)\b(?:charm(?: person| monster|ing)?|teleport(?:ation)?|dimension ?door|invisibility|illusions?",
        r"|polymorph(?:ism| self)?|shape ?chang(?:e|ing)|change form|gaseous form|telekinesis|telepathy|esp",
        r"|clairvoyance|clairaudience|phantasmal force|hallucinatory terrain|ventriloquism|levitat(?:e|ion)",
        r"|blink(?:ing)?|(?:remove |bestow )?curse|dispel magic|detect (?:magic|evil|invisible)|locate object",
        r"|hold person|cure (?:light|serious) wounds|wall of (?:fire|ice|stone)|fire ?ball|lightning bolt",
        r"|magic (?:missile|jar)|animate dead|summon(?:ing)?|cause fear|confusion|darkness|possess(?:ion)? living",
        r"|(?:petrifying ?)?gaze|create (?:food|water|flame)|control weather|wish)\b"
    ))
}

fn frequency() -> &'static regex::Regex {
    pattern!(concat!(
        r"(?-u)\b(?:at will|unlimited uses|(once|twice|thrice|one|two|three|four|five|six|[0-9]{1,2})",
        r"(?: times?| uses?|x)? ?(?:per |a |each |every |/ ?)(round|turn|hour|day|night|week|month))\b"
    ))
}

/// How long an ability takes to come back, from words such as `3/day` in lower case.
fn rate(text: &str) -> Option<Span> {
    let found = frequency().captures(text)?;
    let times = match found.get(1).map_or("once", |times| times.as_str()) {
        "once" | "one" => 1,
        "twice" | "two" => 2,
        "thrice" | "three" => 3,
        "four" => 4,
        "five" => 5,
        "six" => 6,
        digits => digits.parse().ok()?,
    };
    let period = match found.get(2).map_or("round", |period| period.as_str()) {
        "round" => return "1r".parse().ok(),
        "turn" => TURN,
        "hour" => HOUR,
        "week" => 7 * DAY,
        "month" => 30 * DAY,
        _ => DAY,
    };
    format!("{}m", (period / MINUTE).checked_div(times)?.max(1)).parse().ok()
}

/// The abilities in a list such as `Dread (3/day), Blink`, or `At will: Blink, Fog; 1/day: Wish`.
pub(crate) fn powers(list: &str) -> Vec<Result<Power, Fault>> {
    let mut shared = None;
    let power = |mut item: &str| {
        if let Some((opening, rest)) = item.split_once([':', '—'])
            && let Some(rate) = rate(&opening.to_ascii_lowercase())
        {
            (shared, item) = (Some(rate), rest);
        }
        let lower = item.to_ascii_lowercase();
        let end = [lower.find('('), frequency().find(&lower).map(|rate| rate.start())].into_iter().flatten().min();
        let name = item[..end.unwrap_or(item.len())].trim_end_matches([' ', ':', '-']);
        Ok(Power { name: entry::words("The ability", name)?, rate: rate(&lower).or(shared) })
    };
    value::items(list).map(power).collect()
}

/// Abilities that may be spell-like, each with the words that suggest it.
#[derive(Default)]
struct Candidates(Vec<(Power, String)>);

impl Candidates {
    fn offer(&mut self, name: &str, rate: Option<Span>, because: &str) {
        const LONGEST_NAME: usize = 40;
        let is_wanted = self.0.len() < limits::SUGGESTED_ABILITIES && name.len() <= LONGEST_NAME;
        let mut name = name.trim().to_owned();
        name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let Some(name) = entry::words::<Name>("", &name).ok().filter(|_| is_wanted) else { return };
        match self.0.iter_mut().find(|(known, _)| known.name.is(&name)) {
            Some((known, _)) => known.rate = known.rate.or(rate),
            None => self.0.push((Power { name, rate }, excerpt(because))),
        }
    }

    /// Offers each spell that a sentence says the monster casts, or uses at some rate.
    fn search(&mut self, lower: &str) {
        let cue = pattern!(r"(?-u)\b(?:can cast|casts|may cast|at will|per (?:day|turn|week|hour)|a day)\b|/day");
        if !cue.is_match(lower) {
            return;
        }
        for sentence in lower.split(". ").filter(|sentence| cue.is_match(sentence)) {
            let shared = rate(sentence);
            for clause in sentence.split(';') {
                let rate = rate(clause).or(shared);
                magic().find_iter(clause).for_each(|spell| self.offer(spell.as_str(), rate, clause));
                // These are everyday words unless they are cast.
                let plain = pattern!(r"(?-u)\bcasts? (sleep|light|web|fear|fly|haste|slow|silence|bless|knock)\b");
                plain.captures_iter(clause).for_each(|spell| self.offer(&spell[1], rate, clause));
            }
        }
    }
}

fn is_defence(lower: &str) -> bool {
    pattern!(r"(?-u)immun|resist|vulnerab|\bsaves?\b|^at 0|regenerat|^hate|^avert").is_match(lower)
}

fn abilities(entry: &Entry) -> Vec<(Power, String)> {
    let mut found = Candidates::default();
    for (spell, _) in entry.spells.iter().flatten() {
        found.offer(spell.name.as_str(), None, "a spell that it has");
    }
    for list in [Field::Special, Field::Spells].into_iter().flat_map(|field| entry.all(field)) {
        for power in powers(&list.text).into_iter().flatten() {
            let lower = power.name.as_str().to_ascii_lowercase();
            if (power.rate.is_some() || magic().is_match(&lower)) && !is_defence(&lower) {
                found.offer(power.name.as_str(), power.rate, &list.text);
            }
        }
    }
    for description in entry.all(Field::Description) {
        found.search(&description.text.to_ascii_lowercase());
    }
    for passage in &entry.passages {
        let (lower, before) = (passage.text.to_ascii_lowercase(), found.0.len());
        let title = passage.title.as_deref().unwrap_or_default();
        let lower_title = title.to_ascii_lowercase();
        if is_defence(&lower_title) {
            continue;
        }
        found.search(&lower);
        if !title.is_empty() && found.0.len() == before {
            let rate = rate(&lower_title).or_else(|| rate(&lower));
            // Damage each round is no ability, but "at will" is.
            let is_limited = rate.is_some() && !lower.contains(" round") || lower.contains("at will");
            if is_limited || magic().is_match(&lower_title) {
                let because = if passage.text.is_empty() { title } else { &passage.text };
                found.offer(title.split('(').next().unwrap_or(title), rate.filter(|_| is_limited), because);
            }
        }
    }
    found.0
}
