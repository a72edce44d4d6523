//! The commands that would make a being or a place afresh, on another table.

use crate::command::{
    Action, AddCharacter, AddMonster, AddSpirit, ChoosePicture, Command, EditPlace, Knockout, Learn, Leave, Project,
    Set, SetRealm, SetSide, SheetValues,
};
use crate::state::{BeingId, Mind, Place, PlaceId, Realm, Table, Way};
use crate::value::name::Name;

pub(super) fn place(table: &Table, id: PlaceId, name: &Name) -> impl Iterator<Item = Command> {
    let Place { symbol, within, listed, note, picture, .. } = table[id].clone();
    let within = within.map(|outer| table[outer].name.clone());
    let place = EditPlace { symbol, within, note, hidden: !listed, ..EditPlace::new(name.clone()) };
    let picture = picture.map(|it| ChoosePicture { place: true, ..ChoosePicture::new(name.clone(), Some(it)) }.into());
    std::iter::once(place.into()).chain(picture)
}

/// It comes unhurt and with its usual spells, where it is now and in or out of its body as it is now.
pub(super) fn being(table: &Table, id: BeingId, name: &Name) -> Vec<Command> {
    let (being, name) = (&table[id], || name.clone());
    let Some(mut recipe) = table.recipe(id, name()) else { return Vec::new() };
    let first_place = being.body.map_or(being.place, |body| body.place);
    if let Action::AddCharacter(AddCharacter { sheet, .. })
    | Action::AddMonster(AddMonster { sheet, .. })
    | Action::AddSpirit(AddSpirit { sheet, .. }) = &mut recipe.action
    {
        sheet.at = (first_place != PlaceId::THRESHOLD).then(|| table[first_place].name.clone());
        sheet.hidden = being.role.hidden;
    }

    let mut commands = vec![recipe];
    // A character's recipe has its forms.
    let learnt = being.forms.iter().filter(|form| being.body.is_none() && !form.is(&being.sheet.self_image));
    commands.extend(learnt.map(|form| Learn::new(name(), form.clone()).into()));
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
    if being.place != first_place {
        let at = SheetValues { at: Some(table[being.place].name.clone()), ..SheetValues::default() };
        commands.push(Set { sheet: Box::new(at), ..Set::new(name()) }.into());
    }
    if being.mind.spirit().is_some_and(|spirit| spirit.realm == Realm::Beyond) {
        commands.push(SetRealm::new(name(), Realm::Beyond).into());
    }
    let picture = being.pictures.0.iter().find(|(of, _)| of.is(&being.sheet.self_image) || of.is(&being.name));
    commands.extend(picture.map(|(_, picture)| ChoosePicture::new(name(), Some(*picture)).into()));
    commands
}
