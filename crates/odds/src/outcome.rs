//! How a fight turns out, whichever method found it.

use serde::Serialize;

/// The figures of a solved or simulated fight.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FightOutcome {
    /// The party's chance to win.
    pub win: f64,
    /// The chance that it never ends.
    pub stalemate: f64,
    pub rounds: Rounds,
    /// One for each fighter.
    pub fates: Vec<Fate>,
}

/// How long a fight lasts.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Rounds {
    /// Expected rounds until it ends, or until the first whole round in which nothing can happen.
    pub mean: f64,
    /// The chance that it ends in round 1, 2 and so on. The far tail is left off.
    pub ends_in: Vec<f64>,
    /// Whether `ends_in` is an estimate, which it can be even when everything else is exact.
    pub estimated: bool,
}

/// What a fight does to one fighter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Fate {
    /// The chance of being defeated.
    pub defeated: f64,
    /// The chance of losing the cord.
    pub cord_cut: f64,
    /// The expected number of its own spells that it spends.
    pub spells_spent: f64,
    /// The expected number of its spells that enemies feed on.
    pub spells_eaten: f64,
}
