//! A symbol as SVG. The shapes are fetched from `/art/`, so a page asks only for what its own view shows.

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::picture::Pictures;
use silvercord_rules::state::Status;
use silvercord_rules::view::{BeingView, BodyView, PlaceView};
use silvercord_symbols::{Look, Picture, Symbol};

use super::sigil;

/// Where each copy goes and how large it is, back to front.
type Copies = &'static [(i8, i8, f32)];
const ONE: Copies = &[(0, 0, 1.0)];
const SEVERAL: Copies = &[(-9, -7, 0.56), (9, -8, 0.56), (0, 6, 0.7)];
const SWARM: Copies =
    &[(-7, -14, 0.28), (8, -13, 0.34), (-15, -3, 0.34), (15, 1, 0.28), (-8, 12, 0.38), (9, 13, 0.34), (0, -1, 0.48)];

/// A plain self-image is a figure of stars, in a colour that comes from the name.
const SELF_IMAGES: [&str; 5] =
    ["blue self-image", "purple self-image", "green self-image", "yellow self-image", "white self-image"];

/// What is drawn for some words: their symbol, or a sigil if they have none.
#[derive(Hash)]
pub(crate) struct Likeness<'a> {
    pub symbol: Symbol,
    /// What a sigil is grown from.
    seed: &'a str,
}

impl<'a> Likeness<'a> {
    /// A being as it looks now.
    pub fn of_being(being: &'a BeingView) -> Self {
        Self::of_form(being, being.appearance())
    }

    /// A being in one of its forms.
    pub fn of_form(being: &'a BeingView, form: &'a Name) -> Self {
        if form.key() != "self" || being.pictures.get(form).is_some() {
            return Self::of_attribute(&being.pictures, form);
        }
        Self::of_words(SELF_IMAGES[being.name.key().bytes().map(usize::from).sum::<usize>() % SELF_IMAGES.len()])
    }

    /// A being's spell, Influence or binding.
    pub fn of_attribute(pictures: &Pictures, words: &'a Name) -> Self {
        Self::of_words(words.key()).chosen(pictures.get(words))
    }

    /// A place from afar: the symbol that it was given, or else its name.
    pub fn of_place(place: &'a PlaceView) -> Self {
        let named = Self::of_words(place.name.key());
        let given = place.symbol.as_ref().map(|text| Symbol::read(text.as_str())).filter(|it| it.main.is_some());
        Self { symbol: given.unwrap_or(named.symbol), ..named }.chosen(place.picture.map(|it| it.0))
    }

    pub fn of_words(words: &'a str) -> Self {
        Self { symbol: Symbol::read(words), seed: words }
    }

    fn chosen(self, picture: Option<&'static Picture>) -> Self {
        let Some(picture) = picture else { return self };
        Self { symbol: self.symbol.redrawn_as(picture), ..self }
    }

    /// Only the main picture and its colour, for where it is drawn very small.
    pub fn simplified(mut self) -> Self {
        self.symbol.modifiers.retain(|it| matches!(it.look, Look::Material | Look::Colour));
        Self { symbol: Symbol { companions: Vec::new(), is_plural: false, ..self.symbol }, ..self }
    }

    pub fn draw(&self) -> Markup {
        let symbol = &self.symbol;
        let has = |look| symbol.modifier(look).is_some();
        frame(html! {
            g.huge[has(Look::Huge)].tiny[has(Look::Tiny)] {
                @if let Some(main) = symbol.main {
                    (modified(symbol, main))
                } @else {
                    g transform="scale(.56)" { (sigil::glyph(self.seed)) }
                }
            }
        })
    }
}

/// A picture just as it is.
pub(crate) fn plain(picture: &Picture) -> Markup {
    frame(shape(picture.id, (0, 0, 1.0)))
}

/// A body, on its feet or lying down.
#[derive(Hash)]
pub(super) struct Posture {
    state: BodyView,
    is_up: bool,
}

impl Posture {
    pub fn of(being: &BeingView) -> Self {
        let state = being.body.unwrap_or(BodyView::Alive);
        Self { state, is_up: being.status == Some(Status::Awake) || state == BodyView::Occupied }
    }

    pub fn draw(&self) -> Markup {
        html! {
            svg.picture.flesh.(self.state) aria-hidden="true" viewBox="-20 -20 40 40" {
                g transform=[(!self.is_up).then_some("translate(0 9) rotate(-90)")] { (shape("person", (0, 0, 1.0))) }
                @if self.state == BodyView::Dead { path d="M0-14V0M-4-10H4" {} }
            }
        }
    }
}

fn frame(content: Markup) -> Markup {
    html! { svg.picture aria-hidden="true" viewBox="-20 -20 40 40" { (content) } }
}

/// A picture around a point, at some scale.
pub(super) fn shape(id: &str, (x, y, scale): (i8, i8, f32)) -> Markup {
    let transform = ((x, y, scale) != (0, 0, 1.0)).then(|| format!("translate({x} {y}) scale({scale})"));
    html! { use href={ "/art/" (id) ".svg#art" } x="-18" y="-18" transform=[transform] {} }
}

fn modified(symbol: &Symbol, main: &Picture) -> Markup {
    let picture = |look| symbol.modifier(look).and_then(|it| it.picture);
    let (aura, wing, worn) = (picture(Look::Aura), picture(Look::Wings), picture(Look::Worn));
    let tint = symbol.modifier(Look::Material).or(symbol.modifier(Look::Colour));
    let copies = match (symbol.modifier(Look::Swarm), symbol.modifier(Look::Several)) {
        (Some(_), _) => SWARM,
        (None, several) if several.is_some() || symbol.is_plural => SEVERAL,
        _ => ONE,
    };
    let makes_room = aura.or(wing).or(worn).is_some();
    html! {
        @if let Some(aura) = aura {
            g.aura { @for at in [(-11, 0, 0.62), (11, -1, 0.62), (0, -9, 0.86)] { (shape(aura.id, at)) } }
        }
        g data-tint=[tint.map(|it| it.name)] {
            @if let Some(wing) = wing {
                @for flip in [None, Some("scale(-1 1)")] { g transform=[flip] { (shape(wing.id, (13, -7, 0.6))) } }
            }
            g transform=[makes_room.then_some("translate(0 4) scale(.8)")] {
                g.turns[main.is_creature] { @for at in copies { (shape(main.id, *at)) } }
            }
        }
        @if let Some(worn) = worn { (shape(worn.id, (0, -15, 0.44))) }
        @for (companion, x) in symbol.companions.iter().zip([15, -15]) { (shape(companion.id, (x, 12, 0.4))) }
    }
}
