//! The attack that a being's tactic makes now, which is the one that the odds assume.

use std::num::NonZeroUsize;

use silvercord_rules::state::BeingId;
use silvercord_rules::{Lineup, Planner, Refusal, Table, Tactics, command};

use crate::control::Control;
use crate::fight::Attack;
use crate::reasoning::Reasoning;
use crate::roster::Roster;
use crate::volley::Volley;

/// What a host lends to the rules, so that `act` plays the fight that the odds describe.
pub struct OwnTactics;

impl Tactics for OwnTactics {
    fn planner(&self) -> Planner<'_> {
        let mut volley = Volley::default();
        Box::new(move |table, lineup, being| {
            let roster = Roster::new(table, lineup)?;
            let (fight, attacker, cast) = (roster.fight([None; 2]), roster.fighter(being), roster.cast());
            let (attack, axis) =
                volley.choose(fight, &roster.under_way(attacker), Control::new(NonZeroUsize::MIN).whole())?;
            Ok(cast[attacker].command(&cast[attack.victim], &attack, axis))
        })
    }

    fn reasoning(&self, table: &Table, lineup: &Lineup, attack: &command::Attack) -> Option<String> {
        reasoning(table, lineup, attack).map(|reasoning| reasoning.to_string())
    }
}

/// The attack that a being of this lineup makes now, by its own tactic. It rolls none of the table's dice, and the same
/// table always gives the same attack.
pub fn planned_attack(table: &Table, lineup: &Lineup, being: BeingId) -> Result<command::Attack, Refusal> {
    OwnTactics.planner()(table, lineup, being)
}

/// Why a being would make this attack, planned or not, if it is between enemies in this lineup. It solves nothing.
pub fn reasoning(table: &Table, lineup: &Lineup, command: &command::Attack) -> Option<Reasoning> {
    let roster = Roster::new(table, lineup).ok()?;
    let (fight, cast) = (roster.fight([None; 2]), roster.cast());
    let named = |name| cast.iter().position(|member| member.name.is(name));
    let attacker = named(&command.name)?;
    let victim = named(&command.victim).filter(|victim| fight.enemies(attacker).contains(victim))?;
    // Only whether spells go in bears on the reasoning, and not which.
    let [own, fed] = [(attacker, &command.spend), (victim, &command.feed)]
        .map(|(owner, names)| fight.fighters[owner].condition.spells.highest_few(names.len()));
    Some(Reasoning::of(&fight, &cast, attacker, &Attack { victim, on_cord: command.cord, own, fed }, command.axis))
}
