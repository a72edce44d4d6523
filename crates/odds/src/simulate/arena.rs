//! One thread's fights: the rounds, the order of attacks and the dice.

use std::hint::select_unpredictable;

use silvercord_dice::{Dice, SeededDice};

use super::tally::{FateTally, Tally};
use crate::exact::Order;
use crate::fight::Side;
use crate::policy::Policy;

/// Quiet rounds are skipped in one step when they are at least this likely.
const DULL: f64 = 0.6;

/// A fight in progress, which knows what attack each fighter makes.
pub(crate) trait Play: Clone + Sync {
    fn policy(&self) -> &Policy<'_>;

    fn restart(&mut self);

    fn stands(&self, fighter: usize) -> bool;

    fn count_standing(&self) -> usize;

    /// Whether the party has won, if the fight is over.
    fn ending(&self) -> Option<bool>;

    /// Makes a fighter's attack, unless it is down. Says whether anything changed.
    fn attack(&mut self, attacker: usize, order: Order, luck: &mut Luck, fates: &mut [FateTally]) -> bool;

    /// Whether a round is as likely to change nothing whichever side goes first.
    fn is_steady(&self) -> bool;
}

/// The dice. One roll decides when the next hit comes, so that a run of misses can be skipped.
pub(crate) struct Luck {
    dice: SeededDice,
    /// The next hit comes when `missed` falls below this.
    threshold: f64,
    /// The chance of all the misses since the last hit.
    missed: f64,
}

impl Luck {
    #[inline]
    pub fn hits(&mut self, chance: f64) -> bool {
        self.missed *= 1.0 - chance;
        let hits = self.missed < self.threshold;
        // A branch here would be mispredicted half the time, which costs more than a roll that is not used.
        let fresh = (self.roll(), 1.0);
        (self.threshold, self.missed) = select_unpredictable(hits, fresh, (self.threshold, self.missed));
        hits
    }

    #[inline]
    fn roll(&mut self) -> f64 {
        f64::from(self.dice.roll(u32::MAX)) / (f64::from(u32::MAX) + 1.0)
    }

    /// Passes over the rounds before the next hit, when each is `quiet` likely to have none, and counts them.
    fn skip_rounds(&mut self, quiet: f64) -> u64 {
        let skipped = (self.threshold / self.missed).log(quiet) as i32;
        self.missed *= quiet.powi(skipped);
        skipped as u64
    }
}

pub(super) struct Arena<P> {
    play: P,
    luck: Luck,
    tally: Tally,
    /// Those who stood at the start of the round.
    standing: Vec<usize>,
}

impl<P: Play> Arena<P> {
    pub fn new(play: P) -> Self {
        let luck = Luck { dice: SeededDice::new(0), threshold: 0.0, missed: 1.0 };
        Self { tally: Tally::new(play.policy().fight.fighters.len()), play, luck, standing: Vec::new() }
    }

    pub fn into_tally(self) -> Tally {
        self.tally
    }

    pub fn play_batch(&mut self, seed: u64, fights: u32) {
        self.luck.dice = SeededDice::new(seed);
        (0..fights).for_each(|_| self.play_fight());
    }

    fn play_fight(&mut self) {
        self.play.restart();
        (self.luck.threshold, self.luck.missed) = (self.luck.roll(), 1.0);
        let under_way = self.play.policy().under_way.len();
        for place in 0..under_way {
            self.attack(self.play.policy().under_way[place], Order::UnderWay);
        }
        self.standing.clear();
        self.standing.extend(0..self.tally.fates.len());
        let mut round = u64::from(under_way > 0);
        while self.play.ending().is_none() {
            round += 1;
            let missed = self.luck.missed;
            if self.play_round() {
                continue;
            }
            let quiet = self.luck.missed / missed;
            if quiet >= DULL && self.play.is_steady() {
                if quiet == 1.0 {
                    break;
                }
                round += self.luck.skip_rounds(quiet);
            }
        }
        self.tally.rounds += round;
        let Some(won) = self.play.ending() else { return self.tally.stalemates += 1 };
        self.tally.wins += u64::from(won);
        if let Some(count) = self.tally.ended_in.get_mut(round as usize - 1) {
            *count += 1;
        }
    }

    /// Says whether anything changed.
    fn play_round(&mut self) -> bool {
        if self.standing.len() > self.play.count_standing() {
            self.standing.retain(|&fighter| self.play.stands(fighter));
        }
        let (fight, count) = (self.play.policy().fight, self.standing.len());
        let (first, from) = if !fight.goes_by_sides() {
            // Rolling ties again makes every order equally likely.
            (1..count).for_each(|place| self.standing.swap(place, self.luck.dice.roll(place as u32 + 1) as usize - 1));
            (Side::Party, 0)
        } else if self.luck.dice.roll(2) == 1 {
            (Side::Party, 0)
        } else {
            (Side::Foes, self.standing.partition_point(|&fighter| fighter < fight.party))
        };
        let mut changed = false;
        for place in from..from + count {
            let attacker = self.standing[if place < count { place } else { place - count }];
            changed |= self.attack(attacker, Order::First(first));
        }
        changed
    }

    #[inline]
    fn attack(&mut self, attacker: usize, order: Order) -> bool {
        self.play.ending().is_none() && self.play.attack(attacker, order, &mut self.luck, &mut self.tally.fates)
    }
}
