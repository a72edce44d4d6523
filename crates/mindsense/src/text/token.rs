//! Cuts text into words, numbers and marks, each of which remembers where it came from.

use std::ops::Range;

use super::number::{self, Number};

/// A word's fingerprint, the same in any letter case and with any apostrophe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    /// The key that all numbers share.
    pub const NUMBER: Key = Key(0);

    /// The 64-bit FNV-1a hash of the folded word.
    pub fn of(word: &str) -> Key {
        let mix = |hash: u64, c: char| (hash ^ u64::from(c)).wrapping_mul(0x100_0000_01b3);
        Key(word.chars().fold(0xcbf2_9ce4_8422_2325, |hash, c| match c {
            _ if is_apostrophe(c) => mix(hash, '\''),
            _ if c.is_ascii() => mix(hash, c.to_ascii_lowercase()),
            _ => c.to_lowercase().fold(hash, mix),
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number(Number),
    Mark(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub key: Key,
    pub bytes: Range<usize>,
    /// Whether it continues the token before it, as the `20` of `d20` does.
    pub glued: bool,
}

impl Token {
    pub fn is_mark(&self) -> bool {
        matches!(self.kind, Kind::Mark(_))
    }

    /// Whether it is a word written as a name is in `text`: not `I`, and not shouted.
    pub fn is_capitalised(&self, text: &str) -> bool {
        let word = &text[self.bytes.clone()];
        self.kind == Kind::Word && word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
    }
}

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`' | '´')
}

pub fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '‐' | '‑' | '–')
}

/// Chinese and Japanese put no spaces between words, so each of their characters stands alone.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_apostrophe(c) && !matches!(c, '\u{3040}'..='\u{9fff}')
}

/// The letters that `text` starts with.
pub fn first_word(text: &str) -> &str {
    &text[..text.find(|c| !is_letter(c)).unwrap_or(text.len())]
}

/// A hyphen inside a compound counts as a space, and an ending such as `'s` is a word of its own.
pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let (rest, tail) = (&text[at..], &text[at + c.len_utf8()..]);
        let follows = |test: fn(char) -> bool| text[..at].ends_with(test);
        let after_word = follows(|c| is_letter(c) || c.is_ascii_digit());
        let subtracts = follows(|c| c.is_ascii_digit()) && tail.starts_with(|c: char| c.is_ascii_digit());
        let joins = is_hyphen(c) && after_word && tail.starts_with(char::is_alphanumeric) && !subtracts;
        if joins || (c.is_whitespace() && c != '\n') {
            at += c.len_utf8();
            continue;
        }
        let (kind, len) = match number::read(rest) {
            Some((number, len)) => (Kind::Number(number), len),
            None if is_letter(c) || (is_apostrophe(c) && after_word && tail.starts_with(is_letter)) => {
                (Kind::Word, c.len_utf8() + first_word(tail).len())
            }
            None => (Kind::Mark(c), c.len_utf8()),
        };
        let key = if matches!(kind, Kind::Number(_)) { Key::NUMBER } else { Key::of(&rest[..len]) };
        tokens.push(Token {
            kind,
            key,
            bytes: at..at + len,
            glued: after_word && (is_letter(c) || c.is_ascii_digit()),
        });
        at += len;
    }
    tokens
}
