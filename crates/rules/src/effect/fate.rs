//! Defeat, destruction and death (A8, A22, S5, S13).

use super::{bodies, questions, trails};
use crate::mechanics::combat::{Cord, Vitality};
use crate::mechanics::essence;
use crate::refusal::Result;
use crate::state::{Asked, Being, BeingId, BodyState, Mind, Remains, Status, Tone};
use crate::transaction::Transaction;
use crate::value::name::{Name, Text};
use crate::value::quantity::{Count, Essence};

pub(crate) fn hp_left(name: &Name, vitality: Vitality) -> String {
    format!("{name} has {} of {} Astral HP.", vitality.hp, vitality.max)
}

/// For a being that was standing when the command began.
pub(crate) fn tell_if_defeated(tx: &mut Transaction, id: BeingId) {
    if !tx[id].is_standing() {
        tx.tell_of(id, Tone::Grave, format!("{} is defeated.", tx[id].name));
    }
}

/// Ends a mind, with no free Essence left behind.
pub(crate) fn pass_on(tx: &mut Transaction, id: BeingId, story: String) {
    tx.tell_of(id, Tone::Grave, story);
    trails::end_with_trip(tx, id);
    let Being { mind, ledger, .. } = tx.edit(id);
    ledger.gained_before_destruction = Count::clamped(mind.spirit().map_or(0, |spirit| spirit.gained.len() as i64));
    *mind = Mind::Gone(None);
}

/// Destroys a spirit that has no Essence left.
pub(crate) fn perish_if_empty(tx: &mut Transaction, id: BeingId, story: &str) {
    let spirit = tx.spirit(id);
    if spirit.essence > Essence::MIN {
        return;
    }
    let pool = essence::left_by(spirit.rank);
    let remains = (pool > Essence::MIN).then(|| Remains {
        pool,
        rank: spirit.rank,
        influences: spirit.influences().cloned().collect(),
    });
    let left = if remains.is_some() {
        format!("{pool} free Essence is left behind.")
    } else {
        "Nothing is left behind.".to_owned()
    };
    pass_on(tx, id, format!("{story} {left}"));
    tx.edit(id).mind = Mind::Gone(remains);
    if tx[id].body_state() == Some(BodyState::Alive) {
        tx.tell_referee(format!("{}'s body still lives. What becomes of it is yours to say.", tx[id].name));
    }
}

/// A spirit whose body has died stays for a goal, or is gone.
pub(crate) fn stay_or_go(tx: &mut Transaction, id: BeingId, goal: Option<Text>) {
    let name = tx.name(id);
    match goal {
        Some(goal) => {
            tx.tell_with(
                tx.onlookers(id),
                Tone::Story,
                format!("{name}'s spirit stays."),
                format!("Their goal: {goal}"),
            );
            tx.edit_spirit(id).goal = Some(goal);
        }
        None => pass_on(tx, id, format!("With nothing to stay for, {name}'s spirit fades away.")),
    }
}

/// A living body dies (A22, S5). A spirit with no `goal` is asked for one if it has a player, or if `ask` says so.
pub(crate) fn kill_body(tx: &mut Transaction, id: BeingId, goal: Option<Text>, ask: bool) -> Result {
    let name = tx.name(id);
    let place = tx[id].body.map(|body| body.place);
    let to = tx.audience(|viewpoint| {
        let is_there = place.is_some_and(|place| viewpoint.looks_at(place));
        viewpoint.controls(&tx[id]) || (is_there && !tx[id].role.hidden)
    });
    tx.tell(to, Tone::Grave, format!("{name}'s body dies."));
    bodies::throw_out(tx, id);
    bodies::set_body(tx, id, BodyState::Dead);

    match tx[id].mind.status() {
        Status::Spirit => {
            let controllers = tx.controllers(id);
            if goal.is_none() && (ask || controllers.len() > 1) {
                return questions::ask(tx, Asked::Goal { being: id }, controllers);
            }
            stay_or_go(tx, id, goal);
            return Ok(());
        }
        Status::Astral | Status::Possessing if tx.trip(id).cord.is_intact() => {
            tx.edit_trip(id).cord = Cord::Broken;
            tx.tell_of(id, Tone::Grave, format!("{name}'s silver cord snaps. They are stuck on the plane."));
        }
        Status::Awake | Status::Unconscious => tx.edit(id).mind = Mind::Gone(None),
        Status::Astral | Status::Possessing | Status::Gone => {}
    }
    if goal.is_some() {
        tx.tell_referee(format!(
            "Only a spirit stays for a goal, and {name} was not one. To allow it, undo and let them leave the body first."
        ));
    }
    Ok(())
}
