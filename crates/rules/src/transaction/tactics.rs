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

/// Chooses attacks. Nobody outside the lineup may bear on a choice.
pub trait Tactics {
    /// The attack that one of the lineup makes now, by the tactic on its sheet.
    fn attack(&self, table: &Table, lineup: &Lineup, being: BeingId) -> Result<Attack, Refusal>;

    /// Why it would make this attack, in its own voice and with no numbers.
    fn reasoning(&self, table: &Table, lineup: &Lineup, attack: &Attack) -> Option<String>;
}

/// For a host that has no solver. `act` is then refused, unless every attack is planned.
pub struct NoTactics;

impl Tactics for NoTactics {
    fn attack(&self, _: &Table, _: &Lineup, _: BeingId) -> Result<Attack, Refusal> {
        refuse!(WrongState, "This table cannot choose attacks by itself.", "Make each one by hand.")
    }

    fn reasoning(&self, _: &Table, _: &Lineup, _: &Attack) -> Option<String> {
        None
    }
}
