//! A line that fits its command's usage, from which typed values are read.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use super::words::{Word, Words};
use super::{Flag, Spec, catalog};
use crate::keyword::did_you_mean;
use crate::limits;
use crate::name::{fold, is_control};
use crate::refusal::{Code, Refusal, Result, require};

pub(crate) struct Args<'l> {
    pub spec: &'static Spec,
    pub line: &'l str,
    words: Vec<Word<'l>>,
    flags: Vec<(&'static str, Word<'l>)>,
    read: Cell<usize>,
}

fn syntax(at: Range<usize>, message: String) -> Refusal {
    Refusal::new(Code::Syntax, message).at(at)
}

fn bad_value(at: Range<usize>, error: impl Display) -> Refusal {
    Refusal::new(Code::BadValue, error.to_string()).at(at)
}

fn value<T: FromStr<Err: Display>>(word: &Word) -> Result<T> {
    word.text.parse().map_err(|error| bad_value(word.at.clone(), error))
}

impl<'l> Args<'l> {
    pub fn parse(line: &'l str) -> Result<Self> {
        require!(
            line.len() <= limits::LINE_BYTES,
            Limit,
            "A command is at most {} bytes long. Shorten it.",
            limits::LINE_BYTES
        );
        let line = line.trim_end();
        if let Some((at, control)) = line.match_indices(is_control).next() {
            return Err(syntax(
                at..at + control.len(),
                "A command is one line, with no control characters. Take this one out.".into(),
            ));
        }
        let mut words = Words::new(line);
        let first =
            words.next().unwrap_or_else(|| Err(syntax(0..0, "There is no command here. `help` lists them.".into())))?;
        let spec = catalog::named(&first.text).map_err(|refusal| refusal.at(first.at))?;

        let mut args = Self { spec, line, words: Vec::new(), flags: Vec::new(), read: Cell::new(0) };
        loop {
            let param = spec.param(args.words.len());
            if param.is_some_and(|param| param.is_free_text()) {
                args.words.extend(Some(words.rest()).filter(|text| !text.text.is_empty()));
                break;
            }
            let Some(word) = words.next().transpose()? else { break };
            if word.flag().is_some() {
                args.take_flag(&word, &mut words)?;
            } else if param.is_some() {
                args.words.push(word);
            } else {
                let message = format!(
                    "\"{}\" is one word too many for `{}`. Put quotes around a name of several words.",
                    word.text, spec.usage
                );
                return Err(syntax(word.at, message));
            }
        }
        match spec.params().nth(args.words.len()).filter(|param| !param.is_optional()) {
            Some(param) => Err(args.missing(param.label())),
            None => Ok(args),
        }
    }

    fn take_flag(&mut self, word: &Word<'l>, words: &mut Words<'l>) -> Result {
        let typed = word.flag().unwrap_or_default();
        let (name, attached) = typed.split_once('=').map_or((typed, None), |(name, value)| (name, Some(value)));
        let fault = |message| Err(syntax(word.at.clone(), message));
        let Some(flag) = self.spec.flag(name) else {
            let command = self.spec.name();
            let hint = did_you_mean(name, self.spec.flags().map(Flag::name)).replacen('"', "\"--", 1);
            return fault(format!("`{command}` has no flag --{name}.{hint} `help {command}` lists its flags."));
        };
        let name = flag.name();
        if !flag.repeats() && self.has(name) {
            return fault(format!("--{name} is given twice. Keep one."));
        }
        let value = match (flag.value(), attached) {
            (None, Some(_)) => return fault(format!("--{name} takes no value. Give it alone.")),
            (_, Some(value)) => Word::plain(value.to_owned(), word.at.clone()),
            (None, None) => Word::plain("", word.at.clone()),
            (Some(label), None) => match words.next().transpose()? {
                Some(value) if value.flag().is_none() => value,
                _ => return fault(format!("--{name} needs a value after it: {label}.")),
            },
        };
        // People type a list as `3, 7` as often as `3,7`.
        let mut goes_on = flag.0.ends_with(",...") && value.text.ends_with(',');
        self.flags.push((name, value));
        while goes_on && words.clone().next().is_some_and(|next| next.is_ok_and(|next| next.flag().is_none())) {
            let Some(more) = words.next().transpose()? else { break };
            goes_on = more.text.ends_with(',');
            self.flags.push((name, more));
        }
        Ok(())
    }

    fn missing(&self, what: &str) -> Refusal {
        let end = self.line.len();
        syntax(end..end, format!("`{}` needs {what}, as in `{}`.", self.spec.name(), self.spec.example))
    }

    /// The next positional word.
    pub fn next<T: FromStr<Err: Display>>(&self) -> Result<T> {
        self.maybe()?.ok_or_else(|| self.missing("more"))
    }

    /// The next positional word, if there is one.
    pub fn maybe<T: FromStr<Err: Display>>(&self) -> Result<Option<T>> {
        self.words.get(self.read.replace(self.read.get() + 1)).map(value).transpose()
    }

    /// Each of the remaining positional words.
    pub fn rest<T: FromStr<Err: Display>>(&self) -> Result<Vec<T>> {
        self.words.iter().skip(self.read.get()).map(value).collect()
    }

    /// The remaining positional words as one value, such as `1h 30m`.
    pub fn joined<T: FromStr<Err: Display>>(&self) -> Result<T> {
        self.joined_with(str::parse)
    }

    pub fn joined_with<T, E: Display>(&self, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T> {
        let words = self.words.get(self.read.get()..).unwrap_or_default();
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return Err(self.missing("more")) };
        let text = words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ");
        parse(&text).map_err(|error| bad_value(first.at.start..last.at.end, error))
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|(name, _)| *name == flag)
    }

    pub fn flag<T: FromStr<Err: Display>>(&self, flag: &str) -> Result<Option<T>> {
        self.values(flag).next().map(value).transpose()
    }

    pub fn required<T: FromStr<Err: Display>>(&self, flag: &str) -> Result<T> {
        self.flag(flag)?.ok_or_else(|| self.missing(self.spec.flag(flag).map_or(flag, |flag| flag.0)))
    }

    /// The value of each time that a flag was given.
    pub fn each<T: FromStr<Err: Display>>(&self, flag: &str) -> Result<Vec<T>> {
        self.values(flag).map(value).collect()
    }

    /// The items of a flag whose value is a list with commas.
    pub fn list<T: FromStr<Err: Display>>(&self, flag: &str) -> Result<Vec<T>> {
        let item = |word: &Word, item: &str| value(&Word::plain(item, word.at.clone()));
        self.values(flag).flat_map(|word| items(&word.text).map(move |it| item(word, it))).collect()
    }

    /// The remaining positional words, read as a list with or without commas.
    pub fn rest_as_list<T: FromStr<Err: Display>>(&self) -> Result<Vec<T>> {
        let words = self.words.iter().skip(self.read.get());
        words.flat_map(|word| items(&word.text).map(|it| value(&Word::plain(it, word.at.clone())))).collect()
    }

    /// Every flag that was given, with its value.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.flags.iter().map(|(name, word)| (*name, &*word.text))
    }

    fn values(&self, flag: &str) -> impl Iterator<Item = &Word<'l>> {
        self.flags.iter().filter(move |(name, _)| *name == flag).map(|(_, word)| word)
    }

    /// Points a refusal about a name at the word that held it.
    pub fn locate(&self, mut refusal: Refusal) -> Refusal {
        if let Some(name) = refusal.word.take() {
            let mut words = self.words.iter().chain(self.flags.iter().map(|(_, word)| word));
            refusal.at = words.find(|word| fold(word.text.trim()) == name.key()).map(|word| word.at.clone());
        }
        refusal
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ']).filter(|item| !item.is_empty())
}
