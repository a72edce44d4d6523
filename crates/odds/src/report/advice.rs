//! `advise`: a being's attacks right now, best first.

use serde::Serialize;
use silvercord_rules::combat::Axis;
use silvercord_rules::command::{Attack, Think};
use silvercord_rules::state::{BeingId, Spell};
use silvercord_rules::{Command, Lineup, Name, Refusal, Table, Tactic};

use super::basis::Basis;
use super::chart::{bar, percent};
use super::thought;
use crate::control::{Cancelled, Control};
use crate::fight::{Fight, Side};
use crate::limits;
use crate::roster::Roster;
use crate::solve::Ranked;
use crate::spells::Spells;

/// Options in the text. The rest are in the typed report.
const SHOWN: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct AdviceJob {
    pub(super) fight: Fight,
    pub(super) cast: Vec<Member>,
    /// The advised being, and then those who attack after it this round.
    pub(super) under_way: Vec<usize>,
    has_attacked: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Member {
    pub name: Name,
    pub hidden: bool,
    spells: Vec<Spell>,
}

impl AdviceJob {
    pub fn new(table: &Table, lineup: &Lineup, being: BeingId, opponents: Tactic) -> Result<Self, Refusal> {
        let roster = Roster::new(table, lineup)?;
        let attacker = roster.ids.iter().position(|&id| id == being).expect("the advised being is in its lineup");
        let tactics = if lineup.party.contains(&being) { [Tactic::Best, opponents] } else { [opponents, Tactic::Best] };
        let cast = roster.beings.iter().map(|being| {
            let mut spells = being.magic.ready.clone();
            // Of two at one level, an ability goes first, because it comes back.
            spells.sort_by_key(|spell| spell.refresh.is_none());
            Member { name: being.name.clone(), hidden: being.role.hidden, spells }
        });
        Ok(Self {
            fight: roster.fight(tactics),
            cast: cast.collect(),
            under_way: roster.under_way(attacker),
            has_attacked: table[being].used.attacked,
        })
    }

    fn option(&self, ranked: &Ranked) -> AdviceOption {
        let (attacker, victim) = (&self.cast[self.under_way[0]], &self.cast[ranked.victim]);
        let (spend, feed) = (attacker.names(ranked.own), victim.names(ranked.fed));
        let attack = Attack::new(attacker.name.clone(), victim.name.clone(), ranked.axis);
        AdviceOption {
            command: Attack { spend: spend.clone(), feed: feed.clone(), ..attack }.into(),
            victim: victim.name.clone(),
            axis: ranked.axis,
            spend,
            feed,
            chance: ranked.chance,
            win: ranked.win,
        }
    }
}

impl Member {
    /// Its spells at these levels, as a command names them.
    fn names(&self, levels: Spells) -> Vec<Name> {
        let mut left: Vec<&Spell> = self.spells.iter().collect();
        let picked = levels.iter().filter_map(|level| left.extract_if(.., |spell| spell.level == level).next());
        let name = |spell: &Spell| {
            let ambiguous = self.spells.iter().any(|other| other.name == spell.name && other.level != spell.level);
            if ambiguous { spell.name.with_level(spell.level) } else { spell.name.clone() }
        };
        picked.map(name).collect()
    }
}

/// A being's options, when its side plays its best from then on.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Advice {
    #[serde(flatten)]
    pub basis: Basis,
    pub name: Name,
    pub side: Side,
    /// Whether it has already attacked, so that this is for its next attack, as if it opened the next round.
    pub next_round: bool,
    /// Best first, and never empty.
    pub options: Vec<AdviceOption>,
    /// Why the first option is best, in the being's own voice and with no numbers.
    pub thought: String,
    /// The command that voices the thought.
    pub thought_command: Command,
}

/// One attack, and what comes of it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct AdviceOption {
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
}

impl Advice {
    pub(crate) fn of(job: &AdviceJob, control: &Control) -> Result<Self, Cancelled> {
        let (method, ranked) = job.fight.rank(&job.under_way, control)?;
        let options: Vec<AdviceOption> = ranked.iter().take(limits::ADVICE_OPTIONS).map(|it| job.option(it)).collect();
        let (name, thought) = (job.cast[job.under_way[0]].name.clone(), thought::behind(job, &ranked[0]));
        Ok(Self {
            basis: Basis::new(&job.fight, method),
            side: job.fight.side_of(job.under_way[0]),
            next_round: job.has_attacked,
            options,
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
        // A worse axis for the same attack is not worth a line.
        let first_of_its_kind = |option: &&AdviceOption| {
            let alike =
                |it: &&AdviceOption| (&it.victim, &it.spend, &it.feed) == (&option.victim, &option.spend, &option.feed);
            self.options.iter().find(alike) == Some(option)
        };
        for option in self.options.iter().filter(first_of_its_kind).take(SHOWN) {
            let prospect = self.prospect(option);
            lines.push(format!("{} {} (hits {})", bar(prospect, prospect), option.command, percent(option.chance)));
        }
        lines.push(format!("{} thinks: “{}”", self.name, self.thought));
        if self.next_round {
            lines.push(format!("{} has attacked this round, so this is for the start of the next.", self.name));
        }
        if !self.basis.method.is_exact() {
            lines.push(
                "Only the likeliest options were tried, and those within the margin are too close to call.".to_owned(),
            );
        }
        lines.push(self.basis.sentence());
        lines
    }
}
