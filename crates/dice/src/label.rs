//! The words after a roll that say what it is for.

use crate::limits;
use crate::parse::{ParseError, Problem};

/// Letters that are part of the dice even after a space, as in `4d6 dl1` or `3d6 x d4`.
const NOTATION: [&str; 11] = ["d", "k", "kh", "kl", "dh", "dl", "x", "xd", "r", "ro", "rr"];
/// Words that ask for other dice. As a label they would be passed over without a sign.
const INSTRUCTIONS: [&str; 19] = [
    "plus",
    "minus",
    "times",
    "divided",
    "halved",
    "doubled",
    "twice",
    "drop",
    "keep",
    "reroll",
    "rerolling",
    "explode",
    "exploding",
    "adv",
    "advantage",
    "dis",
    "disadv",
    "disadvantage",
    "lowest",
];

/// Where the label starts, looking from byte `from`: at a `#`, a `[`, or the first word that is not dice.
pub(crate) fn start(text: &str, from: usize) -> usize {
    let starts = |&(at, c): &(usize, char)| {
        let is_word = || {
            let word = text[at..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            !NOTATION.iter().any(|letters| letters.eq_ignore_ascii_case(word))
        };
        at >= from
            && (matches!(c, '#' | '[') || (c.is_alphabetic() && text[..at].ends_with(char::is_whitespace) && is_word()))
    };
    text.char_indices().find(starts).map_or(text.len(), |(at, _)| at)
}

/// The label that runs from byte `start` to the end. After a `#` it can be anything.
pub(crate) fn read(text: &str, start: usize) -> Result<Option<Box<str>>, ParseError> {
    let refuse = |problem| Err(ParseError { at: start..text.len(), problem });
    let typed = text[start..].trim();
    let label = match typed.strip_prefix('#') {
        Some(label) => label,
        None if changes_the_roll(typed) => return refuse(Problem::NotALabel),
        None => typed.strip_prefix('[').and_then(|label| label.strip_suffix(']')).unwrap_or(typed),
    };
    let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
    if label.chars().count() > limits::LABEL || label.contains(char::is_control) {
        return refuse(Problem::Label);
    }
    Ok((!label.is_empty()).then(|| label.into()))
}

/// Whether the label is read back as itself with no `#` before it.
pub(crate) fn stands_alone(label: &str) -> bool {
    label.starts_with(char::is_alphabetic) && start(&format!(" {label}"), 0) == 1 && !changes_the_roll(label)
}

/// Whether the words go on with the roll, as in `1d8 slashing + 1d6 fire` or `4d6 drop lowest`.
fn changes_the_roll(words: &str) -> bool {
    let words = words.to_lowercase();
    let mut each = words.split(|c: char| !c.is_alphanumeric());
    let is_dice = |word: &str| {
        let sides = word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['d', 'x']);
        sides.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit()))
    };
    let mut after_signs = words.split(['+', '-', '−', '*', '×', '/', '<', '>', '=']).skip(1);
    each.any(|word| is_dice(word) || INSTRUCTIONS.contains(&word))
        || after_signs.any(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}
