//! `set`: the referee's last word on any value (C6).

use super::{names, sheet};
use crate::access::permission::{self, must_be, must_control, permit};
use crate::command::{CordState, Section, Set, SheetField, SheetValues, UsualSpell, Verb};
use crate::effect::{bodies, fate, places, trails};
use crate::mechanics::combat::Cord;
use crate::refusal::{Hint, Refusal, Result, refuse, require};
use crate::state::{Being, BeingId, BodyState, Mind, PlaceId, Sentence, Status, Table, Tone};
use crate::transaction::Transaction;
use crate::value::wording::listed;

pub(crate) fn set(tx: &mut Transaction, Set { being: name, clear, sheet: values }: &Set) -> Result {
    let (id, given) = (tx.find(name)?, values.given());
    let named = [given.as_slice(), clear].concat();
    must_be_editable(tx, id, &named)?;
    given.iter().try_for_each(|field| must_have_section(tx, id, field.section))?;
    require!(!named.is_empty(), Syntax, "There is nothing to change.", Hint::typing("`help set` lists the flags."));

    let (name, before) = (tx.name(id), values_of(tx, id, &named));
    let mut edited = tx[id].clone();
    sheet::fill_in(&mut edited, values, clear)?;
    if edited.magic.ready.iter().any(|spell| !tx[id].magic.ready.contains(spell)) || !values.spell.is_empty() {
        tx.seek_ruling_in_encounter(|| {
            format!("{name} to change their spells to {}", listed(&edited.magic.ready, "and"))
        })?;
    }
    if let Mind::Unconscious(essence) = &mut edited.mind {
        *essence = edited.sheet.essence();
    }
    *tx.edit(id) = edited;
    set_places(tx, id, values, clear.contains(&SheetField::at))?;

    let after = values_of(tx, id, &named);
    let changes: Vec<_> = named.iter().zip(before.iter().zip(&after)).filter(|(_, (old, new))| old != new).collect();
    tx.tell_each(
        |viewpoint| {
            let is_secret = |field| [SheetField::hidden, SheetField::notes].contains(field);
            let known = changes.iter().filter(|(field, _)| viewpoint.is_referee() || !is_secret(field));
            let words: Vec<_> = known.map(|(field, (_, new))| describe(field, new, viewpoint.table)).collect();
            (viewpoint.controls(&viewpoint.table[id]) && !words.is_empty()).then(|| words.join(", "))
        },
        |changes| Sentence::new(Tone::Note, format!("{name}'s sheet is corrected: {changes}.")),
    );
    let makes_a_spirit = [SheetField::mana, SheetField::mental, SheetField::knack, SheetField::specialty];
    if tx[id].mind.spirit().is_some() && given.iter().any(|field| makes_a_spirit.contains(field)) {
        tx.tell_referee(
            "That counts from the next trip. For this one, correct the spirit's own Essence or Influences.".to_owned(),
        );
    }

    set_body_and_cord(tx, id, values)?;
    if clear.contains(&SheetField::hidden) {
        names::renumber_revealed(tx, id);
    }
    if let Some(new) = values.rename.as_ref().filter(|new| **new != name) {
        names::rename(tx, id, new)?;
    }
    if values_of(tx, id, &named) == before {
        tx.tell(
            tx.audience(|it| it.is_referee() || it.viewer == tx.speaker),
            Tone::Note,
            format!("That changes nothing on {name}'s sheet."),
        );
    }
    Ok(())
}

/// A player edits their own character while it is awake (V6), and at any time fills in what a rule asks for.
fn must_be_editable(tx: &Transaction, id: BeingId, fields: &[&'static SheetField]) -> Result {
    let mut lacking = permission::missing_fields(&tx[id], Verb::Leave);
    if !lacking.is_empty() {
        let is_empty = |field: &&SheetField| field.values(&tx[id], tx.table()).is_empty();
        lacking.extend([SheetField::knack, SheetField::specialty].into_iter().filter(is_empty));
    }
    lacking.extend(permission::missing_fields(&tx[id], Verb::Project));
    if fields.is_empty() || fields.iter().any(|field| !lacking.contains(field)) {
        permit::<Refusal>(&tx.viewpoint(), Set::VERB, id, tx.force)?;
    }
    must_control::<Refusal>(&tx.viewpoint(), &tx[id])?;
    sheet::must_be_editor(tx, fields)
}

/// Refuses a value that the being has no place for as it is now.
fn must_have_section(tx: &Transaction, id: BeingId, section: Section) -> Result {
    let Being { name, body, mind, .. } = &tx[id];
    match section {
        Section::Trip => return must_be(&tx.viewpoint(), id, &[Status::Astral]),
        Section::Spirit | Section::SpiritTrip => return must_be(&tx.viewpoint(), id, &[Status::Spirit]),
        Section::Body => require!(body.is_some(), BodyUnavailable, "{name} has no body of their own."),
        Section::Remains => {
            require!(matches!(mind, Mind::Gone(Some(_))), NothingToEat, "{name} has left no free Essence.")
        }
        _ => {}
    }
    Ok(())
}

fn values_of(tx: &Transaction, id: BeingId, fields: &[&SheetField]) -> Vec<Vec<String>> {
    fields.iter().map(|field| field.values(&tx[id], tx.table())).collect()
}

fn describe(field: &SheetField, values: &[String], table: &Table) -> String {
    let label = if field == SheetField::silver { table.rules.coin.word() } else { field.label };
    match values {
        [] => format!("{label} cleared"),
        _ if [Section::Spells, Section::Abilities, Section::UsualSpells].contains(&field.section) => {
            let spells = values.iter().filter_map(|value| value.parse().ok()).map(|UsualSpell(spell)| spell);
            format!("{label} {}", listed(spells, "and"))
        }
        _ => format!("{label} {}", listed(values, "and")).trim_end().to_owned(),
    }
}

/// A mind that is in its body moves with it. One whose place is cleared goes back to where everyone starts.
fn set_places(tx: &mut Transaction, id: BeingId, values: &SheetValues, is_cleared: bool) -> Result {
    let in_body = matches!(tx[id].mind, Mind::Awake | Mind::Unconscious(_));
    let at = values.at.clone().or_else(|| is_cleared.then(|| tx.table()[PlaceId::THRESHOLD].name.clone()));
    for (name, moves_mind, moves_body) in [(&at, true, in_body), (&values.body_at, in_body, true)] {
        let Some(name) = name else { continue };
        let place = places::for_sheet(tx, name, !tx[id].role.hidden)?;
        if moves_mind {
            tx.edit(id).place = place;
            trails::drop_overtaken(tx, id);
        }
        if let Some(body) = tx.edit(id).body.as_mut().filter(|_| moves_body) {
            body.place = place;
        }
    }
    Ok(())
}

/// A death or a cut cord is an event in the story, however it comes about.
fn set_body_and_cord(tx: &mut Transaction, id: BeingId, values: &SheetValues) -> Result {
    let name = tx.name(id);
    match values.body.filter(|state| tx[id].body_state() != Some(*state)) {
        Some(BodyState::Dead) => fate::kill_body(tx, id, None, true)?,
        Some(state) => {
            bodies::throw_out(tx, id);
            bodies::set_body(tx, id, state);
            tx.tell(tx.controllers(id), Tone::Note, format!("{name}'s body is {state}."));
        }
        None => {}
    }
    match values.cord.map(|wanted| (wanted, tx.trip(id).cord)) {
        Some((_, Cord::None)) => refuse!(NoCord, "{name} has no body, and so no cord."),
        Some((CordState::Broken, Cord::Intact { .. })) => bodies::cut_cord(tx, id),
        Some((CordState::Intact, _)) => {
            bodies::tie_cord(tx, id)?;
            tx.tell_of(id, Tone::Story, format!("{name}'s silver cord is whole."));
        }
        Some((CordState::Broken, Cord::Broken)) | None => {}
    }
    Ok(())
}
