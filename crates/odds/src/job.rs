//! What hosts call, in two steps: a quick look at the table, and then the work, which no longer needs it.

use silvercord_dice::RollSpec;
use silvercord_rules::{Code, Refusal, Request, Table};

use crate::control::{Cancelled, Control};
use crate::report::{Advice, AdviceJob, Asker, Depth, Forecast, ForecastJob, Odds, OddsJob, Report, Totals};

/// A question with all that its answer depends on. Equal jobs have equal answers, so a job can key a cache.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Job(Kind);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Kind {
    Odds(OddsJob),
    Advice(AdviceJob),
    Forecast(ForecastJob),
    Distribution(RollSpec),
}

impl Job {
    /// The job for a request that this table has just handed over, or `None` if it is not about odds.
    pub fn new(table: &Table, request: &Request) -> Result<Option<Self>, Refusal> {
        Ok(Some(Self(match request {
            Request::Odds { lineup, party, foes, simulate } => {
                Kind::Odds(OddsJob::new(table, lineup, [*party, *foes], *simulate)?)
            }
            &Request::Advise { being, ref lineup, opponents, is_own, is_referee } => {
                Kind::Advice(AdviceJob::new(table, lineup, being, opponents, Asker { is_own, is_referee })?)
            }
            Request::Forecast { being, days, spend } => Kind::Forecast(ForecastJob::new(table, *being, *days, *spend)?),
            Request::Distribution(expr) => Kind::Distribution(expr.clone()),
            _ => return Ok(None),
        })))
    }

    /// This job with as much worked out as a meter shows, if it is for the odds of a fight.
    #[must_use]
    pub fn at_depth(mut self, depth: Depth) -> Self {
        if let Kind::Odds(job) = &mut self.0 {
            job.depth = depth;
        }
        self
    }

    /// Does the work, which can take most of a second. A job that was cancelled is refused as [`Code::Stale`].
    pub fn run(&self, control: &Control) -> Result<Report, Refusal> {
        let report = match &self.0 {
            Kind::Odds(job) => Report::Odds(Odds::of(job, control.whole())?),
            Kind::Advice(job) => Report::Advice(Advice::of(job, control.whole())?),
            Kind::Forecast(job) => Report::Forecast(Forecast::of(job)?),
            Kind::Distribution(expr) => Report::Distribution(Totals::of(expr)?),
        };
        control.whole().reached(1.0)?;
        Ok(report)
    }
}

impl From<Cancelled> for Refusal {
    fn from(cancelled: Cancelled) -> Self {
        Self::new(Code::Stale, cancelled.to_string())
    }
}
