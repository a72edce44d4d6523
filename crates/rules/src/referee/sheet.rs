//! The checks that `character`, `monster`, `spirit` and `set` share as they fill in a sheet.

use crate::command::{Editor, Section, SheetField, SheetValues};
use crate::refusal::{Result, require};
use crate::state::{Being, Nature, Viewer};
use crate::transaction::Transaction;
use crate::value::quantity::Essence;
use crate::value::wording::capitalised;

/// Refuses a player the fields that are the referee's (V6).
pub(super) fn must_be_editor(tx: &Transaction, fields: &[&'static SheetField]) -> Result {
    let Some(field) = fields.iter().find(|field| field.editor == Editor::Referee) else { return Ok(()) };
    require!(
        tx.speaker == Viewer::Referee,
        RefereeOnly,
        format!("Only the referee can change \"{}\".", capitalised(field.label)),
        "Ask them to."
    );
    Ok(())
}

/// Clears some fields and writes others, where that takes nothing but the being.
pub(super) fn fill_in(being: &mut Being, values: &SheetValues, cleared: &[&SheetField]) -> Result {
    let (name, nature) = (&being.name, being.sheet.nature);
    let SheetValues { best, worst, kind, npc, hp, max_hp, essence, max_essence, .. } = values;
    require!(
        best.is_none() || best != worst,
        BadValue,
        "The best score cannot also be the worst.",
        "Choose two different ones."
    );
    require!(
        kind.is_none() || matches!(nature, Nature::Monster(_)),
        WrongState,
        "{name} is no monster, and has no kind."
    );
    require!(!npc || matches!(nature, Nature::Character | Nature::Npc), WrongState, "Only a character can be an NPC.");
    require!(max_hp.is_none() || hp <= max_hp, BadValue, "That is more Astral HP than the maximum.");
    require!(max_essence.is_none() || essence <= max_essence, BadValue, "That is more Essence than the maximum.");
    require!(
        ![essence, max_essence].contains(&&Some(Essence::MIN)),
        BadValue,
        "A spirit needs at least 1 Essence.",
        "One with none is destroyed."
    );

    being.with_hp_following(|being| {
        cleared.iter().for_each(|field| field.clear(being));
        // Spells and abilities are one list, which either flag replaces.
        if !(values.spell.is_empty() && values.ability.is_empty()) {
            SheetField::spell.clear(being);
        }
        values.write(being, |section| section != Section::Trip);
    });
    values.write(being, |section| section == Section::Trip);
    Ok(())
}
