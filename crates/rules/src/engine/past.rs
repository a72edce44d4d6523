//! How a game reaches its earlier records.

use std::borrow::Cow;

use crate::refusal::{Refusal, Result};
use crate::state::Record;
use crate::value::code::Code;

/// Wherever a game's earlier records are kept.
pub trait Past {
    /// The record with this number. Failure is a [`Code::Storage`] refusal.
    fn record(&self, number: u64) -> Result<Cow<'_, Record>, Refusal>;
}

impl Past for Vec<Record> {
    fn record(&self, number: u64) -> Result<Cow<'_, Record>, Refusal> {
        let record = usize::try_from(number).ok().and_then(|number| self.get(number.checked_sub(1)?));
        record.map(Cow::Borrowed).ok_or_else(|| Refusal::new(Code::Storage, format!("The log has no entry {number}.")))
    }
}
