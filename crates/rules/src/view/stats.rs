//! The sheet of a being whose numbers the viewer may know.

use serde::Serialize;

use super::astral::SpellView;
use crate::access::sight::Viewpoint;
use crate::mechanics::combat::Scores;
use crate::refusal::Result;
use crate::state::{Being, Nature};
use crate::value::clock::Clock;
use crate::value::name::{Name, Text};
use crate::value::quantity::{Bonus, Count, Essence, Level, Score, Silver};

/// What was entered on a sheet.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Stats {
    #[serde(serialize_with = "nature_word")]
    pub nature: Nature,
    /// Its level, or its whole hit dice.
    pub level: Option<Level>,
    pub int: Option<Score>,
    pub wis: Option<Score>,
    pub cha: Option<Score>,
    /// Whether a monster's best or worst score is still assumed (A29).
    pub scores_assumed: bool,
    pub class: Option<Name>,
    pub self_image: Name,
    pub usual_spells: Vec<SpellView>,
    pub meditates: bool,
    pub taught: bool,
    pub divine: bool,
    pub sees_spirits: bool,
    pub mana: Option<Count>,
    pub mental: Option<Count>,
    pub con_bonus: Bonus,
    pub knacks: Vec<Name>,
    pub specialties: Vec<Name>,
    /// Only for those who play it.
    pub goals: Vec<Text>,
    pub players: Vec<Name>,
}

fn nature_word<S: serde::Serializer>(nature: &Nature, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(nature.word())
}

/// The values that change in play and outlast a trip.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Running {
    pub silver: Option<Silver>,
    pub forms: Vec<Name>,
    pub max_forms: Option<Score>,
    /// Spent abilities, each with the moment that it comes back.
    pub returning: Vec<(Name, Clock)>,
    pub has_projected: bool,
    pub sanity_attacks: Count,
    pub permanent_essence: Essence,
    pub lifetime_influences: Count,
}

impl Stats {
    pub(super) fn new(viewpoint: &Viewpoint, being: &Being) -> Self {
        let sheet = &being.sheet;
        let [int, wis, cha] = being.scores().map_or(sheet.scores, |Scores(scores)| scores.map(Some));
        Self {
            nature: sheet.nature,
            level: sheet.level,
            int,
            wis,
            cha,
            scores_assumed: sheet.scores_are_assumed(),
            class: sheet.class.clone(),
            self_image: sheet.self_image.clone(),
            usual_spells: SpellView::all(&sheet.usual_spells, true),
            meditates: sheet.is_monk_like(),
            taught: sheet.taught,
            divine: sheet.is_divine(),
            sees_spirits: sheet.sees_spirits,
            mana: sheet.mana,
            mental: sheet.mental,
            con_bonus: sheet.con_bonus,
            knacks: sheet.knacks.clone(),
            specialties: sheet.specialties.clone(),
            goals: if viewpoint.controls(being) { sheet.goals.clone() } else { Vec::new() },
            players: being
                .role
                .players
                .iter()
                .filter_map(|seat| viewpoint.table.seats.get(seat))
                .map(|seat| seat.name.clone())
                .collect(),
        }
    }
}

impl Running {
    /// Whether a new form would need one to be forgotten (A15).
    pub fn repertoire_is_full(&self) -> bool {
        self.max_forms.is_some_and(|most| self.forms.len() >= most.get().into())
    }

    pub(super) fn new(being: &Being) -> Self {
        Self {
            silver: being.sheet.silver,
            forms: being.forms.clone(),
            max_forms: being.repertoire_size(),
            returning: being.magic.returning.iter().map(|(ability, at)| (ability.name.clone(), *at)).collect(),
            has_projected: being.ledger.has_projected,
            sanity_attacks: being.ledger.sanity_attacks,
            permanent_essence: being.ledger.permanent_essence,
            lifetime_influences: being.ledger.lifetime_influences,
        }
    }
}
