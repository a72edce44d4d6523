//! How far from its habit a side that plays `best` may look.

use crate::spells::Spells;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Freedom {
    /// How many enemies, from the front of the habit's order, may be attacked.
    pub victims: usize,
    /// The HP that may be taken from those of them who are not the main victim.
    pub strays: usize,
    /// Whether the main victim is whichever of them has lost most, and need not be the first.
    pub may_switch: bool,
    pub feeding: Latitude,
    /// For the own spells of one who is wounded, or is the enemy's next victim.
    pub spending_pressed: Latitude,
    /// For the own spells of the others. These multiply the side's states, where the pressed only add to them.
    pub spending_unhurt: Latitude,
}

impl Freedom {
    pub const NONE: Self = Self::with(0, Latitude::Habit);
    pub const FULL: Self = Self::with(usize::MAX, Latitude::Any);

    const fn with(victims: usize, latitude: Latitude) -> Self {
        Self {
            victims,
            strays: victims,
            may_switch: victims > 0,
            feeding: latitude,
            spending_pressed: latitude,
            spending_unhurt: latitude,
        }
    }

    /// Whether it allows all that the other does.
    pub fn includes(&self, other: &Self) -> bool {
        self.victims >= other.victims
            && self.strays >= other.strays
            && self.may_switch >= other.may_switch
            && self.feeding >= other.feeding
            && self.spending_pressed >= other.spending_pressed
            && self.spending_unhurt >= other.spending_unhurt
    }

    /// At least every victim and every single spell.
    pub(super) fn for_advice(self) -> Self {
        if self == Self::FULL { self } else { Self::with(usize::MAX, Latitude::Singles) }
    }
}

/// Which of a being's spells may go into one roll. Each includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Latitude {
    /// What the habit picks.
    Habit,
    /// None, or any number from the highest down.
    Highest,
    /// Any number from the lowest up.
    Ends,
    /// Any one.
    Singles,
    Any,
}

impl Latitude {
    /// Visits each choice of up to `most` spells once.
    #[inline]
    pub(super) fn choices(self, spells: Spells, most: usize, habitual: Spells, mut each: impl FnMut(Spells)) {
        match self {
            Self::Any if most == 1 => std::iter::once(Spells::NONE).chain(spells.singles()).for_each(each),
            Self::Any => spells.selections(most).for_each(each),
            Self::Habit => each(habitual),
            Self::Highest | Self::Ends | Self::Singles => {
                for count in 0..=most.min(spells.count()) {
                    let (highest, lowest) = (spells.highest_few(count), spells.lowest_few(count));
                    if count == 1 && self == Self::Singles {
                        spells.singles().for_each(&mut each);
                        continue;
                    }
                    each(highest);
                    if lowest != highest && (self >= Self::Ends || lowest == habitual) {
                        each(lowest);
                    }
                }
            }
        }
    }
}
