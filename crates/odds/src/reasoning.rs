//! The reasoning behind an attack, as other minds would hear it (A27). Players hear it, so it holds no numbers.

use std::fmt;

use silvercord_rules::combat::{Axis, Edge};
use silvercord_rules::{Name, Tactic};

use crate::fight::{Attack, Fight};
use crate::roster::Member;

/// Why an attack is made. It displays as a thought in the attacker's own voice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reasoning {
    /// `None` if it is hidden.
    pub victim: Option<Name>,
    pub motive: Motive,
    pub axis: Axis,
    pub fuel: Fuel,
}

/// Whose spells go into an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fuel {
    None,
    /// None, though the attacker has some.
    Kept,
    Own,
    Fed,
    Both,
}

/// Why an attacker picks its victim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motive {
    /// The victim's cord is intact.
    Cord,
    /// No other enemy stands.
    Alone,
    /// The tactic looks no further than the victim that is at hand.
    First,
    /// The victim's spell levels add up highest.
    Brightest,
    /// One hit would defeat the victim.
    NearlyDown,
    /// The attacker's form beats the victim's.
    Edge,
    /// The victim has spells to feed on.
    Magic,
    /// The victim has the fewest HP.
    Frailest,
    /// Bringing this one down first does most for the side.
    Threat,
}

impl Motive {
    fn of(fight: &Fight, attacker: usize, attack: &Attack) -> Self {
        let (condition, enemies) = (|fighter: usize| fight.fighters[fighter].condition, fight.enemies(attacker));
        let victim = condition(attack.victim);
        let mut others = enemies.clone().filter(|&other| other != attack.victim);
        match fight.fighters[attacker].tactic {
            _ if attack.on_cord => Self::Cord,
            Tactic::Best if !victim.after_hit(false, &fight.rules).is_standing() => Self::NearlyDown,
            Tactic::Best if fight.edge(attacker, attack.victim) == Edge::Advantage => Self::Edge,
            Tactic::Best if attack.fed.count() > 0 => Self::Magic,
            _ if enemies.len() == 1 => Self::Alone,
            Tactic::Best if others.all(|other| condition(other).vitality.hp > victim.vitality.hp) => Self::Frailest,
            Tactic::Best => Self::Threat,
            Tactic::Beacon if victim.spells.count() > 0 => Self::Brightest,
            Tactic::Plain | Tactic::Greedy | Tactic::Beacon | Tactic::Cords => Self::First,
        }
    }
}

impl Reasoning {
    pub(crate) fn of(fight: &Fight, cast: &[Member], attacker: usize, attack: &Attack, axis: Axis) -> Self {
        let victim = &cast[attack.victim];
        let fuel = match (attack.own.count(), attack.fed.count()) {
            (0, 0) if cast[attacker].spells.is_empty() => Fuel::None,
            (0, 0) => Fuel::Kept,
            (0, _) => Fuel::Fed,
            (_, 0) => Fuel::Own,
            (_, _) => Fuel::Both,
        };
        Self {
            victim: (!victim.hidden).then(|| victim.name.clone()),
            motive: Motive::of(fight, attacker, attack),
            axis,
            fuel,
        }
    }
}

impl fmt::Display for Reasoning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.victim.as_ref().map_or("That one", Name::as_str);
        let why = match self.motive {
            Motive::Cord => "still has a way home",
            Motive::Alone => "stands alone",
            Motive::First => "is in my way",
            Motive::Brightest => "shines brightest",
            Motive::NearlyDown => "is all but undone",
            Motive::Edge => "has no answer to this shape",
            Motive::Magic => "shines with magic",
            Motive::Frailest => "is the frailest of them",
            Motive::Threat => "must fall first",
        };
        let aim = if self.motive == Motive::Cord { "belief in it" } else { self.axis.aim() };
        let fuel = match self.fuel {
            Fuel::None => "",
            Fuel::Kept => ", and keep my own magic close",
            Fuel::Fed => ", and feed on what circles them",
            Fuel::Own => ", and burn my own magic to drive it home",
            Fuel::Both => ", with their magic and mine behind the blow",
        };
        write!(f, "{name} {why}. I will strike at their {aim}{fuel}.")
    }
}
