//! `advise`: a being's attacks right now, best first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use silvercord_rules::combat::{Axis, Edge};
use silvercord_rules::command::{self, Think};
use silvercord_rules::state::{BeingId, Weakness};
use silvercord_rules::wording::listed;
use silvercord_rules::{Command, Lineup, Name, Refusal, Table, Tactic};

use super::basis::Basis;
use super::chart::{bar, percent};
use super::counsel::{self, Counsel};
use crate::control::{Cancelled, Progress};
use crate::fight::{Fight, Side};
use crate::limits;
use crate::reasoning::Reasoning;
use crate::roster::{Member, Roster};

/// Options in the text. The rest are in the typed report.
const SHOWN: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct AdviceJob {
    pub(super) fight: Fight,
    pub(super) cast: Vec<Member>,
    /// The advised being, and then those who attack after it this round.
    pub(super) under_way: Vec<usize>,
    pub(super) shifts: Vec<Shift>,
    /// For each fighter, those that the asker may be told of.
    weaknesses: Vec<Vec<Weakness>>,
    has_attacked: bool,
    all_projected: bool,
}

/// What the one who asks for advice may know.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Asker {
    /// Whether they play the being, and so know its forms.
    pub is_own: bool,
    pub is_referee: bool,
}

/// A known form that the advised being could take first.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Shift {
    pub form: Name,
    /// All of the fight's edges afterwards.
    pub edges: BTreeMap<(usize, usize), Edge>,
}

impl AdviceJob {
    pub fn new(
        table: &Table,
        lineup: &Lineup,
        being: BeingId,
        opponents: Option<Tactic>,
        asker: Asker,
    ) -> Result<Self, Refusal> {
        let roster = Roster::new(table, lineup)?;
        let attacker = roster.fighter(being);
        let mut fight = roster.fight(if lineup.party.contains(&being) { [None, opponents] } else { [opponents, None] });
        fight.fighters[attacker].tactic = Tactic::Best;
        let used = &table[being].used;
        let may_shift = asker.is_own && (used.attacked || !used.shifted);
        let shifts = if may_shift { shifts(&roster, &fight, attacker) } else { Vec::new() };
        let told = |fighter: usize| {
            let is_told = asker.is_referee && fight.enemies(attacker).contains(&fighter);
            if is_told { roster.beings[fighter].secrets.weaknesses.clone() } else { Vec::new() }
        };
        let weaknesses = (0..fight.fighters.len()).map(told).collect();
        Ok(Self {
            fight,
            cast: roster.cast(),
            under_way: roster.under_way(attacker),
            shifts,
            weaknesses,
            has_attacked: used.attacked,
            all_projected: roster.beings.iter().all(|being| being.mind.astral().is_some()),
        })
    }

    pub(super) fn attacker(&self) -> &Member {
        &self.cast[self.under_way[0]]
    }

    /// 1 if the advised being wants the party to win, and -1 if not.
    pub(super) fn sign(&self) -> f64 {
        self.fight.side_of(self.under_way[0]).sign()
    }

    /// The fight after one of the shifts, or as it stands.
    pub(super) fn fight_after(&self, shift: Option<usize>) -> Fight {
        Fight {
            edges: shift.map_or(&self.fight.edges, |place| &self.shifts[place].edges).clone(),
            ..self.fight.clone()
        }
    }

    fn thought(&self, Counsel { shift, attack }: &Counsel) -> String {
        let fight = self.fight_after(*shift);
        let reasoning = Reasoning::of(&fight, &self.cast, self.under_way[0], &attack.attack(), attack.axis);
        let first = shift.map(|place| format!("I must become {}. ", self.shifts[place].form)).unwrap_or_default();
        format!("{first}{reasoning}")
    }

    fn option(&self, counsel: &Counsel) -> AdviceOption {
        let (attacker, ranked) = (self.attacker(), &counsel.attack);
        let (victim, form) = (&self.cast[ranked.victim], counsel.shift.map(|place| &self.shifts[place].form));
        let attack = attacker.command(victim, &ranked.attack(), ranked.axis);
        AdviceOption {
            form: form.cloned(),
            shift_command: form.map(|form| command::Shift::new(attacker.name.clone(), form.clone()).into()),
            command: attack.clone().into(),
            victim: victim.name.clone(),
            axis: ranked.axis,
            spend: attack.spend,
            feed: attack.feed,
            chance: ranked.chance,
            win: ranked.win,
            lead: ranked.lead,
        }
    }
}

/// The known forms that gain an edge over some enemy or escape one, the most promising first.
fn shifts(roster: &Roster, fight: &Fight, attacker: usize) -> Vec<Shift> {
    let standing = |edges: &BTreeMap<_, _>| -> Vec<i32> {
        let against = |enemy| match edges.get(&(attacker, enemy)) {
            Some(Edge::Advantage) => 1,
            Some(Edge::Disadvantage) => -1,
            Some(Edge::None) | None => 0,
        };
        fight.enemies(attacker).map(against).collect()
    };
    let (now, mut shifts) = (standing(&fight.edges), Vec::<Shift>::new());
    for form in &roster.beings[attacker].forms {
        let edges = roster.edges(Some((attacker, form)));
        let gains = standing(&edges).iter().zip(&now).any(|(then, now)| then > now);
        if gains && shifts.iter().all(|other| other.edges != edges) {
            shifts.push(Shift { form: form.clone(), edges });
        }
    }
    shifts.sort_by_key(|shift| Reverse(standing(&shift.edges).iter().sum::<i32>()));
    shifts.truncate(limits::ADVICE_FORMS);
    shifts
}

/// A being's options, when it plays its best from then on.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Advice {
    #[serde(flatten)]
    pub basis: Basis,
    pub name: Name,
    pub side: Side,
    /// Whether it has already attacked, so that this is for its next attack, as if it opened the next round.
    pub next_round: bool,
    /// False if the party has yet to project, and is counted as it would arrive.
    pub can_be_taken: bool,
    /// Best first, and never empty.
    pub options: Vec<AdviceOption>,
    /// For the referee alone: the enemies that have a recorded weakness. The options do not count on any.
    pub weaknesses: Vec<WeakVictim>,
    /// Why the first option is best, in the being's own voice and with no numbers.
    pub thought: String,
    /// The command that voices the thought.
    pub thought_command: Command,
}

/// An enemy whom the right idea would hurt more.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct WeakVictim {
    pub victim: Name,
    pub weaknesses: Vec<Weakness>,
}

impl WeakVictim {
    /// As the referee is told of it.
    pub fn sentence(&self) -> String {
        format!("{} is weak to {}. These odds do not count on that.", self.victim, listed(&self.weaknesses, "and"))
    }
}

/// One attack, and what comes of it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct AdviceOption {
    /// The known form to take first, if any, and the command that takes it.
    pub form: Option<Name>,
    pub shift_command: Option<Command>,
    /// The command that makes it.
    pub command: Command,
    pub victim: Name,
    pub axis: Axis,
    /// The attacker's own spells.
    pub spend: Vec<Name>,
    /// The victim's spells.
    pub feed: Vec<Name>,
    /// The chance to hit.
    pub chance: f64,
    /// The party's chance to win, which the foes want low.
    pub win: f64,
    /// In a fight that is already decided, how many more of the party than of the foes are left standing, on average.
    pub lead: Option<f64>,
}

impl Advice {
    pub(crate) fn of(job: &AdviceJob, progress: Progress) -> Result<Self, Cancelled> {
        let (method, ranked) = counsel::options(job, progress)?;
        let options: Vec<AdviceOption> = ranked.iter().take(limits::ADVICE_OPTIONS).map(|it| job.option(it)).collect();
        let weak = job.cast.iter().zip(&job.weaknesses).filter(|(_, weaknesses)| !weaknesses.is_empty());
        let (name, thought) = (job.attacker().name.clone(), job.thought(&ranked[0]));
        Ok(Self {
            basis: Basis::new(&job.fight, method),
            side: job.fight.side_of(job.under_way[0]),
            next_round: job.has_attacked,
            can_be_taken: job.all_projected,
            options,
            weaknesses: weak
                .map(|(it, weaknesses)| WeakVictim { victim: it.name.clone(), weaknesses: weaknesses.clone() })
                .collect(),
            thought_command: Think::new(name.clone(), thought.parse().expect("a thought is one short line")).into(),
            thought,
            name,
        })
    }

    /// The chance that the being's own side is not beaten: the party wins, or the foes keep it from winning.
    pub fn prospect(&self, option: &AdviceOption) -> f64 {
        if self.side == Side::Party { option.win } else { 1.0 - option.win }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let goal = if self.side == Side::Party { "the party wins" } else { "the party does not win" };
        let mut lines = vec![format!("{}'s best attacks, by the chance that {goal}:", self.name)];
        for option in self.options.iter().take(SHOWN) {
            let (prospect, hits) = (self.prospect(option), percent(option.chance));
            let first = option.shift_command.as_ref().map(|shift| format!("{shift}, then ")).unwrap_or_default();
            lines.push(format!("{} {first}{} (hits {hits})", bar(prospect, prospect), option.command));
        }
        if self.options[0].lead.is_some() {
            lines.push("The fight is all but decided, so these go by who is left standing.".to_owned());
        }
        lines.extend(self.weaknesses.iter().map(WeakVictim::sentence));
        lines.push(format!("{} thinks: “{}”", self.name, self.thought));
        if self.next_round {
            lines.push(format!("{} has attacked this round, so this is for the start of the next.", self.name));
        }
        if !self.can_be_taken {
            lines.push("This is for when the party has projected.".to_owned());
        }
        lines.push(self.basis.sentence());
        lines
    }
}
