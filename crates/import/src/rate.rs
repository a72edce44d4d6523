//! How often an ability is used, and so how soon it comes back.

use std::ops::Range;

use silvercord_rules::clock::{DAY, HOUR, MINUTE, Span, TURN};

use crate::{Fault, Power, entry, value};

fn frequency() -> &'static regex::Regex {
    pattern!(concat!(
        r"(?-u)\b(?:at will|unlimited uses|(once|twice|thrice|one|two|three|four|five|six|[0-9]{1,2})",
        r"(?: times?| uses?|x)? ?(?:per |a |each |every |/ ?)(round|turn|hour|day|night|week|month))\b"
    ))
}

/// How long an ability takes to come back, from words such as `3/day` in lower case.
pub(crate) fn read(text: &str) -> Option<Span> {
    if let Some((_, span)) = text.split_once("(back in ") {
        return span.trim_end_matches(')').parse().ok();
    }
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

/// Where a sentence in lower case gives rates.
pub(crate) fn places(sentence: &str) -> Vec<Range<usize>> {
    frequency().find_iter(sentence).map(|rate| rate.range()).collect()
}

/// The abilities in `Dread (3/day), Blink`, `At will: Blink, Fog; 1/day: Wish` or `Dread 3/day and Fog at will`.
pub(crate) fn powers(list: &str) -> Vec<Result<Power, Fault>> {
    let mut shared = None;
    let mut powers = Vec::new();
    for mut item in value::items(list) {
        if let Some((opening, rest)) = item.split_once([':', '—'])
            && let Some(rate) = read(&opening.to_ascii_lowercase())
        {
            (shared, item) = (Some(rate), rest);
        }
        let lower = item.to_ascii_lowercase();
        let joints = places(&lower).into_iter().filter_map(|rate| {
            pattern!(r"^\)? (?:and|&|or) ").find(&lower[rate.end..]).map(|joint| (rate.end, rate.end + joint.end()))
        });
        let mut start = if lower.starts_with("and ") { "and ".len() } else { 0 };
        for (end, next) in joints.chain([(item.len(), 0)]) {
            let part = &lower[start..end];
            let name_end =
                [part.find('('), frequency().find(part).map(|rate| rate.start())].into_iter().flatten().min();
            let name = item[start..start + name_end.unwrap_or(part.len())].trim_end_matches([' ', ':', '-']);
            powers.push(entry::words("The ability", name).map(|name| Power { name, rate: read(part).or(shared) }));
            start = next;
        }
    }
    powers
}
