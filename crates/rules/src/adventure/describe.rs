//! The commands that would make a being or a place afresh, on another table.

use crate::command::{
    AddCharacter, AddMonster, AddSpirit, ChoosePicture, Command, EditPlace, Knockout, Learn, Leave, Project,
    RecordNote, RecordWeakness, Set, SetRealm, SetSide, SheetField, SheetValues,
};
use crate::refusal::Result;
use crate::state::{Being, Mind, Nature, Place, PlaceId, Realm, Sheet, Table, Way};
use crate::value::name::Name;

pub(super) fn place(table: &Table, id: PlaceId, name: &Name) -> impl Iterator<Item = Command> {
    let Place { symbol, within, listed, note, picture, .. } = table[id].clone();
    let within = within.map(|outer| table[outer].name.clone());
    let place = EditPlace { symbol, within, note, hidden: !listed, ..EditPlace::new(name.clone()) };
    let picture = picture.map(|it| ChoosePicture { place: true, ..ChoosePicture::new(name.clone(), Some(it)) }.into());
    std::iter::once(place.into()).chain(picture)
}

/// It comes unhurt and with its usual spells, where it is now and in or out of its body as it is now.
pub(super) fn being(table: &Table, being: &Being, name: &Name) -> Result<Vec<Command>> {
    let mut fresh = being.clone();
    fresh.magic.ready.clone_from(&being.sheet.usual_spells);
    fresh.place = being.body.map_or(being.place, |body| body.place);
    if let Some(spirit) = fresh.mind.spirit_mut() {
        spirit.essence = spirit.max_essence;
    }
    let verb = match being.sheet.nature {
        Nature::Character | Nature::Npc => AddCharacter::VERB,
        Nature::Monster(_) => AddMonster::VERB,
        Nature::Spirit => AddSpirit::VERB,
    };
    let mut blank = Being { sheet: Sheet::blank(being.sheet.nature, name), ..fresh.clone() };
    blank.place = PlaceId::THRESHOLD;
    let mut values = Vec::new();
    for field in verb.spec().sheet_fields() {
        let has_default =
            [SheetField::con_bonus, SheetField::tactic, SheetField::form, SheetField::at].contains(&field);
        let held = field.values(&fresh, table);
        if !has_default || held != field.values(&blank, table) {
            values.extend(held.into_iter().map(|value| (field.param, value)));
        }
    }
    let mut commands =
        vec![Command::from_values(verb, [(AddCharacter::name, name.to_string())].into_iter().chain(values))?];

    let name = || name.clone();
    let learnt = being.forms.iter().filter(|form| !form.is(&being.sheet.self_image));
    commands.extend(learnt.map(|form| Learn::new(name(), form.clone()).into()));
    commands.extend(being.secrets.weaknesses.iter().map(|weakness| {
        RecordWeakness { damage: Some(weakness.damage), ..RecordWeakness::new(name(), weakness.text.clone()) }.into()
    }));
    commands.extend(being.secrets.notes.iter().map(|note| RecordNote::new(name(), note.clone()).into()));
    if being.role.side != being.sheet.nature.usual_side() {
        commands.push(SetSide::new(name(), being.role.side).into());
    }
    if being.body.is_some() {
        match being.mind {
            Mind::Astral(_) => commands.push(Project::new(name(), Vec::new(), Way::Magic).into()),
            Mind::Unconscious(_) => commands.push(Knockout::new(name()).into()),
            Mind::Spirit(_) => commands.extend([Knockout::new(name()).into(), Leave::new(name()).into()]),
            _ => {}
        }
    }
    if being.place != fresh.place {
        let at = SheetValues { at: Some(table[being.place].name.clone()), ..SheetValues::default() };
        commands.push(Set { sheet: Box::new(at), ..Set::new(name()) }.into());
    }
    if being.mind.spirit().is_some_and(|spirit| spirit.realm == Realm::Beyond) {
        commands.push(SetRealm::new(name(), Realm::Beyond).into());
    }
    let picture = being.pictures.0.iter().find(|(of, _)| of.is(&being.sheet.self_image) || of.is(&being.name));
    commands.extend(picture.map(|(_, picture)| ChoosePicture::new(name(), Some(*picture)).into()));
    Ok(commands)
}
