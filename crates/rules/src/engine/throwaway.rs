//! A game that keeps its log in memory, for scripts, bots and tests.

use silvercord_dice::Dice;

use super::dispatch::Outcome;
use super::game::Game;
use super::input::Input;
use crate::command::Command;
use crate::refusal::{Refusal, Result};
use crate::state::{Passage, Record, Viewer};
use crate::transaction::{NoTactics, Tactics};

/// A table that is never saved.
pub struct Throwaway<D> {
    game: Game,
    log: Vec<Record>,
    dice: D,
    tactics: &'static (dyn Tactics + Sync),
}

impl<D: Dice> Throwaway<D> {
    /// An empty table that rolls these dice.
    pub fn new(dice: D) -> Self {
        Self { game: Game::default(), log: Vec::new(), dice, tactics: &NoTactics }
    }

    /// The same table, able to choose attacks.
    #[must_use]
    pub fn with_tactics(self, tactics: &'static (dyn Tactics + Sync)) -> Self {
        Self { tactics, ..self }
    }

    /// Carries out one command.
    pub fn play<'i>(&mut self, speaker: Viewer, input: impl Into<Input<'i>>) -> Result<Outcome, Refusal> {
        let played = self.game.play(speaker, input, &mut self.dice, &self.log, self.tactics)?;
        self.log.extend(played.record);
        Ok(played.outcome)
    }

    /// Carries out several of the referee's commands as one step of undo: see [`Game::play_all`].
    pub fn play_all(&mut self, title: &str, commands: &[Command]) -> Result<Outcome, (usize, Refusal)> {
        let played = self.game.play_all(title, commands, &mut self.dice, self.tactics)?;
        self.log.extend(played.record);
        Ok(played.outcome)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every record so far.
    pub fn records(&self) -> &[Record] {
        &self.log
    }

    /// A viewer's log, oldest first.
    pub fn log(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = Passage> {
        self.log.iter().filter_map(move |record| record.entry.passage(viewer))
    }
}
