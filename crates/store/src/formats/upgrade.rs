//! Reading JSON of an earlier format: finding each value that a change is about.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Formats;

/// The events that each set one item of a collection: the event, the item's index in it, and the table's field.
/// Any other event sets the table's field of its own name.
const ITEM_EVENTS: [(&str, usize, &str); 4] =
    [("being", 1, "beings"), ("place", 1, "places"), ("ruling", 0, "rulings"), ("seat", 1, "seats")];

/// A kind of saved JSON text.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Document {
    Entry,
    /// An entry's reverse events, and the cursor before it.
    Undoing,
    Snapshot,
    Monster,
}

impl Formats {
    /// Parses text that was saved in `format`.
    pub fn read<T: DeserializeOwned>(self, document: Document, format: u32, text: &str) -> serde_json::Result<T> {
        serde_json::from_str(&self.upgrade(document, format, text)?)
    }

    /// The same document in the newest format.
    pub fn upgrade(self, document: Document, format: u32, text: &str) -> serde_json::Result<Cow<'_, str>> {
        let mut changes = self.after(format).flat_map(|format| format.changes).peekable();
        if changes.peek().is_none() {
            return Ok(Cow::Borrowed(text));
        }
        let mut json: Value = serde_json::from_str(text)?;
        for (name, change) in changes {
            document.find(name, &mut json).into_iter().filter(|value| !value.is_null()).for_each(change);
        }
        Ok(Cow::Owned(json.to_string()))
    }
}

impl Document {
    /// Every value in `json` that a change of this name is about.
    pub(super) fn find<'a>(self, name: &str, json: &'a mut Value) -> Vec<&'a mut Value> {
        let in_events = |events| items(events).into_iter().filter_map(|event| in_event(name, event)).collect();
        match (self, name) {
            (Self::Entry, "entry") | (Self::Monster, "bestiary") => vec![json],
            (Self::Monster, _) => Vec::new(),
            (Self::Entry, _) => in_events(json.get_mut("events")),
            (Self::Undoing, _) => in_events(json.get_mut(0)),
            (Self::Snapshot, _) => json.get_mut("table").map(|table| in_table(name, table)).unwrap_or_default(),
        }
    }
}

fn in_event<'a>(name: &str, event: &'a mut Value) -> Option<&'a mut Value> {
    if let Some(part) = name.strip_prefix("being/") {
        let holder = if event.get("part").is_some() { "part" } else { "being" };
        return event.get_mut(holder)?.get_mut(1)?.get_mut(part);
    }
    match ITEM_EVENTS.iter().find(|(event, ..)| *event == name) {
        Some((_, index, _)) => event.get_mut(name)?.get_mut(index),
        None => event.get_mut(name),
    }
}

fn in_table<'a>(name: &str, table: &'a mut Value) -> Vec<&'a mut Value> {
    if let Some(part) = name.strip_prefix("being/") {
        return in_table("being", table).into_iter().filter_map(|being| being.get_mut(part)).collect();
    }
    match ITEM_EVENTS.iter().find(|(event, ..)| *event == name) {
        Some((.., field)) => items(table.get_mut(field)),
        None => table.get_mut(name).into_iter().collect(),
    }
}

fn items(collection: Option<&mut Value>) -> Vec<&mut Value> {
    match collection {
        Some(Value::Array(items)) => items.iter_mut().collect(),
        Some(Value::Object(items)) => items.values_mut().collect(),
        _ => Vec::new(),
    }
}
