//! Harming, healing, destroying and killing by hand (A8, S13).

use crate::command::{Blow, Destroy, Die, Harm, Heal};
use crate::effect::{bodies, fate, turn_order};
use crate::mechanics::combat::Vitality;
use crate::refusal::Result;
use crate::state::{BeingId, Sentence, Tone};
use crate::transaction::Transaction;
use crate::value::quantity::{Amount, Essence};

pub(crate) fn harm(tx: &mut Transaction, Harm { name, amount: blow, by }: &Harm) -> Result {
    let id = tx.actor(Harm::VERB, name)?;
    let (name, was_standing) = (tx.name(id), tx[id].is_standing());
    let (amount, working) = match blow {
        Blow::Fixed(amount) => (*amount, None),
        Blow::Rolled(dice) => {
            let attempts = tx.dice.roll_spec(dice)?;
            let workings: Vec<_> = attempts.iter().map(|attempt| attempt.working("")).collect();
            let total = attempts.iter().fold(0, |sum: i64, attempt| sum.saturating_add(attempt.total()));
            (Amount::clamped(total), Some(workings.join("; ") + tx.dice.mark()))
        }
    };
    let left = adjust(tx, id, |vitality| vitality.harmed(amount), |essence| essence.minus(amount));
    let dealer = by.as_ref().and_then(|name| tx.find(name).ok());
    let dealers_name = dealer.map(|dealer| tx.name(dealer)).or(by.clone());
    tx.tell_each(
        |it| it.sees(id).then(|| (dealer.is_none_or(|dealer| it.knows(dealer)), it.sees_numbers(id))),
        |&(knows_dealer, sees_numbers)| {
            let blow = match &dealers_name {
                None => format!("{name} is harmed."),
                Some(dealer) if knows_dealer => format!("{dealer} strikes {name}."),
                Some(_) => format!("Something unseen strikes {name}."),
            };
            let text = if sees_numbers { format!("{blow} Losing {amount} leaves {left}.") } else { blow };
            Sentence::new(Tone::Failure, text).with_working(working.clone().filter(|_| sees_numbers))
        },
    );
    if was_standing {
        fate::tell_if_defeated(tx, id);
    } else if tx[id].mind.spirit().is_some() {
        fate::perish_if_empty(tx, id, &format!("{name} is destroyed."));
    }
    Ok(())
}

pub(crate) fn heal(tx: &mut Transaction, &Heal { ref name, amount, ref with, all }: &Heal) -> Result {
    for id in tx.actors(Heal::VERB, name, with, all)? {
        let was_defeated = tx[id].mind.astral().is_some() && !tx[id].is_standing();
        let left = adjust(tx, id, |vitality| vitality.healed(amount), |essence| essence.plus(amount));
        if was_defeated {
            turn_order::rise(tx, id);
        }
        tx.tell_with(
            tx.onlookers(id),
            Tone::Success,
            format!("{} is healed.", tx[id].name),
            format!("Gaining {amount} makes {left}."),
        );
    }
    Ok(())
}

/// Changes Astral HP or Essence, whichever the being has, and says what is left.
fn adjust(
    tx: &mut Transaction,
    id: BeingId,
    hp: impl Fn(Vitality) -> Vitality,
    essence: impl Fn(Essence) -> Essence,
) -> String {
    if let Some(spirit) = tx.edit(id).mind.spirit_mut() {
        spirit.essence = essence(spirit.essence).min(spirit.max_essence);
        return format!("{} of {} Essence", spirit.essence, spirit.max_essence);
    }
    let trip = tx.edit_trip(id);
    trip.vitality = hp(trip.vitality);
    format!("{} of {} Astral HP", trip.vitality.hp, trip.vitality.max)
}

pub(crate) fn destroy(tx: &mut Transaction, Destroy { name }: &Destroy) -> Result {
    let id = tx.actor(Destroy::VERB, name)?;
    let story = format!("{} is destroyed.", tx[id].name);
    if let Some(spirit) = tx.edit(id).mind.spirit_mut() {
        spirit.essence = Essence::MIN;
        fate::perish_if_empty(tx, id, &story);
    } else {
        bodies::give_back(tx, id);
        fate::pass_on(tx, id, story);
        bodies::abandon_body(tx, id);
    }
    Ok(())
}

pub(crate) fn die(tx: &mut Transaction, Die { name, goal, ask }: &Die) -> Result {
    let id = tx.actor(Die::VERB, name)?;
    fate::kill_body(tx, id, goal.clone(), *ask)
}
