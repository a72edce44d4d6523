//! The rules of Silvercord: astral projection and out-of-body spirits, as a library with no I/O.
//!
//! A [`Command`] goes in, typed or built. Out come a reply for the speaker, and a [`Record`] of what changed and who was told what.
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
//! A bot needs to know no rule. This one plays a whole fight, for both sides, from the [`view::Choice`]s in a view:
//!
//! ```
//! # use silvercord_rules::command::{Attack, NextRound, Verb};
//! # use silvercord_rules::{Command, SeededDice, Throwaway, Viewer, combat::Axis};
//! # let mut table = Throwaway::new(SeededDice::new(7));
//! # for line in ["character Tin --level 4 --int 13 --wis 9 --cha 9", "monster Grief --hd 2 --count 2"] {
//! #     table.play(Viewer::Referee, line)?;
//! # }
//! # table.play(Viewer::Referee, "project Tin --by magic")?;
//! table.play(Viewer::Referee, "encounter")?;
//! loop {
//!     let view = table.game().view(Viewer::Referee);
//!     let attacks = view.beings.iter().filter_map(|being| {
//!         // The other side comes first among the targets.
//!         let victim = view.being(being.choice(Verb::Attack)?.targets.first()?)?;
//!         (victim.party != being.party).then_some((being, victim))
//!     });
//!     let attacks: Vec<_> = attacks.collect();
//!     let command: Command = match attacks.iter().find(|(being, _)| being.can(Verb::Attack)) {
//!         Some((being, victim)) => Attack::new(being.name.clone(), victim.name.clone(), Axis::World).into(),
//!         None if attacks.len() > 1 && attacks.iter().any(|(being, _)| being.party != attacks[0].0.party) => {
//!             NextRound::new().into()
//!         }
//!         None => break,
//!     };
//!     table.play(Viewer::Referee, &command)?;
//! }
//! let standing = table.game().table().beings().filter(|(_, being)| being.is_standing());
//! let sides: std::collections::HashSet<_> = standing.map(|(_, being)| being.role.side).collect();
//! assert_eq!(sides.len(), 1);
//! # Ok::<(), silvercord_rules::Refusal>(())
//! ```

// The layers, lowest first. Each imports only from those above it in this list.
mod value;

mod mechanics;

pub mod state;

pub mod command;

mod refusal;

mod access;

pub mod view;

mod transaction;

mod effect;

mod adventure;
mod astral;
mod common;
mod referee;
mod spirit;

mod query;

mod engine;

pub use adventure::start::Start;
pub use astral::act::Proposal;
pub use command::{Command, Evening};
pub use engine::current_view::{CurrentView, Difference};
pub use engine::dispatch::Outcome;
pub use engine::game::{Game, Played, ReplayError};
pub use engine::input::Input;
pub use engine::past::Past;
pub use engine::throwaway::Throwaway;
pub use mechanics::combat::Ability;
pub use mechanics::dice_wanted::DiceWanted;
pub use mechanics::tactic::Tactic;
pub use mechanics::{combat, essence, house, initiative, suggestion, upkeep};
pub use query::recap::Recap;
pub use query::request::{BestiaryRequest, RecapRequest, Request};
pub use query::summary::Summary;
pub use query::{complete, help, rulebook, text};
pub use refusal::{Hint, Refusal, Rollers};
pub use silvercord_dice::{Dice, SeededDice, SystemDice};
pub use state::{Entry, Passage, Record, Sentence, Table, Tone, Viewer};
pub use transaction::{Lineup, NoTactics, Planner, Reply, ReplyField, ReplyJson, Tactics};
pub use value::code::Code;
pub use value::hit_dice::HitDice;
pub use value::name::{Name, Text};
pub use value::quantity::Score;
pub use value::{clock, keyword, limits, name, picture, quantity, wording};
pub use view::View;
