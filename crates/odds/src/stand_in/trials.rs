//! Improves each side's habit, one change at a time.

use silvercord_rules::Tactic;

use super::first_guess;
use crate::control::{Cancelled, Progress};
use crate::exact::{Goal, Solution, Space};
use crate::fight::{Fight, Side};
use crate::limits;
use crate::policy::{Feeding, Habit, Policy, Targeting, Thrift};
use crate::simulate::{ByHabit, margin, simulate};

/// The trials that fit the budget, if each is as large as it may be.
const LARGEST_TRIALS: usize = 3;
/// Fights times their size in a trial that has to be played with dice.
const PLAYED_SIZE: usize = 100_000;
/// A gain below this is rounding.
const NO_GAIN: f64 = 1e-13;

/// One way to change a habit.
#[derive(Debug, Clone, Copy)]
enum Change {
    /// Attack just as a fixed tactic does, so that the stand-in is never behind one.
    Copy(Tactic),
    Thrift(Thrift),
    Feeding(Feeding),
    /// Move the victim at one place in the order to another.
    Move(usize, usize),
    /// Everyone goes first for the victim at this place. Those with an edge on another would not follow a mere move.
    GangUp(usize),
}

impl Change {
    /// The changes that could matter to a side, those likeliest to gain first.
    fn all(fight: &Fight, side: Side) -> Vec<Self> {
        let (victims, mut changes) = (fight.members(side.enemy()).len(), Vec::new());
        changes.extend((1..victims).map(|place| Self::Move(place, place - 1)));
        if fight.has_spells(side) {
            changes.extend([Thrift::Lavish, Thrift::Steady].map(Self::Thrift));
        }
        if fight.has_spells(side.enemy()) {
            changes.extend([Feeding::Highest, Feeding::One, Feeding::Never].map(Self::Feeding));
        }
        changes.extend((0..victims).map(Self::GangUp));
        changes.extend((2..victims).flat_map(|place| [Self::Move(place, 0), Self::Move(place - 2, victims - 1)]));
        changes
    }

    fn apply(self, habit: &Habit, fight: &Fight, side: Side) -> Habit {
        let mut habit = habit.clone();
        match self {
            Self::Copy(tactic) => habit = Habit::like(tactic, fight, side),
            Self::Thrift(thrift) => habit.thrift = thrift,
            Self::Feeding(feeding) => habit.feeding = feeding,
            Self::GangUp(place) => {
                habit.order[..=place].rotate_right(1);
                habit.targeting = Targeting::Together;
            }
            Self::Move(from, to) => {
                let victim = habit.order.remove(from);
                habit.order.insert(to, victim);
            }
        }
        habit
    }
}

/// The party's chance to win in a trial, and how much of it may be luck.
#[derive(Debug, Clone, Copy)]
struct Score {
    win: f64,
    margin: f64,
}

struct Trials<'a, 'p> {
    best: Policy<'a>,
    score: Score,
    /// In the unit of [`limits::TRIAL_STATES`].
    spent: u64,
    progress: Progress<'p>,
}

/// What the trials found.
pub(super) struct BestHabits<'a> {
    /// Each side is held to its habit.
    pub policy: Policy<'a>,
    /// Whether the trials went in a circle, each side's habit having an answer in the other's.
    pub is_circular: bool,
}

pub(super) fn best_habits<'a>(unrestricted: &Policy<'a>, progress: Progress) -> Result<BestHabits<'a>, Cancelled> {
    let fight = unrestricted.fight;
    let guess = |policy: Policy<'a>, side| policy.with_habit(side, first_guess::habit(fight, policy.chances, side));
    let choosers = || Side::BOTH.into_iter().filter(|&side| fight.side_plays(side, Tactic::Best));
    let mut best = Side::BOTH.into_iter().fold(unrestricted.clone(), guess);
    // In a crowd the trials could play too few fights to tell anything apart, and each attack of `act` would repeat them.
    if fight.fighters.len() > limits::EXACT_FIGHTERS {
        return Ok(BestHabits { policy: best, is_circular: false });
    }
    best.wide_opening = false;
    let (score, spent) = score(&best, progress)?;
    let mut trials = Trials { best, score, spent, progress };

    let mut changes: Vec<(usize, Side, Change)> = Vec::new();
    for side in choosers() {
        changes.extend(Change::all(fight, side).into_iter().enumerate().map(|(rank, change)| (rank, side, change)));
    }
    // Orders come first, while trials are cheap: freer spending makes every later trial larger.
    changes.sort_by_key(|&(rank, _, change)| (!matches!(change, Change::Move(from, to) if from == to + 1), rank));
    let (mut untried, mut adopted, mut is_circular) = (changes.len(), Vec::new(), false);
    for &(_, side, change) in changes.iter().cycle() {
        if untried == 0 || is_circular || trials.spent >= limits::TRIAL_STATES {
            break;
        }
        untried -= 1;
        if trials.attempt(side, change)? {
            let habits = Side::BOTH.map(|side| trials.best.habit(side).clone());
            (untried, is_circular) = (changes.len() - 1, adopted.contains(&habits));
            adopted.push(habits);
        }
    }
    for side in choosers().filter(|side| !fight.side_plays(side.enemy(), Tactic::Best)) {
        for tactic in [Tactic::Plain, Tactic::Greedy, Tactic::Beacon] {
            trials.attempt(side, Change::Copy(tactic))?;
        }
    }
    trials.best.wide_opening = unrestricted.wide_opening;
    Ok(BestHabits { policy: trials.best, is_circular })
}

impl Trials<'_, '_> {
    /// Keeps a change if it gains more than luck could, and says whether it did.
    fn attempt(&mut self, side: Side, change: Change) -> Result<bool, Cancelled> {
        let habit = change.apply(self.best.habit(side), self.best.fight, side);
        let other = self.best.with_habit(side, habit);
        if other.plays_like(&self.best, side) {
            return Ok(false);
        }
        let done = (self.spent as f64 / limits::TRIAL_STATES as f64).min(1.0);
        let (score, spent) = score(&other, self.progress.part(done, done))?;
        self.spent += spent;
        let gains = side.sign() * (score.win - self.score.win) > score.margin.hypot(self.score.margin) + NO_GAIN;
        if gains {
            (self.best, self.score) = (other, score);
        }
        Ok(gains)
    }
}

/// Solves a trial if it is small, and plays it if not. Also gives the work that it took.
fn score(policy: &Policy, progress: Progress) -> Result<(Score, u64), Cancelled> {
    let budget = limits::Budget { states: limits::TRIAL_STATES, ..limits::BRIEF }.shared(LARGEST_TRIALS);
    let progress = progress.part(0.0, 0.0);
    if let Some(space) = Space::explore(policy, budget) {
        let (work, grid) = (space.work, space.into_grid());
        return Ok((Score { win: Solution::of(&grid, Goal::Win, progress)?.value(), margin: 0.0 }, work));
    }
    let fights = (PLAYED_SIZE / policy.fight.size()).max(1) as u32;
    let win = simulate(&ByHabit::new(policy, None), fights, progress)?.win;
    Ok((Score { win, margin: margin(win, fights) }, budget.states / 2))
}
