//! What outlasts a table: the commands that add a being afresh, and the requests that change the host's bestiary.

use crate::access::sight::Viewpoint;
use crate::command::{
    AddCharacter, AddMonster, AddSpirit, Command, Discard, Keep, Revise, Section, SheetValues, ShowBestiary,
    SpellLikeAbility, Summon,
};
use crate::refusal::{Result, refuse};
use crate::state::{Being, BeingId, Nature, PlaceId, Side, Table};
use crate::value::name::{Name, Text};

use super::request::{BestiaryRequest, Request};

impl Table {
    /// What these sections of a being's sheet hold when it is rested. A value that is the default anyway is left out.
    pub fn rested_sheet(&self, id: BeingId, sections: &[Section]) -> SheetValues {
        let being = &self[id];
        let Being { name, sheet, forms, .. } = being;
        let is_wanted =
            |section: Section| sections.contains(&section) && (section.is_kept() || section == Section::Lasting);
        let mut values = SheetValues::of(being, self, is_wanted);
        let usual = |section| sheet.usual_spells.iter().filter(move |_| is_wanted(section));
        values.spell = usual(Section::Spells).filter(|spell| spell.refresh.is_none()).cloned().collect();
        values.ability = usual(Section::Abilities).filter_map(SpellLikeAbility::of).collect();
        values.essence = values.essence.and(being.mind.spirit().map(|spirit| spirit.max_essence));
        values.sanity_attacks = values.sanity_attacks.map(|owed| owed.plus(being.sanity_attacks_on_waking()));
        values.form.take_if(|form| *form == sheet.nature.usual_self_image(name));
        values.tactic.take_if(|tactic| *tactic == Default::default());
        values.con_bonus.take_if(|bonus| *bonus == Default::default());
        if *forms == [sheet.self_image.clone()] {
            values.repertoire.clear();
        }
        values
    }

    /// The command that adds a being afresh, rested and unhurt, under this name. A destroyed spirit has none.
    pub fn recipe(&self, id: BeingId, name: Name) -> Option<Command> {
        let sheet = |sections| {
            let mut values = self.rested_sheet(id, sections);
            values.form.take_if(|form| *form == self[id].sheet.nature.usual_self_image(&name));
            Box::new(values)
        };
        Some(match self[id].sheet.nature {
            Nature::Character | Nature::Npc => AddCharacter { sheet: sheet(Section::OF_CHARACTER), name }.into(),
            Nature::Monster(_) => AddMonster { sheet: sheet(Section::OF_MONSTER), ..AddMonster::new(name) }.into(),
            Nature::Spirit => {
                self[id].mind.spirit()?;
                AddSpirit { sheet: sheet(Section::OF_SPIRIT), ..AddSpirit::new(name) }.into()
            }
        })
    }

    /// Where most of the party are, counting only those out of their bodies if any is. Of equals, the first.
    pub fn party_place(&self) -> PlaceId {
        let party: Vec<_> = self.beings().map(|(_, being)| being).filter(|it| it.role.side == Side::Party).collect();
        let is_out = |being: &Being| being.is_standing() || being.mind.spirit().is_some();
        let is_any_out = party.iter().any(|being| is_out(being));
        let places: Vec<_> = party.iter().filter(|it| is_out(it) || !is_any_out).map(|being| being.place).collect();
        let crowd = |place: &&PlaceId| places.iter().filter(|other| other == place).count();
        places.iter().rev().max_by_key(crowd).copied().unwrap_or(PlaceId::THRESHOLD)
    }
}

pub(crate) fn search(_: &Viewpoint, ShowBestiary { search }: &ShowBestiary) -> Result<Request> {
    Ok(BestiaryRequest::Search(search.as_ref().map(Text::to_string).unwrap_or_default()).into())
}

pub(crate) fn summon(Viewpoint { table, .. }: &Viewpoint, summon: &Summon) -> Result<Request> {
    let at = summon.at.clone().unwrap_or_else(|| table[table.party_place()].name.clone());
    Ok(BestiaryRequest::Summon(Summon { at: Some(at), ..summon.clone() }).into())
}

pub(crate) fn keep(viewpoint: &Viewpoint, Keep { being, as_, about, replace }: &Keep) -> Result<Request> {
    let id = viewpoint.find(being)?;
    let name = &viewpoint.table[id].name;
    let Some(recipe) = viewpoint.table.recipe(id, as_.as_ref().unwrap_or(name).clone()) else {
        refuse!(WrongState, format!("{name} is destroyed, and nothing is left to keep."), "Undo that first.");
    };
    Ok(BestiaryRequest::Keep { being: name.clone(), recipe, about: about.clone(), replace: *replace }.into())
}

pub(crate) fn revise(_: &Viewpoint, revise: &Revise) -> Result<Request> {
    Ok(BestiaryRequest::Revise(revise.clone()).into())
}

pub(crate) fn discard(_: &Viewpoint, Discard { name }: &Discard) -> Result<Request> {
    Ok(BestiaryRequest::Discard(name.clone()).into())
}
