//! Every format that has been saved in, and how each differs from the one before.
//!
//! A new field needs only `#[serde(default)]`, and a new variant needs nothing. Any other change to a saved type's JSON
//! is one [`Change`] in the newest format's list:
//!
//! ```text
//! ("being/sheet", |sheet| sheet["silver"] = json!({ "coins": sheet["silver"] })),
//! ```
//!
//! It then applies wherever that type is read from an earlier format: in entries, their reverse events, snapshots and
//! exports. Saved rows are never rewritten, so their checksums stand.

mod upgrade;

use serde_json::Value;

pub(crate) use upgrade::Document;

/// A format that has been released never changes.
pub(crate) const FORMATS: Formats = Formats(&[
    Format { sql: include_str!("1.sql"), changes: &[] },
    Format { sql: include_str!("2.sql"), changes: &[] },
]);

/// What changed, and a function that turns one such value's old JSON into the new. It is never given `null`.
///
/// | name | value |
/// |---|---|
/// | an event's, such as `place` or `rules` | the piece of the table that the event sets |
/// | `being/` and a part's, such as `being/sheet` | that part of a being |
/// | `entry` | a whole entry of the log |
/// | `bestiary` | a monster in the bestiary |
///
/// Changes apply in order, so each sees the JSON as the ones above it left it.
pub(crate) type Change = (&'static str, fn(&mut Value));

/// What takes a file from the format before to this one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Format {
    pub sql: &'static str,
    pub changes: &'static [Change],
}

/// Formats 1, 2, 3… in order.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Formats(pub &'static [Format]);

impl Formats {
    /// The number of the one that is written.
    pub fn newest(self) -> u32 {
        self.0.len() as u32
    }

    /// The steps from `format` to the newest.
    pub fn after(self, format: u32) -> impl Iterator<Item = &'static Format> {
        self.0.iter().skip(format as usize)
    }
}

#[cfg(test)]
mod tests;
