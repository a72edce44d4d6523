//! Hit dice as stat blocks write them (A28).

use std::fmt;
use std::str::FromStr;

use super::quantity::Level;

/// A monster's whole hit dice, read from forms such as `4+1`, `6**`, `1-1`, `1/2`, `½` and `3d8+2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HitDice(Level);

impl HitDice {
    /// The dice that count: whole ones, and at least 1.
    pub fn whole(self) -> Level {
        self.0
    }
}

impl From<Level> for HitDice {
    fn from(whole: Level) -> Self {
        Self(whole)
    }
}

/// Text that is not hit dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("Hit dice look like 4, 4+1, 6**, 1-1 or 1/2, and are at most {}.", Level::MAX)]
pub struct BadHitDice;

impl FromStr for HitDice {
    type Err = BadHitDice;

    fn from_str(text: &str) -> Result<Self, BadHitDice> {
        let text = text.replace('*', "").to_lowercase();
        let (dice, extra) = text.split_once(['+', '-', '−', '–']).unwrap_or((&text, "0"));
        let dice = dice.trim();
        let number = |digits: &str| digits.trim().parse::<u32>().map_err(|_| BadHitDice);
        extra.split(['d', '-', '+']).try_for_each(|part| number(part).map(drop))?;

        let whole = if let Some((above, below)) = dice.split_once('/') {
            let (whole, above) = above.trim().split_once(' ').unwrap_or(("0", above));
            number(whole)?.saturating_add(number(above)?.checked_div(number(below)?).ok_or(BadHitDice)?)
        } else if let Some(whole) = dice.strip_suffix(['½', '¼', '¾', '⅓', '⅛']) {
            if whole.is_empty() { 0 } else { number(whole)? }
        } else if let Some((whole, rest)) = dice.split_once(['d', '.']) {
            number(rest)?;
            if whole.is_empty() { 0 } else { number(whole)? }
        } else {
            number(dice)?
        };
        Level::try_from(i64::from(whole.max(1))).map(Self).map_err(|_| BadHitDice)
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
