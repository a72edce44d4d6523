//! A game that keeps its log in memory, for scripts, bots and tests.

use silvercord_dice::Dice;

use crate::game::{Game, Response};
use crate::log::{Passage, Record};
use crate::refusal::Refusal;
use crate::state::Viewer;

/// A table that is never saved.
pub struct Throwaway<D> {
    game: Game,
    log: Vec<Record>,
    dice: D,
}

impl<D: Dice> Throwaway<D> {
    /// An empty table that rolls these dice.
    pub fn new(dice: D) -> Self {
        Self { game: Game::default(), log: Vec::new(), dice }
    }

    /// Carries out one line.
    pub fn play(&mut self, speaker: Viewer, line: &str) -> Result<Response, Refusal> {
        let played = self.game.play(speaker, line, &mut self.dice, &self.log)?;
        self.log.extend(played.record);
        Ok(played.response)
    }

    /// Carries out several of the referee's lines as one step of undo: see [`Game::play_all`].
    pub fn play_all(&mut self, title: &str, lines: &[impl AsRef<str>]) -> Result<Response, (usize, Refusal)> {
        let played = self.game.play_all(title, lines, &mut self.dice)?;
        self.log.extend(played.record);
        Ok(played.response)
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
