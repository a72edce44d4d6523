//! What the referee keeps from the players, and shows them (V3, V4).

use super::names;
use crate::command::{Hide, RecordNote, RecordWeakness, Reveal};
use crate::refusal::{Hint, Result, require};
use crate::state::{BeingId, Revealed, Tone, Weakness};
use crate::transaction::Transaction;
use crate::value::name::fold;
use crate::value::quantity::Damage;
use crate::value::wording::listed;

pub(crate) fn weakness(tx: &mut Transaction, command: &RecordWeakness) -> Result {
    let (id, damage) = (tx.find(&command.name)?, command.damage.unwrap_or(Damage::clamped(2)));
    let (text, stands) = (command.text.clone(), !command.withdraw);
    require!(damage > Damage::MIN, BadValue, "A weakness takes 2 or 3 Astral HP.", "Give one of those.");
    let name = tx.name(id);
    let weaknesses = &mut tx.edit(id).secrets.weaknesses;
    let was_known = weaknesses.extract_if(.., |it| fold(it.text.as_str()) == fold(text.as_str())).count() > 0;
    require!(
        stands || was_known,
        UnknownName,
        "{name} has no weakness \"{text}\".",
        Hint::typing("`show` lists them.")
    );
    let told = if stands {
        format!("{name} is weak to {text}, for {damage} damage.")
    } else {
        format!("{name} is no longer weak to {text}.")
    };
    weaknesses.extend(stands.then_some(Weakness { text, damage }));
    tx.tell(tx.audience(|viewpoint| viewpoint.knows(id) && viewpoint.may_read_weaknesses(&tx[id])), Tone::Note, told);
    Ok(())
}

pub(crate) fn note(tx: &mut Transaction, RecordNote { name, text, withdraw }: &RecordNote) -> Result {
    let (id, text, stands) = (tx.find(name)?, text.clone(), !withdraw);
    let name = tx.name(id);
    let notes = &mut tx.edit(id).secrets.notes;
    let was_known = notes.extract_if(.., |note| *note == text).count() > 0;
    require!(
        stands || was_known,
        UnknownName,
        "{name} has no such note.",
        Hint::typing("Give its words as `show` has them.")
    );
    let told = format!("{} on {name}: {text}", if stands { "Noted" } else { "Struck from the notes" });
    notes.extend(stands.then_some(text));
    tx.tell(tx.audience(|viewpoint| viewpoint.knows(id) && viewpoint.may_read_notes(&tx[id])), Tone::Note, told);
    Ok(())
}

/// Shows or conceals the secrets that are named, and lists them.
fn set_secrets(tx: &mut Transaction, id: BeingId, named: Revealed, shown: bool) -> String {
    let Revealed { numbers, weaknesses, notes } = &mut tx.edit(id).role.revealed;
    let secrets = [
        ("numbers", named.numbers, numbers),
        ("weaknesses", named.weaknesses, weaknesses),
        ("notes", named.notes, notes),
    ];
    let changed = secrets.into_iter().filter(|(_, is_named, _)| *is_named).map(|(word, _, secret)| {
        *secret = shown;
        word
    });
    listed(changed, "and")
}

pub(crate) fn hide(tx: &mut Transaction, &Hide { ref name, numbers, weaknesses, notes }: &Hide) -> Result {
    let id = tx.find(name)?;
    let (name, secrets) = (tx.name(id), set_secrets(tx, id, Revealed { numbers, weaknesses, notes }, false));
    if secrets.is_empty() {
        tx.edit(id).role.hidden = true;
        tx.tell_referee(format!("{name} is hidden from the players."));
    } else {
        tx.tell_referee(format!("{name}'s {secrets} are hidden from the players."));
    }
    Ok(())
}

pub(crate) fn reveal(tx: &mut Transaction, &Reveal { ref name, numbers, weaknesses, notes }: &Reveal) -> Result {
    let id = tx.find(name)?;
    if tx[id].role.hidden {
        names::renumber_revealed(tx, id);
    }
    let (name, secrets) = (tx.name(id), set_secrets(tx, id, Revealed { numbers, weaknesses, notes }, true));
    if std::mem::take(&mut tx.edit(id).role.hidden) {
        tx.tell(tx.bystanders(id).all(), Tone::Story, format!("{name} comes into view."));
    } else if secrets.is_empty() {
        tx.tell_referee(format!("{name} was not hidden. Numbers, weaknesses and notes are revealed separately."));
    }
    if !secrets.is_empty() {
        tx.tell(tx.audience(|viewpoint| viewpoint.knows(id)), Tone::Note, format!("{name}'s {secrets} are revealed."));
    }
    Ok(())
}
