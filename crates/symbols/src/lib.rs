//! Words into pictures, and the match-ups that they make plain. All that it knows is in the `lexicon` folder.
//!
//! A [`Picture`] only names its art, so that the rules can use this crate without carrying any.
//!
//! ```
//! use silvercord_symbols::{Symbol, Winner, matchup};
//!
//! assert_eq!(Symbol::read("that mighty wolf, but on fire").shows(), ["wolf", "fire"]);
//! let found = matchup("burning wolf", "a huge oak").unwrap();
//! assert_eq!((found.winner, found.why), (Winner::First, "Fire burns wood."));
//! ```

mod form;
mod guess;
mod interior;
mod lexicon;
mod matchup;
mod phrase;
mod picture;
mod recent;
mod rows;
mod search;
mod symbol;
mod terms;
mod traits;
mod words;

pub use interior::Interior;
pub use lexicon::{Look, Modifier};
pub use matchup::{Matchup, Winner, is_kind_of, matchup};
pub use picture::{Art, Picture};
pub use search::search;
pub use symbol::Symbol;
