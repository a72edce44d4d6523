//! Whether a player's command that waits for an answer could still be carried out (V7).

use super::permission::permit;
use super::sight::Viewpoint;
use super::targets;
use crate::command::{Action, Attack, Command, RollDice, Shift};
use crate::refusal::{Refusal, Result, require};
use crate::state::{Being, Question, Spell, Table, Viewer};
use crate::value::code::Code;
use crate::value::name::Name;

/// What stands in its way now. It was given in its turn, so the turn passing does not.
pub(crate) fn obstacle(table: &Table, question: &Question) -> Option<Refusal> {
    let (seat, saved) = question.asked.raised_by()?;
    let is_same_round = question.round == table.encounter.as_ref().map(|it| it.round);
    let command = saved.parse().map_err(Refusal::from);
    command.and_then(|command| check(&Viewpoint::new(table, Viewer::Seat(seat)), &command, is_same_round)).err()
}

/// Whether an obstacle can pass by itself, as when a victim comes back. After any other, a question lapses.
pub(crate) fn can_pass(obstacle: &Refusal) -> bool {
    obstacle.code == Code::OutOfReach
}

fn check(viewpoint: &Viewpoint, command: &Command, is_same_round: bool) -> Result {
    let Some(id) = command.beings().next().map(|name| viewpoint.find(&name)).transpose()? else { return Ok(()) };
    let table = viewpoint.table;
    match permit::<Refusal>(viewpoint, command.verb(), id, false) {
        Err(refusal) if refusal.code == Code::NotYourTurn || (refusal.code == Code::AlreadyActed && !is_same_round) => {
        }
        permitted => permitted?,
    }
    match &command.action {
        Action::Attack(Attack { victim, cord, spend, feed, .. }) => {
            let victim = viewpoint.find(victim)?;
            targets::must_be_victim::<Refusal>(viewpoint, id, victim, false)?;
            targets::must_have_cord(&table[victim], *cord)?;
            must_hold(&table[id], spend).and(must_hold(&table[victim], feed))
        }
        Action::Shift(Shift { spend, .. }) | Action::RollDice(RollDice { spend, .. }) => must_hold(&table[id], spend),
        _ => Ok(()),
    }
}

fn must_hold(being: &Being, spells: &[Name]) -> Result {
    let is_held = |spell| Spell::index_in(&being.magic.ready, spell).is_some();
    require!(spells.iter().all(is_held), NoSuchSpell, format!("{} no longer has that spell.", being.name));
    Ok(())
}
