//! `silvercord play`: a saved table in the terminal.

mod chooser;
mod guide;
mod keyboard;
mod session;

use silvercord_rules::{Name, Tone};
use silvercord_store::{Error, Playable};

use self::chooser::Choice;
use self::keyboard::Keyboard;
use self::session::Session;
use crate::data::Data;
use crate::page::Page;
use crate::{adventure, solving};

/// The commands that only the terminal has or that differ in it, and what `help` says of them.
const OWN_COMMANDS: [(&str, &str); 2] = [
    ("step", "`step N` takes a step of the scene that `guide N` showed last."),
    ("quit", "Leaves, as Ctrl-D does. Every command is already saved."),
];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The table, which is created if it is new. Without one it is named after the adventure, or you choose from a list
    table: Option<Name>,
    #[command(flatten)]
    adventure: adventure::Flags,
    #[command(flatten)]
    data: Data,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let start = args.adventure.read()?;
    args.data.write("play", |store| {
        let (mut keyboard, mut page) = (Keyboard::new(store.folder().join("history.txt"))?, Page::new());
        let choice = match (args.table, start) {
            (Some(name), adventure) => Some(Choice { name, adventure }),
            (None, Some(adventure)) => Some(Choice::of(adventure)),
            (None, None) => chooser::ask(&store.tables()?, &mut keyboard, &mut page)?,
        };
        let Some(Choice { name, adventure }) = choice else { return Ok(()) };
        let id = match store.find(&name) {
            Err(Error::UnknownName { hint, .. }) => {
                adventure.iter().try_for_each(adventure::try_out)?;
                page.say(Tone::Note, format!("\"{name}\" is a new table.{hint}"));
                store.create(&name)?
            }
            found => found?,
        };
        let mut table = store.table(id)?;
        let is_resumed = table.game().cursor().entries > 0;
        adventure.map_or(Ok(()), |adventure| adventure::lay(&adventure, &mut table))?;
        if keyboard.is_terminal() {
            solving::catch_interrupts()?;
            // A closed terminal then only ends the input, and the store is closed as usual.
            #[cfg(unix)]
            signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default())?;
        }
        Session::new(&mut table, keyboard, page).play(is_resumed)
    })
}
