//! `forecast`: how long a spirit lasts.

use std::collections::BTreeMap;

use serde::Serialize;
use silvercord_rules::clock::{Clock, DAY, in_words};
use silvercord_rules::house::{HouseRule, HouseRules};
use silvercord_rules::quantity::{Bonus, Days, Essence};
use silvercord_rules::state::BeingId;
use silvercord_rules::upkeep::{Check, Step, Upkeep};
use silvercord_rules::wording::counted;
use silvercord_rules::{Code, Refusal, Table};

use super::basis::{stated, values};
use super::chart::{bar, percent};
use crate::solve::Method;

/// Days in the text. A longer forecast shows every second day, or every third, and so on.
const SHOWN: usize = 14;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct ForecastJob {
    name: String,
    now: Clock,
    rules: HouseRules,
    upkeep: Upkeep,
    bound: bool,
    essence: Essence,
    max: Essence,
    bonus: Bonus,
    days: Days,
    spend: Essence,
}

impl ForecastJob {
    pub fn new(table: &Table, being: BeingId, days: Days, spend: Essence) -> Result<Self, Refusal> {
        let being = &table[being];
        let spirit = being.mind.spirit().expect("only a spirit gets a forecast");
        if spend > spirit.essence {
            let message = format!("{} has only {} Essence. Plan to spend less.", being.name, spirit.essence);
            return Err(Refusal::new(Code::CannotPay, message));
        }
        Ok(Self {
            name: being.name.to_string(),
            now: table.clock,
            rules: table.rules.clone(),
            upkeep: spirit.upkeep(),
            bound: spirit.binding.is_some(),
            essence: spirit.essence,
            max: spirit.max_essence,
            bonus: being.sheet.con_bonus,
            days,
            spend,
        })
    }

    /// The chance of each result of the Constitution check.
    fn checks(&self) -> Result<BTreeMap<Check, f64>, Refusal> {
        let totals = self.rules.check_dice.distribution().map_err(|_| {
            Refusal::new(
                Code::Limit,
                "The check-dice have too many outcomes for a forecast. Choose fewer or smaller dice.",
            )
        })?;
        let mut checks = BTreeMap::new();
        for (total, chance) in totals.iter() {
            *checks.entry(Check::of(total, self.bonus, &self.rules)).or_default() += chance;
        }
        Ok(checks)
    }

    fn by_day(&self, essence: Essence, checks: &BTreeMap<Check, f64>) -> Vec<ForecastDay> {
        let end_of = |day: u16| self.now.after(u64::from(day) * DAY);
        let mut steps = self.upkeep.steps(self.now, end_of(self.days.get()), &self.rules).peekable();
        let mut lives = Lives::new(essence);
        let day = |day| {
            while let Some((_, step)) = steps.next_if(|&(at, _)| at <= end_of(day)) {
                lives.step(step, self.max, checks);
            }
            let (survive, held) = lives.0.iter().fold((0.0, 0.0), |(survive, held), &(essence, chance)| {
                (survive + chance, held + chance * f64::from(essence.get()))
            });
            ForecastDay { day, survive: survive.min(1.0), essence: if survive > 0.0 { held / survive } else { 0.0 } }
        };
        (1..=self.days.get()).map(day).collect()
    }

    /// Follows the unluckiest spirit and the luckiest, since more Essence never hurts.
    fn far_away(&self, essence: Essence, checks: &BTreeMap<Check, f64>) -> Option<FarAway> {
        let (upkeep, horizon) = (Upkeep { far: true, ..self.upkeep }, self.now.after(u64::from(Days::MAX.get()) * DAY));
        let end = |check: &Check| {
            let (mut lives, always) = (Lives::new(essence), BTreeMap::from([(*check, 1.0)]));
            let last = upkeep.steps(self.now, horizon, &self.rules).find(|&(_, step)| {
                lives.step(step, self.max, &always);
                lives.0.is_empty()
            });
            last.map(|(at, _)| at.since(self.now))
        };
        let (earliest, latest) = (checks.keys().next().and_then(end), checks.keys().last().and_then(end));
        (self.bound && essence > Essence::MIN).then_some(FarAway { earliest, latest })
    }
}

/// Each amount of Essence that a spirit may have, lowest first, with its chance. The destroyed are left out.
struct Lives(Vec<(Essence, f64)>);

impl Lives {
    fn new(essence: Essence) -> Self {
        Self((essence > Essence::MIN).then_some((essence, 1.0)).into_iter().collect())
    }

    fn step(&mut self, step: Step, max: Essence, checks: &BTreeMap<Check, f64>) {
        match step {
            Step::HourlyBurn(cost) | Step::DailyBurn(cost) => self.0.retain_mut(|(essence, _)| {
                *essence = essence.minus(cost);
                *essence > Essence::MIN
            }),
            Step::Gather => {
                let mut after: BTreeMap<Essence, f64> = BTreeMap::new();
                for (&(essence, chance), (check, odds)) in
                    self.0.iter().flat_map(|life| checks.iter().map(move |it| (life, it)))
                {
                    *after.entry(check.gathered(essence, max)).or_default() += chance * odds;
                }
                self.0 = after.into_iter().collect();
            }
        }
    }
}

/// A spirit's chances if it stays as it is now.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Forecast {
    /// Always exact.
    #[serde(flatten)]
    pub method: Method,
    pub name: String,
    /// The chance that it still exists after the last day.
    pub survive: f64,
    /// The Essence that it plans to spend first, which every figure but `without_spending` allows for.
    pub spend: Essence,
    /// Never empty.
    pub days: Vec<ForecastDay>,
    /// The same days without the planned expense, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_spending: Option<Vec<ForecastDay>>,
    /// `None` if it has no binding to be far from, or spends all that it has.
    pub far_away: Option<FarAway>,
    /// The house rules that bear on the answer.
    pub rules: BTreeMap<HouseRule, String>,
}

/// A spirit after some whole days.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct ForecastDay {
    pub day: u16,
    /// The chance that it still exists.
    pub survive: f64,
    /// Its expected Essence, if it does.
    pub essence: f64,
}

/// Seconds until a spirit burns out if it is Far Away from now on. `None` is later than the longest forecast.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct FarAway {
    /// With the worst luck.
    pub earliest: Option<u64>,
    /// With the best luck.
    pub latest: Option<u64>,
}

impl Forecast {
    pub(crate) fn of(job: &ForecastJob) -> Result<Self, Refusal> {
        use HouseRule::{CheckDice, CheckFull, CheckPartial, Day, DayOrder};
        let (checks, left) = (job.checks()?, job.essence.minus(job.spend));
        let days = job.by_day(left, &checks);
        Ok(Self {
            method: Method::Exact,
            name: job.name.clone(),
            survive: last(&days),
            spend: job.spend,
            days,
            without_spending: (left != job.essence).then(|| job.by_day(job.essence, &checks)),
            far_away: job.far_away(left, &checks),
            rules: values(&job.rules, &[Day, DayOrder, CheckDice, CheckPartial, CheckFull]),
        })
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let (name, span) = (&self.name, counted(self.days.len() as u64, "day", "days"));
        let expense = self
            .without_spending
            .as_ref()
            .map(|days| format!(" after spending {} Essence, or {} without", self.spend, percent(last(days))));
        let mut lines =
            vec![format!("{name} lasts {span} {} of the time{}.", percent(self.survive), expense.unwrap_or_default())];
        let worth_showing =
            self.days.iter().position(|day| day.survive == 0.0).map_or(self.days.len(), |gone| gone + 1);
        let shown = self.days[..worth_showing].chunks(worth_showing.div_ceil(SHOWN)).filter_map(<[_]>::last);
        for &ForecastDay { day, survive, essence } in shown {
            let held = if survive > 0.0 { format!(", with {essence:.1} Essence on average") } else { String::new() };
            lines.push(format!("{} day {day}{held}", bar(survive, survive)));
        }
        lines.extend(self.far_away.map(|FarAway { earliest, latest }| {
            let after = |seconds: Option<u64>| seconds.map_or(format!("more than {} days", Days::MAX), in_words);
            let luck =
                if earliest == latest { String::new() } else { format!(" at worst, and {} at best", after(latest)) };
            format!("Far Away from now on, {name} would burn out after {}{luck}.", after(earliest))
        }));
        lines.push(format!("Exact. {}", stated(&self.rules)));
        lines
    }
}

fn last(days: &[ForecastDay]) -> f64 {
    days.last().map_or(0.0, |day| day.survive)
}
