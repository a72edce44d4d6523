//! Gives the sides more freedom, step by step, while the fight still fits its budget.
//!
//! Each kind of freedom multiplies the states, and in any one fight most kinds gain nothing. So while the fight is small
//! it is solved after each step, and a step that gains little waits until all the others have had their turn.

use silvercord_rules::Tactic;

use crate::control::{Cancelled, Progress};
use crate::exact::{Goal, Solution, Space};
use crate::fight::{Fight, Side};
use crate::policy::{Freedom, Latitude};

/// A step waits if it gains less than this chance to win for each doubling of the work.
const WORTHWHILE: f64 = 0.001;
/// A step that adds fewer doublings than this never waits.
const CHEAP: f64 = 0.2;

/// More of one kind of freedom.
#[derive(Debug, Clone, Copy)]
enum Widening {
    /// The HP that may be taken from the next victim.
    Strays(usize),
    /// How many victims may be switched among.
    Switching(usize),
    Feeding(Latitude),
    SpendingPressed(Latitude),
    SpendingUnhurt(Latitude),
}

/// Those that usually gain most for the states that they add come first.
const WIDENINGS: [Widening; 14] = [
    Widening::SpendingPressed(Latitude::Highest),
    Widening::Feeding(Latitude::Ends),
    Widening::Strays(1),
    Widening::SpendingUnhurt(Latitude::Highest),
    Widening::Switching(2),
    Widening::Switching(3),
    Widening::Strays(2),
    Widening::Switching(usize::MAX),
    Widening::Strays(usize::MAX),
    Widening::SpendingPressed(Latitude::Ends),
    Widening::Feeding(Latitude::Any),
    Widening::SpendingPressed(Latitude::Any),
    Widening::SpendingUnhurt(Latitude::Ends),
    Widening::SpendingUnhurt(Latitude::Any),
];

/// `is_circular` says that each side's order of victims has an answer in the other's.
pub(super) fn widened<'a>(space: Space<'a>, is_circular: bool, progress: Progress) -> Result<Space<'a>, Cancelled> {
    let fight = space.policy.fight;
    let for_sides = |widening: Widening| {
        Side::BOTH.into_iter().filter(move |&side| widening.matters(fight, side)).map(move |side| (side, widening))
    };
    let mut probes = Probes { states_left: space.budget.states / 2, progress: progress.part(0.0, 0.0) };
    let mut widener = Widener { space, too_far: Vec::new(), progress };
    // A side that was held to one order would be beaten by its answer.
    if is_circular {
        widener.take_all(for_sides(Widening::Switching(2)))?;
    }

    let (mut win, mut waiting) = (probes.win(&widener.space)?, Vec::new());
    for (side, widening) in WIDENINGS.into_iter().flat_map(for_sides) {
        let Some(wider) = widener.wider(side, widening)? else { continue };
        let doublings = (wider.work as f64 / widener.space.work as f64).log2();
        let wider_win = if win.is_none() || wider.work == widener.space.work { win } else { probes.win(&wider)? };
        match win.zip(wider_win).map(|(before, after)| side.sign() * (after - before) / doublings) {
            Some(worth) if doublings > CHEAP && worth < WORTHWHILE => waiting.push((worth, (side, widening))),
            _ => (widener.space, win) = (wider, wider_win),
        }
    }
    waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
    widener.take_all(waiting.into_iter().map(|(_, step)| step))?;
    Ok(widener.space)
}

struct Widener<'a, 'p> {
    space: Space<'a>,
    /// The freedoms that did not fit. Nor does any that includes one of them.
    too_far: Vec<[Freedom; 2]>,
    progress: Progress<'p>,
}

impl<'a> Widener<'a, '_> {
    /// The states with one more freedom, if it is new and they fit.
    fn wider(&mut self, side: Side, widening: Widening) -> Result<Option<Space<'a>>, Cancelled> {
        self.progress.reached(0.0)?;
        let mut freedom = self.space.policy.freedom;
        widening.apply(&mut freedom[side as usize]);
        let includes = |other: &[Freedom; 2]| freedom.iter().zip(other).all(|(more, less)| more.includes(less));
        if freedom == self.space.policy.freedom || self.too_far.iter().any(includes) {
            return Ok(None);
        }
        let wider = self.space.with_freedom(freedom, widening.changes(side));
        if wider.is_none() {
            self.too_far.push(freedom);
        }
        Ok(wider)
    }

    /// Takes each of these steps that fits.
    fn take_all(&mut self, steps: impl Iterator<Item = (Side, Widening)>) -> Result<(), Cancelled> {
        for (side, widening) in steps {
            if let Some(wider) = self.wider(side, widening)? {
                self.space = wider;
            }
        }
        Ok(())
    }
}

/// Solves the fight on the way, within a budget of its own.
struct Probes<'p> {
    states_left: u64,
    progress: Progress<'p>,
}

impl Probes<'_> {
    /// The party's chance to win, if finding it takes no more than half of what is left.
    fn win(&mut self, space: &Space) -> Result<Option<f64>, Cancelled> {
        if space.work > self.states_left / 2 {
            return Ok(None);
        }
        self.states_left -= space.work;
        Ok(Some(Solution::of(&space.clone().into_grid(), Goal::Win, self.progress)?.value()))
    }
}

impl Widening {
    fn apply(self, freedom: &mut Freedom) {
        let Freedom { victims, strays, may_switch, feeding, spending_pressed, spending_unhurt } = freedom;
        match self {
            Self::Strays(hp) => (*victims, *strays) = (2.max(*victims), hp.max(*strays)),
            Self::Switching(among) => (*victims, *strays, *may_switch) = (among.max(*victims), 1.max(*strays), true),
            Self::Feeding(latitude) => *feeding = latitude.max(*feeding),
            Self::SpendingPressed(latitude) => *spending_pressed = latitude.max(*spending_pressed),
            Self::SpendingUnhurt(latitude) => *spending_unhurt = latitude.max(*spending_unhurt),
        }
    }

    /// The side whose states it adds to, when it is given to this one.
    fn changes(self, side: Side) -> Side {
        if matches!(self, Self::SpendingPressed(_) | Self::SpendingUnhurt(_)) { side } else { side.enemy() }
    }

    fn matters(self, fight: &Fight, side: Side) -> bool {
        let has_choices = match self {
            Self::Strays(_) | Self::Switching(_) => fight.members(side.enemy()).len() > 1,
            _ => fight.has_spells(self.changes(side)),
        };
        has_choices && fight.side_plays(side, Tactic::Best)
    }
}
