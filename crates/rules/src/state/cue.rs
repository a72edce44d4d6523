//! What a sentence of the log reports, as data, so that a page can show it happening.

use serde::{Deserialize, Serialize};

use crate::value::name::{Name, Text};

/// It holds nothing that its sentence's audience may not know.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Cue {
    Attack {
        /// None if it is unseen.
        attacker: Option<Name>,
        victim: Name,
        idea: Option<Text>,
        cord: bool,
        /// For those who see the attacker's numbers.
        roll: Option<Roll>,
        /// Why the roll had an edge.
        reason: Option<String>,
        hit: bool,
    },
    /// A roll for a new form, for those who see the being's numbers.
    Shift {
        being: Name,
        face: u32,
        success: bool,
    },
    Thought {
        being: Name,
        heard: String,
    },
    /// A spirit touches a thing, or creates it.
    Reach {
        being: Name,
        thing: Name,
    },
}

/// The d20s of an attack.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Roll {
    pub faces: Vec<u32>,
    pub kept: u32,
}
