//! One state's round. If everyone misses and nobody spends, it comes back to where it began, so its value is a fixed
//! point: `value = constant + slope * value` for the choices that are best at that value.

use super::grid::Choice;
use super::schedule::{Entry, NEW_ROUND, Turn};
use crate::chances::Reach;

/// Values this close are equal, as far as rounding can tell.
pub(super) const HAIR: f64 = 1e-14;
/// Lower than any option's score.
pub(super) const NO_OPTION: f64 = -4.0;
const CONVERGED: f64 = 1e-13;

/// A value as a function of the value of starting the round again.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Linear {
    constant: f64,
    slope: f64,
}

impl Linear {
    pub const AGAIN: Self = Self { constant: 0.0, slope: 1.0 };

    #[inline]
    pub fn constant(constant: f64) -> Self {
        Self { constant, slope: 0.0 }
    }

    #[inline]
    pub fn at(self, again: f64) -> f64 {
        self.constant + self.slope * again
    }

    /// The line before a roll, when this is the line after a miss.
    #[inline]
    pub fn before(self, chance: f64, hit: f64) -> Self {
        Self { constant: self.constant + chance * (hit - self.constant), slope: self.slope - chance * self.slope }
    }

    #[inline]
    pub fn mean(self, other: Self) -> Self {
        Self { constant: 0.5 * (self.constant + other.constant), slope: 0.5 * (self.slope + other.slope) }
    }

    #[inline]
    fn plus(self, share: f64, other: Self) -> Self {
        Self { constant: self.constant + share * other.constant, slope: self.slope + share * other.slope }
    }

    #[inline]
    pub fn fixed_point(self) -> f64 {
        self.constant / (1.0 - self.slope)
    }
}

/// A choice with its rank, packed into one word so that a row of them is weighed with vector instructions.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Mark(pub u64);

impl Mark {
    #[inline]
    pub fn new(rank: u16, choice: Choice) -> Self {
        Self(u64::from(rank) << Choice::BITS | u64::from(choice))
    }

    /// What is held against it in comparisons, so that the lowest rank wins among equals.
    #[inline]
    pub fn handicap(self) -> f64 {
        f64::from((self.0 >> Choice::BITS) as u16) * HAIR
    }
}

/// An attack that spends nothing, so that a miss leaves the state as it was.
#[derive(Debug, Clone, Copy)]
pub(super) struct Swing {
    /// Where the value after a hit is, counting from [`TurnOptions::hits`].
    pub hit: usize,
    pub reach: Reach,
    pub handicap: f64,
    pub choice: Choice,
}

/// The options at one turn, and which is taken.
#[derive(Debug, Clone)]
pub(super) struct TurnOptions<'a> {
    pub sign: f64,
    ends_round: bool,
    /// The share of rounds that it opens.
    opens: f64,
    /// The best attack that spends something: its signed value less its handicap.
    pub spending: (f64, Mark),
    pub swings: &'a [Swing],
    pub hits: usize,
    /// The place of the swing that is taken, if one is.
    taken: usize,
    pub choice: Choice,
    pub line: Linear,
}

impl TurnOptions<'_> {
    pub fn new(turn: &Turn) -> Self {
        Self {
            sign: turn.side.sign(),
            ends_round: turn.next == NEW_ROUND,
            opens: if turn.from == Entry::Initiative { 0.5 } else { 0.0 },
            spending: (NO_OPTION, Mark::default()),
            swings: &[],
            hits: 0,
            taken: 0,
            choice: 0,
            line: Linear::AGAIN,
        }
    }

    /// The line if it does not swing: it spends if it can, and otherwise the attacker is down.
    #[inline]
    fn without_swinging(&self, missed: Linear) -> Linear {
        match self.spending {
            (score, mark) if score > NO_OPTION => Linear::constant(self.sign * (score + mark.handicap())),
            _ => missed,
        }
    }

    #[inline]
    fn choose(&mut self, values: &[f64], missed: Linear, again: f64) -> Linear {
        let miss = missed.at(again);
        let mut to_beat = self.spending.0 - self.sign * miss;
        let (mut taken, mut roll) = (usize::MAX, (0.0, 0.0));
        self.choice = self.spending.1.0 as Choice;
        for (place, swing) in self.swings.iter().enumerate() {
            let hit = values[self.hits + swing.hit];
            let gain = self.sign * (hit - miss);
            let (chance, choice) = swing.reach.pick(gain, swing.choice);
            let score = chance * gain - swing.handicap;
            if score > to_beat {
                (to_beat, taken, roll, self.choice) = (score, place, (chance, hit), choice);
            }
        }
        let line = if taken == usize::MAX { self.without_swinging(missed) } else { missed.before(roll.0, roll.1) };
        (self.taken, self.line) = (taken, line);
        line
    }

    /// The line if it does as it did in the state before.
    #[inline]
    fn repeat(&self, values: &[f64], missed: Linear) -> Linear {
        match self.swings.get(self.taken) {
            Some(swing) => missed.before(swing.reach.best, values[self.hits + swing.hit]),
            None => self.without_swinging(missed),
        }
    }
}

impl Reach {
    /// The best axis, or the worst if a miss is better than a hit, as when an enemy is worth keeping because it wastes
    /// its side's chances.
    #[inline]
    pub(super) fn pick(&self, gain: f64, choice: Choice) -> (f64, Choice) {
        if gain < -HAIR {
            std::hint::cold_path();
            return (self.worst, choice | 1);
        }
        (self.best, choice)
    }
}

/// Finds the value of starting a round, and leaves each turn's best choice in place.
///
/// This is Newton's method on a piecewise linear function, so it lands exactly, most often at the first try. It keeps a
/// bracket, because two sides that both choose could otherwise chase each other for ever.
#[inline]
pub(super) fn solve(turns: &mut [TurnOptions], values: &[f64], can_stall: bool) -> f64 {
    // A round in which nothing happens fits any value. The true one is the least, so it is approached from below.
    let mut guess =
        if can_stall { 0.0 } else { whole(turns, |turn, missed| turn.repeat(values, missed)).fixed_point() };
    if guess.is_nan() {
        guess = 0.0;
    }
    let (mut low, mut high) = (-1.0, 2.0);
    let mut earlier = (guess, 0.0);
    loop {
        let line = choose(turns, values, guess);
        if line.slope == 1.0 {
            choose(turns, values, earlier.0);
            return earlier.1;
        }
        let value = line.fixed_point();
        if (value - guess).abs() <= CONVERGED || high - low <= CONVERGED {
            return value;
        }
        (low, high) = if value > guess { (guess, high) } else { (low, guess) };
        earlier = (guess, value);
        guess = if low < value && value < high { value } else { (low + high) / 2.0 };
    }
}

/// Makes every choice as if starting the round again were worth `again`, and gives the round's line.
#[inline]
pub(super) fn choose(turns: &mut [TurnOptions], values: &[f64], again: f64) -> Linear {
    whole(turns, |turn, missed| turn.choose(values, missed, again))
}

/// The round's line, given how each turn's line follows from the next one's.
#[inline]
fn whole(turns: &mut [TurnOptions], mut line_of: impl FnMut(&mut TurnOptions, Linear) -> Linear) -> Linear {
    let (mut round, mut line) = (Linear::default(), Linear::AGAIN);
    for turn in turns {
        line = line_of(turn, if turn.ends_round { Linear::AGAIN } else { line });
        round = round.plus(turn.opens, line);
    }
    round
}
