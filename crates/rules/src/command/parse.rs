//! Reads a command from a line of text, or from a form's fields.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::{Deserialize, Deserializer};

use super::arguments::{Given, SyntaxError};
use super::catalog::{Command, Project, Verb, Wait};
use super::param::{Arity, Layout, Param, Values};
use super::spec::Options;
use super::words::{Word, Words};
use crate::value::code::Code;
use crate::value::limits;
use crate::value::name::{Name, is_control};
use crate::value::wording::did_you_mean;

impl FromStr for Verb {
    type Err = SyntaxError;

    fn from_str(word: &str) -> Result<Self, SyntaxError> {
        static BY_WORD: LazyLock<HashMap<&str, Verb>> =
            LazyLock::new(|| Verb::ALL.iter().flat_map(|verb| verb.spec().words().map(|word| (word, *verb))).collect());
        BY_WORD.get(word).or_else(|| BY_WORD.get(word.to_ascii_lowercase().as_str())).copied().ok_or_else(|| {
            let shown: String = word.chars().take(40).collect();
            let nearest = did_you_mean(&shown, Self::ALL.iter().map(|verb| verb.spec().word));
            let cause = format!("There is no command \"{shown}\".{nearest}");
            SyntaxError { code: Code::UnknownCommand, ..SyntaxError::new(0..0, cause, "`help` lists them all.") }
        })
    }
}

impl FromStr for Command {
    type Err = SyntaxError;

    fn from_str(line: &str) -> Result<Self, SyntaxError> {
        let end = line.trim_end().len();
        Arguments::of_line(line)?.finish(end)
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl Command {
    /// A command from a form's fields, in order. A field named `--flag` is that flag, and any other is the next
    /// positional word. Empty fields are left out, and a flag that takes no value ignores its field's.
    pub fn from_fields<'a>(
        verb: Verb,
        fields: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, SyntaxError> {
        let (mut arguments, mut bytes, mut left_empty) = (Arguments::new(verb), 0, None);
        for (name, value) in fields {
            bytes += value.len();
            within_limit(bytes)?;
            let text = value.replace(is_control, " ").into();
            match name.strip_prefix("--") {
                None if value.trim().is_empty() => left_empty = left_empty.or(arguments.next_positional()),
                None => arguments.add_positional(text, 0..0)?,
                Some(_) if value.trim().is_empty() => {}
                Some(flag) => {
                    let param = arguments.flag(flag, 0..0)?;
                    arguments.given.push(Given { param, text, at: 0..0 });
                }
            }
        }
        match left_empty.filter(|_| arguments.missing().is_some_and(|param| !param.is_flag)) {
            // The words after an empty one have moved up, so it is not the last that is missing.
            Some(param) => Err(missing(verb, param, 0)),
            None => arguments.finish(0),
        }
    }

    /// The reverse of [`Command::values`].
    fn from_values(
        verb: Verb,
        values: impl IntoIterator<Item = (&'static Param, String)>,
    ) -> Result<Self, SyntaxError> {
        let given = values.into_iter().map(|(param, text)| Given { param, text: text.into(), at: 0..0 });
        let given: Vec<_> = given.collect();
        Ok(Self { action: verb.read(&given)?, options: Options::read(&given)? })
    }

    /// The same command about other beings and places. A name for which `new` gives none stays.
    pub(crate) fn with_names(&self, new: impl Fn(Values, &Name) -> Option<Name>) -> Result<Self, SyntaxError> {
        let values = self.values().into_iter().map(|(param, text)| {
            if [Project::and_as, Wait::check].contains(&param)
                && let Some((name, rest)) = text.rsplit_once(':')
                && let Some(name) = name.parse().ok().and_then(|name| new(Values::Beings, &name))
            {
                return (param, format!("{name}:{rest}"));
            }
            let kind = Some(self.kind_of(param)).filter(|kind| matches!(kind, Values::Beings | Values::Places));
            let name = kind.and_then(|kind| new(kind, &text.parse().ok()?));
            (param, name.map_or(text, |name| name.to_string()))
        });
        Self::from_values(self.verb(), values)
    }

    /// The bytes of a line that hold the first value to pass a test.
    pub(crate) fn find_in(line: &str, test: impl Fn(&Param, &str) -> bool) -> Option<Range<usize>> {
        Arguments::of_line(line).ok()?.given.into_iter().find(|it| test(it.param, &it.text)).map(|it| it.at)
    }
}

fn within_limit(bytes: usize) -> Result<(), SyntaxError> {
    if bytes <= limits::LINE_BYTES {
        return Ok(());
    }
    let cause = format!("A command is at most {} bytes long. Shorten it.", limits::LINE_BYTES);
    Err(SyntaxError { code: Code::Limit, cause, advice: None, at: 0..0, param: None })
}

/// The error for a value that a command cannot do without. `end` is where its line ends.
pub(crate) fn missing(verb: Verb, param: &'static Param, end: usize) -> SyntaxError {
    let what = if param.is_flag { param.usage() } else { param.placeholder.to_string() };
    let advice = format!("`{verb}` needs {what}, as in `{}`.", verb.spec().example);
    SyntaxError { param: Some(param), ..SyntaxError::new(end..end, "Something is missing.", advice) }
}

/// The values of one command, each matched to its parameter and not yet read.
struct Arguments<'l> {
    verb: Verb,
    given: Vec<Given<'l>>,
    positionals: usize,
}

impl<'l> Arguments<'l> {
    fn new(verb: Verb) -> Self {
        Self { verb, given: Vec::new(), positionals: 0 }
    }

    fn of_line(line: &'l str) -> Result<Self, SyntaxError> {
        within_limit(line.len())?;
        let line = line.trim_end();
        if let Some((at, control)) = line.match_indices(is_control).next() {
            let cause = "A command is one line, with no control characters.";
            return Err(SyntaxError::new(at..at + control.len(), cause, "Take this one out."));
        }
        let mut words = Words::new(line);
        let first = words
            .next()
            .unwrap_or_else(|| Err(SyntaxError::new(0..0, "There is no command here.", "`help` lists them.")))?;
        let mut arguments = Self::new(first.text.parse().map_err(|error| SyntaxError { at: first.at, ..error })?);
        loop {
            if arguments.next_positional().is_some_and(|param| param.placeholder.layout == Layout::RestOfLine) {
                let rest = words.rest();
                if !rest.text.is_empty() {
                    arguments.add_positional(rest.text, rest.at)?;
                }
                return Ok(arguments);
            }
            let Some(word) = words.next().transpose()? else { return Ok(arguments) };
            match word.flag() {
                Some(flag) => arguments.add_flag(flag, word.at.clone(), &mut words)?,
                None => arguments.add_positional(word.text, word.at)?,
            }
        }
    }

    fn next_positional(&self) -> Option<&'static Param> {
        self.verb.spec().positional(self.positionals)
    }

    fn add_positional(&mut self, text: Cow<'l, str>, at: Range<usize>) -> Result<(), SyntaxError> {
        let Some(param) = self.next_positional() else {
            let advice = format!("Put quotes around a name of several words, in `{}`.", self.verb.spec().usage());
            return Err(SyntaxError::new(at, format!("\"{text}\" is one word too many."), advice));
        };
        self.positionals += 1;
        let joins = param.takes_the_rest() && !param.repeats();
        match self.given.iter_mut().rfind(|it| joins && it.param == param) {
            Some(earlier) => {
                earlier.text.to_mut().extend([" ", &text]);
                earlier.at.end = at.end;
            }
            None => self.given.push(Given { param, text, at }),
        }
        Ok(())
    }

    /// The flag with this name, if the command can take it now.
    fn flag(&self, name: &str, at: Range<usize>) -> Result<&'static Param, SyntaxError> {
        let (verb, spec) = (self.verb, self.verb.spec());
        let Some(flag) = spec.flag(name) else {
            let nearest = did_you_mean(name, spec.flags().map(|flag| flag.name)).replacen('"', "\"--", 1);
            let cause = format!("`{verb}` has no flag --{name}.{nearest}");
            return Err(SyntaxError::new(at, cause, format!("`help {verb}` lists its flags.")));
        };
        if !flag.repeats() && self.given.iter().any(|it| it.param == flag) {
            return Err(SyntaxError::new(at, format!("{flag} is given twice."), "Keep one."));
        }
        Ok(flag)
    }

    fn add_flag(&mut self, typed: &str, at: Range<usize>, words: &mut Words<'l>) -> Result<(), SyntaxError> {
        let (name, attached) = typed.split_once('=').map_or((typed, None), |(name, value)| (name, Some(value)));
        let param = self.flag(name, at.clone())?;
        let mut value = match (param.arity, attached) {
            (Arity::Switch, Some(_)) => {
                return Err(SyntaxError::new(at, format!("{param} takes no value."), "Give it alone."));
            }
            (Arity::Switch, None) => Word::plain("", at),
            (_, Some(value)) => Word::plain(value.to_owned(), at),
            (_, None) => words.next_value()?.ok_or_else(|| {
                SyntaxError::new(at, format!("{param} needs a value."), format!("Type it as {}.", param.usage()))
            })?,
        };
        loop {
            // People type a list as `3, 7` as often as `3,7`.
            let goes_on = param.placeholder.layout == Layout::CommaList && value.text.ends_with(',');
            self.given.push(Given { param, text: value.text, at: value.at });
            match if goes_on { words.next_value()? } else { None } {
                Some(next) => value = next,
                None => return Ok(()),
            }
        }
    }

    fn missing(&self) -> Option<&'static Param> {
        let is_missing = |param: &&Param| param.is_required() && self.given.iter().all(|it| it.param != *param);
        self.verb.spec().params.iter().copied().find(is_missing)
    }

    fn finish(self, end: usize) -> Result<Command, SyntaxError> {
        match self.missing() {
            Some(param) => Err(missing(self.verb, param, end)),
            None => Ok(Command { action: self.verb.read(&self.given)?, options: Options::read(&self.given)? }),
        }
    }
}
