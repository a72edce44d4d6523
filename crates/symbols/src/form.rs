//! What is known for sure about a form: the tags that match-ups ask for.

use std::sync::{Arc, LazyLock};

use crate::lexicon::{Look, Modifier, Noun};
use crate::phrase::Phrase;
use crate::recent::Recent;
use crate::rows::rows;
use crate::traits::{self, Choice, Traits};

/// What a tool or a building is usually made of.
const STUFFS: [&str; 5] = ["metal", "wood", "stone", "glass", "rope"];
/// Things that are nothing but their substance, or their life.
const UNMADE: [&str; 12] =
    ["creature", "plant", "food", "paper", "cloth", "straw", "web", "water", "ice", "mist", "wind", "dark"];

/// Each kind with its members. One may name those above it.
pub(crate) static KINDS: LazyLock<Vec<(&str, Choice)>> =
    LazyLock::new(|| rows(traits::KINDS).map(|row| (row.cell(0), Choice::new(row.words(1)))).collect());

pub(crate) struct Form {
    tags: Vec<&'static str>,
    traits: Traits,
    pub modifiers: Vec<&'static Modifier>,
}

impl Form {
    /// None if the words leave doubt about what it is, or say that it no longer works.
    pub fn read(text: &str) -> Option<Arc<Self>> {
        static RECENT: Recent<Option<Arc<Form>>> = Recent::new();
        RECENT.get_or(text, |text| Self::read_afresh(text).map(Arc::new))
    }

    fn read_afresh(text: &str) -> Option<Self> {
        let Phrase { head, modifiers, .. } = Phrase::read(text);
        // A flood of letters is not water.
        let head = head.filter(|head| head.is_certain && !(head.noun.has("water") && head.complement.is_some()))?;
        let noun = head.noun;
        let mut tags = vec![noun.word];
        tags.extend(head.modifier.iter().filter(|it| it.look == Look::Material).flat_map(|it| &it.tags));
        if noun.is_literal() && noun.is_definite() && !noun.has("idea") {
            tags.extend(noun.tags().chain([noun.picture().id]));
        }
        // An ice mephit is ice and a burning branch is fire, but a keeper of fire is not fire, and nor is a burning ambition.
        let is_listed = || KINDS.iter().any(|(_, members)| members.wants(noun.word));
        let is_concrete = noun.is_literal() || (!noun.has("role") && (noun.has("creature") || is_listed()));
        let has_body = is_concrete && !noun.has("idea");
        if has_body {
            for material in modifiers.iter().filter(|it| it.look == Look::Material) {
                tags.retain(|tag| survives(tag, noun, material));
            }
            // A lake of fire holds no water.
            if modifiers.iter().any(|it| it.tags.contains(&"fire")) {
                tags.retain(|tag| *tag != "water");
            }
            tags.extend(modifiers.iter().flat_map(|modifier| &modifier.tags));
        }
        // A bag of salt does what salt does.
        tags.extend(head.complement.filter(|it| noun.has("vessel") && !it.has("creature")).map(|it| it.word));
        let mut form = Self { traits: Traits::of(&tags), tags, modifiers };
        for (kind, members) in KINDS.iter() {
            if form.fits(members) {
                form.traits.add(kind);
                form.tags.push(kind);
            }
        }
        (!form.modifiers.iter().any(|modifier| modifier.tags.contains(&"spent"))).then_some(form)
    }

    pub fn has(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
    }

    pub fn looks(&self, look: Look) -> bool {
        self.modifiers.iter().any(|modifier| modifier.look == look)
    }

    pub fn fits(&self, choice: &Choice) -> bool {
        self.traits.fit(choice)
    }
}

/// Whether a tag still holds of a thing made of this. A stone axe is an axe and no longer iron, but a paper axe is
/// only paper, and a stone tree only stone.
fn survives(tag: &str, noun: Noun, material: &Modifier) -> bool {
    let is_made = !UNMADE.iter().any(|tag| noun.has(tag));
    let loses_edge = noun.has("blade") && material.tags.contains(&"edgeless");
    let still_works = is_made && material.tags.contains(&"hard") && !loses_edge;
    material.tags.iter().any(|own| noun.has(own)) || (still_works && !STUFFS.contains(&tag))
}
