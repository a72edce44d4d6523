//! Match-ups that the referee could rule on, between the forms that face each other (A17).

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::combat::Edge;
use silvercord_rules::command::Beats;
use silvercord_rules::state::Side;
use silvercord_rules::suggestion::Suggestion;
use silvercord_rules::view::{BeingView, View};

use crate::controls::Button;
use crate::fingerprints::fingerprint;
use crate::fragments::Fragments;

/// Only this many forms on each side are compared.
const MOST_FORMS: usize = 8;

pub(super) fn add(page: &mut Fragments, view: &View, present: &[&BeingView]) {
    let forms = |side| {
        let mut forms = Vec::new();
        for astral in present.iter().filter(|it| it.side() == side).filter_map(|it| it.astral.as_ref()) {
            if forms.len() < MOST_FORMS && !forms.contains(&&astral.form) {
                forms.push(&astral.form);
            }
        }
        forms
    };
    let (party, foes) = (forms(Side::Party), forms(Side::Foes));
    page.add_lazily("scene", "matchups", fingerprint(&(&party, &foes, &view.rulings)), || {
        let pairs = party.iter().flat_map(|own| foes.iter().map(move |foe| (*own, *foe)));
        let offers = pairs.filter_map(|(own, foe)| Some(offer(own, foe, &view.unruled_suggestion(own, foe)?)));
        html! { section #matchups .row aria-label="Suggested match-ups" { @for offer in offers { (offer) } } }
    });
}

/// A button that makes a suggestion the table's ruling.
pub(crate) fn offer(first: &Name, second: &Name, suggestion: &Suggestion) -> Markup {
    let (winner, loser) = if suggestion.edge == Edge::Advantage { (first, second) } else { (second, first) };
    let label = html! { (suggestion.why) " " b { "Rule that " (winner) " beats " (loser) } };
    html! { (Button::sends(label, Beats::new(winner.clone(), loser.clone())).class("suggestion").stays()) }
}
