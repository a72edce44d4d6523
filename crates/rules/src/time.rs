//! Passing time: spirits burn and gather (S11, S12), and abilities come back (A30).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::clock::{Clock, Span, in_words};
use crate::keyword::added;
use crate::limits;
use crate::log::{Told, Tone};
use crate::quantity::Essence;
use crate::refusal::{Result, require};
use crate::spirit::journey;
use crate::spirit::upkeep::{Check, Step};
use crate::state::{Being, BeingId, Event, Mind};
use crate::turn::Turn;

/// Where the results of Constitution checks come from.
struct Checks {
    entered: std::vec::IntoIter<Check>,
    /// Whether the command's own dice are for these checks.
    uses_cup: bool,
}

pub(crate) fn wait(turn: &mut Turn, span: Span, checks: Vec<Check>) -> Result {
    let seconds = span.seconds(turn.table().rules.round_seconds);
    announce(turn, seconds);
    advance(turn, seconds, Checks { entered: checks.into_iter(), uses_cup: true })
}

/// Tells everyone that this much time is about to pass.
pub(crate) fn announce(turn: &mut Turn, seconds: u64) {
    turn.tell_all(Tone::Time, format!("After {}, it is {}.", in_words(seconds), turn.table().clock.after(seconds)));
}

/// Corrects the clock (C6). No time passes, so nothing burns, gathers or comes back.
pub(crate) fn set_clock(turn: &mut Turn, now: Clock) -> Result {
    let appears_later = |being: &Being| being.mind.spirit().is_some_and(|spirit| spirit.appeared > now);
    for id in turn.table().ids_of(appears_later) {
        turn.edit_spirit(id).appeared = now;
    }
    turn.emit(Event::Clock(now));
    turn.tell_all(Tone::Time, format!("The clock is set to {now}."));
    Ok(())
}

/// Passes the time that another command takes.
pub(crate) fn pass(turn: &mut Turn, seconds: u64, checks: Vec<Check>) -> Result {
    advance(turn, seconds, Checks { entered: checks.into_iter(), uses_cup: false })
}

fn advance(turn: &mut Turn, seconds: u64, mut checks: Checks) -> Result {
    let table = turn.table();
    let (now, until) = (table.clock, table.clock.after(seconds));
    require!(until <= Clock::END, Limit, "A table's clock runs for {} years. Start a new table.", limits::CLOCK_YEARS);

    let spirits: Vec<_> = table.beings().filter_map(|(id, being)| Some((id, being.mind.spirit()?.upkeep()))).collect();
    let mut steps: Vec<_> =
        spirits.iter().map(|(_, upkeep)| upkeep.steps(now, until, &table.rules).peekable()).collect();
    // In time order, and within one instant in table order.
    let mut due: BinaryHeap<_> =
        steps.iter_mut().enumerate().filter_map(|(index, it)| Some(Reverse((it.peek()?.0, index)))).collect();
    let mut happenings = 0;
    while let Some(Reverse((at, index))) = due.pop() {
        happenings += 1;
        require!(
            happenings <= limits::HAPPENINGS,
            Limit,
            "More than {} things would happen to spirits in that time. Wait in shorter steps.",
            limits::HAPPENINGS
        );
        let id = spirits[index].0;
        match steps[index].next() {
            Some((_, Step::HourlyBurn(cost))) => burn(turn, id, at, cost, "for an hour Far Away from their binding"),
            Some((_, Step::DailyBurn(cost))) => burn(turn, id, at, cost, "for a day in our world"),
            Some((_, Step::Gather)) => gather(turn, id, at, &mut checks)?,
            None => {}
        }
        if turn[id].mind.spirit().is_some() {
            due.extend(steps[index].peek().map(|(next, _)| Reverse((*next, index))));
        }
    }
    for (id, upkeep) in spirits {
        if upkeep.far && turn[id].mind.spirit().is_some() {
            turn.edit_spirit(id).part_hour = upkeep.part_hour_after(seconds) as u16;
        }
    }
    regain_abilities(turn, until);
    if seconds > 0 {
        turn.emit(Event::Clock(until));
    }
    Ok(())
}

fn burn(turn: &mut Turn, id: BeingId, at: Clock, cost: Essence, why: &str) {
    let (name, spirit) = (turn.name(id), turn.edit_spirit(id));
    let burnt = cost.min(spirit.essence);
    spirit.essence = spirit.essence.minus(burnt);
    let text = format!("On {at}, {name} burns {burnt} Essence {why}, and has {} left.", spirit.essence);
    turn.tell_numbers(id, Tone::Story, text);
    journey::perish_if_empty(turn, id, &format!("On {at}, {name} burns out."));
}

fn gather(turn: &mut Turn, id: BeingId, at: Clock, checks: &mut Checks) -> Result {
    let (check, working) = match checks.entered.next() {
        Some(check) => (check, "the result was entered".to_owned()),
        None if turn.preview => (Check::Fail, "assumed, as the worst case".to_owned()),
        None => {
            let dice = turn.table().rules.check_dice.clone();
            let (roll, mark) = if checks.uses_cup {
                let roll = turn.cup.roll(&dice);
                let purpose = || format!("{}'s Constitution check on {at}", turn[id].name);
                (roll.map_err(|refusal| refusal.wanting_dice_for(purpose()))?, turn.cup.mark())
            } else {
                (turn.cup.roll_unasked(&dice), "")
            };
            let (bonus, rules) = (turn[id].sheet.con_bonus, &turn.table().rules);
            let total = roll.total() + i64::from(bonus);
            let targets = format!("partial at {}, full at {}", rules.check_partial, rules.check_full);
            (
                Check::of(roll.total(), bonus, rules),
                format!("{roll}{} Con = {total}, {targets}{mark}", added(bonus.get().into())),
            )
        }
    };
    let (name, spirit) = (turn.name(id), turn.edit_spirit(id));
    let before = spirit.essence;
    spirit.essence = check.gathered(before, spirit.max_essence);
    let result = ["a failed check", "a partial success", "a full success"][check as usize];
    let text = format!(
        "On {at}, {name} gathers {} Essence on {result}, and has {}.",
        spirit.essence.minus(before),
        spirit.essence
    );
    turn.say(turn.onlookers(id).with_numbers, Told::new(Tone::Story, text).with_working(working));
    Ok(())
}

fn regain_abilities(turn: &mut Turn, until: Clock) {
    let is_due = |being: &Being| {
        !matches!(being.mind, Mind::Gone(_)) && being.magic.returning.iter().any(|(_, at)| *at <= until)
    };
    let spell_hp = turn.table().rules.spell_hp;
    for id in turn.table().ids_of(is_due) {
        let mut back: Vec<_> = turn.edit(id).magic.returning.extract_if(.., |(_, at)| *at <= until).collect();
        back.sort_by_key(|(_, at)| *at);
        for (ability, at) in back {
            turn.tell_of(id, Tone::Story, format!("On {at}, {} comes back to {}.", ability.name, turn[id].name));
            let being = turn.edit(id);
            being.magic.ready.push(ability);
            if let Some(trip) = being.mind.trip_mut() {
                trip.vitality = trip.vitality.spell_regained(spell_hp);
            }
        }
    }
}
