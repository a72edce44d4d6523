//! Rounds and turns (A23, A24).

use crate::access::sight::Viewpoint;
use crate::access::turns;
use crate::command::{EndEncounter, NextRound, NextTurn, StartEncounter};
use crate::effect::time;
use crate::mechanics::dice_wanted::DiceWanted;
use crate::mechanics::house::{FoesAct, Initiative};
use crate::mechanics::initiative::{self, D6};
use crate::refusal::{Hint, Result, refuse, require};
use crate::state::{Being, Budget, Encounter, Event, Offer, Sentence, Side, Slot, Tone, Viewer};
use crate::transaction::Transaction;

fn running(tx: &Transaction) -> Result<Encounter> {
    match &tx.table().encounter {
        Some(encounter) => Ok(encounter.clone()),
        None => refuse!(NoEncounter, "No encounter is running.", Hint::Command(StartEncounter::new().into())),
    }
}

pub(crate) fn start(tx: &mut Transaction, _: &StartEncounter) -> Result {
    if tx.speaker != Viewer::Referee {
        let may_start = tx.table().rules.foes_act == FoesAct::Themselves && !tx.dice.is_typed();
        require!(may_start, RefereeOnly, "Only the referee can do that.", "Ask them to.");
        // How many dice it takes could give away someone hidden.
        tx.dice.fill(Vec::new(), false);
    }
    require!(
        tx.table().encounter.is_none(),
        InEncounter,
        "An encounter is already running.",
        Hint::Command(NextRound::new().into())
    );
    begin_round(tx, 1)
}

pub(crate) fn next_round(tx: &mut Transaction, NextRound { gather }: &NextRound) -> Result {
    begin_round(tx, running(tx)?.round.saturating_add(1))?;
    time::pass(tx, tx.table().rules.round_seconds.get().into(), gather)
}

pub(crate) fn next_turn(tx: &mut Transaction, NextTurn { gather }: &NextTurn) -> Result {
    let encounter = running(tx)?;
    let mut later = encounter.turn + 1..encounter.order.len();
    let next = later.find(|index| encounter.order[*index].can_act(tx.table()));
    let Some(next) = next.filter(|_| !encounter.awaits_initiative) else {
        return next_round(tx, &NextRound { gather: gather.clone() });
    };
    pass_to(tx, next)
}

/// Gives the turn to a later place in the order.
pub(super) fn pass_to(tx: &mut Transaction, next: usize) -> Result {
    let mut encounter = running(tx)?;
    let before: Vec<_> =
        Viewpoint::everyone(tx.table()).map(|viewpoint| (viewpoint.viewer, turns::current(&viewpoint))).collect();
    encounter.turn = next;
    tx.emit(Event::Encounter(Some(encounter)));
    tx.tell_each(
        |viewpoint| {
            let now = turns::current(viewpoint).filter(|now| !before.contains(&(viewpoint.viewer, Some(*now))))?;
            Some(now.label(viewpoint.table).to_owned())
        },
        |who| Sentence::new(Tone::Time, format!("The turn passes to {who}.")),
    );
    Ok(())
}

/// Says whether the round is over but for the next one's dice. Someone who arrives meanwhile opens it again.
pub(super) fn set_awaiting_initiative(tx: &mut Transaction, awaits_initiative: bool) {
    let Some(encounter) = tx.table().encounter.as_ref().filter(|it| it.awaits_initiative != awaits_initiative) else {
        return;
    };
    let text = format!("Round {} is over, and the referee rolls initiative.", encounter.round);
    tx.emit(Event::Encounter(Some(Encounter { awaits_initiative, ..encounter.clone() })));
    if awaits_initiative {
        tx.tell_all(Tone::Time, text);
    }
}

pub(crate) fn end(tx: &mut Transaction, _: &EndEncounter) -> Result {
    let round = running(tx)?.round;
    tx.emit(Event::Encounter(None));
    renew_budgets(tx);
    for id in tx.table().ids_of(|being| matches!(being.offer, Some(Offer::Weakness { .. }))) {
        tx.edit(id).offer = None;
    }
    tx.tell_all(Tone::Time, format!("The encounter ends in round {round}."));
    Ok(())
}

fn begin_round(tx: &mut Transaction, round: u32) -> Result {
    let entrants: Vec<Slot> = match tx.table().rules.initiative {
        Initiative::Sides => vec![Slot::Side(Side::Party), Slot::Side(Side::Foes)],
        Initiative::Individual => tx.table().ids_of(Being::is_standing).into_iter().map(Slot::Being).collect(),
        Initiative::Free => Vec::new(),
    };
    let mut throws = Vec::new();
    let order = initiative::order(&entrants, &mut |group| -> Result<Vec<u32>> {
        let faces = tx.dice.draw(DiceWanted { count: group.len() as u32, sides: D6 }).map_err(|refusal| {
            let what = if throws.is_empty() { "initiative" } else { "the tie" };
            let rollers: Vec<_> = group.iter().map(|slot| slot.label(tx.table())).collect();
            refusal.wanting_dice_for(format!("{what}: {}", rollers.join(", then "))).rolled_by(&rollers)
        })?;
        let each = group.iter().zip(&faces).map(|(slot, face)| format!("{} {face}", slot.label(tx.table())));
        throws.push(each.collect::<Vec<_>>().join(", "));
        Ok(faces)
    })?;
    let working = throws.join("; then ") + tx.dice.mark();
    let by_sides = matches!(entrants.first(), Some(Slot::Side(_)));

    let first = order.iter().position(|slot| slot.can_act(tx.table())).unwrap_or(0);
    let encounter = Encounter { round, order: order.clone(), turn: first, late: Vec::new(), awaits_initiative: false };
    tx.emit(Event::Encounter(Some(encounter)));
    renew_budgets(tx);
    tx.tell_each(
        |viewpoint| {
            let known = order.iter().filter(|slot| slot.exists_for(viewpoint)).map(|slot| slot.label(viewpoint.table));
            // Who rolled again would show that someone unseen had tied.
            Some((
                known.collect::<Vec<_>>().join(", then "),
                (by_sides && order.iter().all(|slot| slot.exists_for(viewpoint))) || viewpoint.is_referee(),
            ))
        },
        |(order, sees_dice)| {
            let text = if order.is_empty() {
                format!("Round {round} begins.")
            } else {
                format!("Round {round} begins: {order}.")
            };
            Sentence::new(Tone::Time, text).with_working((*sees_dice && !working.is_empty()).then(|| working.clone()))
        },
    );
    Ok(())
}

fn renew_budgets(tx: &mut Transaction) {
    for id in tx.table().ids_of(|being| being.used != Budget::default()) {
        tx.edit(id).used = Budget::default();
    }
}
