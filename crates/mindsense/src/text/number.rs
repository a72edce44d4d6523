//! Reads a number as people type it: `12`, `1,500`, `2k`, `3rd`, `-1`, `plus two`, `twenty-first`.

use super::token::{first_word, is_hyphen};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    Signed,
    Ordinal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: i64,
    pub style: Style,
}

/// The number that `text` starts with, and its length in bytes.
pub fn read(text: &str) -> Option<(Number, usize)> {
    let sign = text.chars().next()?;
    let word = first_word(text);
    let (factor, unsigned) = match sign {
        '+' => (1, skip_space(&text[1..])),
        _ if sign == '−' || is_hyphen(sign) => (-1, &text[sign.len_utf8()..]),
        _ if word.eq_ignore_ascii_case("plus") => (1, skip_space(&text[word.len()..])),
        _ if ["minus", "negative"].iter().any(|w| w.eq_ignore_ascii_case(word)) => {
            (-1, skip_space(&text[word.len()..]))
        }
        _ => (1, text),
    };
    let (mut number, rest) = digits(unsigned).or_else(|| words(unsigned))?;
    if unsigned.len() < text.len() {
        number = Number { value: factor * number.value, style: Style::Signed };
    }
    Some((number, text.len() - rest.len()))
}

fn skip_space(text: &str) -> &str {
    text.strip_prefix(|c| c == ' ' || is_hyphen(c)).unwrap_or(text)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn digits(text: &str) -> Option<(Number, &str)> {
    let (whole, mut rest) = Some(split_digits(text)).filter(|(whole, _)| !whole.is_empty())?;
    let mut value = whole.parse().unwrap_or(i64::MAX);
    while let Some((group, after)) = rest.strip_prefix(',').map(split_digits).filter(|(group, _)| group.len() == 3) {
        (value, rest) = (value.saturating_mul(1000).saturating_add(group.parse().ok()?), after);
    }
    if let Some((_, after)) = rest.strip_prefix('.').map(split_digits).filter(|(fraction, _)| !fraction.is_empty()) {
        rest = after;
    }
    let suffix = first_word(rest);
    let (value, style) = match suffix.to_ascii_lowercase().as_str() {
        "st" | "nd" | "rd" | "th" => (value, Style::Ordinal),
        "k" => (value.saturating_mul(1000), Style::Plain),
        _ => return Some((Number { value, style: Style::Plain }, rest)),
    };
    Some((Number { value, style }, &rest[suffix.len()..]))
}

fn words(text: &str) -> Option<(Number, &str)> {
    let (mut number, mut rest) = word(text)?;
    while number.style == Style::Plain && number.value > 0 {
        let Some((next, after)) = word(skip_space(rest)) else { break };
        let last = number.value % 1000;
        let value = match next.value {
            100 | 1000 if (1..next.value).contains(&last) => number.value - last + last * next.value,
            1..10 if number.value >= 20 && last % 10 == 0 && last % 100 != 10 => number.value + next.value,
            10..100 if last % 100 == 0 => number.value + next.value,
            _ => break,
        };
        (number, rest) = (Number { value, ..next }, after);
    }
    Some((number, rest))
}

#[rustfmt::skip]
const WORDS: [(&str, &str, i64); 30] = [
    ("zero", "zeroth", 0), ("one", "first", 1), ("two", "second", 2), ("three", "third", 3), ("four", "fourth", 4),
    ("five", "fifth", 5), ("six", "sixth", 6), ("seven", "seventh", 7), ("eight", "eighth", 8), ("nine", "ninth", 9),
    ("ten", "tenth", 10), ("eleven", "eleventh", 11), ("twelve", "twelfth", 12), ("thirteen", "thirteenth", 13),
    ("fourteen", "fourteenth", 14), ("fifteen", "fifteenth", 15), ("sixteen", "sixteenth", 16),
    ("seventeen", "seventeenth", 17), ("eighteen", "eighteenth", 18), ("nineteen", "nineteenth", 19),
    ("twenty", "twentieth", 20), ("thirty", "thirtieth", 30), ("forty", "fortieth", 40), ("fifty", "fiftieth", 50),
    ("sixty", "sixtieth", 60), ("seventy", "seventieth", 70), ("eighty", "eightieth", 80), ("ninety", "ninetieth", 90),
    ("hundred", "hundredth", 100), ("thousand", "thousandth", 1000),
];

fn word(text: &str) -> Option<(Number, &str)> {
    let (word, rest) = text.split_at(first_word(text).len());
    Some((spelled(word)?, rest))
}

/// The number that a single word spells.
pub fn spelled(word: &str) -> Option<Number> {
    // Every word comes through here, and most are ruled out by their first letter.
    if !word.starts_with(|c: char| matches!(c.to_ascii_lowercase(), 'e' | 'f' | 'h' | 'n' | 'o' | 's' | 't' | 'z')) {
        return None;
    }
    WORDS.iter().find_map(|&(plain, ordinal, value)| {
        let styles = [(plain, Style::Plain), (ordinal, Style::Ordinal)];
        let (_, style) = styles.into_iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(word))?;
        Some(Number { value, style })
    })
}
