//! Corrections to a being that touch more than one of its values.

use super::being::{Being, Magic};
use super::mind::Binding;
use super::sheet::{Nature, Spell};
use crate::mechanics::combat::Vitality;
use crate::value::name::{Name, distinct, position};

impl Being {
    /// Changes its level or its spells as a correction. On a trip, its Astral HP follows.
    pub(crate) fn with_hp_following<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let full = |being: &Self| {
            i64::from(Vitality::full(being.sheet.level.unwrap_or_default(), being.magic.ready.len()).max)
        };
        let before = full(self);
        let result = change(self);
        let difference = full(self) - before;
        if let Some(trip) = self.mind.trip_mut() {
            trip.vitality = trip.vitality.resized(difference);
        }
        result
    }

    /// Adds spells that are memorised now and usually. Given none, it takes them all away.
    pub(crate) fn add_spells(&mut self, spells: Vec<Spell>) {
        if spells.is_empty() {
            (self.sheet.usual_spells, self.magic) = Default::default();
        }
        self.sheet.usual_spells.extend(spells.clone());
        self.magic.ready.extend(spells);
    }

    /// Changes the usual spells. Each new one stands in for one that went, and is spent if that one was.
    pub(crate) fn correct_usual_spells(&mut self, usual: Vec<Spell>) {
        let mut gone = std::mem::replace(&mut self.sheet.usual_spells, usual.clone());
        let is_new = |spell: &Spell| gone.extract_if(.., |old| old == spell).next().is_none();
        let mut new = usual.into_iter().filter(is_new).collect::<Vec<_>>().into_iter();
        let Magic { ready, returning } = &mut self.magic;
        for old in gone {
            let stand_in = new.next();
            if let Some(index) = ready.iter().position(|spell| *spell == old) {
                ready.splice(index..=index, stand_in);
            } else if let Some(index) = returning.iter().position(|(spell, _)| *spell == old) {
                let at = returning[index].1;
                returning.splice(index..=index, stand_in.map(|spell| (spell, at)));
            }
        }
        ready.extend(new);
    }

    /// The new self-image, or else the default one, takes the old one's place in the repertoire and as the form worn.
    pub(crate) fn set_self_image(&mut self, form: Option<Name>) {
        let form = form.unwrap_or_else(|| self.sheet.nature.usual_self_image(&self.name));
        let old = std::mem::replace(&mut self.sheet.self_image, form.clone());
        if let Some(index) = position(&self.forms, &old) {
            self.forms[index] = form.clone();
            self.forms = distinct(std::mem::take(&mut self.forms));
        }
        if let Some(trip) = self.mind.trip_mut().filter(|trip| trip.form.is(&old)) {
            trip.form = form;
        }
    }

    /// Makes a character an NPC, or a player's again. It changes sides too, unless it was given one.
    pub(crate) fn set_npc(&mut self, is_npc: bool) {
        let was @ (Nature::Character | Nature::Npc) = self.sheet.nature else { return };
        self.sheet.nature = if is_npc { Nature::Npc } else { Nature::Character };
        if self.role.side == was.usual_side() {
            self.role.side = self.sheet.nature.usual_side();
        }
    }

    /// Corrects a spirit's binding. One that has none is not Far Away from it.
    pub(crate) fn set_binding(&mut self, name: Option<Name>) {
        let named = if self.body.is_some() { Binding::named } else { Binding::Object };
        if let Some(spirit) = self.mind.spirit_mut() {
            spirit.far &= name.is_some();
            (spirit.binding, spirit.bound_at) = (name.map(named), None);
        }
    }
}
