//! A place, with its symbol and what is in it.

use silvercord_rules::command::{Dream, EditPlace};

use crate::Idea;
use crate::tables::{CONTENTS, PLACES, parse};

pub(crate) fn dream(seed: u32, Dream { at, hidden, .. }: &Dream) -> Idea {
    let &[name, symbol, inside] = PLACES.row(seed) else { unreachable!("a place has three columns") };
    let contents = CONTENTS.row(seed)[0];
    let (symbol_text, note) = (Some(parse(symbol)), Some(parse(&format!("{inside} {contents}"))));
    let place =
        EditPlace { symbol: symbol_text, note, within: at.clone(), hidden: *hidden, ..EditPlace::new(parse(name)) };
    let facts = vec![("From afar", symbol.to_owned()), ("Inside", contents.to_owned())];
    Idea { name: parse(name), looks: symbol.to_owned(), about: inside.to_owned(), facts, seed, command: place.into() }
}
