//! Adventures as Markdown files, and the two starters.
//!
//! ```
//! use silvercord_rules::{SystemDice, Throwaway, Viewer};
//!
//! let file = "# The Mill\n\n## Dusk\n\n> The wheel turns backwards.\n\n```cord\nmonster Doubt --hd 2\n```\n";
//! let start = silvercord_adventures::read(file.as_bytes())?;
//! assert_eq!(silvercord_adventures::write(&start.adventure), file);
//!
//! let mut table = Throwaway::new(SystemDice::new());
//! table.play(Viewer::Referee, &start)?;
//! table.play(Viewer::Referee, "harm Doubt 1")?;
//! # Ok::<(), silvercord_rules::Refusal>(())
//! ```

mod read;
mod starters;
mod write;

pub use read::{FILE_BYTES, read};
pub use starters::{Recovery, Starter, all, find, without_guide};
pub use write::write;

/// The file of the adventure that a table is playing.
pub fn file_of(table: &silvercord_rules::Table) -> Option<String> {
    table.adventure.as_deref().or_else(|| Some(&without_guide(table)?.start.adventure)).map(write)
}

/// The info strings of the two kinds of code block.
const COMMANDS: &str = "cord";
const EXAMPLES: &str = "example";
/// What an item of a list begins with, once it is a paragraph.
const BULLET: &str = "• ";
