//! Views as lines of text, for `show` and `questions`.

mod overview;
mod questions;
mod sheet;

pub use overview::in_brief;
use overview::overview;
pub(crate) use questions::questions;
pub use sheet::sheet;

use super::{BeingView, View};
use crate::log::{Told, Tone};
use crate::name::Name;
use crate::refusal::Result;
use crate::reply::Reply;
use crate::sight::Eyes;
use crate::state::{Status, Table, Viewer};

pub(crate) fn show(table: &Table, viewer: Viewer, name: Option<Name>) -> Result<Reply> {
    let eyes = Eyes::new(table, viewer);
    let Some(name) = name else {
        let view = View::new(&eyes);
        return Ok(Reply::new(overview(&view)).with("clock", &view.clock).with("table", &view));
    };
    let being = BeingView::new(&eyes, eyes.find(&name)?).expect("a being that was found is in the view");
    let rows =
        sheet(&being, table.rules.coin.word()).into_iter().map(|(label, value)| plain(format!("  {label:11} {value}")));
    let lines =
        std::iter::once(Told::new(Tone::Heading, format!("{}: {}", being.name, whereabouts(&being)))).chain(rows);
    Ok(Reply::new(lines.collect()).with("being", &being))
}

fn plain(text: String) -> Told {
    Told::new(Tone::Story, text)
}

fn whereabouts(being: &BeingView) -> String {
    let state = being.status.map_or("out of sight", Status::phrase);
    being.place.as_ref().map_or(state.to_owned(), |place| format!("{state}, at {place}"))
}
