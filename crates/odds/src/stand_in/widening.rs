//! Gives the sides more freedom, step by step, while the fight still fits its budget.

use silvercord_rules::Tactic;

use crate::exact::Space;
use crate::fight::Side;
use crate::policy::{Freedom, Latitude};

/// More of one kind of freedom.
#[derive(Debug, Clone, Copy)]
enum Step {
    Victims(usize),
    Feeding(Latitude),
    SpendingPressed(Latitude),
    SpendingUnhurt(Latitude),
}

/// Those that gain most for the states that they add come first.
const STEPS: [Step; 11] = [
    Step::SpendingPressed(Latitude::Highest),
    Step::Feeding(Latitude::Ends),
    Step::SpendingUnhurt(Latitude::Highest),
    Step::Victims(2),
    Step::SpendingPressed(Latitude::Ends),
    Step::Victims(3),
    Step::Feeding(Latitude::Any),
    Step::SpendingPressed(Latitude::Any),
    Step::Victims(usize::MAX),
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
                Step::Victims(_) => space.policy.freedom[side as usize].victims.max(1) < fight.members(changed).len(),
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
            Self::Victims(victims) => freedom.victims = victims,
            Self::Feeding(latitude) => freedom.feeding = latitude,
            Self::SpendingPressed(latitude) => freedom.spending_pressed = latitude,
            Self::SpendingUnhurt(latitude) => freedom.spending_unhurt = latitude,
        }
        if matches!(self, Self::Victims(_) | Self::Feeding(_)) { side.enemy() } else { side }
    }
}
