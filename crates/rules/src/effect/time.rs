//! Passing time: spirits burn and gather (S11, S12), and abilities come back (A30).

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use silvercord_dice::Roll;

use super::fate;
use crate::mechanics::upkeep::{Check, Step};
use crate::refusal::{Result, require};
use crate::state::{Being, BeingId, DiceMode, Event, Mind, Sentence, Thrown, Tone, Viewer};
use crate::transaction::{CommandDice, Transaction};
use crate::value::clock::{Clock, MINUTE, in_words};
use crate::value::limits;
use crate::value::quantity::Essence;
use crate::value::wording::added;

/// Where the results of Constitution checks come from.
struct Checks<'c> {
    /// For one spirit each, in its own order. One with no result is left to the dice.
    named: Vec<(BeingId, Option<Check>)>,
    /// For whichever spirit comes next.
    entered: std::slice::Iter<'c, Check>,
    /// The faces that players have given, and that are not used yet.
    thrown: Option<Vec<Thrown>>,
    /// Whether the command's own dice are for these checks.
    uses_command_dice: bool,
}

/// Tells everyone that this much time is about to pass.
pub(crate) fn announce(tx: &mut Transaction, seconds: u64) {
    let then = tx.table().clock.after(seconds);
    let then = if seconds.is_multiple_of(MINUTE) { then.to_the_minute() } else { then };
    tx.tell_all(Tone::Time, format!("After {}, it is {then}.", in_words(seconds)));
}

/// Passes the time that another command takes.
pub(crate) fn pass(tx: &mut Transaction, seconds: u64, checks: &[Check]) -> Result {
    advance(
        tx,
        seconds,
        Checks { named: Vec::new(), entered: checks.iter(), thrown: tx.thrown.clone(), uses_command_dice: false },
    )
}

/// Passes time for its own sake, so that any typed dice are for the checks.
pub(crate) fn wait(
    tx: &mut Transaction,
    seconds: u64,
    checks: &[Check],
    named: Vec<(BeingId, Option<Check>)>,
) -> Result {
    announce(tx, seconds);
    advance(tx, seconds, Checks { named, entered: checks.iter(), thrown: tx.thrown.clone(), uses_command_dice: true })
}

fn advance(tx: &mut Transaction, seconds: u64, mut checks: Checks) -> Result {
    let table = tx.table();
    let (now, until) = (table.clock, table.clock.after(seconds));
    require!(
        until <= Clock::END,
        Limit,
        format!("A table's clock runs for {} years.", limits::CLOCK_YEARS),
        "Start a new table."
    );

    let spirits: Vec<_> = table.beings().filter_map(|(id, being)| Some((id, being.mind.spirit()?.upkeep()))).collect();
    let mut steps: Vec<_> =
        spirits.iter().map(|(_, upkeep)| upkeep.steps(now, until, &table.rules).peekable()).collect();
    // In time order, and within one instant in table order.
    let mut due: BinaryHeap<_> =
        steps.iter_mut().enumerate().filter_map(|(index, it)| Some(Reverse((it.peek()?.0, index)))).collect();
    // Abilities come back between the spirits' steps, so that the log is in time order.
    let returns = table.beings().flat_map(|(_, being)| &being.magic.returning).map(|(_, at)| *at);
    let mut returns = returns.filter(|at| *at <= until).collect::<BTreeSet<_>>().into_iter().peekable();
    let mut happenings = 0;
    while let Some(Reverse((at, index))) = due.pop() {
        while let Some(moment) = returns.next_if(|moment| *moment < at) {
            regain_abilities(tx, moment);
        }
        happenings += 1;
        require!(
            happenings <= limits::HAPPENINGS,
            Limit,
            format!("More than {} things would happen to spirits in that time.", limits::HAPPENINGS),
            "Wait in shorter steps."
        );
        let id = spirits[index].0;
        match steps[index].next() {
            Some((_, Step::HourlyBurn(cost))) => burn(tx, id, at, cost, "for an hour Far Away from their binding"),
            Some((_, Step::DailyBurn(cost))) => burn(tx, id, at, cost, "for a day in our world"),
            Some((_, Step::Gather)) => gather(tx, id, at, &mut checks)?,
            None => {}
        }
        if tx[id].mind.spirit().is_some() {
            due.extend(steps[index].peek().map(|(next, _)| Reverse((*next, index))));
        }
    }
    for (id, upkeep) in spirits {
        if upkeep.far && tx[id].mind.spirit().is_some() {
            tx.edit_spirit(id).part_hour = upkeep.part_hour_after(seconds) as u16;
        }
    }
    returns.for_each(|moment| regain_abilities(tx, moment));
    if seconds > 0 {
        tx.emit(Event::Clock(until));
    }
    Ok(())
}

fn burn(tx: &mut Transaction, id: BeingId, at: Clock, cost: Essence, why: &str) {
    let (at, name, spirit) = (at.to_the_minute(), tx.name(id), tx.edit_spirit(id));
    let burnt = cost.min(spirit.essence);
    spirit.essence = spirit.essence.minus(burnt);
    let text = format!("On {at}, {name} burns {burnt} Essence {why}, and has {} left.", spirit.essence);
    tx.tell_numbers(id, Tone::Story, text);
    fate::perish_if_empty(tx, id, &format!("On {at}, {name} burns out."));
}

fn gather(tx: &mut Transaction, id: BeingId, at: Clock, checks: &mut Checks) -> Result {
    let named = checks.named.extract_if(.., |(being, _)| *being == id).next();
    let (check, working) = match named.map_or_else(|| checks.entered.next().copied(), |(_, result)| result) {
        Some(check) => (check, "the result was entered".to_owned()),
        None if tx.preview => (Check::Fail, "assumed, as the worst case".to_owned()),
        None => {
            let (roll, mark) = roll_check(tx, id, at, checks)?;
            let (bonus, rules) = (tx[id].sheet.con_bonus, &tx.table().rules);
            let total = roll.total() + i64::from(bonus);
            let targets = format!("partial at {}, full at {}", rules.check_partial, rules.check_full);
            (
                Check::of(roll.total(), bonus, rules),
                format!("{roll}{} Con = {total}, {targets}{mark}", added(bonus.get().into())),
            )
        }
    };
    let (at, name, spirit) = (at.to_the_minute(), tx.name(id), tx.edit_spirit(id));
    let before = spirit.essence;
    spirit.essence = check.gathered(before, spirit.max_essence);
    let result = ["a failed check", "a partial success", "a full success"][check as usize];
    let text = format!(
        "On {at}, {name} gathers {} Essence on {result}, and has {}.",
        spirit.essence.minus(before),
        spirit.essence
    );
    tx.say(tx.onlookers(id).with_numbers, Sentence::new(Tone::Story, text).with_working(working));
    Ok(())
}

/// The dice of a check, and their mark. A player who rolls physical dice is asked for them (V7).
fn roll_check(tx: &mut Transaction, id: BeingId, at: Clock, checks: &mut Checks) -> Result<(Roll, &'static str)> {
    let dice = tx.table().rules.check_dice.clone();
    let referee_has_typed = checks.uses_command_dice && tx.dice.is_typed();
    let rolls_own = |viewer: &Viewer| *viewer != Viewer::Referee && tx.table().dice_of(*viewer) == DiceMode::Physical;
    let thrown = checks.thrown.as_mut().filter(|_| !referee_has_typed && tx.controllers(id).iter().any(rolls_own));
    match thrown.map(|thrown| thrown.extract_if(.., |(being, _)| *being == id).next()) {
        Some(Some((_, faces))) if faces.is_empty() => Ok((tx.dice.roll_unasked(&dice), "")),
        Some(Some((_, faces))) => Ok((tx.dice.thrown(&dice, faces)?, CommandDice::PHYSICAL)),
        Some(None) => {
            let roll = tx.dice.thrown(&dice, Vec::new()).inspect_err(|_| tx.check_wanted = Some((id, at)))?;
            Ok((roll, ""))
        }
        None if checks.uses_command_dice => {
            let roll = tx.dice.roll(&dice);
            let purpose = || format!("{}'s Constitution check on {}", tx[id].name, at.to_the_minute());
            Ok((roll.map_err(|refusal| refusal.wanting_dice_for(purpose()))?, tx.dice.mark()))
        }
        None => Ok((tx.dice.roll_unasked(&dice), "")),
    }
}

fn regain_abilities(tx: &mut Transaction, until: Clock) {
    let is_due = |being: &Being| {
        !matches!(being.mind, Mind::Gone(_)) && being.magic.returning.iter().any(|(_, at)| *at <= until)
    };
    let spell_hp = tx.table().rules.spell_hp;
    for id in tx.table().ids_of(is_due) {
        let mut back: Vec<_> = tx.edit(id).magic.returning.extract_if(.., |(_, at)| *at <= until).collect();
        back.sort_by_key(|(_, at)| *at);
        for (ability, at) in back {
            let at = at.to_the_minute();
            tx.tell_of(id, Tone::Story, format!("On {at}, {} comes back to {}.", ability.name, tx[id].name));
            let being = tx.edit(id);
            being.magic.ready.push(ability);
            if let Some(trip) = being.mind.trip_mut() {
                trip.vitality = trip.vitality.spell_regained(spell_hp);
            }
        }
    }
}
