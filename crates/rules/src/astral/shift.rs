//! Shapeshifting, and the repertoire of forms (A13–A15).

use super::attack::{natural, percent};
use super::combat::{self, Ability, D20};
use super::fuel::{self, Fuel};
use crate::action::{Action, must_control};
use crate::house::RollUnder;
use crate::keyword::listed;
use crate::log::{Told, Tone};
use crate::name::{Name, position};
use crate::quantity::Score;
use crate::questions;
use crate::referee::fate;
use crate::refusal::{Code, DiceWanted, Refusal, Result, require};
use crate::state::{Asked, Being, BeingId, Viewer};
use crate::turn::Turn;

const ONE_D20: DiceWanted = DiceWanted { count: 1, sides: D20 };

/// A shift as it was ordered.
pub(crate) struct Shift {
    pub name: Name,
    pub form: Name,
    pub forget: Option<Name>,
    pub once: bool,
    pub ask: bool,
    pub spend: Vec<Name>,
}

impl Being {
    /// How many forms it can keep, once its Intelligence is known (A15).
    pub fn repertoire_size(&self) -> Option<Score> {
        self.scores().map(|scores| scores.of(Ability::Int))
    }

    fn repertoire_is_full(&self) -> bool {
        self.repertoire_size().is_some_and(|size| self.forms.len() >= size.get().into())
    }

    fn known_form(&self, form: &Name) -> Result<usize> {
        position(&self.forms, form).ok_or_else(|| {
            let advice = format!(
                "The repertoire holds {}.",
                if self.forms.is_empty() { "nothing".into() } else { listed(&self.forms, "and") }
            );
            Refusal::unknown(
                Code::UnknownName,
                form,
                &self.forms,
                format!("{} knows no form \"{form}\".", self.name),
                advice,
            )
        })
    }

    fn drop_form(&mut self, index: usize) -> Name {
        let form = self.forms.remove(index);
        self.ledger.forms_learnt.retain(|learnt| !learnt.is(&form));
        form
    }

    fn keep_form(&mut self, form: Name) {
        self.ledger.forms_learnt.push(form.clone());
        self.forms.push(form);
    }
}

pub(crate) fn shift(turn: &mut Turn, order: Shift) -> Result {
    let id = turn.actor(&order.name, Action::Shift)?;
    let (being, form) = (&turn[id], &order.form);
    require!(
        !turn.trip(id).form.is(form),
        SameForm,
        "{} already wears {form}. Any change to it makes a new form, so name that.",
        being.name
    );
    require!(
        !(order.once && order.forget.is_some()),
        Syntax,
        "A form worn --once needs no room. Give --once or --forget, not both."
    );
    let forget = order.forget.as_ref().map(|form| being.known_form(form)).transpose()?;
    match position(&being.forms, form) {
        Some(known) => shift_to_known(turn, id, &order, known),
        None => shift_to_new(turn, id, order, forget),
    }
}

/// A form in the repertoire needs no roll and no room (A14).
fn shift_to_known(turn: &mut Turn, id: BeingId, order: &Shift, known: usize) -> Result {
    let (name, form) = (turn.name(id), turn[id].forms[known].clone());
    require!(
        order.spend.is_empty() && !turn.cup.is_typed(),
        KnownForm,
        "{name} knows {form}, so there is no roll. Leave out the dice and spells."
    );
    if turn.preview {
        turn.reply.add("chance", &1.0);
        turn.tell(vec![turn.speaker], Tone::Story, format!("{name} knows {form}, and would take it with no roll."));
        return Ok(());
    }
    use_shift(turn, id);
    turn.tell_of(id, Tone::Story, format!("{name} slips into the familiar form of {form}."));
    turn.edit_trip(id).form = form;
    Ok(())
}

fn shift_to_new(turn: &mut Turn, id: BeingId, order: Shift, forget: Option<usize>) -> Result {
    let (name, form) = (turn.name(id), order.form);
    let needs_room = turn[id].repertoire_is_full() && forget.is_none() && !order.once;
    require!(
        !needs_room || order.ask || turn.speaker != Viewer::Referee,
        RepertoireFull,
        "{name} can hold no more forms. Add --forget with one of {}, or --once to wear {form} without keeping it.",
        listed(&turn[id].forms, "or")
    );
    fuel::within_limit(turn, order.spend.len())?;
    let fuel = Fuel::choose(turn, id, &order.spend)?;
    turn.cup.expect(ONE_D20)?;

    let charisma = turn.scores(id).of(Ability::Cha);
    let under = if turn.table().rules.roll_under == RollUnder::Strict { "below" } else { "at or below" };
    let needed = format!("{under} {charisma} Cha{}", fuel.working());
    if turn.preview {
        let chance = combat::shift_chance(fuel.bonus(), charisma, &turn.table().rules);
        turn.reply.add("chance", &chance);
        turn.reply.add("dice", &ONE_D20);
        let text = format!(
            "{name} would take the form of {form} {} of the time. A failure costs 1 Astral HP.",
            percent(chance)
        );
        turn.say(vec![turn.speaker], Told::new(Tone::Story, text).with_working(format!("{ONE_D20} {needed}")));
        return Ok(());
    }

    let face = turn.cup.draw(ONE_D20)?[0];
    let succeeds = combat::shifts(face, fuel.bonus(), charisma, &turn.table().rules);
    let working = format!("{face}, needing {needed}{}{}", natural(face, &turn.table().rules), turn.cup.mark());
    use_shift(turn, id);
    fuel.burn(turn);
    let (onlookers, burning) = (turn.onlookers(id), fuel.clause("burning"));

    if !succeeds {
        let trip = turn.edit_trip(id);
        trip.vitality = trip.vitality.harmed(1);
        let text = format!(
            "{name} strains towards the form of {form}{burning}, and fails. {}",
            fate::hp_left(&name, trip.vitality)
        );
        turn.say(onlookers.with_numbers, Told::new(Tone::Failure, text).with_working(working));
        turn.tell(onlookers.without, Tone::Failure, format!("{name} strains to change shape{burning}, and fails."));
    } else {
        turn.edit_trip(id).form = form.clone();
        let text = format!("{name} takes the form of {form}{burning}.");
        let kept = match forget {
            Some(index) => format!(" {} is forgotten.", turn.edit(id).drop_form(index)),
            None if order.once => " It is worn just this once.".to_owned(),
            None => String::new(),
        };
        turn.say(onlookers.with_numbers, Told::new(Tone::Success, text.clone() + &kept).with_working(working));
        turn.tell(onlookers.without, Tone::Success, text);
        if needs_room {
            questions::ask(turn, Asked::Forget { being: id, form }, turn.keepers(id))?;
        } else if !order.once {
            turn.edit(id).keep_form(form);
        }
    }
    fate::tell_if_defeated(turn, id);
    Ok(())
}

fn use_shift(turn: &mut Turn, id: BeingId) {
    if turn.table().encounter.is_some() {
        turn.edit(id).used.shifted = true;
    }
}

/// Settles which form gives way to a new one. Naming the new one, or `once`, keeps the repertoire as it is.
pub(crate) fn make_room(turn: &mut Turn, id: BeingId, form: Name, choice: Name) -> Result {
    let name = turn.name(id);
    let text = match turn[id].known_form(&choice) {
        Ok(index) => {
            let text = format!("{name} forgets {}, and keeps {form}.", turn.edit(id).drop_form(index));
            turn.edit(id).keep_form(form);
            text
        }
        Err(_) if choice.is(&form) || ["once", "no", "none"].contains(&choice.key()) => {
            format!("{name} does not keep {form}.")
        }
        Err(refusal) => return Err(refusal),
    };
    turn.tell_numbers(id, Tone::Story, text);
    Ok(())
}

pub(crate) fn learn(turn: &mut Turn, name: &Name, form: Name) -> Result {
    let id = turn.find(name)?;
    let name = turn.name(id);
    require!(position(&turn[id].forms, &form).is_none(), KnownForm, "{name} already knows {form}. Name another form.");
    require!(
        turn.force || !turn[id].repertoire_is_full(),
        RepertoireFull,
        "{name} can hold no more forms. `forget` one first."
    );
    turn.tell_numbers(id, Tone::Note, format!("{name} knows the form of {form}."));
    turn.edit(id).forms.push(form);
    Ok(())
}

pub(crate) fn forget(turn: &mut Turn, name: &Name, form: &Name) -> Result {
    let id = turn.find(name)?;
    must_control(&turn.eyes(), &turn[id])?;
    let index = turn[id].known_form(form)?;
    let form = turn.edit(id).drop_form(index);
    turn.tell_numbers(id, Tone::Note, format!("{} forgets the form of {form}.", turn[id].name));

    let waiting = turn.table().questions.open.iter().find_map(|open| open.asked.form_waiting_for(id)).cloned();
    if let Some(new) = waiting {
        turn.tell_numbers(id, Tone::Note, format!("That makes room for {new}."));
        turn.edit(id).keep_form(new);
    }
    Ok(())
}
