//! How the rules reach the beings' tactics. The best one takes a solver, so the host lends them, as it does the dice.

use crate::command::Attack;
use crate::refusal::{Refusal, refuse};
use crate::state::{BeingId, Table};
use crate::value::name::Name;

/// Who fights, each side in table order. Whoever is not on the plane yet fights as they would arrive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    pub place: Name,
    pub party: Vec<BeingId>,
    pub foes: Vec<BeingId>,
}

/// Gives the attack that one of a lineup makes now, by the tactic on its sheet. One planner serves a whole volley, so
/// it can keep what it has worked out for those who attack next.
pub type Planner<'t> = Box<dyn FnMut(&Table, &Lineup, BeingId) -> Result<Attack, Refusal> + 't>;

/// Chooses attacks. Nobody outside the lineup may bear on a choice.
pub trait Tactics {
    /// Starts a volley.
    fn planner(&self) -> Planner<'_>;

    /// Why a being would make this attack, in its own voice and with no numbers.
    fn reasoning(&self, table: &Table, lineup: &Lineup, attack: &Attack) -> Option<String>;
}

/// For a host that has no solver. `act` is then refused, unless every attack is planned.
pub struct NoTactics;

impl Tactics for NoTactics {
    fn planner(&self) -> Planner<'_> {
        Box::new(|_, _, _| refuse!(WrongState, "This table cannot choose attacks by itself.", "Make each one by hand."))
    }

    fn reasoning(&self, _: &Table, _: &Lineup, _: &Attack) -> Option<String> {
        None
    }
}
