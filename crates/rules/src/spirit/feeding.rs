//! Eating free Essence, and what it makes of the eater (S14, S15).

use super::acts::no_such_influence;
use super::essence::Meal;
use crate::action::Action;
use crate::keyword::counted;
use crate::log::{Told, Tone};
use crate::name::{Name, position};
use crate::quantity::Essence;
use crate::refusal::{Result, refuse, require};
use crate::state::{BeingId, Mind, Status};
use crate::turn::Turn;

pub(crate) fn eat(turn: &mut Turn, name: &Name, food: &Name, wanted: Option<Name>) -> Result {
    let (id, food) = (turn.actor(name, Action::Eat)?, turn.find(food)?);
    let (name, food_name) = (turn.name(id), turn.name(food));
    let Some(remains) = turn[food].mind.remains().filter(|_| turn.eyes().sees(food)) else {
        refuse!(NothingToEat, "{food_name} has left no free Essence here. Name a destroyed spirit above rank 1.");
    };
    require!(
        turn.force || turn[id].place == turn[food].place,
        OutOfReach,
        "What is left of {food_name} lies elsewhere. Move there first."
    );

    let (spirit, pool) = (turn.spirit(id), remains.pool);
    let meal = Meal::of(spirit.rank, spirit.essence, spirit.max_essence, remains.rank, pool);
    let growth = meal.max.minus(spirit.max_essence);
    let lacking: Vec<Name> =
        remains.influences.iter().filter(|it| !spirit.influences().any(|own| own.is(it))).cloned().collect();
    let chosen = wanted.as_ref().and_then(|wanted| position(&lacking, wanted));

    // The food's Influences are among its numbers. Refusals and previews are free, so they must not test for one (V5).
    let knows_food = turn.eyes().sees_numbers(food);
    if let Some(wanted) = wanted.filter(|_| knows_food && chosen.is_none()) {
        if position(&remains.influences, &wanted).is_none() {
            return Err(no_such_influence(&food_name, remains.influences.iter(), &wanted));
        }
        require!(
            !meal.redefines || lacking.is_empty(),
            NoSuchInfluence,
            "{name} already has Influence over {wanted}. Name one that they lack, or none."
        );
    }
    tell_of_meal(turn, id, food, pool, meal);

    turn.edit(food).mind = Mind::Gone(None);
    let spirit = turn.edit_spirit(id);
    (spirit.essence, spirit.max_essence) = (meal.essence, meal.max);
    let ledger = &mut turn.edit(id).ledger;
    ledger.permanent_essence = ledger.permanent_essence.plus(growth);

    match lacking.into_iter().nth(chosen.unwrap_or(0)) {
        _ if !meal.redefines => {}
        _ if turn.preview && !knows_food => {
            let warning = format!("{name} would take on a new Influence, if {food_name} had one that they lack.");
            turn.tell(vec![turn.speaker], Tone::Grave, warning);
        }
        Some(influence) => redefine(turn, id, influence),
        None => {}
    }
    Ok(())
}

fn tell_of_meal(turn: &mut Turn, id: BeingId, food: BeingId, pool: Essence, meal: Meal) {
    let (name, food_name) = (turn.name(id), turn.name(food));
    let before = turn.spirit(id);
    let (growth, wasted) = (meal.max.minus(before.max_essence), before.essence.plus(pool).minus(meal.essence));
    turn.tell_each(
        |eyes| eyes.sees(id).then(|| (eyes.sees(food), eyes.sees_numbers(id))),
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
            Told::new(Tone::Story, text)
        },
    );
}

fn redefine(turn: &mut Turn, id: BeingId, influence: Name) {
    let (name, count) = (turn.name(id), turn.spirit(id).gained.len() + 1);
    let steps = counted(count as u64, "step", "steps");
    let text = format!("{name} gains Influence over {influence}, and has taken {steps} towards becoming a Malignant.");
    turn.tell_numbers(id, Tone::Grave, text);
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
