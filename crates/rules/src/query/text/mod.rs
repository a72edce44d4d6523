//! Views as lines of text, for `show` and `questions`.

mod overview;
mod questions;
mod sheet;

pub use overview::in_brief;
use overview::overview;
pub(crate) use questions::questions;
pub use sheet::{Row, nature, sheet};

use crate::access::sight::Viewpoint;
use crate::command::Show;
use crate::refusal::Result;
use crate::state::{Sentence, Status, Tone};
use crate::transaction::Reply;
use crate::view::{BeingView, View};

pub(crate) fn show(speaker: &Viewpoint, Show { name, as_ }: &Show) -> Result<Reply> {
    let (table, viewpoint) = (speaker.table, Viewpoint::new(speaker.table, speaker.viewer_as(as_.as_ref())?));
    let Some(name) = name else {
        let view = View::new(&viewpoint);
        return Ok(Reply::new(overview(&view)).with("clock", view.clock).with("table", view));
    };
    let being =
        BeingView::with_choices(&viewpoint, viewpoint.find(name)?).expect("a being that was found is in the view");
    let rows =
        sheet(&being, table.rules.coin.word()).into_iter().map(|(label, value)| plain(format!("  {label:11} {value}")));
    let lines =
        std::iter::once(Sentence::new(Tone::Heading, format!("{}: {}", being.name, whereabouts(&being)))).chain(rows);
    Ok(Reply::new(lines.collect()).with("being", being))
}

fn plain(text: String) -> Sentence {
    Sentence::new(Tone::Story, text)
}

fn whereabouts(being: &BeingView) -> String {
    let state = being.status.map_or("out of sight", Status::phrase);
    being.place.as_ref().map_or(state.to_owned(), |place| format!("{state}, at {place}"))
}
