//! The edge that two forms' words make plain (A17). It is only ever offered: the referee decides.

use serde::Serialize;
use silvercord_symbols::{Winner, is_kind_of, matchup};

use super::combat::Edge;
use crate::value::name::Name;

/// An edge for the first of two forms, with its reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Suggestion {
    pub edge: Edge,
    pub why: String,
}

impl Suggestion {
    /// `rulings` are winners and losers. One that covers both forms comes before what the words say.
    pub(crate) fn new<'r>(
        first: &Name,
        second: &Name,
        rulings: impl Iterator<Item = (&'r Name, &'r Name)> + Clone,
    ) -> Option<Self> {
        let covers = |general: &Name, form: &Name| general.is(form) || is_kind_of(form.as_str(), general.as_str());
        let ruling = |one, other| {
            let (winner, loser) =
                rulings.clone().find(|(winner, loser)| covers(winner, one) && covers(loser, other))?;
            Some(format!("The referee has ruled that {winner} beats {loser}."))
        };
        match (ruling(first, second), ruling(second, first)) {
            (Some(why), None) => Some(Self { edge: Edge::Advantage, why }),
            (None, Some(why)) => Some(Self { edge: Edge::Disadvantage, why }),
            (Some(_), Some(_)) => None,
            (None, None) => matchup(first.as_str(), second.as_str()).map(|found| Self {
                edge: if found.winner == Winner::First { Edge::Advantage } else { Edge::Disadvantage },
                why: found.why.to_owned(),
            }),
        }
    }
}
