//! Gives the sides more freedom, step by step, while the fight still fits its budget.

use silvercord_rules::Tactic;

use crate::exact::Space;
use crate::fight::Side;
use crate::policy::{Freedom, Latitude};

/// More of one kind of freedom.
#[derive(Debug, Clone, Copy)]
enum Widening {
    /// How many, and how much they may be strayed to.
    Victims(usize, usize),
    Switching,
    Feeding(Latitude),
    SpendingPressed(Latitude),
    SpendingUnhurt(Latitude),
}

/// Those that gain most for the states that they add come first.
const WIDENINGS: [Widening; 14] = [
    Widening::SpendingPressed(Latitude::Highest),
    Widening::Feeding(Latitude::Ends),
    Widening::Victims(2, 1),
    Widening::SpendingUnhurt(Latitude::Highest),
    Widening::Switching,
    Widening::Victims(2, 2),
    Widening::Victims(2, usize::MAX),
    Widening::Victims(3, usize::MAX),
    Widening::SpendingPressed(Latitude::Ends),
    Widening::Feeding(Latitude::Any),
    Widening::SpendingPressed(Latitude::Any),
    Widening::Victims(usize::MAX, usize::MAX),
    Widening::SpendingUnhurt(Latitude::Ends),
    Widening::SpendingUnhurt(Latitude::Any),
];

pub(super) fn widened(mut space: Space) -> Space {
    let fight = space.policy.fight;
    // Once a step does not fit, neither does a longer one of its kind.
    let mut too_far = Vec::new();
    for step in WIDENINGS {
        for side in Side::BOTH.into_iter().filter(|&side| fight.side_plays(side, Tactic::Best)) {
            let mut freedom = space.policy.freedom;
            let (changed, kind) =
                (step.apply(&mut freedom[side as usize], side), (side, std::mem::discriminant(&step)));
            let matters = match step {
                Widening::Victims(..) | Widening::Switching => fight.members(changed).len() > 1,
                _ => fight.has_spells(changed),
            };
            if matters && !too_far.contains(&kind) && !space.try_freedom(freedom, changed) {
                too_far.push(kind);
            }
        }
    }
    space
}

impl Widening {
    /// Widens a side's freedom, and says whose states that adds to.
    fn apply(self, freedom: &mut Freedom, side: Side) -> Side {
        match self {
            Self::Victims(victims, strays) => (freedom.victims, freedom.strays) = (victims, strays),
            Self::Switching => freedom.may_switch = true,
            Self::Feeding(latitude) => freedom.feeding = latitude,
            Self::SpendingPressed(latitude) => freedom.spending_pressed = latitude,
            Self::SpendingUnhurt(latitude) => freedom.spending_unhurt = latitude,
        }
        if matches!(self, Self::Victims(..) | Self::Switching | Self::Feeding(_)) { side.enemy() } else { side }
    }
}
