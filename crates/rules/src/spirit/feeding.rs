//! Eating free Essence, and what it makes of the eater (S14, S15).

use super::acts;
use crate::access::targets;
use crate::command::{Eat, Malignant, Redeem};
use crate::mechanics::essence::Meal;
use crate::refusal::{Refusal, Result, require};
use crate::state::{BeingId, Mind, Sentence, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::name::{Name, position};
use crate::value::quantity::Essence;
use crate::value::wording::counted;

pub(crate) fn eat(tx: &mut Transaction, Eat { name, food, influence: wanted }: &Eat) -> Result {
    let id = tx.actor(Eat::VERB, name)?;
    // Whatever has been eaten is no longer in sight, so a player's name for it finds nothing.
    let reworded = |unknown: Refusal| {
        if tx.speaker == Viewer::Referee { unknown } else { targets::nothing_to_eat(unknown.code, food) }
    };
    let food = tx.find(food).map_err(reworded)?;
    let (name, food_name) = (tx.name(id), tx.name(food));
    let remains = targets::meal::<Refusal>(&tx.viewpoint(), id, food, tx.force)?;

    let (spirit, pool) = (tx.spirit(id), remains.pool);
    let meal = Meal::of(spirit.rank, spirit.essence, spirit.max_essence, remains.rank, pool);
    let growth = meal.max.minus(spirit.max_essence);
    let lacking: Vec<Name> =
        remains.influences.iter().filter(|it| !spirit.influences().any(|own| own.is(it))).cloned().collect();
    let chosen = wanted.as_ref().and_then(|wanted| position(&lacking, wanted));

    // The food's Influences are among its numbers. Refusals and previews are free, so they must not test for one (V5).
    let knows_food = tx.viewpoint().sees_numbers(food);
    if let Some(wanted) = wanted.as_ref().filter(|_| knows_food && chosen.is_none()) {
        if position(&remains.influences, wanted).is_none() {
            return Err(acts::no_such_influence(&food_name, remains.influences.iter(), wanted));
        }
        require!(
            !meal.redefines || lacking.is_empty(),
            NoSuchInfluence,
            "{name} already has Influence over {wanted}.",
            "Name one that they lack, or none."
        );
    }
    tell_of_meal(tx, id, food, pool, meal);

    tx.edit(food).mind = Mind::Gone(None);
    let spirit = tx.edit_spirit(id);
    (spirit.essence, spirit.max_essence) = (meal.essence, meal.max);
    let ledger = &mut tx.edit(id).ledger;
    ledger.permanent_essence = ledger.permanent_essence.plus(growth);

    match lacking.into_iter().nth(chosen.unwrap_or(0)) {
        _ if !meal.redefines => {}
        _ if tx.preview && !knows_food => {
            let warning = format!("{name} would take on a new Influence, if {food_name} had one that they lack.");
            tx.tell(vec![tx.speaker], Tone::Grave, warning);
        }
        Some(influence) => redefine(tx, id, influence),
        None => {}
    }
    Ok(())
}

fn tell_of_meal(tx: &mut Transaction, id: BeingId, food: BeingId, pool: Essence, meal: Meal) {
    let (name, food_name) = (tx.name(id), tx.name(food));
    let before = tx.spirit(id);
    let (growth, wasted) = (meal.max.minus(before.max_essence), before.essence.plus(pool).minus(meal.essence));
    tx.tell_each(
        |viewpoint| viewpoint.sees(id).then(|| (viewpoint.sees(food), viewpoint.sees_numbers(id))),
        |&(sees_food, sees_numbers)| {
            let source = if sees_food { food_name.as_str() } else { "something unseen" };
            let mut text = format!("{name} eats the {pool} free Essence of {source}.");
            if sees_numbers {
                text += &format!(" They have {} of {}.", meal.essence, meal.max);
            }
            if sees_numbers && growth > Essence::MIN {
                text += &format!(" The maximum rises by {growth}, for good.");
            }
            if sees_numbers && wasted > Essence::MIN {
                text += &format!(" They have no room for {wasted} of it, which is lost.");
            }
            Sentence::new(Tone::Story, text)
        },
    );
}

fn redefine(tx: &mut Transaction, id: BeingId, influence: Name) {
    let (name, count) = (tx.name(id), tx.spirit(id).gained.len() + 1);
    let steps = counted(count as u64, "step", "steps");
    let text = format!("{name} gains Influence over {influence}, and has taken {steps} towards becoming a Malignant.");
    tx.tell_numbers(id, Tone::Grave, text);
    tx.edit_spirit(id).gained.push(influence);
    let ledger = &mut tx.edit(id).ledger;
    ledger.lifetime_influences = ledger.lifetime_influences.plus(1);
    if !tx[id].role.malignant && tx.table().rules.malignant_at.0.is_some_and(|at| count >= at.get().into()) {
        lose_self(tx, id);
    }
}

pub(crate) fn malignant(tx: &mut Transaction, Malignant { name }: &Malignant) -> Result {
    let id = tx.actor(Malignant::VERB, name)?;
    lose_self(tx, id);
    Ok(())
}

pub(crate) fn redeem(tx: &mut Transaction, Redeem { name }: &Redeem) -> Result {
    let id = tx.actor(Redeem::VERB, name)?;
    tx.edit(id).role.malignant = false;
    tx.tell_of(id, Tone::Success, format!("{} remembers who they are, and is no longer a Malignant.", tx[id].name));
    Ok(())
}

fn lose_self(tx: &mut Transaction, id: BeingId) {
    tx.tell_of(
        id,
        Tone::Grave,
        format!("{} loses all sense of self and becomes a Malignant, in the referee's hands.", tx[id].name),
    );
    tx.edit(id).role.malignant = true;
}
