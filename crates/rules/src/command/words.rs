//! Splits a line into words, keeping where each one stood.

use std::borrow::Cow;
use std::ops::Range;

use super::arguments::SyntaxError;

pub(crate) const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// Phones and word processors turn two hyphens into a dash.
const FLAG_MARKS: [&str; 3] = ["--", "—", "–"];

#[derive(Debug, Clone)]
pub(crate) struct Word<'l> {
    /// Without its quotes.
    pub text: Cow<'l, str>,
    pub at: Range<usize>,
    starts_quoted: bool,
}

impl<'l> Word<'l> {
    pub fn plain(text: impl Into<Cow<'l, str>>, at: Range<usize>) -> Self {
        Self { text: text.into(), at, starts_quoted: true }
    }

    /// What follows the dashes, if this is a flag. A dash alone is punctuation, and one before a number is a minus.
    pub fn flag(&self) -> Option<&str> {
        let name = FLAG_MARKS.iter().find_map(|mark| self.text.strip_prefix(mark))?;
        (!self.starts_quoted && name.starts_with(char::is_alphabetic)).then_some(name)
    }
}

/// Reads words one at a time, so that the rest of a line can still be taken as typed.
#[derive(Clone)]
pub(crate) struct Words<'l> {
    line: &'l str,
    position: usize,
}

impl<'l> Words<'l> {
    pub fn new(line: &'l str) -> Self {
        Self { line, position: 0 }
    }

    /// All that has not been read yet.
    pub fn rest(&self) -> Word<'l> {
        let rest = self.line[self.position..].trim_start();
        Word::plain(rest, self.line.len() - rest.len()..self.line.len())
    }

    /// The next word, unless it is a flag.
    pub fn next_value(&mut self) -> Result<Option<Word<'l>>, SyntaxError> {
        let mut ahead = self.clone();
        let value = ahead.next().transpose()?.filter(|word| word.flag().is_none());
        if value.is_some() {
            *self = ahead;
        }
        Ok(value)
    }

    fn read_quoted(&mut self, start: usize) -> Result<Word<'l>, SyntaxError> {
        let (mut text, mut opened) = (String::new(), None);
        let mut letters = self.line[start..].char_indices().map(|(at, letter)| (start + at, letter)).peekable();
        self.position = self.line.len();
        while let Some((at, letter)) = letters.next() {
            match letter {
                _ if QUOTES.contains(&letter) => opened = opened.xor(Some(at)),
                '\\' if opened.is_some() => {
                    text.push(
                        letters.next_if(|(_, next)| *next == '\\' || QUOTES.contains(next)).map_or('\\', |it| it.1),
                    );
                }
                _ if letter.is_whitespace() && opened.is_none() => {
                    self.position = at;
                    break;
                }
                _ => text.push(letter),
            }
        }
        if let Some(at) = opened {
            let advice = "Add a \" after the words that it groups.";
            return Err(SyntaxError::new(at..self.line.len(), "This quote is never closed.", advice));
        }
        Ok(Word { text: text.into(), at: start..self.position, starts_quoted: self.line[start..].starts_with(QUOTES) })
    }
}

impl<'l> Iterator for Words<'l> {
    type Item = Result<Word<'l>, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.line[self.position..].trim_start();
        let start = self.line.len() - rest.len();
        let length = rest.find(|letter: char| letter.is_whitespace() || QUOTES.contains(&letter)).unwrap_or(rest.len());
        if rest[length..].starts_with(QUOTES) {
            return Some(self.read_quoted(start));
        }
        self.position = start + length;
        (length > 0).then(|| Ok(Word { text: rest[..length].into(), at: start..self.position, starts_quoted: false }))
    }
}
