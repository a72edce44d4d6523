//! What an answer rests on, which every answer states.

use std::collections::BTreeMap;

use serde::Serialize;
use silvercord_rules::Tactic;
use silvercord_rules::house::{HouseRule, HouseRules};

use crate::fight::Fight;
use crate::solve::Method;

/// The policy that stands in for `best` in a simulation.
const STAND_IN: &str = "focus";

/// How a fight's figures were found, and under what assumptions.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Basis {
    #[serde(flatten)]
    pub method: Method,
    /// The party's tactic.
    pub party: Tactic,
    /// The foes' tactic.
    pub foes: Tactic,
    /// The policy that was played in place of `best`, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<&'static str>,
    /// The house rules that bear on the answer.
    pub rules: BTreeMap<HouseRule, String>,
}

impl Basis {
    pub(super) fn new(fight: &Fight, method: Method) -> Self {
        use HouseRule::{CordStrength, Initiative, Naturals, SpellHp, SpellsPerRoll};
        let ([party, foes], plays) = (fight.tactics, |tactic| fight.tactics.contains(&tactic));
        let mut bearing = vec![Naturals, Initiative];
        if plays(Tactic::Greedy) || plays(Tactic::Best) {
            bearing.extend([SpellHp, SpellsPerRoll]);
        }
        if plays(Tactic::Cords) {
            bearing.push(CordStrength);
        }
        let stand_in = (method != Method::Exact && plays(Tactic::Best)).then_some(STAND_IN);
        Self { method, party, foes, stand_in, rules: values(&fight.rules, &bearing) }
    }

    /// All of it in a few sentences.
    pub fn sentence(&self) -> String {
        let method = match self.method {
            Method::Exact => "Exact.".to_owned(),
            Method::Simulated { fights, margin } => {
                format!("Simulated: {fights} fights, good to ±{:.2} points (95%).", (margin * 1e4).ceil() / 100.0)
            }
        };
        let stand_in = self.stand_in.map(|name| format!(", with the {name} policy standing in for best"));
        let (party, foes, stand_in) = (self.party, self.foes, stand_in.unwrap_or_default());
        format!("{method} The party plays {party} and the foes play {foes}{stand_in}. {}", stated(&self.rules))
    }
}

pub(super) fn values(rules: &HouseRules, bearing: &[HouseRule]) -> BTreeMap<HouseRule, String> {
    bearing.iter().map(|&rule| (rule, rules.value(rule))).collect()
}

pub(super) fn stated(rules: &BTreeMap<HouseRule, String>) -> String {
    let each: Vec<String> = rules.iter().map(|(rule, value)| format!("{rule} {value}")).collect();
    format!("House rules: {}.", each.join(", "))
}
