//! Putting an adventure on a table.

use std::collections::BTreeMap;

use super::cast::{introductions, means, needed_by};
use super::lookup::{edit_progress, save};
use super::play::{RunLine, Stopped, play};
use crate::command::Command;
use crate::refusal::{Refusal, Result};
use crate::state::{Adventure, BeingId, Cast, PlaceId, Position, Progress, Table};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::name::Name;

/// An adventure to start. Playing it as an [`crate::Input`] lays the table and begins the first scene.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Start {
    pub adventure: Adventure,
    /// Where each segment's commands stand in the file, so that a refusal can give the line.
    pub line_numbers: BTreeMap<Position, Vec<usize>>,
    /// Whether to leave out the ready-made player characters.
    pub own_party: bool,
    /// For a table that holds the cast of every scene already: who is who. Nothing is laid.
    pub already_cast: Option<Cast>,
}

impl Start {
    /// An adventure with its whole cast, which comes from no file.
    pub fn new(adventure: Adventure) -> Self {
        Self { adventure, line_numbers: BTreeMap::new(), own_party: false, already_cast: None }
    }

    /// The refusal, beginning with the place of the command that met it.
    pub(crate) fn blame(&self, at: Position, index: usize, refusal: Refusal) -> Refusal {
        let number = self.line_numbers.get(&at).and_then(|numbers| numbers.get(index));
        let place = number.map_or_else(|| format!("In {at}"), |number| format!("Line {number}"));
        let mut refusal = refusal.unlocated();
        refusal.cause = format!("{place}: {}", refusal.cause);
        refusal
    }
}

pub(crate) fn start(tx: &mut Transaction, start: &Start, run: RunLine) -> Result {
    let adventure = &start.adventure;
    save(tx, adventure.clone())?;
    if let Some(cast) = start.already_cast.clone() {
        let done = (0..=adventure.scenes.len()).map(Position::opening).collect();
        edit_progress(tx, |progress| *progress = Progress { scene: 1, done, cast, ..Progress::default() });
        tx.tell_referee(format!("The Guide to {} is now kept with this table.", adventure.title()));
        return Ok(tx.table().check()?);
    }
    let cast = Cast { beings: outsiders(tx, start)?, ..first_cast() };
    edit_progress(tx, |progress| *progress = Progress { cast, own_party: start.own_party, ..Progress::default() });
    (0..=adventure.scenes.len().min(1))
        .map(Position::opening)
        .try_for_each(|at| play(tx, at, run).map_err(|Stopped(index, refusal)| start.blame(at, index, *refusal)))
}

/// The cast before anything is laid. The place where everyone starts keeps its first name in an adventure.
pub(super) fn first_cast() -> Cast {
    let name = Table::default()[PlaceId::THRESHOLD].name.clone();
    Cast { beings: Vec::new(), places: vec![(name, PlaceId::THRESHOLD)] }
}

/// The beings that the adventure names and does not bring. It was written for this table, or the name is a mistake.
fn outsiders(tx: &Transaction, start: &Start) -> Result<Vec<(Name, BeingId)>> {
    let (brought, mut found) = (introductions(&start.adventure), Cast::default());
    for (at, segment) in start.adventure.segments() {
        for (index, line) in segment.lines.iter().enumerate() {
            let command: Command = line.parse().map_err(|error| start.blame(at, index, Refusal::from(error)))?;
            for name in needed_by(&command) {
                if found.being(&name).is_some() || brought.iter().any(|it| means(&name, &it.name)) {
                    continue;
                }
                let id = tx.find(&name).map_err(|_| {
                    let cause = format!("Nobody in the adventure or at the table is called \"{name}\".");
                    let known = brought.iter().map(|it| &it.name);
                    start.blame(at, index, Refusal::unknown(Code::UnknownName, cause, &name, known))
                })?;
                found.beings.push((name, id));
            }
        }
    }
    Ok(found.beings)
}
