//! Cords and tethers. A figure names what it is tied to, and `ties.js` draws the line once both are laid out.

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::picture::Pictures;
use silvercord_rules::state::{Binding, Side};
use silvercord_rules::view::{BeingView, CordView};

use super::aspect::Aspect;
use super::picture::{Likeness, Posture};
use crate::fragments::Id;

pub(super) struct Tie {
    pub kind: &'static str,
    /// The id of what is at the other end. If that is not in the same place, the line leaves the scene.
    pub to: Id,
}

fn binding(being: &BeingView) -> Option<(&Binding, bool)> {
    let numbers = being.spirit.as_ref()?.numbers.as_ref()?;
    Some((numbers.binding.as_ref()?, numbers.far))
}

pub(super) fn of(being: &BeingView) -> Option<Tie> {
    if let Some(owner) = &being.possessing {
        return Some(Tie { kind: "tether", to: Aspect::Body.id(owner) });
    }
    let kind = match (being.astral.as_ref().map(|astral| astral.cord), binding(being)) {
        (Some(CordView::Intact), _) => "cord",
        (Some(CordView::Broken), _) => "cut",
        (_, Some((_, is_far))) if is_far => "far",
        (_, Some(_)) => "tether",
        _ => return None,
    };
    Some(Tie { kind, to: Id::named("anchor", &being.name) })
}

/// Whether a being's body lies at the end of its own line, and so needs no figure.
pub(super) fn holds_body(being: &BeingView) -> bool {
    let is_tied = being.astral.is_some() || matches!(binding(being), Some((Binding::Body, _)));
    is_tied && being.body_place == being.place
}

/// What lies at the end of a being's line.
#[derive(Hash)]
pub(super) struct Anchor<'a> {
    being: &'a Name,
    side: Side,
    thing: Anchored<'a>,
}

#[derive(Hash)]
enum Anchored<'a> {
    Body(Posture),
    Object(&'a Name, &'a Pictures),
}

impl<'a> Anchor<'a> {
    /// A being's anchor, if that is in the same place.
    pub fn of(being: &'a BeingView) -> Option<Self> {
        let thing = match binding(being) {
            _ if holds_body(being) => Anchored::Body(Posture::of(being)),
            Some((Binding::Object(object), false)) => Anchored::Object(object, &being.pictures),
            _ => return None,
        };
        Some(Self { being: &being.name, side: being.side(), thing })
    }

    pub fn draw(&self) -> Markup {
        html! {
            span id=(Id::named("anchor", self.being)) data-side=(self.side) {
                @match &self.thing {
                    Anchored::Body(posture) => (posture.draw()),
                    Anchored::Object(object, pictures) => (Likeness::of_attribute(pictures, object).simplified().draw()),
                }
            }
        }
    }
}
