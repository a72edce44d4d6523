//! What an answer rests on, which every answer states.

use std::collections::BTreeMap;

use serde::Serialize;
use silvercord_rules::Tactic;
use silvercord_rules::house::{HouseRule, HouseRules};

use crate::fight::{Fight, Side};
use crate::solve::Method;

/// The policy that stands in for `best` in a simulation.
const STAND_IN: &str = "focus";

/// How a fight's figures were found, and under what assumptions.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Basis {
    #[serde(flatten)]
    pub method: Method,
    /// The party's tactic.
    pub party: SideTactic,
    /// The foes' tactic.
    pub foes: SideTactic,
    /// The policy that was played in place of `best`, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<&'static str>,
    /// The house rules that bear on the answer.
    pub rules: BTreeMap<HouseRule, String>,
}

/// How a side fights.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SideTactic {
    /// Its members have different tactics.
    Mixed,
    #[serde(untagged)]
    All(Tactic),
}

impl SideTactic {
    fn of(fight: &Fight, side: Side) -> Self {
        let first = fight.fighters[fight.members(side).start].tactic;
        if fight.all_play(side, first) { Self::All(first) } else { Self::Mixed }
    }

    fn words(self) -> String {
        if let Self::All(tactic) = self { tactic.to_string() } else { "mixed tactics".to_owned() }
    }
}

impl Basis {
    pub(super) fn new(fight: &Fight, method: Method) -> Self {
        use HouseRule::{CordStrength, Initiative, Naturals, SpellHp, SpellsPerRoll};
        let ([party, foes], plays) = (Side::BOTH.map(|side| SideTactic::of(fight, side)), |tactic| fight.plays(tactic));
        let mut bearing = vec![Naturals, Initiative];
        if [Tactic::Greedy, Tactic::Beacon, Tactic::Best].into_iter().any(plays) {
            bearing.extend([SpellHp, SpellsPerRoll]);
        }
        if plays(Tactic::Cords) {
            bearing.push(CordStrength);
        }
        let stand_in = method.stand_in_error().map(|_| STAND_IN);
        Self { method, party, foes, stand_in, rules: values(&fight.rules, &bearing) }
    }

    /// All of it in a few sentences.
    pub fn sentence(&self) -> String {
        let method = match self.method {
            Method::Exact => "Exact.".to_owned(),
            Method::Estimated { stand_in_error } => {
                format!("A stand-in played best, and is seldom off by more than {:.0} points.", stand_in_error * 100.0)
            }
            Method::Simulated { fights, margin, stand_in_error } => {
                let stand_in = match stand_in_error {
                    None => String::new(),
                    Some(0.0) => " The fight is small enough for the stand-in to play just as best does.".to_owned(),
                    Some(error) => {
                        format!(
                            " A stand-in played best, and is seldom off by more than {:.0} points besides.",
                            error * 100.0
                        )
                    }
                };
                let points = (margin * 1e4).ceil() / 100.0;
                format!("Simulated: {fights} fights, good to ±{points:.2} points (95%).{stand_in}")
            }
        };
        let (party, foes) = (self.party.words(), self.foes.words());
        format!("{method} The party plays {party} and the foes play {foes}. {}", stated(&self.rules))
    }
}

pub(super) fn values(rules: &HouseRules, bearing: &[HouseRule]) -> BTreeMap<HouseRule, String> {
    bearing.iter().map(|&rule| (rule, rules.value(rule))).collect()
}

pub(super) fn stated(rules: &BTreeMap<HouseRule, String>) -> String {
    let each: Vec<String> = rules.iter().map(|(rule, value)| format!("{rule} {value}")).collect();
    format!("House rules: {}.", each.join(", "))
}
