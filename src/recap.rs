//! `silvercord recap`: a table's story, to paste elsewhere.

use anyhow::Context;
use silvercord_rules::wording::listed;
use silvercord_rules::{Evening, Name, RecapRequest, Table, Viewer};

use crate::data::Data;
use crate::page::Page;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The table's name
    table: Name,
    /// Tells only what this player saw [default: everything, secrets included]
    #[arg(long = "as", value_name = "PLAYER")]
    player: Option<Name>,
    /// Tells only of this evening: its number, or `last`
    #[arg(long, value_name = "N")]
    evening: Option<Evening>,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let reader = args.data.read()?;
    let id = reader.find(&args.table)?;
    let viewer = match &args.player {
        None => Viewer::Referee,
        Some(player) => seat(reader.game(id)?.table(), player)?,
    };
    let mut page = Page::new();
    reader.recap(id, RecapRequest { viewer, evening: args.evening })?.lines.iter().for_each(|line| page.verbatim(line));
    Ok(page.show()?)
}

fn seat(table: &Table, player: &Name) -> anyhow::Result<Viewer> {
    table.seat_named(player).map(Viewer::Seat).with_context(|| {
        match listed(table.seats.values().map(|it| &it.name), "or") {
            nobody if nobody.is_empty() => "Nobody is seated at this table. Leave out --as.".to_owned(),
            players => format!("No player is called \"{player}\". Choose {players}."),
        }
    })
}
