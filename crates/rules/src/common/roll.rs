//! Plain rolls, which change nothing unless a spell is spent.

use crate::access::permission::must_be;
use crate::command::RollDice;
use crate::effect::fate;
use crate::effect::spells::{self, OfferedSpells};
use crate::refusal::{Refusal, Result, require};
use crate::state::{Sentence, Status, Tone};
use crate::transaction::Transaction;
use crate::value::code::Code;

/// Any roll, which a being on the plane can fuel with its spells (A5, A9).
pub(crate) fn roll(tx: &mut Transaction, &RollDice { ref expression, ref by, ref spend, secret }: &RollDice) -> Result {
    let by = by.as_ref().map(|name| tx.actor(RollDice::VERB, name)).transpose()?;
    let fuel = match by {
        _ if spend.is_empty() => None,
        None => {
            return Err(Refusal::new(Code::Syntax, "Whose spell is it? Say whom the roll is for.").about(RollDice::by));
        }
        Some(id) => {
            must_be::<Refusal>(&tx.viewpoint(), id, &[Status::Astral])?;
            require!(
                tx[id].is_standing(),
                Defeated,
                format!("{} is defeated, and cannot spend spells.", tx[id].name),
                "Roll without one."
            );
            spells::within_limit(tx, spend.len())?;
            Some((id, OfferedSpells::choose(tx, id, spend)?))
        }
    };
    let roll = tx.dice.roll(expression)?;

    let (bonus, added, burning) =
        fuel.as_ref().map(|(_, it)| (it.bonus(), it.working(), it.clause("burning"))).unwrap_or_default();
    let total = roll.total() + i64::from(bonus);
    let roller = by.map_or(tx.table().name_of(tx.speaker), |id| tx[id].name.as_str());
    let text = format!("{roller} rolls {total}{}{burning}.", if secret { " in secret" } else { "" });
    let (speaker, working) = (tx.speaker, format!("{roll}{added} = {total}{}", tx.dice.mark()));
    tx.tell_each(
        |viewpoint| {
            let watches = !secret && by.is_none_or(|id| viewpoint.sees(id));
            // The working of a monster's roll can hold its bonuses.
            let sees_working = by.is_none_or(|id| viewpoint.may_see_numbers(&viewpoint.table[id]));
            (watches || viewpoint.is_referee() || viewpoint.viewer == speaker).then_some(sees_working)
        },
        |sees_working| Sentence::new(Tone::Story, &text).with_working(sees_working.then(|| working.clone())),
    );
    tx.reply.add("total", &total);
    if let Some((id, fuel)) = fuel {
        fuel.burn(tx);
        fate::tell_if_defeated(tx, id);
    }
    Ok(())
}
