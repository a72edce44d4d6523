//! Shapeshifting, and the repertoire of forms (A13–A15).

use crate::access::targets;
use crate::command::{Forget, Learn, Shift};
use crate::effect::spells::{self, OfferedSpells};
use crate::effect::{fate, questions};
use crate::mechanics::combat::{self, Ability, D20};
use crate::mechanics::dice_wanted::DiceWanted;
use crate::mechanics::house::RollUnder;
use crate::refusal::{Hint, Refusal, Result, require};
use crate::state::{Asked, Being, BeingId, Cue, Sentence, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::name::{Name, position};
use crate::value::wording::{listed, percent};

const ONE_D20: DiceWanted = DiceWanted { count: 1, sides: D20 };

impl Being {
    fn known_form(&self, form: &Name) -> Result<usize> {
        position(&self.forms, form).ok_or_else(|| {
            let advice = format!(
                "The repertoire holds {}.",
                if self.forms.is_empty() { "nothing".into() } else { listed(&self.forms, "and") }
            );
            let cause = format!("{} knows no form \"{form}\".", self.name);
            Refusal::unknown(Code::UnknownName, cause, form, &self.forms).hint(Hint::Advice(advice))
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

pub(crate) fn shift(tx: &mut Transaction, order: &Shift) -> Result {
    let id = tx.actor(Shift::VERB, &order.name)?;
    let (being, form) = (&tx[id], &order.form);
    targets::must_not_wear(being, form)?;
    require!(
        !(order.once && order.forget.is_some()),
        Syntax,
        "A form that is worn just once needs no room.",
        Hint::Typing(format!("Give {} or {}, not both.", Shift::once, Shift::forget))
    );
    let forget = order.forget.as_ref().map(|form| being.known_form(form)).transpose()?;
    match position(&being.forms, form) {
        Some(known) => shift_to_known(tx, id, order, known),
        None => shift_to_new(tx, id, order, forget),
    }
}

/// A form in the repertoire needs no roll and no room (A14).
fn shift_to_known(tx: &mut Transaction, id: BeingId, order: &Shift, known: usize) -> Result {
    let (name, form) = (tx.name(id), tx[id].forms[known].clone());
    require!(
        order.spend.is_empty() && !tx.dice.is_typed(),
        KnownForm,
        "{name} knows {form}, so there is no roll.",
        "Leave out the dice and spells."
    );
    if tx.preview {
        tx.reply.add("chance", 1.0);
        tx.tell(vec![tx.speaker], Tone::Story, format!("{name} knows {form}, and would take it with no roll."));
        return Ok(());
    }
    use_shift(tx, id);
    tx.tell_of(id, Tone::Story, format!("{name} slips into the familiar form of {form}."));
    tx.edit_trip(id).form = form;
    Ok(())
}

fn shift_to_new(tx: &mut Transaction, id: BeingId, order: &Shift, forget: Option<usize>) -> Result {
    let (name, form) = (tx.name(id), order.form.clone());
    let needs_room = tx[id].repertoire_is_full() && forget.is_none() && !order.once;
    require!(
        !needs_room || order.ask || tx.speaker != Viewer::Referee,
        RepertoireFull,
        "{name} can hold no more forms.",
        Hint::Typing(format!(
            "Add {} with one of {}, or {} to wear {form} without keeping it.",
            Shift::forget,
            listed(&tx[id].forms, "or"),
            Shift::once
        ))
    );
    spells::within_limit(tx, order.spend.len())?;
    let fuel = OfferedSpells::choose(tx, id, &order.spend)?;
    tx.dice.expect(ONE_D20)?;

    let charisma = tx.scores(id).of(Ability::Cha);
    let under = if tx.table().rules.roll_under == RollUnder::Strict { "below" } else { "at or below" };
    let needed = format!("{under} {charisma} Cha{}", fuel.working());
    if tx.preview {
        let chance = combat::shift_chance(fuel.bonus(), charisma, &tx.table().rules);
        tx.reply.add("chance", chance);
        tx.reply.add("dice", ONE_D20);
        let text = format!(
            "{name} would take the form of {form} {} of the time. A failure costs 1 Astral HP.",
            percent(chance)
        );
        tx.say(vec![tx.speaker], Sentence::new(Tone::Story, text).with_working(format!("{ONE_D20} {needed}")));
        return Ok(());
    }

    let face = tx.dice.draw(ONE_D20)?[0];
    let succeeds = combat::shifts(face, fuel.bonus(), charisma, &tx.table().rules);
    let working = format!("{face}, needing {needed}{}{}", combat::natural(face, &tx.table().rules), tx.dice.mark());
    use_shift(tx, id);
    fuel.burn(tx);
    let (onlookers, burning) = (tx.onlookers(id), fuel.clause("burning"));
    let cue = Cue::Shift { being: name.clone(), face, success: succeeds };

    if !succeeds {
        let trip = tx.edit_trip(id);
        trip.vitality = trip.vitality.harmed(1);
        let text = format!(
            "{name} strains towards the form of {form}{burning}, and fails. {}",
            fate::hp_left(&name, trip.vitality)
        );
        tx.say(onlookers.with_numbers, Sentence::new(Tone::Failure, text).with_working(working).with_cue(cue));
        tx.tell(onlookers.without, Tone::Failure, format!("{name} strains to change shape{burning}, and fails."));
    } else {
        tx.edit_trip(id).form = form.clone();
        let text = format!("{name} takes the form of {form}{burning}.");
        let kept = match forget {
            Some(index) => format!(" {} is forgotten.", tx.edit(id).drop_form(index)),
            None if order.once => " It is worn just this once.".to_owned(),
            None => String::new(),
        };
        tx.say(
            onlookers.with_numbers,
            Sentence::new(Tone::Success, text.clone() + &kept).with_working(working).with_cue(cue),
        );
        tx.tell(onlookers.without, Tone::Success, text);
        if needs_room {
            questions::ask(tx, Asked::Forget { being: id, form }, tx.controllers(id))?;
        } else if !order.once {
            tx.edit(id).keep_form(form);
        }
    }
    fate::tell_if_defeated(tx, id);
    Ok(())
}

fn use_shift(tx: &mut Transaction, id: BeingId) {
    if tx.table().encounter.is_some() {
        tx.edit(id).used.shifted = true;
    }
}

/// Settles which form gives way to a new one. Naming the new one, or `once`, keeps the repertoire as it is.
pub(crate) fn make_room(tx: &mut Transaction, id: BeingId, form: Name, choice: Name) -> Result {
    let name = tx.name(id);
    let text = match tx[id].known_form(&choice) {
        Ok(index) => {
            let text = format!("{name} forgets {}, and keeps {form}.", tx.edit(id).drop_form(index));
            tx.edit(id).keep_form(form);
            text
        }
        Err(_) if choice.is(&form) || ["once", "no", "none"].contains(&choice.key()) => {
            format!("{name} does not keep {form}.")
        }
        Err(refusal) => return Err(refusal),
    };
    tx.tell_numbers(id, Tone::Story, text);
    Ok(())
}

pub(crate) fn learn(tx: &mut Transaction, Learn { name, form }: &Learn) -> Result {
    let id = tx.find(name)?;
    let name = tx.name(id);
    require!(position(&tx[id].forms, form).is_none(), KnownForm, "{name} already knows {form}.", "Name another form.");
    require!(
        tx.force || !tx[id].repertoire_is_full(),
        RepertoireFull,
        "{name} can hold no more forms.",
        "One must be forgotten first."
    );
    tx.tell_numbers(id, Tone::Note, format!("{name} knows the form of {form}."));
    tx.edit(id).forms.push(form.clone());
    Ok(())
}

pub(crate) fn forget(tx: &mut Transaction, Forget { name, form }: &Forget) -> Result {
    let id = tx.actor(Forget::VERB, name)?;
    let index = tx[id].known_form(form)?;
    let form = tx.edit(id).drop_form(index);
    tx.tell_numbers(id, Tone::Note, format!("{} forgets the form of {form}.", tx[id].name));

    let waiting = tx.table().questions.open.iter().find_map(|open| open.asked.form_waiting_for(id)).cloned();
    if let Some(new) = waiting {
        tx.tell_numbers(id, Tone::Note, format!("That makes room for {new}."));
        tx.edit(id).keep_form(new);
    }
    Ok(())
}
