//! `silvercord tables`: lists what is saved.

use jiff::tz::TimeZone;
use silvercord_rules::Tone;
use silvercord_rules::wording::counted;
use silvercord_store::TableInfo;
use textwrap::core::display_width;

use crate::data::Data;
use crate::page::Page;

/// A longer name pushes its own row along, and not every row.
const NAME_COLUMNS: usize = 32;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Lists the deleted tables instead
    #[arg(long)]
    deleted: bool,
    /// Prints the list as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (reader, mut page) = (args.data.read()?, Page::new());
    let tables = if args.deleted { reader.deleted_tables()? } else { reader.tables()? };
    let folder = reader.folder().display();
    match (tables.is_empty(), args.deleted) {
        _ if args.json => page.json(&tables),
        (true, true) => page.say(Tone::Note, format!("No table has been deleted in {folder}.")),
        (true, false) => page.say(Tone::Note, format!("Nothing is saved in {folder} yet. `silvercord` starts a game.")),
        (false, _) => rows(&tables).for_each(|row| page.verbatim(row)),
    }
    Ok(page.show()?)
}

/// A line about each table, with the names in a column.
pub fn rows(tables: &[TableInfo]) -> impl Iterator<Item = String> {
    let width = |table: &TableInfo| display_width(table.name.as_str());
    let (column, zone) = (tables.iter().map(width).max().unwrap_or(0).min(NAME_COLUMNS), TimeZone::system());
    tables.iter().map(move |table| {
        let gap = " ".repeat(column.saturating_sub(width(table)));
        let played = table.played_at.to_zoned_datetime(zone.clone()).strftime("%Y-%m-%d %H:%M");
        format!("{}{gap}  played {played}, {}", table.name, counted(table.entries, "entry", "entries"))
    })
}
