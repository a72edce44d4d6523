//! How words would be drawn, and the edge that two forms would be offered.

use serde_json::json;
use silvercord_symbols::Symbol;

use crate::access::sight::Viewpoint;
use crate::command::{ShowMatchup, ShowSymbol};
use crate::mechanics::combat::Edge;
use crate::mechanics::suggestion::Suggestion;
use crate::refusal::Result;
use crate::state::{Sentence, Tone};
use crate::transaction::Reply;
use crate::value::wording::listed;
use crate::view;

pub(crate) fn symbol(_: &Viewpoint, ShowSymbol { text }: &ShowSymbol) -> Result<Reply> {
    let shows = Symbol::read(text.as_str()).shows();
    let answer = match shows.split_first() {
        None => format!("No picture fits “{text}”, so it gets a sigil."),
        Some((main, [])) => format!("“{text}” shows: {main}."),
        Some((main, rest)) => format!("“{text}” shows: {main}, with {}.", listed(rest, "and")),
    };
    Ok(Reply::new(vec![Sentence::new(Tone::Story, answer)]).with("symbol", json!({ "shows": shows })))
}

pub(crate) fn matchup(viewpoint: &Viewpoint, ShowMatchup { first, second }: &ShowMatchup) -> Result<Reply> {
    let found = view::suggestion(&view::known_rulings(viewpoint), first, second);
    let found =
        found.unwrap_or_else(|| Suggestion { edge: Edge::None, why: "Neither plainly beats the other.".into() });
    let answer = match found.edge {
        Edge::None => found.why.clone(),
        edge => format!("{} That suggests {edge} for {first} against {second}.", found.why),
    };
    Ok(Reply::new(vec![Sentence::new(Tone::Story, answer)]).with("matchup", found))
}
