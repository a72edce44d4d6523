//! Things that wait for someone's answer (V7).

use serde::{Deserialize, Serialize};

use super::id::{BeingId, SeatId, Viewer};
use crate::mechanics::combat::Edge;
use crate::mechanics::dice_wanted::DiceWanted;
use crate::value::clock::Clock;
use crate::value::name::Name;
use crate::value::quantity::Damage;

/// The open questions.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Questions {
    pub open: Vec<Question>,
    /// How many each viewer has been shown. Everyone counts their own, so a number gives away no one else's.
    pub shown: Vec<(Viewer, u32)>,
}

/// One open question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub asked: Asked,
    /// Who can see it, each with their number for it.
    pub numbers: Vec<(Viewer, u32)>,
    /// The round in which its command was given. It uses an action of that round, whenever it is answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// The forms that a claimed attack's two sides wore when it was claimed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forms: Option<[Name; 2]>,
}

impl Question {
    /// Its number for this viewer, if they can see it.
    pub fn number(&self, viewer: Viewer) -> Option<u32> {
        self.numbers.iter().find(|(who, _)| *who == viewer).map(|(_, number)| *number)
    }
}

/// What is being asked. A waiting command is kept as text, and is checked afresh when the answer comes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Asked {
    /// May this player's command go ahead?
    Proposal { seat: SeatId, command: String, gist: String, victim: Option<BeingId> },
    /// What do this player's physical dice show?
    Dice { seat: SeatId, command: String, wanted: Vec<DiceWanted>, ruled: Option<Ruled> },
    /// What do a player's physical dice show for this spirit's check, which the referee's command has come to?
    Check { being: BeingId, at: Clock, wanted: Vec<DiceWanted>, command: String, since: Clock, thrown: Vec<Thrown> },
    /// What goal keeps this spirit here?
    Goal { being: BeingId },
    /// Which form makes room for this new one?
    Forget { being: BeingId, form: Name },
}

impl Asked {
    /// The new form that waits for room in this being's repertoire, if that is what is asked.
    pub(crate) fn form_waiting_for(&self, id: BeingId) -> Option<&Name> {
        match self {
            Self::Forget { being, form } if *being == id => Some(form),
            _ => None,
        }
    }

    /// The seat whose command waits, with that command.
    pub(crate) fn raised_by(&self) -> Option<(SeatId, &str)> {
        match self {
            Self::Proposal { seat, command, .. } | Self::Dice { seat, command, .. } => Some((*seat, command)),
            Self::Check { .. } | Self::Goal { .. } | Self::Forget { .. } => None,
        }
    }
}

/// The referee's yes to a proposal, with whatever they changed in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruled {
    pub edge: Option<Edge>,
    pub damage: Option<Damage>,
}

/// A spirit, and the faces that its player gave for a check. With none, they left it to the table.
pub type Thrown = (BeingId, Vec<u32>);
