//! Small pieces of English.

use std::fmt::Display;

/// Comparing two words takes the product of their lengths, so longer ones are only searched for.
const LONGEST_MISSPELLING: usize = 40;

/// ` Did you mean "x"?` for the candidate nearest to `word`, or nothing if none is near.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let distance = |candidate: &str| match candidate.to_lowercase() {
        candidate if length > 2 && candidate.contains(&word) => 1,
        _ if length > LONGEST_MISSPELLING => usize::MAX,
        candidate => strsim::osa_distance(&word, &candidate),
    };
    let allowed = length.div_ceil(3);
    let near = candidates.into_iter().map(|candidate| (distance(candidate), candidate));
    // People seldom get the first letter wrong.
    let starts_apart = |candidate: &str| candidate.to_lowercase().chars().next() != word.chars().next();
    let near = near.filter(|(distance, _)| *distance <= allowed);
    let nearest = near.min_by_key(|(distance, candidate)| (*distance, starts_apart(candidate)));
    nearest.map(|(_, candidate)| format!(" Did you mean \"{candidate}\"?")).unwrap_or_default()
}

/// `a, b and c`, with the given last joint.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let (between, last) = (separator(&items), items.pop().unwrap_or_default());
    if items.is_empty() { last } else { format!("{} {joint} {last}", items.join(between)) }
}

/// What goes between the items of a list, so that one which holds a comma does not read as two.
pub(crate) fn separator(items: &[String]) -> &'static str {
    if items.iter().any(|item| item.contains(',')) { "; " } else { ", " }
}

/// `1 die` or `2 dice`.
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}

/// ` + 2` or ` − 1`, for a roll's working.
pub(crate) fn added(bonus: i32) -> String {
    format!(" {} {}", if bonus < 0 { '−' } else { '+' }, bonus.unsigned_abs())
}

/// `70%`, or `72.25%` where whole points would not be exact. It suits the chance of one roll.
pub fn percent(chance: f64) -> String {
    format!("{}%", (chance * 10_000.0).round() / 100.0)
}

/// The text with a capital for its first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
