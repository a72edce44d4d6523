//! Builds a command line from values, so that users' text can never become a flag or another word.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use super::catalog;
use super::words::QUOTES;
use crate::name::is_control;

/// Text as one word of a command.
pub fn quote(text: &str) -> Cow<'_, str> {
    let is_special = |letter: char| letter.is_whitespace() || letter.is_control() || QUOTES.contains(&letter);
    if !(text.is_empty() || text.contains(is_special) || text.starts_with(['—', '–']) || text.starts_with("--")) {
        return text.into();
    }
    let mut quoted = String::from('"');
    for letter in one_line(text) {
        if letter == '\\' || QUOTES.contains(&letter) {
            quoted.push('\\');
        }
        quoted.push(letter);
    }
    (quoted + "\"").into()
}

fn one_line(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|letter| if is_control(letter) { ' ' } else { letter })
}

/// A command line under construction. Its `Display` is the line.
///
/// ```
/// use silvercord_rules::Draft;
///
/// let line = Draft::new("shift").word("Volg").word("Mighty Wolf").flag("dice", 13).switch("once");
/// assert_eq!(line.to_string(), r#"shift Volg "Mighty Wolf" --dice 13 --once"#);
/// ```
#[derive(Debug, Clone)]
pub struct Draft {
    command: String,
    words: Vec<String>,
    flags: String,
}

impl Draft {
    /// Starts with the command's word.
    pub fn new(command: &str) -> Self {
        Self { command: command.to_owned(), words: Vec::new(), flags: String::new() }
    }

    /// A command from a form's fields, in order. A field named `--flag` is that flag, and any other is the next
    /// positional word. Empty fields are left out, and a flag that takes no value ignores its field's.
    pub fn from_fields<'a>(command: &str, fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let takes_value =
            |name| catalog::find(command).and_then(|spec| spec.flag(name)).is_none_or(|it| it.value().is_some());
        let filled = fields.into_iter().filter(|(_, value)| !value.trim().is_empty());
        filled.fold(Self::new(command), |draft, (field, value)| match field.strip_prefix("--") {
            Some(name) if takes_value(name) => draft.flag(name, value),
            Some(name) => draft.switch(name),
            None => draft.word(value),
        })
    }

    /// Adds the next positional word, or the command's free text.
    #[must_use]
    pub fn word(mut self, word: impl Display) -> Self {
        self.words.push(word.to_string());
        self
    }

    /// Adds a flag that takes no value.
    #[must_use]
    pub fn switch(mut self, name: &str) -> Self {
        self.flags += " --";
        self.flags += &quote(name);
        self
    }

    /// Adds a flag with its value.
    #[must_use]
    pub fn flag(self, name: &str, value: impl Display) -> Self {
        let mut draft = self.switch(name);
        draft.flags.push(' ');
        draft.flags += &quote(&value.to_string());
        draft
    }

    /// Adds a flag once for each value, so not at all for `None`.
    #[must_use]
    pub fn flags(self, name: &str, values: impl IntoIterator<Item: Display>) -> Self {
        values.into_iter().fold(self, |draft, value| draft.flag(name, value))
    }
}

impl Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text_starts = catalog::find(&self.command).and_then(|spec| spec.params().position(|it| it.is_free_text()));
        // Free text runs to the end of the line, so flags must come before it.
        let (before, after) = if text_starts.is_some() { (self.flags.as_str(), "") } else { ("", self.flags.as_str()) };
        write!(f, "{}{before}", quote(&self.command))?;
        for (index, word) in self.words.iter().enumerate() {
            f.write_char(' ')?;
            if text_starts.is_some_and(|start| index >= start) {
                one_line(word).try_for_each(|letter| f.write_char(letter))?;
            } else {
                f.write_str(&quote(word))?;
            }
        }
        f.write_str(after)
    }
}
