//! Finding the number in a value as people write it. The rules decide what the number is worth.

use std::fmt::Display;
use std::str::FromStr;

use silvercord_rules::HitDice;
use silvercord_rules::quantity::Level;

use crate::problem::excerpt;
use crate::{Assumption, Fault};

const FRACTIONS: [char; 5] = ['½', '¼', '¾', '⅓', '⅛'];
/// The most that one hit die rolls.
const ONE_DIE: u32 = 8;

/// Whether `text` starts with a number, a fraction or dice.
pub(crate) fn is_numeric(text: &str) -> bool {
    let text = text.strip_prefix(['+', '-', '−', '–', '<', '~', 'd', 'D']).unwrap_or(text);
    text.starts_with(|letter: char| letter.is_ascii_digit() || FRACTIONS.contains(&letter))
}

/// Whether a cell or a value says that there is nothing.
pub(crate) fn is_blank(text: &str) -> bool {
    let text =
        text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '-' | '–' | '—' | '.' | '[' | ']'));
    ["", "none", "nil", "n/a", "null"].iter().any(|nothing| nothing.eq_ignore_ascii_case(text))
}

/// The whole dice in `4+1* (19hp)`, `7 to 9`, `8, 12 or 16`, `1d8 / 2` or `1d4 hp`.
pub(crate) fn hit_dice(text: &str) -> Result<(Level, Option<Assumption>), Fault> {
    let refuse = |advice: &str| Fault::unreadable("Hit dice", text, format_args!("{advice} The entry was left out."));
    let whole = |dice: &str| dice.parse().map(HitDice::whole).map_err(|error| refuse(&format!("{error}")));
    let one = || Ok((whole("1")?, Some(Assumption::OneHitDie(excerpt(text)))));
    // Most are as plain as "4+1*" or "4* (18hp)".
    let plain =
        text.split_once('(').map(|(dice, _)| dice.trim_end()).filter(|dice| !dice.contains('+')).unwrap_or(text);
    let is_plain = plain.bytes().all(|byte| byte.is_ascii_digit() || b"+*".contains(&byte));
    if text.contains('*') && pattern!(r"\d\*\d").is_match(text) {
        return Err(refuse("Give a number, like 4, 4+1 or 1/2."));
    } else if is_plain && plain.starts_with(|first| matches!(first, '1'..='9')) {
        return Ok((whole(plain.trim_end_matches(['+', '*']))?, None));
    }

    let lower = text.to_lowercase().replace('*', "").replace('⁄', "/");
    if pattern!(concat!(
        r"^\d+[- ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b",
        r"|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[- ]\d|^\d+[/.-]\d+[/.-]\d{4}|^\d{4}-\d\d-\d\d"
    ))
    .is_match(&lower)
    {
        return Err(refuse("A spreadsheet has turned it into a date. Format the column as text, and type it again."));
    }
    if pattern!(r"^\\?(one.?)?(half|quarter|third)\b|^(<|less than) ?1\b|^(0|0?[.,]\d+)($|[ d+(])").is_match(&lower) {
        return one();
    }
    if let Some(points) = pattern!(r"^(\d*)(d|[-–]+| to )?(\d*)( ?[+-] ?\d+)? ?(?:hp|hit points?)\b").captures(&lower)
    {
        let number = |index: usize| points[index].parse().unwrap_or(1_u32);
        let is_dice = points.get(2).is_some_and(|joint| joint.as_str() == "d");
        // In "4+1 hp", only the 1 is hit points.
        let is_bonus = !is_dice && points.get(4).is_some();
        if is_dice {
            // As many hit dice as roll the same on average.
            let dice = number(1).saturating_mul(number(3).saturating_add(1)) / (ONE_DIE + 1);
            let assumed = Assumption::DiceFromPoints(excerpt(text));
            return if dice > 1 { Ok((whole(&dice.to_string())?, Some(assumed))) } else { one() };
        } else if number(1).max(number(3)) <= ONE_DIE && !is_bonus && !points[0].starts_with('h') {
            return one();
        } else if !is_bonus {
            let stated = pattern!(r"(\d+) ?(?:hd|hit dice)").captures(&lower);
            let dice = stated.ok_or_else(|| refuse("These are hit points. Give the number of dice."))?;
            return Ok((whole(&dice[1])?, None));
        }
    }

    let term = pattern!(r"(?:\d+ )?(?:1 ?/ ?[1-9]\d?|2/3|3/4)(?: |$)|\d* ?[½¼¾⅓⅛]|\d*d\d+|\d+(?:\.\d+)?");
    let first = term.find(&lower).ok_or_else(|| refuse("Give a number, like 4, 4+1 or 1/2."))?;
    let (before, after) = (&lower[..first.start()], &lower[first.end()..]);
    let mut lowest = whole(first.as_str().trim())?;
    let is_range = pattern!(r"^(?: ?\+ ?\d+)? ?(?:--|–|—|to |or |\+$|\+ \()|^ ?- ?(?:[4-9]|\d\d)").is_match(after);
    let mut has_choice = is_range;
    if pattern!(r"^(?:\+\d+)?(?:(?:,? or | ?/ ?|, )\d+(?:\+\d+)?)+(?:$|[.;]| ?\()").is_match(after)
        && !lower.contains('d')
    {
        has_choice = true;
        for other in pattern!(r"[ /](\d+)").captures_iter(after.split(['(', ';']).next().unwrap_or_default()) {
            lowest = lowest.min(whole(&other[1])?);
        }
    }
    // Words before the number are fine in "Varies (5 to 12)", but not in "see page 12".
    if pattern!(r"^(?:at least|min(?:imum|\.)?|from) $").is_match(before) {
        has_choice = true;
    } else if !before.trim_matches([' ', '(', '~']).is_empty() && !first.as_str().contains('d') {
        has_choice |= pattern!(r"^[^,;/]*[,;/] ?[a-z ]+:? \d").is_match(after);
        if !has_choice {
            return Err(refuse("Start with the number, like 4, 4+1 or 1/2."));
        }
    }
    Ok((lowest, has_choice.then(|| Assumption::LowestHitDice(excerpt(text)))))
}

/// The whole number in `16`, `16 (+2)`, `+2 (16)`, `16.0` or `1,200 sp`. A modifier or a range is none.
pub(crate) fn number(text: &str) -> Option<String> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(text.to_owned());
    }
    let found = pattern!(r"^(?:[+−–-]\d+\s*[(/\t]\s*)?(\d{1,3}(?:[,.' \u{a0}\u{202f}]\d{3})+\b|\d+)(?:[.,]00?\b)?(.*)")
        .captures(text)?;
    let goes_on = pattern!(r"^(?:[.,d–]\d|--?\d\d|--\d|-[4-9]| to \d|%|[eE]\+)").is_match(&found[2]);
    (!goes_on).then(|| found[1].replace(|letter: char| !letter.is_ascii_digit(), ""))
}

/// A score or another quantity that the rules check.
pub(crate) fn quantity<T: FromStr<Err: Display>>(what: &'static str, text: &str) -> Result<T, Fault> {
    let advice = |error| format!("{error} Give the number itself, not a modifier or a range.");
    number(text.trim()).unwrap_or_default().parse().map_err(|error| Fault::unreadable(what, text, advice(error)))
}

/// The modifier in `+2`, `−1` or `3`.
pub(crate) fn modifier(text: &str) -> Option<i8> {
    text.split_whitespace().next()?.trim_end_matches([',', ']']).replace(['−', '–'], "-").parse().ok()
}

/// Whether a level is written as `3rd`, which is said of people.
pub(crate) fn is_ordinal(text: &str) -> bool {
    pattern!(r"(?i-u)^\d+(?:st|nd|rd|th)\b").is_match(text)
}

/// The levels and the words in `4`, `4th level Cleric`, `Magic-User 5` or `Fighter 3 / Thief 4`.
pub(crate) fn levels_and_class(text: &str) -> (Vec<&str>, String) {
    // Brackets hold a remark, unless the level is in them.
    let end = pattern!(r"(?i)^[^\d(;]*\((?:level |lvl |lv )?\d\d?(?:\w\w level)?(?:\)|$)|^[^(;\t]*").find(text);
    let text = &text[..end.map_or(0, |end| end.end())];
    let level = pattern!(r"(?i)\s*(?:\b(?:level|lvl|lv|l)\.? ?)?(\d+)(?:st|nd|rd|th|\.0+)?(?:[ -]?(?:level|lvl)\b)?");
    let levels = level.captures_iter(text).map(|found| found.extract::<1>().1[0]).collect();
    (levels, level.replace_all(text, "").trim_matches([' ', '/', '.', ',', '-', ':', '(', ')']).to_owned())
}

/// The items of a list, split at semicolons, commas and line ends outside brackets.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    // A program may print its list as ['Sleep', 'Web'].
    let text = text.trim().strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(text);
    let mut depth = 0_usize;
    let is_break = move |letter| {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            '\n' => depth = 0,
            _ => {}
        }
        depth == 0 && matches!(letter, ',' | ';' | '\n' | '|')
    };
    text.split(is_break).map(unquoted).filter(|item| !is_blank(item))
}

fn unquoted(item: &str) -> &str {
    let item = item.trim().trim_matches(['"', '.', '*']).trim();
    // It is a bullet, or what parts a list from its label.
    let item = item.strip_prefix(['-', '–', '—', '•']).filter(|rest| rest.starts_with(' ')).map_or(item, str::trim);
    item.strip_prefix('\'').and_then(|item| item.strip_suffix('\'')).unwrap_or(item)
}
