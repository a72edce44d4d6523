//! The referee's ticks, corrections and answers.

use std::collections::HashMap;

use serde::Deserialize;

/// The answer that makes a being of a doubted line.
pub(super) const A_BEING: &str = "being";

/// Each control of the grid that the referee has changed, by its name. An unticked box holds nothing.
///
/// A tick that is not here follows the one for all of its sort, whose name its own ends with.
#[derive(Debug, Default, Deserialize)]
pub struct Edits(HashMap<String, String>);

impl Edits {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(super) fn is_ticked(&self, name: &str, all: &str, usually: bool) -> bool {
        self.get(name).or(self.get(all)).map_or(usually, |value| !value.is_empty())
    }
}
