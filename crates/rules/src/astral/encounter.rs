//! Rounds and turns (A23, A24).

use super::initiative::{self, D6};
use crate::house::Initiative;
use crate::log::{Told, Tone};
use crate::refusal::{DiceWanted, Result, refuse, require};
use crate::sight::Eyes;
use crate::spirit::upkeep::Check;
use crate::state::{BeingId, Budget, Encounter, Event, Side, Slot, Table};
use crate::time;
use crate::turn::Turn;

impl Slot {
    /// Whose turn it is, in words.
    pub(crate) fn label(self, table: &Table) -> &str {
        match self {
            Self::Side(Side::Party) => "the party",
            Self::Side(_) => "the foes",
            Self::Being(id) => table[id].name.as_str(),
        }
    }

    pub(crate) fn exists_for(self, eyes: &Eyes) -> bool {
        !matches!(self, Self::Being(id) if !eyes.knows(id))
    }

    fn can_act(self, table: &Table) -> bool {
        !matches!(self, Self::Being(id) if !table[id].is_standing())
    }
}

/// The turn as a viewer knows it. An unseen being's turn is not in their order (V4), so they see the one after it,
/// or, at the end of a round, still the one before.
pub(crate) fn current(eyes: &Eyes) -> Option<Slot> {
    let encounter = eyes.table.encounter.as_ref()?;
    let (past, coming) = encounter.order.split_at_checked(encounter.turn)?;
    let now = coming.first().filter(|slot| slot.exists_for(eyes));
    let nearest = || coming.iter().chain(past.iter().rev()).filter(|slot| slot.exists_for(eyes));
    now.or_else(|| nearest().find(|slot| slot.can_act(eyes.table))).or_else(|| nearest().next()).copied()
}

/// Whether a being may act now. Those on neither side act with the foes.
pub(crate) fn has_turn(eyes: &Eyes, id: BeingId) -> bool {
    let Some(encounter) = eyes.table.encounter.as_ref().filter(|it| !it.order.is_empty()) else { return true };
    match current(eyes) {
        Some(Slot::Side(_)) if encounter.late.contains(&id) => encounter.turn + 1 == encounter.order.len(),
        Some(Slot::Side(side)) => (side == Side::Party) == (eyes.table[id].role.side == Side::Party),
        slot => slot == Some(Slot::Being(id)),
    }
}

fn running(turn: &Turn) -> Result<Encounter> {
    match &turn.table().encounter {
        Some(encounter) => Ok(encounter.clone()),
        None => refuse!(NoEncounter, "No encounter is running. Start one with `encounter`."),
    }
}

pub(crate) fn start(turn: &mut Turn) -> Result {
    require!(
        turn.table().encounter.is_none(),
        InEncounter,
        "An encounter is already running. Use `round` for the next round, or `end` it."
    );
    begin_round(turn, 1)
}

pub(crate) fn next_round(turn: &mut Turn, checks: Vec<Check>) -> Result {
    begin_round(turn, running(turn)?.round.saturating_add(1))?;
    time::pass(turn, turn.table().rules.round_seconds.get().into(), checks)
}

pub(crate) fn next_turn(turn: &mut Turn, checks: Vec<Check>) -> Result {
    let mut encounter = running(turn)?;
    let mut later = encounter.turn + 1..encounter.order.len();
    let Some(next) = later.find(|index| encounter.order[*index].can_act(turn.table())) else {
        return next_round(turn, checks);
    };
    let before: Vec<_> = Eyes::everyone(turn.table()).map(|eyes| (eyes.viewer, current(&eyes))).collect();
    encounter.turn = next;
    turn.emit(Event::Encounter(Some(encounter)));
    turn.tell_each(
        |eyes| {
            let now = current(eyes).filter(|now| !before.contains(&(eyes.viewer, Some(*now))))?;
            Some(now.label(eyes.table).to_owned())
        },
        |who| Told::new(Tone::Time, format!("The turn passes to {who}.")),
    );
    Ok(())
}

pub(crate) fn end(turn: &mut Turn) -> Result {
    let round = running(turn)?.round;
    turn.emit(Event::Encounter(None));
    renew_budgets(turn);
    turn.tell_all(Tone::Time, format!("The encounter ends in round {round}."));
    Ok(())
}

fn begin_round(turn: &mut Turn, round: u32) -> Result {
    let entrants: Vec<Slot> = match turn.table().rules.initiative {
        Initiative::Sides => vec![Slot::Side(Side::Party), Slot::Side(Side::Foes)],
        Initiative::Individual => {
            turn.table().ids_of(|being| being.mind.astral().is_some()).into_iter().map(Slot::Being).collect()
        }
        Initiative::Free => Vec::new(),
    };
    let mut throws = Vec::new();
    let order = initiative::order(&entrants, &mut |group| -> Result<Vec<u32>> {
        let faces = turn.cup.draw(DiceWanted { count: group.len() as u32, sides: D6 }).map_err(|refusal| {
            let what = if throws.is_empty() { "initiative" } else { "the tie" };
            let rollers: Vec<_> = group.iter().map(|slot| slot.label(turn.table())).collect();
            refusal.wanting_dice_for(format!("{what}: {}", rollers.join(", then ")))
        })?;
        let each = group.iter().zip(&faces).map(|(slot, face)| format!("{} {face}", slot.label(turn.table())));
        throws.push(each.collect::<Vec<_>>().join(", "));
        Ok(faces)
    })?;
    let working = throws.join("; then ") + turn.cup.mark();
    let by_sides = matches!(entrants.first(), Some(Slot::Side(_)));

    let first = order.iter().position(|slot| slot.can_act(turn.table())).unwrap_or(0);
    turn.emit(Event::Encounter(Some(Encounter { round, order: order.clone(), turn: first, late: Vec::new() })));
    renew_budgets(turn);
    turn.tell_each(
        |eyes| {
            let known = order.iter().filter(|slot| slot.exists_for(eyes)).map(|slot| slot.label(eyes.table));
            // Who rolled again would show that someone unseen had tied.
            Some((known.collect::<Vec<_>>().join(", then "), by_sides || eyes.is_referee()))
        },
        |(order, sees_dice)| {
            let text = if order.is_empty() {
                format!("Round {round} begins.")
            } else {
                format!("Round {round} begins: {order}.")
            };
            Told::new(Tone::Time, text).with_working((*sees_dice && !working.is_empty()).then(|| working.clone()))
        },
    );
    Ok(())
}

fn renew_budgets(turn: &mut Turn) {
    for id in turn.table().ids_of(|being| being.used != Budget::default()) {
        turn.edit(id).used = Budget::default();
    }
}

/// Whoever reaches the plane in the middle of a round goes last.
pub(crate) fn arrive(turn: &mut Turn, id: BeingId) {
    let Some(mut encounter) = turn.table().encounter.clone() else { return };
    let table = turn.table();
    let is_first = || table.beings().all(|(other, being)| other == id || being.mind.astral().is_none());
    let slot = Slot::Being(id);
    // The order keeps the shape that it was rolled in, even if the house rule has changed since.
    match encounter.order.first() {
        Some(Slot::Side(_)) if !encounter.late.contains(&id) => encounter.late.push(id),
        Some(Slot::Being(_)) if !encounter.order.contains(&slot) => encounter.order.push(slot),
        None if table.rules.initiative == Initiative::Individual && is_first() => encounter.order.push(slot),
        _ => return,
    }
    turn.emit(Event::Encounter(Some(encounter)));
}

/// Takes a removed being out of the order.
pub(crate) fn strike_off(turn: &mut Turn, id: BeingId) {
    let Some(mut encounter) = turn.table().encounter.clone() else { return };
    encounter.late.retain(|late| *late != id);
    if let Some(index) = encounter.order.iter().position(|slot| *slot == Slot::Being(id)) {
        encounter.order.remove(index);
        encounter.turn -= usize::from(index < encounter.turn);
    }
    turn.emit(Event::Encounter(Some(encounter)));
}
