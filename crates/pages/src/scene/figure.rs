//! One being in the scene: its picture, what orbits it, and how it fares.

use maud::{Markup, html};
use silvercord_rules::state::{Binding, Side, Status};
use silvercord_rules::view::{BeingView, BodyView, CordView};

use super::aspect::Aspect;
use super::picture::{Likeness, Posture, shape};
use super::{orbits, ties};
use crate::dialog::Dialog;
use crate::fingerprints::fingerprint;
use crate::gauge::pips;

/// What tapping a figure does.
#[derive(Hash)]
pub(super) enum Tap {
    Choose { is_chosen: bool },
    Open(Dialog),
}

/// All that a figure is drawn from.
pub(super) struct Figure<'a> {
    pub being: &'a BeingView,
    pub being_fingerprint: u64,
    pub aspect: Aspect,
    pub tap: Tap,
    /// Its spells make the brightest beacon (A10).
    pub shines: bool,
}

impl Figure<'_> {
    pub fn fingerprint(&self) -> u64 {
        fingerprint(&(self.being_fingerprint, self.aspect, &self.tap, self.shines))
    }

    /// How far it has come with its turn.
    fn progress(&self) -> Option<&'static str> {
        let turn = self.being.turn.filter(|_| self.aspect == Aspect::Mind)?;
        turn.done.then_some("done").or(turn.attacked.then_some("attacked"))
    }

    pub fn draw(&self) -> Markup {
        let Self { being, aspect, tap, .. } = self;
        let (choose, chosen, open) = match tap {
            Tap::Choose { is_chosen } => (Some(&being.name), Some(*is_chosen), None),
            Tap::Open(dialog) => (None, None, Some(dialog.json())),
        };
        let is_mind = *aspect == Aspect::Mind;
        let tie = ties::of(being).filter(|_| is_mind);
        html! {
            li.figure.veiled[being.is_hidden()] id=(aspect.id(&being.name)) data-side=(being.side())
                data-state=[being.status.filter(|_| is_mind)] data-condition=[being.condition.filter(|_| is_mind)]
                data-tie=[tie.as_ref().map(|tie| tie.kind)] data-tied-to=[tie.as_ref().map(|tie| &tie.to)] {
                button type="button" data-choose=[choose] aria-pressed=[chosen] data-open=[open] {
                    @if is_mind { (mind(being)) } @else { span.art { (Posture::of(being).draw()) } }
                    @if matches!(tap, Tap::Open(Dialog::Attack { .. })) { span.unseen { "Attack " } }
                    strong { (being.name) }
                    @if is_mind && being.condition.is_some() { (pips(being)) }
                    (caption(being, *aspect))
                    span.marks {
                        @if being.is_hidden() { small { "hidden" } }
                        @if self.shines && is_mind { small.brightest { "most spells" } }
                        @if let Some(progress) = self.progress() { small.acted { (progress) } }
                    }
                }
            }
        }
    }
}

fn mind(being: &BeingView) -> Markup {
    let likeness = if being.remains.get() > 0 { Likeness::of_words("puddle") } else { Likeness::of_being(being) };
    html! {
        span.art data-pulse=(fingerprint(&pips(being).0) % 100_000) {
            svg.ring aria-hidden="true" viewBox="-50 -50 100 100" {
                // Thorns tell a foe without relying on colour.
                @if being.side() == Side::Foes && being.condition.is_some() { circle.thorns r="43" pathLength="72" {} }
                @if being.astral.as_ref().is_some_and(|astral| astral.holy_symbol) { (shape("holy-symbol", (33, 33, 0.6))) }
            }
            span.form data-key=(format!("{:x}", fingerprint(&likeness))) data-exit { (likeness.draw()) }
            (orbits::draw(being))
        }
    }
}

/// All that the drawing shows, in words. A small screen leaves the form to the picture.
fn caption(being: &BeingView, aspect: Aspect) -> Markup {
    let body = being.body.filter(|body| *body != BodyView::Alive).map(|body| match &being.occupant {
        Some(occupant) => format!("body taken by {occupant}"),
        None => format!("body {body}"),
    });
    if aspect == Aspect::Body {
        let plain = if being.status == Some(Status::Awake) { "awake" } else { "lies still" };
        return html! { small { (body.as_deref().unwrap_or(plain)) } };
    }
    let astral = being.astral.as_ref();
    let spirit = being.spirit.as_ref().and_then(|spirit| spirit.numbers.as_ref());
    let form = astral.map(|it| &it.form).filter(|form| !form.is_own_shape_of(&being.name));
    let parts = [
        astral.filter(|it| it.cord == CordView::Broken).map(|_| "cord cut".to_owned()),
        being.possessing.as_ref().map(|owner| format!("inside {owner}")),
        spirit.and_then(|it| it.binding.as_ref()).filter(|it| **it != Binding::Body).map(|it| format!("bound to {it}")),
        spirit.filter(|it| it.far).map(|_| "Far Away".to_owned()),
        being.spirit.as_ref().filter(|it| it.malignant).map(|_| "Malignant".to_owned()),
        (being.remains.get() > 0).then(|| format!("{} free Essence", being.remains)),
        body,
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    html! {
        @if let Some(form) = form { small.worn { "as " (form) } }
        @if !parts.is_empty() { small { (parts.join(" · ")) } }
    }
}
