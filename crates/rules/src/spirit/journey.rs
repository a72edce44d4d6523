//! Leaving the body, and the ways that it ends (S1–S5, S13, S16).

use crate::command::{Conclude, Knockout, Leave, Resist, Resistance, Wake};
use crate::effect::{bodies, fate};
use crate::mechanics::essence::CHARACTER_RANK;
use crate::refusal::Result;
use crate::state::{Being, Binding, Mind, Spirit, Tone};
use crate::transaction::Transaction;
use crate::value::name::distinct;
use crate::value::quantity::Count;
use crate::value::wording::{counted, listed};

pub(crate) fn knockout(tx: &mut Transaction, Knockout { name }: &Knockout) -> Result {
    let id = tx.actor(Knockout::VERB, name)?;
    tx.tell_of(id, Tone::Grave, format!("{} is knocked out.", tx[id].name));
    let being = tx.edit(id);
    being.mind = Mind::Unconscious(being.sheet.essence());
    Ok(())
}

pub(crate) fn leave(tx: &mut Transaction, Leave { name }: &Leave) -> Result {
    let id = tx.actor(Leave::VERB, name)?;
    let being = &tx[id];
    let before_knockout = if let Mind::Unconscious(essence) = being.mind { essence } else { None };
    let essence = before_knockout.or(being.sheet.essence()).expect("the sheet was checked");
    let essence = essence.plus(being.ledger.permanent_essence);
    let influences = distinct(being.sheet.knacks.iter().chain(&being.sheet.specialties).cloned());
    let sway = if influences.is_empty() {
        "no Influences".to_owned()
    } else {
        format!("Influence over {}", listed(&influences, "and"))
    };
    let text = format!("{} drifts free of their body, a transparent copy of it.", being.name);

    let spirit = Spirit::new(CHARACTER_RANK, essence, influences, Some(Binding::Body), tx.table().clock);
    tx.edit(id).mind = Mind::Spirit(spirit);
    tx.tell_with(tx.onlookers(id), Tone::Story, text, format!("The spirit has {essence} Essence, and {sway}."));
    Ok(())
}

pub(crate) fn wake(tx: &mut Transaction, Wake { name }: &Wake) -> Result {
    let id = tx.actor(Wake::VERB, name)?;
    let name = tx.name(id);
    let gained = tx[id].sanity_attacks_on_waking();
    tx.edit(id).ledger.gained_before_destruction = Count::MIN;
    let story = match tx[id].mind.spirit() {
        Some(_) => format!("{name}'s body wakes, and the spirit snaps back into it."),
        None => format!("{name} wakes."),
    };
    bodies::awaken(tx, id, story)?;
    if tx[id].role.malignant {
        tx.tell_referee(format!("{name} is still a Malignant, and yours to play until you redeem them."));
    }
    if gained > 0 {
        let ledger = &mut tx.edit(id).ledger;
        ledger.sanity_attacks = ledger.sanity_attacks.plus(gained);
        let owed = counted(gained, "Traumatizing attack", "Traumatizing attacks");
        tx.tell_numbers(id, Tone::Grave, format!("{name} must resist {owed} on sanity, for what the spirit ate."));
    }
    Ok(())
}

pub(crate) fn resist(tx: &mut Transaction, Resist { name, result }: &Resist) -> Result {
    let id = tx.actor(Resist::VERB, name)?;
    let Being { name, ledger, .. } = tx.edit(id);
    ledger.sanity_attacks = ledger.sanity_attacks.minus(1);
    let (tone, did) =
        if *result == Resistance::Pass { (Tone::Success, "resists") } else { (Tone::Failure, "fails to resist") };
    let left = match ledger.sanity_attacks {
        Count::MIN => "It was the last".to_owned(),
        owed => format!("They must resist {owed} more"),
    };
    let text = format!("{name} {did} a Traumatizing attack on sanity. {left}.");
    tx.tell_numbers(id, tone, text);
    Ok(())
}

pub(crate) fn conclude(tx: &mut Transaction, Conclude { name }: &Conclude) -> Result {
    let id = tx.actor(Conclude::VERB, name)?;
    tx.edit(id).ledger.concluded = tx.spirit(id).goal.clone();
    fate::pass_on(tx, id, format!("{}'s goal is concluded, and the spirit fades away.", tx[id].name));
    Ok(())
}
