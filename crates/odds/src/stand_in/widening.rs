//! Gives the sides more freedom, step by step, while the fight still fits its budget.

use silvercord_rules::Tactic;

use crate::exact::Space;
use crate::fight::Side;
use crate::policy::{Freedom, Latitude};

/// More of one kind of freedom.
#[derive(Debug, Clone, Copy)]
enum Step {
    /// How many, and how much they may be strayed to.
    Victims(usize, usize),
    Switching,
    Feeding(Latitude),
    SpendingPressed(Latitude),
    SpendingUnhurt(Latitude),
}

/// Those that gain most for the states that they add come first.
const STEPS: [Step; 14] = [
    Step::SpendingPressed(Latitude::Highest),
    Step::Feeding(Latitude::Ends),
    Step::Victims(2, 1),
    Step::SpendingUnhurt(Latitude::Highest),
    Step::Switching,
    Step::Victims(2, 2),
    Step::Victims(2, usize::MAX),
    Step::Victims(3, usize::MAX),
    Step::SpendingPressed(Latitude::Ends),
    Step::Feeding(Latitude::Any),
    Step::SpendingPressed(Latitude::Any),
    Step::Victims(usize::MAX, usize::MAX),
    Step::SpendingUnhurt(Latitude::Ends),
    Step::SpendingUnhurt(Latitude::Any),
];

pub(super) fn widened(mut space: Space) -> Space {
    let fight = space.policy.fight;
    // Once a step does not fit, neither does a longer one of its kind.
    let mut too_far = Vec::new();
    for step in STEPS {
        for side in Side::BOTH.into_iter().filter(|&side| fight.side_plays(side, Tactic::Best)) {
            let mut freedom = space.policy.freedom;
            let (changed, kind) =
                (step.apply(&mut freedom[side as usize], side), (side, std::mem::discriminant(&step)));
            let matters = match step {
                Step::Victims(..) | Step::Switching => fight.members(changed).len() > 1,
                _ => fight.has_spells(changed),
            };
            if matters && !too_far.contains(&kind) && !space.try_freedom(freedom, changed) {
                too_far.push(kind);
            }
        }
    }
    space
}

impl Step {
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
