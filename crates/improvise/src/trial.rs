//! Trying something out on a copy of the game, and asking the odds about it.

use std::num::NonZeroUsize;

use silvercord_odds::{Control, Job, Report};
use silvercord_rules::state::BeingId;
use silvercord_rules::{Command, Game, NoTactics, Refusal, Request, SeededDice, Table, Viewer};

/// The members of a party that count, which keeps it quick.
pub(crate) const MOST_MEMBERS: usize = 12;

pub(crate) fn play(game: &mut Game, command: &Command) -> Result<(), Refusal> {
    game.play(Viewer::Referee, command, &mut SeededDice::new(0), &Vec::new(), &NoTactics).map(drop)
}

/// A copy of the game with the being that a command adds.
pub(crate) fn with_added(game: &Game, command: &Command) -> Result<(Game, BeingId), Refusal> {
    let mut game = game.clone();
    play(&mut game, command)?;
    let (id, _) = game.table().beings().last().expect("a being was added");
    Ok((game, id))
}

pub(crate) fn report(table: &Table, request: &Request) -> Result<Report, Refusal> {
    let job = Job::new(table, request)?.expect("the request is one for the odds");
    job.run(&Control::new(NonZeroUsize::MIN))
}
