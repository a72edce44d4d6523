//! Game time.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::limits;
use super::quantity::RoundSeconds;
use super::wording::{counted, listed};

/// Seconds in a minute.
pub const MINUTE: u64 = 60;
/// Seconds in an exploration turn.
pub const TURN: u64 = 10 * MINUTE;
/// Seconds in an hour.
pub const HOUR: u64 = 60 * MINUTE;
/// Seconds in a day.
pub const DAY: u64 = 24 * HOUR;

const START_OF_PLAY: u64 = 8 * HOUR;

/// A moment, in game seconds since the table began on day 1 at 08:00.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Clock(u64);

impl Clock {
    /// The last moment that play can reach.
    pub const END: Self = Self(limits::CLOCK_YEARS * 365 * DAY);

    /// Seconds since the table began.
    pub fn seconds(self) -> u64 {
        self.0
    }

    /// The moment that many seconds later.
    #[must_use]
    pub fn after(self, seconds: u64) -> Self {
        Self(self.0.saturating_add(seconds))
    }

    /// Seconds from `earlier` until this moment.
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The start of its minute, for where the odd seconds that rounds leave would be noise.
    #[must_use]
    pub fn to_the_minute(self) -> Self {
        Self(self.0 - self.0 % MINUTE)
    }

    /// The day, counting from 1.
    pub fn day(self) -> u64 {
        (self.0 + START_OF_PLAY) / DAY + 1
    }

    /// Seconds since the last midnight.
    pub fn time_of_day(self) -> u64 {
        (self.0 + START_OF_PLAY) % DAY
    }
}

impl TryFrom<u64> for Clock {
    type Error = &'static str;

    fn try_from(seconds: u64) -> Result<Self, Self::Error> {
        // An ability can fall due after the end of play.
        (seconds <= 2 * Self::END.0).then_some(Self(seconds)).ok_or("a time past the end of the clock")
    }
}

/// Text that is not a moment of play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("A moment looks like day 2, 14:30. Play runs from day 1, 08:00, for {} years.", limits::CLOCK_YEARS)]
pub struct BadMoment;

impl FromStr for Clock {
    type Err = BadMoment;

    /// Reads a moment as it is shown. The word `day` and the comma can be left out.
    fn from_str(text: &str) -> Result<Self, BadMoment> {
        let words = text.split([' ', ',', ':']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("day"));
        let numbers: Result<Vec<u64>, _> = words.map(|word| word.parse::<u32>().map(u64::from)).collect();
        let (day, hour, minute, second) = match *numbers.map_err(|_| BadMoment)? {
            [day, hour, minute] => (day, hour, minute, 0),
            [day, hour, minute, second] => (day, hour, minute, second),
            _ => return Err(BadMoment),
        };
        let seconds = (day * DAY + hour * HOUR + minute * MINUTE + second).checked_sub(DAY + START_OF_PLAY);
        seconds.map(Self).filter(|at| hour < 24 && minute < 60 && second < 60 && *at <= Self::END).ok_or(BadMoment)
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (day, time) = (self.day(), self.time_of_day());
        write!(f, "day {day}, {:02}:{:02}", time / HOUR, time % HOUR / MINUTE)?;
        match time % MINUTE {
            0 => Ok(()),
            seconds => write!(f, ":{seconds:02}"),
        }
    }
}

/// `1 hour and 30 minutes`.
pub fn in_words(seconds: u64) -> String {
    let parts = [
        (seconds / DAY, "day", "days"),
        (seconds % DAY / HOUR, "hour", "hours"),
        (seconds % HOUR / MINUTE, "minute", "minutes"),
        (seconds % MINUTE, "second", "seconds"),
    ];
    let parts = parts.into_iter().filter(|part| part.0 > 0).map(|(count, one, many)| counted(count, one, many));
    if seconds == 0 { "no time".to_owned() } else { listed(parts, "and") }
}

/// A length of time as typed, such as `1h 30m`. Rounds stay apart because a house rule sets their length.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Span {
    seconds: u64,
    rounds: u64,
}

impl Span {
    /// One day.
    pub const DAY: Self = Self { seconds: DAY, rounds: 0 };
    const MOST_SECONDS: u64 = limits::DAYS as u64 * DAY;
    const MOST_ROUNDS: u64 = Self::MOST_SECONDS / RoundSeconds::MAX.get() as u64;

    /// Its length, when rounds are this long.
    pub fn seconds(self, round: RoundSeconds) -> u64 {
        self.seconds + self.rounds * u64::from(round.get())
    }
}

/// Why some text is not a duration.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadSpan {
    #[error("A duration is whole numbers with units, like 90m, 3h, 2d, 3r (rounds), 1t (turns) or 1h 30m.")]
    Unreadable,
    #[error("A duration is at most {} days or {} rounds. Take it in shorter steps.", limits::DAYS, Span::MOST_ROUNDS)]
    TooLong,
}

impl FromStr for Span {
    type Err = BadSpan;

    fn from_str(text: &str) -> Result<Self, BadSpan> {
        let mut span = Self::default();
        let mut rest = text.trim();
        loop {
            let (digits, after) = split_while(rest, |letter| letter.is_ascii_digit());
            let (unit, after) = split_while(after, |letter| letter.is_alphabetic());
            if digits.is_empty() {
                return Err(BadSpan::Unreadable);
            }
            let count = u64::from(digits.parse::<u32>().map_err(|_| BadSpan::TooLong)?);
            match unit.to_ascii_lowercase().as_str() {
                "r" | "round" | "rounds" => span.rounds += count,
                "s" | "sec" | "second" | "seconds" => span.seconds += count,
                "m" | "min" | "mins" | "minute" | "minutes" => span.seconds += count * MINUTE,
                "t" | "turn" | "turns" => span.seconds += count * TURN,
                "h" | "hr" | "hrs" | "hour" | "hours" => span.seconds += count * HOUR,
                "d" | "day" | "days" => span.seconds += count * DAY,
                "w" | "week" | "weeks" => span.seconds += count * 7 * DAY,
                "y" | "year" | "years" => span.seconds += count * 365 * DAY,
                _ => return Err(BadSpan::Unreadable),
            }
            if span.seconds > Self::MOST_SECONDS || span.rounds > Self::MOST_ROUNDS {
                return Err(BadSpan::TooLong);
            }
            if after.is_empty() {
                return Ok(span);
            }
            rest = after;
        }
    }
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    let (head, tail) = text.split_at(text.find(|letter| !belongs(letter)).unwrap_or(text.len()));
    (head, tail.trim_start())
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seconds, rounds } = *self;
        let counts = [seconds / DAY, seconds % DAY / HOUR, seconds % HOUR / MINUTE, seconds % MINUTE, rounds];
        if *self == Self::default() {
            return f.write_str("0s");
        }
        let mut parts = counts.into_iter().zip("dhmsr".chars()).filter(|(count, _)| *count > 0);
        parts.try_for_each(|(count, unit)| write!(f, "{count}{unit}"))
    }
}

impl TryFrom<String> for Span {
    type Error = BadSpan;

    fn try_from(text: String) -> Result<Self, BadSpan> {
        text.parse()
    }
}

impl From<Span> for String {
    fn from(span: Span) -> Self {
        span.to_string()
    }
}
