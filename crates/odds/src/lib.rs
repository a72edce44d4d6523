//! Exact odds, advice and forecasts for a Silvercord table.
//!
//! A host turns a request into a [`Job`], which is quick, and runs it wherever it will not hold up play.
//!
//! ```
//! use silvercord_odds::{Control, Job, Report};
//! use silvercord_rules::{Outcome, SeededDice, Throwaway, Viewer};
//!
//! let mut table = Throwaway::new(SeededDice::new(1));
//! table.play(Viewer::Referee, "character Mira --level 3 --int 16 --wis 12 --cha 9")?;
//! table.play(Viewer::Referee, "monster Doubt --hd 2")?;
//! let Outcome::Request(request) = table.play(Viewer::Referee, "odds")? else { panic!() };
//!
//! let job = Job::new(table.game().table(), &request)?.unwrap();
//! let Report::Odds(odds) = job.run(&Control::all_cores())? else { panic!() };
//! assert!(odds.basis.method.is_exact() && odds.win > 0.8);
//! # Ok::<(), silvercord_rules::Refusal>(())
//! ```
//!
//! A [`Fight`] can also be described and solved with no table at all.

mod act;
mod chances;
mod control;
mod exact;
mod fight;
mod job;
pub mod limits;
mod outcome;
mod policy;
mod rank;
mod reasoning;
mod report;
mod roster;
mod simulate;
mod solve;
mod spells;
mod stand_in;
mod volley;

pub use act::{OwnTactics, planned_attack, reasoning};
pub use control::{Cancelled, Control};
pub use fight::{Condition, Fight, Fighter, Side};
pub use job::Job;
pub use outcome::{Fate, FightOutcome, Rounds};
pub use rank::Ranked;
pub use reasoning::{Fuel, Motive, Reasoning};
pub use report::{
    Advice, AdviceOption, Basis, Cause, Comparisons, Danger, Depth, Difficulty, FarAway, Forecast, ForecastDay,
    HitDiceStep, Likeliest, Odds, Report, Risks, SideTactic, Total, Totals, WeakVictim, WhatIf, about, percent,
};
pub use silvercord_rules::Tactic;
pub use solve::Method;
pub use spells::Spells;
