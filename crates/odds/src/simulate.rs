//! Plays a fight many times. Each batch has its own seed and tallies are whole numbers, so the answer is the same on
//! any number of threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use silvercord_dice::{Dice, SeededDice};
use silvercord_rules::Tactic;

use crate::chances::Chances;
use crate::control::{Cancelled, Control};
use crate::fight::{Attack, Condition, Fight, Side};
use crate::limits;
use crate::outcome::{Fate, Outcome, Rounds};
use crate::policy::Policy;

const BATCH: u32 = 100;
const TRIALS_PER_RUN: u32 = 25;
/// Quiet rounds are skipped in one step when they are at least this likely.
const DULL: f64 = 0.6;

/// A round that has begun: an attack that is settled, and then the rest in order.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Opening<'a> {
    pub attack: Attack,
    /// Its attacker comes first.
    pub under_way: &'a [usize],
}

/// How many fights to play when no number is asked for.
pub(crate) fn usual_fights(fight: &Fight) -> u32 {
    (limits::SIMULATED_SIZE / fight.size() as u64).clamp(10, limits::SIMULATED_FIGHTS.into()) as u32
}

/// The policy for a fight. Each side that plays `best` tries a few variations in short trials, and keeps what works.
pub(crate) fn tuned<'a>(fight: &'a Fight, chances: &'a Chances, control: &Control) -> Result<Policy<'a>, Cancelled> {
    let trial = |policy: &Policy| {
        let outcome = simulate(policy, None, usual_fights(fight).div_ceil(TRIALS_PER_RUN), control, 0.0..0.0)?;
        // Defeats tell variations apart when the winner is never in doubt.
        let lost = |side| outcome.fates[fight.members(side)].iter().map(|fate| fate.defeated).sum::<f64>();
        Ok(outcome.win + (lost(Side::Foes) - lost(Side::Party)) / 100.0)
    };
    let mut policy = Policy::of(fight, chances);
    if !fight.tactics.contains(&Tactic::Best) {
        return Ok(policy);
    }
    let mut worth = trial(&policy)?;
    for vary in [Policy::other_thrifts, Policy::other_quarries] {
        for side in Side::BOTH.into_iter().filter(|&side| fight.tactic(side) == Tactic::Best) {
            for other in vary(&policy, side) {
                let other_worth = trial(&other)?;
                if side.sign() * (other_worth - worth) > 0.0 {
                    (policy, worth) = (other, other_worth);
                }
            }
        }
    }
    Ok(policy)
}

/// The 95% margin of a share: the longer arm of Wilson's interval, which is not 0 even when every fight went one way.
pub(crate) fn margin(share: f64, fights: u32) -> f64 {
    const Z: f64 = 1.96;
    let spread = Z * Z / f64::from(fights);
    let centre = (share + spread / 2.0) / (1.0 + spread);
    (centre - share).abs() + (spread * (share * (1.0 - share) + spread / 4.0)).sqrt() / (1.0 + spread)
}

/// Plays `fights` fights, which stand for the `progress` part of the job.
pub(crate) fn simulate(
    policy: &Policy,
    opening: Option<Opening>,
    fights: u32,
    control: &Control,
    progress: Range<f64>,
) -> Result<Outcome, Cancelled> {
    let (next_batch, batches) = (AtomicU32::new(0), fights.div_ceil(BATCH));
    let work = || {
        let mut arena = Arena::new(policy);
        loop {
            let batch = next_batch.fetch_add(1, Ordering::Relaxed);
            if batch >= batches {
                return Ok(arena.tally);
            }
            control
                .reached(progress.start + (progress.end - progress.start) * f64::from(batch) / f64::from(batches))?;
            arena.dice = SeededDice::new(batch.into());
            (0..BATCH.min(fights - batch * BATCH)).for_each(|_| arena.play(opening));
        }
    };
    let tallies: Result<Vec<Tally>, Cancelled> = std::thread::scope(|scope| {
        let others: Vec<_> = (1..control.threads().min(batches as usize)).map(|_| scope.spawn(work)).collect();
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(work()).chain(joined).collect()
    });
    Ok(Tally::outcome(&tallies?, fights))
}

#[derive(Debug)]
struct Tally {
    wins: u64,
    stalemates: u64,
    rounds: u64,
    ended_in: Vec<u64>,
    fates: Vec<FateTally>,
}

#[derive(Debug, Clone, Copy, Default)]
struct FateTally {
    defeats: u64,
    cuts: u64,
    spent: u64,
    eaten: u64,
}

impl Tally {
    fn outcome(parts: &[Self], fights: u32) -> Outcome {
        let mean = |count: &dyn Fn(&Self) -> u64| parts.iter().map(count).sum::<u64>() as f64 / f64::from(fights);
        let mut ends_in: Vec<f64> =
            (0..limits::CHARTED_ROUNDS).map(|round| mean(&|part| part.ended_in[round])).collect();
        ends_in.truncate(ends_in.iter().rposition(|&share| share > 0.0).map_or(0, |last| last + 1));
        let fate = |fighter: usize| Fate {
            defeated: mean(&|part| part.fates[fighter].defeats),
            cord_cut: mean(&|part| part.fates[fighter].cuts),
            spells_spent: mean(&|part| part.fates[fighter].spent),
            spells_eaten: mean(&|part| part.fates[fighter].eaten),
        };
        Outcome {
            win: mean(&|part| part.wins),
            stalemate: mean(&|part| part.stalemates),
            rounds: Rounds { mean: mean(&|part| part.rounds), ends_in, estimated: true },
            fates: (0..parts[0].fates.len()).map(fate).collect(),
        }
    }
}

/// One thread's fights.
struct Arena<'a> {
    policy: &'a Policy<'a>,
    dice: SeededDice,
    tally: Tally,
    conditions: Vec<Condition>,
    /// For each attacker, how many of its targets are gone.
    passed: Vec<usize>,
    standing: [usize; 2],
    /// The next hit comes when the chance of all the misses since the last one falls below this.
    luck: f64,
    missed: f64,
    /// The chance that this round would have changed nothing, or 0 once it has.
    quiet: f64,
}

impl<'a> Arena<'a> {
    fn new(policy: &'a Policy) -> Self {
        let fighters = policy.fight.fighters.len();
        let (ended_in, fates) = (vec![0; limits::CHARTED_ROUNDS], vec![FateTally::default(); fighters]);
        Self {
            policy,
            dice: SeededDice::new(0),
            tally: Tally { wins: 0, stalemates: 0, rounds: 0, ended_in, fates },
            conditions: vec![Condition::DEFEATED; fighters],
            passed: vec![0; fighters],
            standing: [0; 2],
            luck: 0.0,
            missed: 1.0,
            quiet: 1.0,
        }
    }

    fn play(&mut self, opening: Option<Opening>) {
        let fight = self.policy.fight;
        self.conditions.iter_mut().zip(&fight.fighters).for_each(|(now, fighter)| *now = fighter.condition);
        self.passed.fill(0);
        self.standing = Side::BOTH.map(|side| fight.members(side).len());
        self.draw_luck();
        if let Some(Opening { attack, under_way }) = opening {
            self.spend_and_attack(under_way[0], &attack);
            self.take_turns(&under_way[1..]);
        }

        let mut order: Vec<usize> = (0..fight.fighters.len()).collect();
        let mut round = u64::from(opening.is_some());
        while !self.is_over() {
            round += 1;
            self.quiet = 1.0;
            self.play_round(&mut order);
            if self.quiet == 1.0 {
                break;
            }
            if self.quiet >= DULL {
                let skipped = (self.luck / self.missed).log(self.quiet) as i32;
                self.missed *= self.quiet.powi(skipped);
                round += skipped as u64;
            }
        }
        self.tally.rounds += round;
        if !self.is_over() {
            self.tally.stalemates += 1;
            return;
        }
        self.tally.wins += u64::from(self.standing[Side::Party as usize] > 0);
        if let Some(count) = self.tally.ended_in.get_mut(round as usize - 1) {
            *count += 1;
        }
    }

    /// `order` holds those who stood at the start of the last round.
    fn play_round(&mut self, order: &mut Vec<usize>) {
        let fight = self.policy.fight;
        if order.len() > self.standing[0] + self.standing[1] {
            order.retain(|&fighter| self.conditions[fighter].is_standing());
        }
        if fight.goes_by_sides() {
            let (party, foes) = order.split_at(self.standing[Side::Party as usize]);
            let (first, second) = if self.dice.roll(2) == 1 { (party, foes) } else { (foes, party) };
            self.take_turns(first);
            self.take_turns(second);
        } else {
            // Rolling ties again makes every order equally likely.
            for place in 1..order.len() {
                order.swap(place, self.dice.roll(place as u32 + 1) as usize - 1);
            }
            self.take_turns(order);
        }
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.standing[0] == 0 || self.standing[1] == 0
    }

    fn take_turns(&mut self, order: &[usize]) {
        let policy = self.policy;
        for &attacker in order {
            if self.is_over() {
                return;
            }
            if !self.conditions[attacker].is_standing() {
                continue;
            }
            let (targets, passed) = (&policy.targets[attacker], &mut self.passed[attacker]);
            while !targets[*passed].is_open(&self.conditions) {
                *passed += 1;
            }
            let target = &targets[*passed];
            match policy.spending(attacker, target, &self.conditions) {
                Some(attack) => self.spend_and_attack(attacker, &attack),
                None => self.attack(target.victim, target.on_cord, target.chance),
            }
        }
    }

    fn spend_and_attack(&mut self, attacker: usize, attack: &Attack) {
        let rules = &self.policy.fight.rules;
        self.tally.fates[attacker].spent += attack.own.count() as u64;
        self.tally.fates[attack.victim].eaten += attack.fed.count() as u64;
        self.change(attacker, self.conditions[attacker].after_spending(&attack.own, rules));
        self.change(attack.victim, self.conditions[attack.victim].after_spending(&attack.fed, rules));
        self.attack(attack.victim, attack.on_cord, self.policy.chance(attacker, attack));
    }

    #[inline]
    fn attack(&mut self, victim: usize, on_cord: bool, chance: f64) {
        self.missed *= 1.0 - chance;
        self.quiet *= 1.0 - chance;
        if self.missed < self.luck {
            self.draw_luck();
            let struck = self.conditions[victim].after_hit(on_cord, &self.policy.fight.rules);
            self.tally.fates[victim].cuts += u64::from(on_cord && !struck.cord.is_intact());
            self.change(victim, struck);
        }
    }

    #[inline]
    fn change(&mut self, fighter: usize, to: Condition) {
        if self.conditions[fighter].is_standing() && !to.is_standing() {
            self.standing[self.policy.fight.side_of(fighter) as usize] -= 1;
            self.tally.fates[fighter].defeats += 1;
        }
        (self.conditions[fighter], self.quiet) = (to, 0.0);
    }

    #[inline]
    fn draw_luck(&mut self) {
        (self.luck, self.missed) = (f64::from(self.dice.roll(u32::MAX)) / (f64::from(u32::MAX) + 1.0), 1.0);
    }
}
