//! JSON of any shape. An object with hit dice or a level is a being, and its keys are labels like any others.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::entry::{Entry, Passage};
use crate::label::{self, Field, SpellList};
use crate::problem::excerpt;
use crate::source::line_ends;
use crate::spells::Listed;
use crate::{Fault, Import, foundry, limits, spells, value, words};

/// What tells a Foundry document from other JSON.
#[derive(Default, Deserialize)]
struct Envelope<'a> {
    /// NeDB appends a line for each change, so the last line for an id is the true one.
    #[serde(rename = "_id", borrow)]
    id: Option<Cow<'a, str>>,
    #[serde(rename = "type")]
    sort: Option<IgnoredAny>,
    #[serde(borrow)]
    system: Option<&'a RawValue>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

impl Envelope<'_> {
    fn is_foundry(&self) -> bool {
        self.sort.is_some() && self.system.or(self.data).is_some_and(|it| it.get().starts_with('{'))
    }
}

pub(crate) fn is_json(text: &str) -> bool {
    pattern!(r#"^\s*(//.*\s*)?(\[\s*)?\{\s*""#).is_match(text)
}

pub(crate) fn read(text: &str, file_stem: Option<&str>, import: &mut Import) {
    let mut documents = Vec::new();
    let mut latest = HashMap::new();
    for (line, json) in split(text, import) {
        let envelope: Envelope = serde_json::from_str(json).unwrap_or_default();
        let document = (line, json, envelope.is_foundry());
        match envelope.id.map(|id| latest.entry(id)) {
            Some(Slot::Occupied(slot)) => documents[*slot.get()] = document,
            slot => {
                slot.map(|slot| slot.or_insert(documents.len()));
                documents.push(document);
            }
        }
    }
    let file_stem = file_stem.filter(|_| documents.len() == 1);
    for (line, json, is_foundry) in documents {
        let outcome = match is_foundry {
            _ if import.is_stopped() => break,
            true if json.len() > limits::ACTOR_BYTES => {
                import.report(line, None, Fault::BigActor);
                continue;
            }
            true => serde_json::from_str(json).map(|actor| foundry::add(&actor, line, import)),
            false => serde_json::from_str(json).and_then(|json| Walk { import, file_stem }.visit(json, None, line, 0)),
        };
        outcome.unwrap_or_else(|error| report(&error, line, import));
    }
}

/// Each document with its line, from one object, an array of them, or one on each line.
fn split<'a>(text: &'a str, import: &mut Import) -> Vec<(usize, &'a str)> {
    let is_whole = |line: &str| line.starts_with("{\"") && line.trim_end().ends_with('}');
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    if lines().take(2).any(|(_, line)| is_whole(line)) && !text.trim_start().starts_with('[') {
        return lines().collect();
    }
    let stream = serde_json::Deserializer::from_str(text);
    let mut documents: Vec<&RawValue> = Vec::new();
    let outcome = if text.trim_start().starts_with('[') {
        stream.into_iter().try_for_each(|array| array.map(|array: Vec<&RawValue>| documents.extend(array)))
    } else {
        stream.into_iter().try_for_each(|json| json.map(|json| documents.push(json)))
    };
    outcome.unwrap_or_else(|error| report(&error, 1, import));
    let mut line_of = lines_in(text, 1);
    documents.into_iter().map(|json| (line_of(json), json.get())).collect()
}

/// Gives the line of each part of a text that starts on `line`. The parts are asked for in order.
fn lines_in(text: &str, mut line: usize) -> impl FnMut(&RawValue) -> usize {
    let mut counted = 0;
    move |part| {
        let start = part.get().as_ptr().addr() - text.as_ptr().addr();
        (counted, line) = (start, line + line_ends(&text[counted..start]));
        line
    }
}

pub(crate) fn report(error: &serde_json::Error, first_line: usize, import: &mut Import) {
    let message = error.to_string();
    let reason = excerpt(message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason));
    import.report(first_line + error.line().saturating_sub(1), None, Fault::Syntax { format: "JSON", reason });
}

struct Walk<'a> {
    import: &'a mut Import,
    file_stem: Option<&'a str>,
}

impl Walk<'_> {
    /// Adds the being that a value is, or those that it holds. The key that it is under names one with no name.
    fn visit(&mut self, json: &RawValue, key: Option<&str>, line: usize, depth: usize) -> serde_json::Result<()> {
        let text = json.get();
        let parts: Vec<(Option<String>, &RawValue)> = if depth > limits::JSON_DEPTH || self.import.is_stopped() {
            return Ok(());
        } else if text.starts_with('[') {
            serde_json::from_str::<Vec<&RawValue>>(text)?.into_iter().map(|part| (None, part)).collect()
        } else if text.starts_with('{') {
            let members: HashMap<String, &RawValue> = serde_json::from_str(text)?;
            let is_labelled = |(key, part): (&String, &&RawValue)| {
                label::whole(key).is_some_and(|it| it == Field::Name || it.is_key()) && !part.get().starts_with('[')
            };
            if members.iter().any(is_labelled) && text.len() <= limits::ACTOR_BYTES && self.add(text, key, line)? {
                return Ok(());
            }
            let mut parts: Vec<_> = members.into_iter().map(|(key, part)| (Some(key), part)).collect();
            parts.sort_by_key(|(_, part)| part.get().as_ptr());
            parts
        } else {
            return Ok(());
        };
        let mut line_of = lines_in(text, line);
        for (inner, part) in &parts {
            // In {"Mote": {"stats": {"hd": 2}}} the name is the outer key.
            let inner = inner.as_deref().and_then(|it| if words::is_part(it) { key } else { Some(it) });
            self.visit(part, inner, line_of(part), depth + 1)?;
        }
        Ok(())
    }

    /// Adds an object if it is a being, and says whether it was.
    fn add(&mut self, object: &str, key: Option<&str>, line: usize) -> serde_json::Result<bool> {
        let mut entry = Entry { line, ..Entry::default() };
        gather(&serde_json::from_str(object)?, &mut entry);
        if !entry.is_being() {
            return Ok(false);
        }
        match (entry.get(Field::Name).map(|name| name.text.clone()), key, self.file_stem) {
            (Some(name), ..) => entry.name = name,
            (None, Some(key), _) => entry.name = key.replace('_', " ").into(),
            (None, None, Some(stem)) => entry.name_after_file(stem),
            (None, None, None) => {}
        }
        self.import.add(&entry);
        Ok(true)
    }
}

/// Takes an object's labelled values, and then those of its parts, such as `stats`, that are not beings or things.
fn gather(object: &Map<String, Value>, entry: &mut Entry) {
    let mut parts = Vec::new();
    let is_outermost = entry.values.is_empty();
    for (key, part) in object {
        match (label::whole(key), written(part), part) {
            (Some(Field::Spells(list)), _, part) => gather_spells(part, list, entry),
            // "name" beats "monster" and "character", which may say something else.
            (Some(Field::Name), ..) if !key.eq_ignore_ascii_case("name") && object.contains_key("name") => {}
            (Some(field), Some(text), _) if is_outermost || !entry.has(field) => entry.push(field, text, entry.line),
            // Only that it has attacks matters, as a sign of its role.
            (Some(Field::Attacks), None, Value::Array(items)) => {
                items.iter().filter_map(written).for_each(|name| entry.push(Field::Attacks, name, entry.line));
            }
            (Some(Field::Special), None, Value::Array(items)) => entry.passages.extend(items.iter().map(|item| {
                let text = written(&item["description"]).or_else(|| written(&item["desc"])).unwrap_or_default();
                Passage { title: written(item).map(Cow::Owned), text: text.into() }
            })),
            (_, _, Value::Object(part)) if words::is_part(key) || !part.contains_key("name") => parts.push((key, part)),
            _ => {}
        }
    }
    let is_only_named = entry.values.iter().all(|found| found.field == Field::Name);
    for (key, part) in parts {
        let is_being = has_dice(part) && is_only_named && !words::is_part(key);
        if !is_being && !part.values().filter_map(Value::as_object).any(has_dice) {
            gather(part, entry);
        }
    }
}

fn has_dice(object: &Map<String, Value>) -> bool {
    object.keys().any(|key| matches!(label::whole(key), Some(Field::HitDice | Field::Level)))
}

/// Takes spells from a string, an array, objects with a name, or an object with a key for each level or list.
fn gather_spells(part: &Value, list: SpellList, entry: &mut Entry) {
    match part {
        Value::String(text) => entry.push(Field::Spells(list), text.clone(), entry.line),
        Value::Array(items) if items.is_empty() => entry.push(Field::Spells(list), "", entry.line),
        Value::Array(items) => items.iter().for_each(|item| gather_spells(item, list, entry)),
        Value::Object(spell) if spell.contains_key("name") => {
            let level = written(&part["level"]).or(list.level.map(|level| level.to_string()));
            let spell = Listed { name: written(&part["name"]).unwrap_or_default(), level, copies: 1 };
            let is_unprepared = ["prepared", "memorized", "memorised"].iter().any(|key| part[key] == false);
            entry.spells.extend((!is_unprepared).then_some((list.holding, spell)));
        }
        Value::Object(lists) => {
            for (key, part) in lists {
                let inner = match (label::whole(key), spells::level_heading(&key.replace('_', " "))) {
                    (Some(Field::Spells(inner)), _) => inner.within(list),
                    (_, Some((level, _))) => SpellList { level: Some(level), ..list },
                    _ => list,
                };
                gather_spells(part, inner, entry);
            }
        }
        _ => {}
    }
}

/// A value as text: bare, wrapped as in `{"score": 9}`, or a list of words.
fn written(part: &Value) -> Option<String> {
    match part {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        Value::Array(items) => {
            let words: Vec<_> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
            Some(words.join("\n")).filter(|text| !value::is_blank(text))
        }
        Value::Object(wrapper) => ["value", "score", "total", "base", "number", "count", "name", "full", "en"]
            .iter()
            .find_map(|it| written(wrapper.get(*it)?)),
        _ => None,
    }
}
