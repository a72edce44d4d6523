//! How dangerous a fight is, and why.

use serde::Serialize;

use crate::outcome::{Fate, FightOutcome};

/// A defeat can be healed, so it counts for less than a lost fight or a cut cord.
const DEFEAT_WEIGHT: f64 = 0.5;

/// The worst that the party faces.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Danger {
    /// From 0 to 1, the highest of three: the chance of not winning, the chance of the likeliest cut cord, and half the
    /// chance of the likeliest defeat.
    #[serde(rename = "danger")]
    pub level: f64,
    pub difficulty: Difficulty,
    /// Which of the three earns that word.
    pub cause: Cause,
    /// The member of the party who is likeliest to be defeated.
    pub likeliest_defeat: Likeliest,
    /// The member of the party whose cord is likeliest to be cut, if any can be.
    pub likeliest_cut: Option<Likeliest>,
}

/// What makes a fight as dangerous as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// The chance of not winning.
    Losing,
    Cord,
    Defeat,
}

/// Whoever is likeliest to suffer something.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Likeliest {
    pub name: String,
    pub chance: f64,
}

impl Danger {
    /// `party` has the names of the first fighters.
    pub(super) fn of(outcome: &FightOutcome, party: &[String]) -> Self {
        let likeliest = |risk: fn(&Fate) -> f64| {
            let chances = party.iter().zip(outcome.fates.iter().map(risk));
            let (name, chance) = chances.reduce(|a, b| if b.1 > a.1 { b } else { a }).expect("the party has a member");
            Likeliest { name: name.clone(), chance }
        };
        let (defeat, cut) = (likeliest(|fate| fate.defeated), likeliest(|fate| fate.cord_cut));
        let (losing, defeated) = (1.0 - outcome.win, DEFEAT_WEIGHT * defeat.chance);
        let level = losing.max(cut.chance).max(defeated);
        let difficulty = Difficulty::of(level);
        let earns_it = |level| Difficulty::of(level) == difficulty;
        let cause = if earns_it(losing) {
            Cause::Losing
        } else if earns_it(cut.chance) {
            Cause::Cord
        } else {
            Cause::Defeat
        };
        Self {
            level,
            difficulty,
            cause,
            likeliest_defeat: defeat,
            likeliest_cut: Some(cut).filter(|it| it.chance > 0.0),
        }
    }
}

/// A plain word for [`Danger::level`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Trivial,
    Easy,
    Risky,
    Dangerous,
    Deadly,
}

impl Difficulty {
    /// Each word, with the danger at which it starts.
    pub const BANDS: [(Self, f64); 5] =
        [(Self::Trivial, 0.0), (Self::Easy, 0.02), (Self::Risky, 0.1), (Self::Dangerous, 0.3), (Self::Deadly, 0.6)];

    /// The word, in lower case.
    pub fn word(self) -> &'static str {
        ["trivial", "easy", "risky", "dangerous", "deadly"][self as usize]
    }

    fn of(danger: f64) -> Self {
        Self::BANDS.into_iter().rfind(|&(_, from)| danger >= from).map_or(Self::Trivial, |(word, _)| word)
    }
}
