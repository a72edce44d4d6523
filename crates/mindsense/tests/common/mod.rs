//! Short ways to hear a thought at a table with no beings.

use silvercord_mindsense::{Listener, Phrase};

pub fn hear(thought: &str, phrases: &[Phrase]) -> Option<String> {
    Listener { phrases, names: &[] }.hear(thought)
}

pub fn translate(thought: &str, phrases: &[Phrase]) -> String {
    Listener { phrases, names: &[] }.translate(thought)
}
