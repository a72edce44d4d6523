//! `odds`: how a fight would go.

use serde::Serialize;
use silvercord_rules::quantity::Fights;
use silvercord_rules::wording::listed;
use silvercord_rules::{Code, Lineup, Refusal, Table, Tactic};

use super::basis::Basis;
use super::chart::{bar, percent, quantile, sparkline};
use crate::control::{Cancelled, Control};
use crate::fight::{Fight, Side};
use crate::limits;
use crate::outcome::{Fate, Outcome, Rounds};
use crate::roster::Roster;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct OddsJob {
    fight: Fight,
    place: String,
    /// Each fighter's name, and whether it is on the plane yet.
    names: Vec<(String, bool)>,
    simulate: Option<Fights>,
}

impl OddsJob {
    pub fn new(
        table: &Table,
        lineup: &Lineup,
        tactics: [Tactic; 2],
        simulate: Option<Fights>,
    ) -> Result<Self, Refusal> {
        let roster = Roster::new(table, lineup)?;
        let fight = roster.fight(tactics);
        let most = limits::REQUESTED_SIZE / fight.size() as u64;
        if simulate.is_some_and(|fights| u64::from(fights.get()) > most) {
            return Err(Refusal::new(
                Code::Limit,
                format!("A fight this large is simulated {most} times at most. Ask for fewer."),
            ));
        }
        let names = roster.beings.iter().map(|being| (being.name.to_string(), being.mind.astral().is_some()));
        Ok(Self { fight, place: lineup.place.to_string(), names: names.collect(), simulate })
    }
}

/// How a fight would go.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Odds {
    #[serde(flatten)]
    pub basis: Basis,
    pub place: String,
    /// The party's chance to win.
    pub win: f64,
    /// The chance that it ends with none of the party standing.
    pub loss: f64,
    /// The chance that it never ends.
    pub stalemate: f64,
    /// From 0 to 1: the chance of not winning or, if greater, the chance of the likeliest cut cord in the party.
    pub danger: f64,
    pub difficulty: Difficulty,
    pub rounds: Rounds,
    /// The party in order, and then the foes.
    pub fighters: Vec<Risks>,
}

/// What one being stands to lose.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Risks {
    pub name: String,
    pub side: Side,
    /// Whether it is on the plane. If not, it is counted as it would arrive.
    pub projected: bool,
    #[serde(flatten)]
    pub fate: Fate,
}

/// A plain word for [`Odds::danger`].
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

impl Odds {
    pub(crate) fn of(job: &OddsJob, control: &Control) -> Result<Self, Cancelled> {
        let fight = &job.fight;
        let (method, Outcome { win, stalemate, rounds, fates }) = match job.simulate {
            Some(fights) => fight.simulate(fights.get(), control)?,
            None => fight.solve(control)?,
        };
        let danger = fates[..fight.party].iter().map(|fate| fate.cord_cut).fold(1.0 - win, f64::max);
        let fighters = job.names.iter().cloned().zip(fates).enumerate();
        Ok(Self {
            basis: Basis::new(fight, method),
            place: job.place.clone(),
            win,
            loss: (1.0 - win - stalemate).max(0.0),
            stalemate,
            danger,
            difficulty: Difficulty::of(danger),
            rounds,
            fighters: fighters
                .map(|(at, ((name, projected), fate))| Risks { name, side: fight.side_of(at), projected, fate })
                .collect(),
        })
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let about = if self.basis.method.is_exact() { "" } else { "about " };
        let why = if Difficulty::of(1.0 - self.win) < self.difficulty { ", because of the cords" } else { "" };
        let (place, win, word) = (&self.place, percent(self.win), self.difficulty.word());
        let mut lines = vec![format!("At {place} the party wins {about}{win} of the time. The fight is {word}{why}.")];
        if self.stalemate > 0.0 {
            lines.push(format!("It never ends {} of the time, because no attack can land.", percent(self.stalemate)));
        }
        for Risks { name, fate, .. } in &self.fighters {
            lines.push(format!("{} {name} is defeated{}", bar(fate.defeated, fate.defeated), spells_lost(fate)));
            if fate.cord_cut > 0.0 {
                lines.push(format!("{} {name}'s cord is cut", bar(fate.cord_cut, fate.cord_cut)));
            }
        }
        lines.extend(self.length());
        let mut guests = self.fighters.iter().filter(|it| !it.projected).map(|it| &it.name).peekable();
        if guests.peek().is_some() {
            lines.push(format!("Counted as if they had just projected: {}.", listed(guests, "and")));
        }
        lines.push(self.basis.sentence());
        lines
    }

    fn length(&self) -> Option<String> {
        let Rounds { mean, ends_in, estimated } = &self.rounds;
        let charted: f64 = ends_in.iter().sum();
        let average = format!("Rounds: {mean:.1} on average.");
        if charted < 0.99 * (1.0 - self.stalemate) || charted == 0.0 {
            return (self.stalemate < 1.0).then_some(average);
        }
        let (first, last) = (quantile(ends_in, 0.005), quantile(ends_in, 0.995));
        let note = if *estimated && self.basis.method.is_exact() { " (shape estimated)" } else { "" };
        Some(format!("{average} {} {} {}{note}", first + 1, sparkline(&ends_in[first..=last], 30), last + 1))
    }
}

fn spells_lost(fate: &Fate) -> String {
    let losses = [("spent", fate.spells_spent), ("eaten", fate.spells_eaten)].into_iter();
    let losses: Vec<String> =
        losses.filter(|(_, mean)| *mean >= 0.05).map(|(how, mean)| format!("{mean:.1} {how}")).collect();
    if losses.is_empty() { String::new() } else { format!(" (spells: {})", losses.join(", ")) }
}
