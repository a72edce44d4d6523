//! What to draw for a phrase.

use crate::lexicon::{Look, Modifier};
use crate::phrase::Phrase;
use crate::picture::Picture;
use crate::recent::Recent;

const MOST_COMPANIONS: usize = 2;

/// A main picture, with what changes it and what goes beside it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Symbol {
    /// None if no picture fits.
    pub main: Option<&'static Picture>,
    /// At most one of each [`Look`].
    pub modifiers: Vec<&'static Modifier>,
    /// Other things that the words name, such as the lantern of "a goose with a lantern".
    pub companions: Vec<&'static Picture>,
    /// The words name more than one of the main picture.
    pub is_plural: bool,
}

impl Symbol {
    /// Reads a form, a place, a spell or any other few words.
    pub fn read(text: &str) -> Self {
        static RECENT: Recent<Symbol> = Recent::new();
        RECENT.get_or(text, Self::read_afresh)
    }

    fn read_afresh(text: &str) -> Self {
        let Phrase { head, modifiers, others } = Phrase::read(text);
        let main = head.as_ref().map(|head| head.noun.picture()).or_else(|| modifiers.iter().find_map(|it| it.picture));
        let mut symbol = Self { main, is_plural: head.is_some_and(|head| head.is_plural), ..Self::default() };
        // "A sea of fire" is one fire.
        let can_be_counted = symbol.is_plural || main.is_some_and(|main| main.is_creature);
        for modifier in modifiers {
            let is_count = matches!(modifier.look, Look::Several | Look::Swarm);
            let is_main = main.is_some() && modifier.picture == main;
            if !is_main && (can_be_counted || !is_count) && symbol.modifier(modifier.look).is_none() {
                symbol.modifiers.push(modifier);
            }
        }
        for picture in others.into_iter().map(|noun| noun.picture()).filter(|picture| Some(*picture) != main) {
            if symbol.companions.len() < MOST_COMPANIONS && !symbol.companions.contains(&picture) {
                symbol.companions.push(picture);
            }
        }
        symbol
    }

    /// The same with another main picture. What the words make of it, such as fire or size, stays.
    #[must_use]
    pub fn redrawn_as(mut self, picture: &'static Picture) -> Self {
        self.modifiers.retain(|modifier| modifier.picture != Some(picture));
        Self { main: Some(picture), companions: Vec::new(), ..self }
    }

    /// The modifier that is drawn in this way.
    pub fn modifier(&self, look: Look) -> Option<&'static Modifier> {
        self.modifiers.iter().copied().find(|modifier| modifier.look == look)
    }

    /// The names of what is drawn, the main picture first. Empty if no picture fits.
    pub fn shows(&self) -> Vec<String> {
        let Some(main) = self.main else { return Vec::new() };
        let is_a_thing = |it: &&&Modifier| matches!(it.look, Look::Material | Look::Aura | Look::Worn | Look::Wings);
        let modifiers = self.modifiers.iter().filter(is_a_thing).map(|modifier| modifier.name.to_owned());
        [main.name()].into_iter().chain(modifiers).chain(self.companions.iter().map(|it| it.name())).collect()
    }
}

impl From<&'static Picture> for Symbol {
    fn from(picture: &'static Picture) -> Self {
        Self::default().redrawn_as(picture)
    }
}
