//! Mind-sense: table talk, as the characters hear it.
//!
//! ```
//! use silvercord_mindsense::{Listener, Phrase};
//!
//! let heard = |thought| Listener::default().hear(thought);
//! assert_eq!(heard("I'm a third-level fighter.").unwrap(), "I'm a seasoned warrior.");
//! assert_eq!(heard("I duck, but is that 2d6 damage or 3d6?").unwrap(), "I duck… a wince at a heavy blow.");
//! assert_eq!(heard("Two rooms on this level.").unwrap(), "Two rooms on this level.");
//! assert_eq!(heard("Whose turn is it to buy pizza?"), None);
//!
//! let sanity = Phrase::new("# sanity", "{0: a fraying mind | 40: a steady mind}")?;
//! let table = Listener { phrases: &[sanity], names: &[] };
//! assert_eq!(table.hear("I have 12 sanity.").unwrap(), "I have a fraying mind.");
//! # Ok::<(), silvercord_mindsense::PhraseError>(())
//! ```
//!
//! A thought is cut into clauses. One with no game term is kept. One that a pattern accounts for from end to end is
//! swapped for fiction. Any other gives way to its gist, so no game term is left in and no sentence is half changed.
//!
//! The code knows a little English and no game: the words are all in `phrasebook/`.

mod book;
mod chatter;
mod clause;
mod fiction;
mod names;
mod pattern;
mod phrase;
mod reading;
mod text;

pub use pattern::{MAX_PHRASE_CHARS, PhraseError};
pub use phrase::Phrase;
use reading::{Reading, Reworded};

/// What one table adds to the phrasebook.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listener<'a> {
    /// Its own phrases, which win over the built-in ones.
    pub phrases: &'a [Phrase],
    /// The names of its beings. Each belongs to the game, and is kept in any letter case.
    pub names: &'a [&'a str],
}

/// What other minds get of a thought.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hearing {
    pub words: String,
    /// Whether none of it was out-of-game talk.
    pub is_whole: bool,
}

impl Listener<'_> {
    /// The thought as other minds hear it, without its out-of-game talk. `None` if that leaves nothing.
    pub fn hear(&self, thought: &str) -> Option<String> {
        self.listen(thought).map(|hearing| hearing.words)
    }

    /// The same, with whether any was left out.
    pub fn listen(&self, thought: &str) -> Option<Hearing> {
        let reworded = Reworded::new(thought, self.phrases);
        let reading = Reading::new(&reworded, self.names);
        let sentences = chatter::leave_out(&reading, clause::sentences(&reading))?;
        let is_whole = sentences.iter().all(|it| it.heard.first() == Some(&it.words));
        Some(Hearing { words: fiction::retell(&reading, &sentences), is_whole })
    }

    /// The whole thought in the terms of the fiction, for a speaker who insists that none of it is out of game.
    pub fn translate(&self, thought: &str) -> String {
        let reworded = Reworded::new(thought, self.phrases);
        let reading = Reading::new(&reworded, self.names);
        fiction::retell(&reading, &clause::sentences(&reading))
    }
}
