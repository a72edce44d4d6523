//! Eating free Essence, and what it makes of the eater (S14, S15).

use super::acts::no_such_influence;
use super::essence::Meal;
use crate::action::Action;
use crate::keyword::counted;
use crate::log::Tone;
use crate::name::{Name, position};
use crate::refusal::{Result, refuse, require};
use crate::state::{BeingId, Mind, Remains, Spirit, Status};
use crate::turn::Turn;

pub(crate) fn eat(turn: &mut Turn, name: &Name, food: &Name, wanted: Option<Name>) -> Result {
    let (id, food) = (turn.actor(name, Action::Eat)?, turn.find(food)?);
    let (name, food_name) = (turn.name(id), turn.name(food));
    let remains = match &turn[food].mind {
        Mind::Gone(Some(remains)) if turn.eyes().sees(food) => remains,
        _ => refuse!(
            NothingToEat,
            "There is no free Essence of {food_name}'s here. A destroyed spirit above rank 1 leaves some."
        ),
    };
    require!(
        turn.force || turn[id].place == turn[food].place,
        OutOfReach,
        "What is left of {food_name} lies elsewhere. Move there first."
    );

    let spirit = turn.spirit(id);
    let meal = Meal::of(spirit.rank, spirit.essence, spirit.max_essence, remains.rank, remains.pool);
    if let Some(wanted) = wanted.as_ref().filter(|wanted| position(&remains.influences, wanted).is_none()) {
        // The food's Influences are among its numbers.
        let known = remains.influences.iter().filter(|_| turn.eyes().sees_numbers(food));
        return Err(no_such_influence(&food_name, known, wanted));
    }
    let gained = if meal.redefines { new_influence(&name, spirit, remains, wanted)? } else { None };
    let (text, growth) =
        (format!("{name} eats the {} free Essence of {food_name}.", remains.pool), meal.max.minus(spirit.max_essence));
    let for_good = if growth.get() > 0 { format!(" The maximum rises by {growth}, for good.") } else { String::new() };
    turn.tell_with(
        turn.onlookers(id),
        Tone::Story,
        text,
        format!("They have {} of {}.{for_good}", meal.essence, meal.max),
    );

    turn.edit(food).mind = Mind::Gone(None);
    let spirit = turn.edit_spirit(id);
    (spirit.essence, spirit.max_essence) = (meal.essence, meal.max);
    let ledger = &mut turn.edit(id).ledger;
    ledger.permanent_essence = ledger.permanent_essence.plus(growth);
    if let Some(influence) = gained {
        redefine(turn, id, influence);
    }
    Ok(())
}

/// The Influence named, or else the first that the eater lacks.
fn new_influence(name: &Name, eater: &Spirit, food: &Remains, wanted: Option<Name>) -> Result<Option<Name>> {
    let lacking: Vec<Name> =
        food.influences.iter().filter(|it| !eater.influences().any(|own| own.is(it))).cloned().collect();
    let Some(wanted) = wanted.filter(|_| !lacking.is_empty()) else { return Ok(lacking.into_iter().next()) };
    match position(&lacking, &wanted) {
        Some(index) => Ok(Some(lacking[index].clone())),
        None => {
            refuse!(NoSuchInfluence, "{name} already has Influence over {wanted}. Name one that they lack, or none.")
        }
    }
}

fn redefine(turn: &mut Turn, id: BeingId, influence: Name) {
    let count = turn.spirit(id).gained.len() + 1;
    // A preview is free, so it must not be a way to read a secret.
    let is_secret = turn.preview && turn.speaker != crate::Viewer::Referee;
    let what = if is_secret { "a new Influence".to_owned() } else { format!("Influence over {influence}") };
    let so_far = counted(count as u64, "step", "steps");
    let text = format!("{} gains {what}, and is {so_far} closer to becoming a Malignant.", turn[id].name);
    turn.tell(turn.onlookers(id).with_numbers, Tone::Grave, text);
    turn.edit_spirit(id).gained.push(influence);
    let ledger = &mut turn.edit(id).ledger;
    ledger.lifetime_influences = ledger.lifetime_influences.plus(1);
    if !turn[id].role.malignant && turn.table().rules.malignant_at.0.is_some_and(|at| count >= at.get().into()) {
        lose_self(turn, id);
    }
}

pub(crate) fn malignant(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.subject(name, &[Status::Spirit], "malignant")?;
    lose_self(turn, id);
    Ok(())
}

fn lose_self(turn: &mut Turn, id: BeingId) {
    turn.tell_of(
        id,
        Tone::Grave,
        format!("{} loses all sense of self and becomes a Malignant, in the referee's hands.", turn[id].name),
    );
    turn.edit(id).role.malignant = true;
}
