//! Rounds and turns (A23, A24).

use super::initiative::{self, D6};
use crate::house::Initiative;
use crate::log::{Told, Tone};
use crate::refusal::{DiceWanted, Result, refuse, require};
use crate::sight::{Eyes, Sight};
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
        !matches!(self, Self::Being(id) if eyes.sight(id) == Sight::Unseen)
    }

    fn can_act(self, table: &Table) -> bool {
        !matches!(self, Self::Being(id) if !table[id].is_standing())
    }
}

/// The turn as a viewer knows it. An unseen being's turn is not in their order, so they see the one after it (V4).
pub(crate) fn current(eyes: &Eyes) -> Option<Slot> {
    let encounter = eyes.table.encounter.as_ref()?;
    let mut coming = encounter.order.iter().skip(encounter.turn).enumerate();
    coming
        .find(|(ahead, slot)| slot.exists_for(eyes) && (*ahead == 0 || slot.can_act(eyes.table)))
        .map(|(_, slot)| *slot)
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
    let table = turn.table();
    let before: Vec<_> = table.viewers().map(|viewer| (viewer, current(&Eyes::new(table, viewer)))).collect();
    encounter.turn = next;
    turn.emit(Event::Encounter(Some(encounter)));
    turn.tell_each(
        |eyes| {
            let now = current(eyes);
            (!before.contains(&(eyes.viewer, now)))
                .then(|| now.map_or("the referee", |slot| slot.label(eyes.table)).to_owned())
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
        Initiative::Individual => turn
            .table()
            .beings()
            .filter(|(_, being)| being.mind.astral().is_some())
            .map(|(id, _)| Slot::Being(id))
            .collect(),
        Initiative::Free => Vec::new(),
    };
    let mut throws = Vec::new();
    let order = initiative::order(&entrants, &mut |group| -> Result<Vec<u32>> {
        let faces = turn.cup.draw(DiceWanted { count: group.len() as u32, sides: D6 })?;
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
    let acted: Vec<_> =
        turn.table().beings().filter(|(_, being)| being.used != Budget::default()).map(|(id, _)| id).collect();
    for id in acted {
        turn.edit(id).used = Budget::default();
    }
}

/// Whoever reaches the plane in the middle of a round goes last.
pub(crate) fn arrive(turn: &mut Turn, id: BeingId) {
    let Some(mut encounter) = turn.table().encounter.clone() else { return };
    match encounter.order.first() {
        Some(Slot::Side(_)) if !encounter.late.contains(&id) => encounter.late.push(id),
        Some(Slot::Side(_)) => return,
        _ if turn.table().rules.initiative == Initiative::Individual && !encounter.order.contains(&Slot::Being(id)) => {
            encounter.order.push(Slot::Being(id));
        }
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
