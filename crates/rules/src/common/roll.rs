//! Plain rolls, which change nothing unless a spell is spent.

use silvercord_dice::Attempt;

use crate::access::permission::must_be;
use crate::command::RollDice;
use crate::effect::fate;
use crate::effect::spells::{self, OfferedSpells};
use crate::refusal::{Refusal, Result, require};
use crate::state::{Sentence, Status, Tone};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::wording::listed;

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
            require!(expression.repeats() == 1, BadValue, "A spell adds to one roll.", "Roll that one by itself.");
            spells::within_limit(tx, spend.len())?;
            Some((id, OfferedSpells::choose(tx, id, spend)?))
        }
    };
    let attempts = tx.dice.roll_spec(expression)?;

    let (bonus, added, burning) =
        fuel.as_ref().map(|(_, it)| (it.bonus(), it.working(), it.clause("burning"))).unwrap_or_default();
    let attempts: Vec<_> = attempts.into_iter().map(|attempt| attempt.with_bonus(bonus.into())).collect();
    let totals: Vec<_> = attempts.iter().map(Attempt::total).collect();
    let successes: Option<usize> = attempts.iter().map(|attempt| attempt.succeeds().map(usize::from)).sum();

    let roller = by.map_or(tx.table().name_of(tx.speaker), |id| tx[id].name.as_str());
    let (tone, verdict) = verdict(successes, attempts.len());
    let (purpose, secrecy) =
        (expression.label().map(purpose).unwrap_or_default(), if secret { " in secret" } else { "" });
    let text = format!("{roller} rolls {}{secrecy}{purpose}{verdict}{burning}.", listed(&totals, "and"));
    let workings: Vec<_> = attempts.iter().map(|attempt| attempt.working(&added)).collect();
    let (speaker, working) = (tx.speaker, workings.join("; ") + tx.dice.mark());
    tx.tell_each(
        |viewpoint| {
            let watches = !secret && by.is_none_or(|id| viewpoint.sees(id));
            // The working of a monster's roll can hold its bonuses.
            let sees_working = by.is_none_or(|id| viewpoint.may_see_numbers(&viewpoint.table[id]));
            (watches || viewpoint.is_referee() || viewpoint.viewer == speaker).then_some(sees_working)
        },
        |sees_working| Sentence::new(tone, &text).with_working(sees_working.then(|| working.clone())),
    );
    tx.reply.add("total", totals.iter().sum::<i64>());
    if totals.len() > 1 {
        tx.reply.add("totals", totals.clone());
    }
    match successes {
        Some(successes) if totals.len() > 1 => tx.reply.add("successes", successes),
        Some(successes) => tx.reply.add("success", successes == 1),
        None => {}
    }
    if let Some((id, fuel)) = fuel {
        fuel.burn(tx);
        fate::tell_if_defeated(tx, id);
    }
    Ok(())
}

/// ` for sneak`, unless the label has its own small word, as `to hit` does.
fn purpose(label: &str) -> String {
    const OPENERS: [&str; 9] = ["for", "to", "vs", "vs.", "versus", "against", "on", "at", "with"];
    let first = label.split(' ').next().unwrap_or_default();
    let has_own = OPENERS.iter().any(|opener| opener.eq_ignore_ascii_case(first));
    format!("{} {label}", if has_own { "" } else { " for" })
}

fn verdict(successes: Option<usize>, attempts: usize) -> (Tone, String) {
    match (successes, attempts) {
        (None, _) => (Tone::Story, String::new()),
        (Some(0), 1) => (Tone::Failure, ", which fails".to_owned()),
        (Some(_), 1) => (Tone::Success, ", which succeeds".to_owned()),
        (Some(0), _) => (Tone::Failure, ", which all fail".to_owned()),
        (Some(1), _) => (Tone::Success, ", of which 1 succeeds".to_owned()),
        (Some(successes), _) => (Tone::Success, format!(", of which {successes} succeed")),
    }
}
