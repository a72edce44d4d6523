//! What time does to a spirit (S11, S12), on small `Copy` types. Commands and the forecast both call it.

use super::house::{DayEnd, DayOrder, HouseRules};
use crate::value::clock::{Clock, DAY, HOUR};
use crate::value::keyword::keywords;
use crate::value::quantity::{Bonus, Essence, Rank};

keywords! {
    /// How a Constitution check went.
    Check { Fail = "fail" | "failure", Partial = "partial", Full = "full" }
}

impl Check {
    /// The result of the check dice showing `rolled`.
    pub fn of(rolled: i64, bonus: Bonus, rules: &HouseRules) -> Self {
        match rolled.saturating_add(bonus.into()) {
            total if total >= rules.check_full.into() => Self::Full,
            total if total >= rules.check_partial.into() => Self::Partial,
            _ => Self::Fail,
        }
    }

    /// A spirit's Essence after gathering with this result.
    pub fn gathered(self, essence: Essence, max: Essence) -> Essence {
        essence.plus([1, 3, 5][self as usize]).min(max)
    }
}

/// One thing that time does to a spirit. One that leaves it with no Essence destroys it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// An hour Far Away from its binding costs this much.
    HourlyBurn(Essence),
    /// A day in our world costs this much.
    DailyBurn(Essence),
    /// It gathers from its binding: see [`Check::gathered`].
    Gather,
}

/// All that decides which steps a spirit meets, and when.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Upkeep {
    pub rank: Rank,
    pub appeared: Clock,
    /// Whether it is Far Away from its binding.
    pub far: bool,
    /// Seconds Far Away that do not yet make a whole hour.
    pub part_hour: u64,
    pub in_our_world: bool,
    /// Whether it has a binding and is not fasting.
    pub gathers: bool,
}

impl Upkeep {
    /// The steps after `now` and up to `until`, in order, each with its moment.
    pub fn steps(self, now: Clock, until: Clock, rules: &HouseRules) -> impl Iterator<Item = (Clock, Step)> + use<> {
        let into_day = match rules.day {
            DayEnd::Elapsed => now.since(self.appeared) % DAY,
            DayEnd::Midnight => now.time_of_day(),
        };
        let mut day_end = now.after(DAY - into_day);
        let mut hour_end = self.far.then(|| now.after(HOUR - self.part_hour % HOUR));
        let burn = self.in_our_world.then_some(Step::DailyBurn(Essence::clamped(self.rank.into())));
        let gather = self.gathers.then_some(Step::Gather);
        let daily = if rules.day_order == DayOrder::BurnFirst { [burn, gather] } else { [gather, burn] };

        let moments = std::iter::from_fn(move || {
            if let Some(at) = hour_end.filter(|at| *at <= day_end) {
                hour_end = Some(at.after(HOUR));
                return Some((at, [Some(Step::HourlyBurn(Essence::clamped(1))), None]));
            }
            let at = day_end;
            day_end = at.after(DAY);
            Some((at, daily))
        });
        let moments = moments.take_while(move |(at, _)| *at <= until);
        moments.flat_map(|(at, steps)| steps.into_iter().flatten().map(move |step| (at, step)))
    }

    /// The part hour that is left over after `seconds` more have passed.
    pub fn part_hour_after(self, seconds: u64) -> u64 {
        if self.far { (self.part_hour % HOUR + seconds) % HOUR } else { self.part_hour }
    }
}
