//! What the speaker of a command gets back.

use std::fmt::Debug;
use std::sync::Arc;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::command::Command;
use crate::refusal::{Refusal, Result};
use crate::state::Sentence;

/// The answer to an accepted command.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    /// What a person reads.
    pub lines: Vec<Sentence>,
    /// Other ways to give the command, if it did less than the speaker may have meant.
    pub offers: Vec<Command>,
    fields: Vec<(&'static str, Arc<dyn ReplyField>)>,
}

/// Data for programs. It becomes JSON only if the reply does, so a person at a terminal never waits for that.
pub trait ReplyField: Debug + Send + Sync + 'static {
    /// The data as JSON.
    fn to_json(&self) -> Box<RawValue>;
}

impl<T: Serialize + Debug + Send + Sync + 'static> ReplyField for T {
    fn to_json(&self) -> Box<RawValue> {
        serde_json::value::to_raw_value(self).expect("reply fields are plain data")
    }
}

impl Reply {
    /// A reply with these lines and no other fields.
    pub fn new(lines: Vec<Sentence>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// Adds a field for programs, such as `being` or `odds`.
    #[must_use]
    pub fn with(mut self, key: &'static str, value: impl ReplyField) -> Self {
        self.add(key, value);
        self
    }

    pub(crate) fn add(&mut self, key: &'static str, value: impl ReplyField) {
        self.fields.push((key, Arc::new(value)));
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("text", &self.lines.iter().map(Sentence::to_string).collect::<Vec<_>>())?;
        self.fields.iter().try_for_each(|(key, value)| object.serialize_entry(key, &value.to_json()))?;
        if !self.offers.is_empty() {
            object.serialize_entry("offers", &self.offers)?;
        }
        object.end()
    }
}

/// A command's result as JSON: `ok`, and then the reply's or the refusal's fields.
#[derive(Debug, Serialize)]
pub struct ReplyJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    ok: bool,
    #[serde(flatten)]
    reply: Option<&'a Reply>,
    #[serde(flatten)]
    refusal: Option<&'a Refusal>,
}

impl<'a> ReplyJson<'a> {
    /// `line` is the command's line number, if it came from a script.
    pub fn new(line: Option<usize>, result: Result<&'a Reply, &'a Refusal>) -> Self {
        Self { line, ok: result.is_ok(), reply: result.ok(), refusal: result.err() }
    }
}
