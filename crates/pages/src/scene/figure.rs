//! One being in the scene: its sigil, the spells in orbit, and the cord or tether that trails below.

use std::collections::BTreeMap;

use maud::{Markup, html};
use silvercord_rules::state::{Binding, Status};
use silvercord_rules::view::{BeingView, BodyView, CordView, SpellView};

use super::sigil::{self, polar};
use crate::dialog::Dialog;
use crate::fragments::fingerprint;
use crate::gauge::gauge;

/// Which part of a being a figure shows.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Aspect {
    Mind,
    Body,
}

/// What tapping a figure does.
#[derive(Hash)]
pub(super) enum Tap {
    Choose { is_chosen: bool },
    Open(Dialog),
}

const LYING: &str = "M-21 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M-9 4V0Q-9-5-2-5Q6-5 10-2H19L22-5V4Z";
const STANDING: &str = "M-7-17a7 7 0 1 0 14 0a7 7 0 1 0-14 0M-14 26Q-14-5 0-5Q14-5 14 26Z";

pub(super) fn is_tethered_to_body(being: &BeingView) -> bool {
    being.spirit.as_ref().and_then(|it| it.numbers.as_ref()).is_some_and(|it| it.binding == Some(Binding::Body))
}

pub(super) fn is_hidden(being: &BeingView) -> bool {
    being.referee.as_ref().is_some_and(|it| it.hidden)
}

pub(super) fn draw(id: &str, being: &BeingView, aspect: Aspect, tap: Tap, shines: bool) -> Markup {
    let (choose, chosen, open) = match &tap {
        Tap::Choose { is_chosen } => (Some(&being.name), Some(*is_chosen), None),
        Tap::Open(dialog) => (None, None, Some(dialog.json())),
    };
    let is_mind = aspect == Aspect::Mind;
    let is_hidden = is_hidden(being);
    let gauge = gauge(being);
    html! {
        li.figure.party[being.party].other[!being.party].veiled[is_hidden].shines[shines && is_mind] id=(id)
            data-state=[being.status.filter(|_| is_mind)] data-condition=[being.condition.filter(|_| is_mind)] {
            button type="button" data-choose=[choose] aria-pressed=[chosen] data-open=[open] {
                @if is_mind {
                    span.art data-pulse=(fingerprint(&gauge.0) % 100_000) { (mind(being)) (shells(&being.spells)) }
                } @else {
                    span.art.small { svg aria-hidden="true" viewBox="-36 -26 72 54" { (body(being)) } }
                }
                @if matches!(tap, Tap::Open(Dialog::Attack { .. })) { span.unseen { "Attack " } }
                strong { (being.name) }
                @if is_mind && being.condition.is_some() { (gauge) }
                small { (caption(being, aspect)) }
                @if is_hidden { small.mark { "hidden" } }
                @if shines && is_mind { small.mark { "brightest" } }
            }
        }
    }
}

fn mind(being: &BeingView) -> Markup {
    let (seed, link) = (sigil::seed(being), link(being));
    html! {
        svg aria-hidden="true" viewBox={ "-64 -64 128 " (if link.0.is_empty() { 122 } else { 150 }) } {
            @if being.remains.get() > 0 {
                g.pool {
                    ellipse rx="36" ry="13" cy="16" {}
                    ellipse rx="23" ry="8" cy="16" {}
                    path d="M0-22Q11-7 11 0A11 11 0 0 1-11 0Q-11-7 0-22Z" {}
                }
            } @else {
                (link)
                g.form data-key=(format!("{:x}", fingerprint(seed))) data-exit {
                    circle.halo r="52" {}
                    // Thorns tell the other side apart without relying on colour.
                    @if !being.party { circle.thorns r="38" pathLength="48" {} }
                    g transform="scale(1.12)" { (sigil::glyph(seed)) }
                }
                @if being.astral.as_ref().is_some_and(|astral| astral.holy_symbol) {
                    path.holy d="M44 44a5 5 0 1 0 10 0a5 5 0 1 0-10 0M49 33v4M49 51v4M38 44h4M56 44h4" {}
                }
            }
        }
    }
}

/// The cord to a body, or the tether to a binding.
fn link(being: &BeingView) -> Markup {
    let is_here = being.body_place == being.place;
    let below = |content: Markup| html! { g transform="translate(-6 78)" { (content) } };
    let binding =
        being.spirit.as_ref().and_then(|it| it.numbers.as_ref()).and_then(|it| Some((it.binding.as_ref()?, it.far)));
    match (being.astral.as_ref().map(|astral| astral.cord), binding) {
        (Some(CordView::Intact), _) if is_here => {
            html! { path.cord data-key="whole" d="M0 30C22 46-40 48-22 73" {} (below(lying(being))) }
        }
        (Some(CordView::Intact), _) => {
            html! { path.cord.away data-key="whole" d="M0 30C20 48-26 56-14 70S-20 84-44 84" {} }
        }
        (Some(CordView::Broken), _) => html! {
            path.cord.cut data-key="cut" d="M0 30C10 38 12 46 7 56" {}
            @if is_here { path.cord.cut d="M-22 73C-26 66-34 68-38 76" {} (below(lying(being))) }
        },
        (_, Some((binding, far))) => html! {
            path.tether.far[far] d="M0 30C-14 44 6 56-8 71" {}
            @if *binding == Binding::Body { (below(lying(being))) }
            @else { (below(html! { path.flesh d="M-2-8L6 0L-2 8L-10 0Z" {} })) }
        },
        _ if being.possessing.is_some() => {
            html! {
                path.tether d="M-8 28L-4 56M0 30V56M8 28L4 56" {}
                g transform="translate(0 72) scale(.6)" { path.flesh.occupied d=(STANDING) {} }
            }
        }
        _ => html! {},
    }
}

fn lying(being: &BeingView) -> Markup {
    let state = being.body.unwrap_or(BodyView::Alive);
    html! { path.flesh.(state) d=(LYING) {} @if state == BodyView::Dead { path.cross d="M-4-14l8 8M4-14l-8 8" {} } }
}

fn body(being: &BeingView) -> Markup {
    let is_up = being.status == Some(Status::Awake) || being.body == Some(BodyView::Occupied);
    html! {
        @if is_up { path.flesh.(being.body.unwrap_or(BodyView::Alive)) d=(STANDING) {} }
        @else { g transform="translate(0 16) scale(1.5)" { (lying(being)) } }
    }
}

/// One turning ring for each spell level, the lowest innermost. Each is its own layer, so turning costs no repaint.
fn shells(spells: &[SpellView]) -> Markup {
    let mut by_level: BTreeMap<u8, Vec<&SpellView>> = BTreeMap::new();
    spells.iter().for_each(|spell| by_level.entry(spell.level.get()).or_default().push(spell));
    let spacing = 18.0 / f64::from(by_level.keys().next_back().copied().unwrap_or(1).max(3) - 1);
    html! {
        @for (level, spells) in by_level {
            @let radius = (43.0 + spacing * f64::from(level - 1)).round();
            svg.shell data-key=(level) data-exit data-level=(level % 3) aria-hidden="true" viewBox="-64 -64 128 128" {
                circle.orbit r=(radius) {}
                @for (index, spell) in spells.iter().enumerate() {
                    @let (x, y) = polar(radius, index as f64 / spells.len() as f64 + f64::from(level) * 0.13);
                    @let twins = spells[..index].iter().filter(|other| other.name == spell.name).count();
                    circle.spell data-key=(format!("{:x}", fingerprint(&(&spell.name, twins)))) data-exit cx=(x)
                        cy=(y) r="3.4" {
                        title { (spell.name) }
                    }
                }
            }
        }
    }
}

/// All that the drawing shows, in words.
fn caption(being: &BeingView, aspect: Aspect) -> String {
    let body = being.body.filter(|body| *body != BodyView::Alive).map(|body| match &being.occupant {
        Some(occupant) => format!("body taken by {occupant}"),
        None => format!("body {body}"),
    });
    if aspect == Aspect::Body {
        return body
            .unwrap_or_else(|| if being.status == Some(Status::Awake) { "awake" } else { "lies still" }.to_owned());
    }
    let astral = being.astral.as_ref();
    let spirit = being.spirit.as_ref().and_then(|spirit| spirit.numbers.as_ref());
    let parts = [
        astral.filter(|it| it.form.key() != "self" && !it.form.is(&being.name)).map(|it| format!("as {}", it.form)),
        astral.filter(|it| it.cord == CordView::Broken).map(|_| "cord cut".to_owned()),
        being.possessing.as_ref().map(|owner| format!("inside {owner}")),
        spirit.and_then(|it| it.binding.as_ref()).filter(|it| **it != Binding::Body).map(|it| format!("bound to {it}")),
        spirit.filter(|it| it.far).map(|_| "Far Away".to_owned()),
        being.spirit.as_ref().filter(|it| it.malignant).map(|_| "Malignant".to_owned()),
        (being.remains.get() > 0).then(|| format!("{} free Essence", being.remains)),
        body,
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
