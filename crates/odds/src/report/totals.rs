//! `chances`: the distribution of a dice expression.

use serde::Serialize;
use silvercord_dice::{RollSpec, TooLarge};
use silvercord_rules::{Code, Refusal};

use super::chart::{bar, percent, quantile};

/// Bars in the text. With more totals than this, neighbours share a bar.
const BARS: usize = 24;

/// Every total that some dice can give.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Totals {
    pub expression: RollSpec,
    /// Of one repeat, as everything here is.
    pub mean: f64,
    /// The chance of meeting the target, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub success: Option<f64>,
    /// Lowest first, and never empty.
    pub totals: Vec<Total>,
}

/// One total.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Total {
    pub total: i64,
    /// The chance of exactly this.
    pub chance: f64,
    /// The chance of this or more.
    pub at_least: f64,
}

impl Totals {
    pub(crate) fn of(expression: &RollSpec) -> Result<Self, Refusal> {
        let too_large = |TooLarge| {
            Refusal::new(
                Code::Limit,
                format!("{expression} has too many outcomes to work out. Try fewer or smaller dice."),
            )
        };
        let distribution = expression.distribution().map_err(too_large)?;
        let success = expression.chance_of_success().map_err(too_large)?;
        let mut totals: Vec<Total> =
            distribution.iter().map(|(total, chance)| Total { total, chance, at_least: 0.0 }).collect();
        totals.iter_mut().rfold(0.0, |above: f64, total| {
            total.at_least = (above + total.chance).min(1.0);
            total.at_least
        });
        Ok(Self { expression: expression.clone(), mean: distribution.mean(), success, totals })
    }

    /// How likely it is to meet its target, if it has one.
    pub fn prospect(&self) -> Option<String> {
        let (success, repeats) = (self.success?, self.expression.repeats());
        let any = 1.0 - (1.0 - success).powi(repeats as i32);
        Some(match repeats {
            1 => format!("It succeeds {} of the time.", percent(success)),
            _ => format!(
                "Each succeeds {} of the time, and at least one of the {repeats} does {}.",
                percent(success),
                percent(any)
            ),
        })
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let each = if self.expression.repeats() > 1 { " each" } else { "" };
        let mut lines = vec![format!("{} comes to {:.2}{each} on average.", self.expression, self.mean)];
        lines.extend(self.prospect());
        let chances: Vec<f64> = self.totals.iter().map(|total| total.chance).collect();
        // Long, thin tails go into the first and last bars, to leave room for the shape.
        let (first, last) = match chances.len() {
            all @ ..=BARS => (0, all - 1),
            _ => (quantile(&chances, 0.0005), quantile(&chances, 0.9995)),
        };
        let mut edges: Vec<usize> = (first..=last).step_by((last - first) / BARS + 1).chain([chances.len()]).collect();
        edges[0] = 0;
        let sums: Vec<f64> = edges.windows(2).map(|edge| chances[edge[0]..edge[1]].iter().sum()).collect();
        let tallest = sums.iter().copied().fold(0.0, f64::max);
        for (edge, sum) in edges.windows(2).zip(sums) {
            let (low, high) = (self.totals[edge[0]], self.totals[edge[1] - 1].total);
            let label = if low.total == high { high.to_string() } else { format!("{} to {high}", low.total) };
            lines.push(format!(
                "{} {label} ({} or more: {})",
                bar(sum / tallest, sum),
                low.total,
                percent(low.at_least)
            ));
        }
        lines
    }
}
