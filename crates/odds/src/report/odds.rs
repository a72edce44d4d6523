//! `odds`: how a fight would go.

use serde::Serialize;
use silvercord_rules::quantity::Fights;
use silvercord_rules::wording::listed;
use silvercord_rules::{Code, Lineup, Refusal, Table, Tactic};

use super::basis::{Basis, SideTactic};
use super::chart::{about, bar, percent, quantile, sparkline};
use super::danger::{Cause, Danger};
use super::what_if::{Comparisons, Variations, WhatIf};
use crate::control::{Cancelled, Progress};
use crate::exact::Chart;
use crate::fight::{Fight, Side};
use crate::limits;
use crate::outcome::{Fate, FightOutcome, Rounds};
use crate::roster::Roster;

/// How much is worked out about a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Depth {
    /// The fight as it stands, exactly if that can be done at all.
    Answer,
    /// The fight as it stands and with foes who go for cords, each exactly only if that is quick. It may have no
    /// chart of rounds.
    Meter,
    /// The meter, the chart of rounds, and the [`Comparisons`].
    OpenedMeter,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct OddsJob {
    fight: Fight,
    place: String,
    names: Vec<String>,
    /// For each fighter, whether it is on the plane yet.
    projected: Vec<bool>,
    pub depth: Depth,
    simulate: Option<Fights>,
}

impl OddsJob {
    pub fn new(
        table: &Table,
        lineup: &Lineup,
        tactics: [Option<Tactic>; 2],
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
        let names = roster.beings.iter().map(|being| being.name.to_string()).collect();
        let projected = roster.beings.iter().map(|being| being.mind.astral().is_some()).collect();
        Ok(Self { fight, place: lineup.place.to_string(), names, projected, depth: Depth::Answer, simulate })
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
    #[serde(flatten)]
    pub danger: Danger,
    pub rounds: Rounds,
    /// The party in order, and then the foes.
    pub fighters: Vec<Risks>,
    /// With foes who go for cords. Only a meter has it, and only if there is a cord to cut.
    #[serde(skip)]
    pub if_cords: Option<WhatIf>,
    /// Only an opened meter has them.
    #[serde(skip)]
    pub comparisons: Option<Box<Comparisons>>,
}

/// What one being stands to lose.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Risks {
    pub name: String,
    pub side: Side,
    pub tactic: Tactic,
    /// Whether it is on the plane. If not, it is counted as it would arrive.
    pub projected: bool,
    #[serde(flatten)]
    pub fate: Fate,
}

impl Odds {
    pub(crate) fn of(job: &OddsJob, progress: Progress) -> Result<Self, Cancelled> {
        let (fight, party) = (&job.fight, &job.names[..job.fight.party]);
        // The parts of the job at which the fight as it stands is done, and then the one with cords.
        let [solved, cords_solved] = match job.depth {
            Depth::Answer => [1.0, 1.0],
            Depth::Meter => [0.8, 1.0],
            Depth::OpenedMeter => [0.2, 0.25],
        };
        let (method, outcome) = match (job.simulate, job.depth) {
            (Some(fights), _) => fight.play(Some(fights.get()), progress.part(0.0, solved))?,
            (None, Depth::Answer) => fight.solve_or_play(progress)?,
            (None, Depth::Meter) => fight.for_meter(Chart::Skipped, progress.part(0.0, solved))?,
            (None, Depth::OpenedMeter) => fight.for_meter(Chart::Drawn, progress.part(0.0, solved))?,
        };
        let danger = Danger::of(&outcome, party);
        let as_it_stands = WhatIf { win: outcome.win, danger: danger.clone(), is_exact: method.is_exact() };
        let variations = Variations { fight, party, as_it_stands };
        let if_cords = (job.depth != Depth::Answer).then(|| variations.if_cords(progress.part(solved, cords_solved)));
        let comparisons =
            (job.depth == Depth::OpenedMeter).then(|| variations.compare(progress.part(cords_solved, 1.0)));

        let FightOutcome { win, stalemate, rounds, fates } = outcome;
        let risks = |(at, fate): (usize, Fate)| {
            let (name, tactic) = (job.names[at].clone(), fight.fighters[at].tactic);
            Risks { name, side: fight.side_of(at), tactic, projected: job.projected[at], fate }
        };
        Ok(Self {
            basis: Basis::new(fight, method),
            place: job.place.clone(),
            win,
            loss: (1.0 - win - stalemate).max(0.0),
            stalemate,
            danger,
            rounds,
            fighters: fates.into_iter().enumerate().map(risks).collect(),
            if_cords: if_cords.transpose()?.flatten(),
            comparisons: comparisons.transpose()?.map(Box::new),
        })
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let about = about(self.win, self.basis.method.is_exact());
        let why = match self.danger.cause {
            Cause::Losing => String::new(),
            Cause::Cord => ", because of the cords".to_owned(),
            Cause::Defeat => format!(", because {} may fall", self.danger.likeliest_defeat.name),
        };
        let (place, win, word) = (&self.place, percent(self.win), self.danger.difficulty.word());
        let mut lines = vec![format!("At {place} the party wins {about}{win} of the time. The fight is {word}{why}.")];
        if self.stalemate > 0.0 {
            lines.push(format!("It never ends {} of the time, because no attack can land.", percent(self.stalemate)));
        }
        for Risks { name, side, tactic, fate, .. } in &self.fighters {
            let is_mixed = [self.basis.party, self.basis.foes][*side as usize] == SideTactic::Mixed;
            let playing = if is_mixed { format!(", playing {tactic},") } else { String::new() };
            lines.push(format!(
                "{} {name}{playing} is defeated{}",
                bar(fate.defeated, fate.defeated),
                spells_lost(fate)
            ));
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
