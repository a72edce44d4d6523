//! What the referee keeps from the players, and shows them (V3, V4).

use crate::command::Args;
use crate::keyword::listed;
use crate::log::Tone;
use crate::name::{Name, Text, fold};
use crate::quantity::Damage;
use crate::refusal::{Result, require};
use crate::state::{BeingId, Weakness};
use crate::turn::Turn;

pub(crate) fn weakness(turn: &mut Turn, name: &Name, text: Text, damage: Option<Damage>, stands: bool) -> Result {
    let (id, damage) = (turn.find(name)?, damage.unwrap_or(Damage::clamped(2)));
    require!(damage > Damage::MIN, BadValue, "A weakness takes 2 or 3 Astral HP. Give one of those.");
    let name = turn.name(id);
    let weaknesses = &mut turn.edit(id).secrets.weaknesses;
    let was_known = weaknesses.extract_if(.., |it| fold(it.text.as_str()) == fold(text.as_str())).count() > 0;
    require!(stands || was_known, UnknownName, "{name} has no weakness \"{text}\". `show` lists them.");
    let told = if stands {
        format!("{name} is weak to {text}, for {damage} damage.")
    } else {
        format!("{name} is no longer weak to {text}.")
    };
    weaknesses.extend(stands.then_some(Weakness { text, damage }));
    turn.tell(turn.audience(|eyes| eyes.knows(id) && eyes.may_read_weaknesses(&turn[id])), Tone::Note, told);
    Ok(())
}

pub(crate) fn note(turn: &mut Turn, name: &Name, text: Text, stands: bool) -> Result {
    let id = turn.find(name)?;
    let name = turn.name(id);
    let notes = &mut turn.edit(id).secrets.notes;
    let was_known = notes.extract_if(.., |note| *note == text).count() > 0;
    require!(stands || was_known, UnknownName, "{name} has no such note. Give its words as `show` has them.");
    let told = format!("{} on {name}: {text}", if stands { "Noted" } else { "Struck from the notes" });
    notes.extend(stands.then_some(text));
    turn.tell(turn.audience(|eyes| eyes.knows(id) && eyes.may_read_notes(&turn[id])), Tone::Note, told);
    Ok(())
}

/// Shows or conceals each secret that has a flag, and lists them.
fn set_secrets(turn: &mut Turn, id: BeingId, args: &Args, shown: bool) -> String {
    let revealed = &mut turn.edit(id).role.revealed;
    let secrets =
        [("numbers", &mut revealed.numbers), ("weaknesses", &mut revealed.weaknesses), ("notes", &mut revealed.notes)];
    let named = secrets.into_iter().filter(|(flag, _)| args.has(flag)).map(|(flag, secret)| {
        *secret = shown;
        flag
    });
    listed(named, "and")
}

pub(crate) fn hide(turn: &mut Turn, args: &Args) -> Result {
    let id = turn.find(&args.next()?)?;
    let (name, secrets) = (turn.name(id), set_secrets(turn, id, args, false));
    if secrets.is_empty() {
        turn.edit(id).role.hidden = true;
        turn.tell_referee(format!("{name} is hidden from the players."));
    } else {
        turn.tell_referee(format!("{name}'s {secrets} are hidden from the players."));
    }
    Ok(())
}

pub(crate) fn reveal(turn: &mut Turn, args: &Args) -> Result {
    let id = turn.find(&args.next()?)?;
    let (name, secrets) = (turn.name(id), set_secrets(turn, id, args, true));
    if std::mem::take(&mut turn.edit(id).role.hidden) {
        turn.tell(turn.bystanders(id).all(), Tone::Story, format!("{name} comes into view."));
    } else if secrets.is_empty() {
        turn.tell_referee(format!("{name} was not hidden. Numbers, weaknesses and notes are revealed separately."));
    }
    if !secrets.is_empty() {
        turn.tell(turn.audience(|eyes| eyes.knows(id)), Tone::Note, format!("{name}'s {secrets} are revealed."));
    }
    Ok(())
}
