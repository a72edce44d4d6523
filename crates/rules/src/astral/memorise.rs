//! Memorising spells again, and withdrawing them (A3).

use crate::command::{Memorise, Unmemorise, missing};
use crate::effect::spells;
use crate::refusal::Result;
use crate::state::{Being, Spell, Tone};
use crate::transaction::Transaction;
use crate::value::wording::listed;

pub(crate) fn memorise(tx: &mut Transaction, Memorise { name, spells, usual }: &Memorise) -> Result {
    let id = tx.actor(Memorise::VERB, name)?;
    let name = tx.name(id);
    let learnt = if spells.is_empty() { &tx[id].sheet.usual_spells } else { spells };
    let what = if learnt.is_empty() { "no spells".to_owned() } else { listed(learnt, "and") };
    tx.seek_ruling_in_encounter(|| format!("{name} to memorise {what}"))?;

    tx.edit(id).with_hp_following(|Being { magic, sheet, .. }| {
        if spells.is_empty() {
            magic.ready.clone_from(&sheet.usual_spells);
            magic.returning.clear();
        } else if *usual {
            sheet.usual_spells.extend(spells.clone());
        }
        magic.ready.extend(spells.clone());
    });
    tx.tell_numbers(id, Tone::Story, format!("{name} memorises {what}."));
    Ok(())
}

pub(crate) fn unmemorise(tx: &mut Transaction, Unmemorise { name, spells, usual }: &Unmemorise) -> Result {
    let id = tx.actor(Unmemorise::VERB, name)?;
    if spells.is_empty() {
        return Err(missing(Unmemorise::VERB, Unmemorise::spells, 0).into());
    }
    for spell in spells {
        let withdrawn = tx.edit(id).with_hp_following(|Being { magic, sheet, .. }| {
            let take = |held: &mut Vec<Spell>| Spell::index_in(held, spell).map(|index| held.remove(index)).is_some();
            let held =
                take(&mut magic.ready) || magic.returning.extract_if(.., |(it, _)| it.name.is(spell)).next().is_some();
            (*usual && take(&mut sheet.usual_spells)) || held
        });
        if !withdrawn {
            return Err(spells::no_such_spell(&tx[id], &tx[id].magic.ready, spell));
        }
    }
    let text = format!("{} no longer holds {}.", tx[id].name, listed(spells, "or"));
    tx.tell_numbers(id, Tone::Note, text);
    Ok(())
}
