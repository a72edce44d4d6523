//! The rules of Silvercord: astral projection and out-of-body spirits, as a library with no I/O.
//!
//! A line of text goes in. Out come a reply for the speaker, and a [`Record`] of what changed and who was told what.
//! The crate has no clock and no randomness of its own, so live, typed and seeded dice all run the same code.
//!
//! ```
//! use silvercord_rules::{Code, SeededDice, Throwaway, Viewer};
//!
//! let mut table = Throwaway::new(SeededDice::new(7));
//! for line in [
//!     "character Mira --level 3 --int 16 --wis 12 --cha 9",
//!     "monster Doubt --hd 2",
//!     "project Mira --by magic",
//!     "attack Mira Doubt self --dice 12",
//! ] {
//!     table.play(Viewer::Referee, line)?;
//! }
//! let attack = table.log(Viewer::Referee).next_back().unwrap();
//! assert_eq!(attack.lines[0].text, "Mira attacks Doubt's sense of self, and hits. Doubt has 1 of 2 Astral HP.");
//!
//! // A refusal has a stable code, and changes nothing.
//! assert_eq!(table.play(Viewer::Referee, "return Doubt").unwrap_err().code, Code::NoCord);
//! # Ok::<(), silvercord_rules::Refusal>(())
//! ```
//!
//! A bot that plays a seat reads only that seat's [`View`], and builds its commands with a [`Draft`]:
//!
//! ```
//! # use silvercord_rules::{Draft, SeededDice, Throwaway, Viewer};
//! # let mut table = Throwaway::new(SeededDice::new(7));
//! table.play(Viewer::Referee, "seat Bot")?;
//! table.play(Viewer::Referee, r#"monster "Old Grief" --hd 4"#)?;
//! table.play(Viewer::Referee, "monster Lurker --hd 9 --hidden")?;
//! let bot = Viewer::Seat(table.game().table().seat_named(&"Bot".parse()?).unwrap());
//! table.play(bot, "character Tin --level 2 --int 13 --wis 9 --cha 9")?;
//! table.play(bot, "project Tin --by magic")?;
//!
//! let view = table.game().view(bot);
//! let foes: Vec<_> = view.beings.iter().filter(|being| !being.party).collect();
//! assert_eq!(foes.len(), 1);
//! table.play(bot, &Draft::new("attack").word("Tin").word(&foes[0].name).word("world").to_string())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod astral;
pub mod clock;
pub mod command;
pub mod house;
pub mod keyword;
pub mod limits;
pub mod log;
pub mod name;
pub mod quantity;
pub mod rulebook;
pub mod spirit;
pub mod state;
pub mod view;

mod action;
mod chat;
mod cup;
mod game;
mod movement;
mod notice;
mod perform;
mod questions;
mod recap;
mod referee;
mod refusal;
mod reply;
mod request;
mod sight;
mod summary;
mod throwaway;
mod time;
mod turn;

pub use action::{Action, Choice};
pub use astral::combat::Ability;
pub use astral::hit_dice::HitDice;
pub use command::Draft;
pub use game::{Game, Played, ReplayError, Response};
pub use log::{Entry, Passage, Past, Record, Told, Tone};
pub use name::{Name, Text};
pub use quantity::Score;
pub use recap::Recap;
pub use refusal::{Code, DiceWanted, Refusal};
pub use reply::{Answer, Reply};
pub use request::{Lineup, Request, Tactic};
pub use silvercord_dice::{Dice, SeededDice, SystemDice};
pub use state::{Table, Viewer};
pub use summary::Summary;
pub use throwaway::Throwaway;
pub use view::View;
