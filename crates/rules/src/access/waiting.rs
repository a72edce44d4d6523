//! Whether a player's command that waits for an answer could still be carried out (V7).

use std::iter::once;

use super::permission::{authorise, permit};
use super::sight::Viewpoint;
use super::{targets, ways};
use crate::command::{Action, Attack, Command, Project, Return, RollDice, Set, Shift};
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
    authorise(viewpoint.table, viewpoint.viewer, command)?;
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
        Action::Shift(Shift { form, spend, .. }) => {
            targets::must_not_wear(&table[id], form).and(must_hold(&table[id], spend))
        }
        Action::RollDice(RollDice { spend, .. }) => must_hold(&table[id], spend),
        Action::Set(Set { sheet, .. }) => {
            sheet.at.iter().try_for_each(|place| viewpoint.find_place(place).map(drop))?;
            sheet.rename.iter().try_for_each(|name| targets::must_be_free_name(viewpoint, name, Some(id)))
        }
        Action::Project(Project { name, companions, by, .. }) => once(name).chain(companions).try_for_each(|name| {
            let id = viewpoint.find(name)?;
            permit::<Refusal>(viewpoint, Project::VERB, id, false)?;
            ways::must_be_open(viewpoint, id, *by, false)
        }),
        Action::Return(Return { with, .. }) => {
            with.iter().try_for_each(|name| permit(viewpoint, Return::VERB, viewpoint.find(name)?, false))
        }
        _ => Ok(()),
    }
}

fn must_hold(being: &Being, spells: &[Name]) -> Result {
    let is_held = |spell| Spell::index_in(&being.magic.ready, spell).is_some();
    require!(spells.iter().all(is_held), NoSuchSpell, format!("{} no longer has that spell.", being.name));
    Ok(())
}
