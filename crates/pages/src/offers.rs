//! Changes that the referee is offered, and is free to ignore.

use maud::html;
use silvercord_rules::command::{Dismiss, Far, Near, WeakHit};
use silvercord_rules::state::Offer;
use silvercord_rules::view::BeingView;

use crate::context::Context;
use crate::controls::Button;
use crate::fragments::{Fragments, Id};

pub(crate) fn add(page: &mut Fragments, context: &Context) {
    for being in &context.view.beings {
        let Some(offer) = being.referee.as_ref().and_then(|it| it.offer) else { continue };
        let (id, (question, buttons)) = (Id::named("offer", &being.name), worded(being, offer));
        let markup = html! {
            div.offer id=(id) role="group" aria-label=(question) {
                p { (question) }
                div.row { @for button in buttons { (button) } (Button::sends("No", Dismiss::new(being.name.clone()))) }
            }
        };
        page.add("rulings", id, markup);
    }
}

fn worded(being: &BeingView, offer: Offer) -> (String, Vec<Button>) {
    let name = being.name.clone();
    match offer {
        Offer::Weakness { .. } => {
            let each = being.weaknesses.iter().map(|weakness| {
                let label = format!("“{}”: {} more", weakness.text, weakness.damage.minus(1));
                Button::sends(label, WeakHit::new(name.clone(), weakness.damage))
            });
            (format!("Did that hit a weakness of {name}?"), each.collect())
        }
        Offer::Distance { far: true } => (
            format!("{name} has left their binding. Is that Far Away?"),
            vec![Button::sends("Yes, Far Away", Far::new(name))],
        ),
        Offer::Distance { far: false } => (
            format!("{name} has reached their binding. Are they near again?"),
            vec![Button::sends("Yes, near", Near::new(name))],
        ),
    }
}
