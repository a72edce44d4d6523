//! Answers: typed for pages and programs, and in words for people.

mod advice;
mod basis;
mod chart;
mod counsel;
mod danger;
mod forecast;
mod odds;
mod totals;
mod what_if;

pub use advice::{Advice, AdviceOption, WeakVictim};
pub(crate) use advice::{AdviceJob, Asker};
pub use basis::{Basis, SideTactic};
pub use chart::{about, percent};
pub use danger::{Cause, Danger, Difficulty, Likeliest};
pub(crate) use forecast::ForecastJob;
pub use forecast::{FarAway, Forecast, ForecastDay};
pub(crate) use odds::OddsJob;
pub use odds::{Depth, Odds, Risks};
use serde::Serialize;
use silvercord_rules::{Reply, Sentence, Tone};
pub use totals::{Total, Totals};
pub use what_if::{Comparisons, HitDiceStep, WhatIf};

/// The answer to a [`Job`](crate::Job).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Odds(Odds),
    Advice(Advice),
    Forecast(Forecast),
    Distribution(Totals),
}

impl Report {
    /// The report in words and small charts, with itself as a field for programs.
    pub fn reply(self) -> Reply {
        match self {
            Self::Odds(odds) => told(odds.lines()).with("odds", odds),
            Self::Advice(advice) => told(advice.lines()).with("advice", advice),
            Self::Forecast(forecast) => told(forecast.lines()).with("forecast", forecast),
            Self::Distribution(totals) => told(totals.lines()).with("distribution", totals),
        }
    }
}

/// The first line is the answer, and the rest is detail.
fn told(lines: Vec<String>) -> Reply {
    let tones = std::iter::once(Tone::Heading).chain(std::iter::repeat(Tone::Note));
    Reply::new(tones.zip(lines).map(|(tone, line)| Sentence::new(tone, line)).collect())
}
