//! What shows of a spirit.

use serde::Serialize;

use crate::state::{Being, Binding, Realm, Spirit};
use crate::value::name::{Name, Text};
use crate::value::quantity::{Essence, Rank};

/// A spirit.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct SpiritView {
    pub malignant: bool,
    #[serde(flatten)]
    pub numbers: Option<SpiritNumbers>,
}

/// The numbers of a spirit.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct SpiritNumbers {
    pub rank: Rank,
    pub essence: Essence,
    pub max_essence: Essence,
    /// All of them.
    pub influences: Vec<Name>,
    /// Those from this trip's meals.
    pub gained: Vec<Name>,
    pub binding: Option<Binding>,
    /// Whether it has a body and is bound to something else (S10).
    pub lost_body: bool,
    pub far: bool,
    pub realm: Realm,
    pub fasting: bool,
    /// What keeps it here after its body has died.
    pub staying_for: Option<Text>,
}

impl SpiritView {
    pub(super) fn new(being: &Being, spirit: &Spirit, numbers: bool) -> Self {
        let numbers = numbers.then(|| SpiritNumbers {
            rank: spirit.rank,
            essence: spirit.essence,
            max_essence: spirit.max_essence,
            influences: spirit.influences().cloned().collect(),
            gained: spirit.gained.clone(),
            binding: spirit.binding.clone(),
            lost_body: being.body.is_some() && spirit.binding != Some(Binding::Body),
            far: spirit.far,
            realm: spirit.realm,
            fasting: spirit.fasting,
            staying_for: spirit.goal.clone(),
        });
        Self { malignant: being.role.malignant, numbers }
    }
}
