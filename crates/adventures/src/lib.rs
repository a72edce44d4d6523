//! The starter adventures: a table ready to play, and a guide that takes the referee through it.
//!
//! ```
//! use silvercord_rules::{SystemDice, Throwaway, Viewer};
//!
//! let adventure = silvercord_adventures::find("astral").unwrap();
//! let mut table = Throwaway::new(SystemDice::new());
//! table.play_all(&adventure.title, &adventure.setup).unwrap();
//! table.play(Viewer::Referee, "attack Quill Queue world")?;
//! assert_eq!(silvercord_adventures::at(table.game().table()), Some(adventure));
//! # Ok::<(), silvercord_rules::Refusal>(())
//! ```

mod script;

use std::sync::LazyLock;

use silvercord_rules::{Command, Name, Table};

/// About an hour of play.
#[derive(Debug, PartialEq, Eq)]
pub struct Adventure {
    /// `astral` or `spirit`.
    pub key: &'static str,
    pub title: String,
    /// A sentence or two, which players may read.
    pub blurb: String,
    /// The commands that lay the table, for one `Game::play_all`.
    pub setup: Vec<Command>,
    pub beats: Vec<Beat>,
    /// A place that no other table is likely to have.
    signature: Name,
}

/// One scene of an adventure. It is for the referee's eyes only.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Beat {
    pub title: String,
    /// What to tell the players.
    pub read_aloud: String,
    /// How to run it, in plain words.
    pub advice: String,
    /// The rules that it brings into play, such as `A12`.
    pub rules: Vec<&'static str>,
    /// The referee's own steps, in order. None depends on how any dice fell.
    pub moves: Vec<Move>,
    /// Commands for what the players might do, for a referee who types.
    pub examples: Vec<Command>,
}

/// One step of the referee's.
#[derive(Debug, PartialEq, Eq)]
pub struct Move {
    pub label: String,
    pub command: Command,
}

/// Every adventure.
pub fn all() -> &'static [Adventure] {
    static ALL: LazyLock<[Adventure; 2]> = LazyLock::new(|| {
        [
            script::read("astral", include_str!("../scripts/astral.cord")),
            script::read("spirit", include_str!("../scripts/spirit.cord")),
        ]
    });
    &*ALL
}

/// The adventure with this key.
pub fn find(key: &str) -> Option<&'static Adventure> {
    all().iter().find(|adventure| adventure.key == key)
}

/// The adventure that was laid on this table, if one was.
pub fn at(table: &Table) -> Option<&'static Adventure> {
    all().iter().find(|adventure| table.place_named(&adventure.signature).is_some())
}
