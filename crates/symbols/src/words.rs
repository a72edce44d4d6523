//! Text into plain words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub(crate) struct Word {
    pub text: String,
    pub follows_hyphen: bool,
    pub is_possessive: bool,
}

impl Word {
    fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), follows_hyphen: false, is_possessive: false }
    }
}

/// Words in lower case and without accents. A pause is the word "and", and each emoji is a word.
pub(crate) fn words(text: &str) -> Vec<Word> {
    let letters = text.nfkd().filter(|letter| !is_combining_mark(*letter)).flat_map(char::to_lowercase);
    let (mut words, mut run, mut gap) = (Vec::<Word>::new(), String::new(), ' ');
    for letter in letters.chain([' ']) {
        if letter.is_alphabetic() {
            run.push(letter);
            continue;
        }
        let (text, follows_apostrophe) = (std::mem::take(&mut run), matches!(gap, '\'' | '’'));
        match words.last_mut() {
            Some(owner) if follows_apostrophe && text == "s" => owner.is_possessive = true,
            Some(owner) if follows_apostrophe && text.is_empty() => owner.is_possessive |= owner.text.ends_with('s'),
            _ if text.is_empty() => {}
            _ => words.push(Word { follows_hyphen: gap == '-', ..Word::new(text) }),
        }
        gap = letter;
        match letter {
            ',' | ';' | ':' | '(' | '.' | '—' | '&' | '/' => words.push(Word::new("and")),
            '\u{2190}'.. => words.push(Word::new(letter)),
            _ => {}
        }
    }
    words
}
