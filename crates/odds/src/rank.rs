//! What a fighter can do now, what comes of each, and which its tactic picks.

use silvercord_rules::combat::Axis;

use crate::chances::Chances;
use crate::control::{Cancelled, Control, Progress};
use crate::exact::{Goal, Grid, Prospect, Solution};
use crate::fight::{Attack, Condition, Fight, Side};
use crate::limits;
use crate::outcome::FightOutcome;
use crate::policy::Policy;
use crate::simulate::{ByHabit, BySolution, fights_for, margin, simulate, usual_fights};
use crate::solve::{Method, exact_grid};
use crate::spells::Spells;
use crate::stand_in::Plan;

/// Options that are tried when each has to be played with dice.
const SHORTLIST: usize = 6;
/// Chances this close count as equal when options are ranked.
const TIE: f64 = 1e-11;
/// A fight is decided when the best option leaves a side's chances within this of 0 or 1.
const DECIDED: f64 = 0.005;

/// One thing that a fighter could do now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ranked {
    pub victim: usize,
    pub axis: Axis,
    /// Its own spells that it spends.
    pub own: Spells,
    /// The victim's spells that it feeds on.
    pub fed: Spells,
    /// The chance to hit.
    pub chance: f64,
    /// The party's chance to win if this is done.
    pub win: f64,
    /// In a fight that is already decided, how many more of the party than of the foes are left standing, on average.
    pub lead: Option<f64>,
}

impl Ranked {
    pub(crate) fn attack(&self) -> Attack {
        Attack { victim: self.victim, on_cord: false, own: self.own, fed: self.fed }
    }
}

impl Fight {
    /// Ranks the attacks of the first in `under_way` by the chance to win, each on the axis that does most. The rest of
    /// that list attack next, to end the round.
    ///
    /// That fighter's tactic must be `best`.
    pub fn rank(&self, under_way: &[usize], control: &Control) -> Result<(Method, Vec<Ranked>), Cancelled> {
        self.rank_with(under_way, control.whole())
    }

    pub(crate) fn rank_with(
        &self,
        under_way: &[usize],
        progress: Progress,
    ) -> Result<(Method, Vec<Ranked>), Cancelled> {
        let chances = Chances::of(self);
        let mut policy = Policy::unrestricted(self, &chances, under_way);
        policy.wide_opening = true;
        if let Some(grid) = exact_grid(&policy, limits::EXACT) {
            return Ok((Method::Exact, self.rank_by_solving(&grid, progress)?.1));
        }
        let plan = Plan::of(&policy, limits::QUICK, progress.part(0.0, 0.1))?;
        match &plan {
            Plan::Habits(policy) => self.rank_by_playing(&plan, policy, progress.part(0.1, 1.0)),
            Plan::Choices(grid) => {
                let (solution, mut options) = self.rank_by_solving(grid, progress.part(0.1, 0.8))?;
                // The grid tells options apart with no luck in it, but only dice can follow a rolled order of attacks.
                let fights = fights_for(self, solution.value());
                let played = simulate(&BySolution::new(&solution), fights, progress.part(0.8, 1.0))?.win;
                for option in &mut options {
                    option.win = (option.win + played - solution.value()).clamp(0.0, 1.0);
                }
                Ok((Method::simulated(&plan, played, fights), options))
            }
        }
    }

    fn rank_by_solving<'a>(
        &self,
        grid: &'a Grid<'a>,
        progress: Progress,
    ) -> Result<(Solution<'a>, Vec<Ranked>), Cancelled> {
        let (attacker, solution) = (grid.policy.under_way[0], Solution::of(grid, Goal::Win, progress.nth(0, 2))?);
        let ranked = |prospect: &Prospect| {
            let option = self.option(attacker, &prospect.attack, self.axis_for(attacker, prospect));
            Ranked { win: prospect.value(option.chance).clamp(0.0, 1.0), ..option }
        };
        let mut options: Vec<Ranked> = solution.prospects().iter().map(ranked).collect();
        if is_decided(solution.value()) {
            let standing = Solution::of(grid, Goal::Standing, progress.nth(1, 2))?.prospects();
            let (everyone, foes) = (self.fighters.len() as f64, self.members(Side::Foes).len() as f64);
            for (option, prospect) in options.iter_mut().zip(standing) {
                option.lead = Some(prospect.value(option.chance) * everyone - foes);
            }
        }
        self.sort(attacker, &mut options);
        Ok((solution, options))
    }

    /// Tries a few likely options against the same dice.
    fn rank_by_playing(
        &self,
        plan: &Plan,
        policy: &Policy,
        progress: Progress,
    ) -> Result<(Method, Vec<Ranked>), Cancelled> {
        let (attacker, start) = (policy.under_way[0], self.start());
        let (usual, most) = (policy.habitual_attack(attacker, &start), self.rules.most_spells());
        let habit = policy.habit(self.side_of(attacker));
        let feeding_on =
            |&victim: &usize| Attack { fed: habit.feeding.meal(start[victim].spells, most), ..Attack::bare(victim) };
        let burning = Attack { own: start[attacker].spells.highest_few(most.min(1)), ..Attack::bare(usual.victim) };
        let mut shortlist = Vec::new();
        for attack in [usual, Attack::bare(usual.victim), burning].into_iter().chain(habit.order.iter().map(feeding_on))
        {
            if shortlist.len() < SHORTLIST && !shortlist.contains(&attack) {
                shortlist.push(attack);
            }
        }

        let (fights, mut options) = ((usual_fights(self) / 4).max(1), Vec::new());
        for (index, attack) in shortlist.iter().enumerate() {
            let outcome = simulate(&ByHabit::new(policy, Some(*attack)), fights, progress.nth(index, shortlist.len()))?;
            let option = self.option(attacker, attack, self.axes(attacker, attack)[0]);
            options.push(Ranked { win: outcome.win, lead: Some(self.lead(&outcome)), ..option });
        }
        let usual = options[0];
        self.sort(attacker, &mut options);
        // Luck alone should not talk a fighter out of the sound choice.
        if (options[0].win - usual.win).abs() <= margin(usual.win, fights) {
            options.sort_by_key(|option| *option != usual);
        }
        if !is_decided(options[0].win) {
            options.iter_mut().for_each(|option| option.lead = None);
        }
        Ok((Method::simulated(plan, options[0].win, fights), options))
    }

    pub(crate) fn start(&self) -> Vec<Condition> {
        self.fighters.iter().map(|fighter| fighter.condition).collect()
    }

    fn lead(&self, outcome: &FightOutcome) -> f64 {
        outcome.fates.iter().enumerate().map(|(it, fate)| self.side_of(it).sign() * (1.0 - fate.defeated)).sum()
    }

    /// The likeliest axis, or the least likely if a miss is better than a hit.
    pub(crate) fn axis_for(&self, attacker: usize, prospect: &Prospect) -> Axis {
        let axes = self.axes(attacker, &prospect.attack);
        let wants_a_miss = self.side_of(attacker).sign() * (prospect.hit - prospect.miss) < -TIE;
        axes[if wants_a_miss { axes.len() - 1 } else { 0 }]
    }

    fn option(&self, attacker: usize, attack: &Attack, axis: Axis) -> Ranked {
        let Attack { victim, own, fed, .. } = *attack;
        let chance = self.chance(attacker, victim, axis, false, attack.bonus());
        Ranked { victim, axis, own, fed, chance, win: 0.0, lead: None }
    }

    /// Best first. Equals go by least spent, and then by first victim.
    fn sort(&self, attacker: usize, options: &mut [Ranked]) {
        let sign = self.side_of(attacker).sign();
        options.sort_by(|a, b| (sign * b.win).total_cmp(&(sign * a.win)));
        for equals in options.chunk_by_mut(|a, b| (a.win - b.win).abs() < TIE) {
            equals.sort_by_key(|option| (option.own.levels() + option.fed.levels(), option.victim));
        }
    }
}

fn is_decided(win: f64) -> bool {
    win.min(1.0 - win) < DECIDED
}
