//! The `--adventure` flag, and `silvercord adventure`, which writes a table's adventure as a file.

use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use silvercord_adventures::FILE_BYTES;
use silvercord_rules::wording::{did_you_mean, listed};
use silvercord_rules::{SeededDice, Start, Throwaway, Viewer};
use silvercord_store::Playable;

use crate::data::OneTable;
use crate::input::Input;

/// Which adventure to start.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Flags {
    /// Starts an adventure first: astral or spirit for a starter, or a Markdown file
    #[arg(long, value_name = "NAME-OR-FILE", value_hint = clap::ValueHint::FilePath)]
    adventure: Option<std::ffi::OsString>,
    /// Leaves out the adventure's ready-made characters, for a table that has its party
    #[arg(long, requires = "adventure")]
    own_party: bool,
}

impl Flags {
    /// The adventure that was named, if one was.
    pub fn read(&self) -> anyhow::Result<Option<Start>> {
        let Some(word) = &self.adventure else { return Ok(None) };
        let start = match word.to_str().and_then(silvercord_adventures::find) {
            Some(starter) => starter.start.clone(),
            None => read_file(Path::new(word))?,
        };
        Ok(Some(Start { own_party: self.own_party, ..start }))
    }
}

fn read_file(path: &Path) -> anyhow::Result<Start> {
    let keys = || silvercord_adventures::all().iter().map(|starter| starter.key);
    let (shown, mut file) = (path.display(), Vec::new());
    let nearest = did_you_mean(&path.to_string_lossy(), keys());
    ensure!(path.exists(), "There is no file {shown}, and the starters are {}.{nearest}", listed(keys(), "and"));
    let input = Input::File(path.to_owned()).open()?;
    input.take(FILE_BYTES as u64 + 1).read_to_end(&mut file).with_context(|| format!("Cannot read {shown}"))?;
    silvercord_adventures::read(&file).map_err(|refusal| anyhow!("{shown} was not laid. {refusal}"))
}

/// Fails as laying it on a new table would, so that no empty table is left behind.
pub fn try_out(start: &Start) -> anyhow::Result<()> {
    let tried = Throwaway::new(SeededDice::new(0)).play(Viewer::Referee, start);
    tried.map(drop).map_err(|refusal| anyhow!("{} was not laid. {refusal}", start.adventure.title()))
}

/// Starts an adventure as one step of undo, unless the table is playing it already.
pub fn lay(start: &Start, table: &mut dyn Playable) -> anyhow::Result<()> {
    let title = start.adventure.title();
    if silvercord_adventures::without_guide(table.game().table()).is_some_and(|starter| starter.start == *start) {
        return Ok(());
    }
    match table.game().table().adventure.as_deref().filter(|playing| playing.title().is(title)) {
        Some(playing) if *playing == start.adventure => {}
        Some(_) => writeln!(
            io::stderr(),
            "warning: This table goes on with its own copy of {title}, which differs. Name a new table to play the other."
        )?,
        None => drop(
            table
                .execute(Viewer::Referee, start.into())
                .map_err(|refusal| anyhow!("{title} does not fit on this table, and nothing was laid. {refusal}"))?,
        ),
    }
    Ok(table.commit()?)
}

pub fn run(table: OneTable) -> anyhow::Result<()> {
    let (reader, id) = table.read()?;
    let game = reader.game(id)?;
    let file = silvercord_adventures::file_of(game.table())
        .context("This table has no adventure. The command `write-cast TITLE` makes one of its cast and places.")?;
    Ok(io::stdout().write_all(file.as_bytes())?)
}
