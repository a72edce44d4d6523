//! The whole table at a glance.

use std::collections::HashMap;

use super::plain;
use super::questions::question_line;
use crate::state::{Sentence, Tone};
use crate::value::name::Name;
use crate::value::wording::counted;
use crate::view::{BeingView, BodyView, CordView, View};

pub(super) fn overview(view: &View) -> Vec<Sentence> {
    let mut lines = vec![Sentence::new(Tone::Heading, format!("It is {}.", view.clock))];
    if let Some(encounter) = &view.encounter {
        let mark = |(index, who): (usize, &String)| {
            if encounter.turn == Some(index) { format!("{who} (now)") } else { who.clone() }
        };
        let order: Vec<_> = encounter.order.iter().enumerate().map(mark).collect();
        let order = if order.is_empty() { "in any order".to_owned() } else { order.join(", then ") };
        lines.push(Sentence::new(Tone::Time, format!("Round {}: {order}.", encounter.round)));
    }
    let width = view.beings.iter().map(|being| being.name.as_str().chars().count()).max().unwrap_or(0).min(24);
    let row = |being: &BeingView| plain(format!("  {:width$}  {}", being.name, in_brief(being)));
    let mut present: HashMap<Option<&Name>, Vec<&BeingView>> = HashMap::new();
    view.beings.iter().for_each(|being| present.entry(being.place.as_ref()).or_default().push(being));
    let at = |place| present.get(&place).into_iter().flatten().copied();
    for place in &view.places {
        let within = place.within.as_ref().map(|outer| format!(", within {outer}")).unwrap_or_default();
        let symbol = place.symbol.as_ref().map(|symbol| format!(": {symbol}")).unwrap_or_default();
        let mark = if place.hidden {
            " (hidden)"
        } else if place.inside {
            ""
        } else {
            " (from afar)"
        };
        lines.push(Sentence::new(Tone::Heading, format!("{}{within}{mark}{symbol}", place.name)));
        lines.extend(place.note.iter().map(|note| Sentence::new(Tone::Note, format!("  Note: {note}"))));
        lines.extend(at(Some(&place.name)).map(row));
    }
    let mut note = |label: &str, items: Vec<String>| {
        if !items.is_empty() {
            lines.push(Sentence::new(Tone::Note, format!("{label}: {}.", items.join(", "))));
        }
    };
    note("Out of sight", at(None).map(|being| being.name.to_string()).collect());
    note("Most spells", view.brightest().map(|being| being.name.to_string()).collect());
    note("Rulings", view.rulings.iter().map(|it| format!("{} beats {}", it.winner, it.loser)).collect());
    note("Phrases", view.phrases.iter().map(|it| format!("“{}” as “{}”", it.said(), it.heard())).collect());
    note("Players", view.seats.iter().map(|seat| seat.name.to_string()).collect());
    lines.extend(view.questions.iter().map(|question| question_line(question, view.is_referee())));
    lines
}

/// A being's state in a few words, such as `astral as Fog, 4 of 5 HP`.
pub fn in_brief(being: &BeingView) -> String {
    let mut parts = vec![match (&being.astral, &being.possessing, being.status) {
        (Some(astral), ..) if astral.form.is_own_shape_of(&being.name) => "astral".to_owned(),
        (Some(astral), ..) => format!("astral as {}", astral.form),
        (_, Some(owner), _) => format!("in {owner}'s body"),
        (.., Some(status)) => status.to_string(),
        (.., None) => "out of sight".to_owned(),
    }];
    let hp = being
        .astral
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| format!("{} of {} HP", it.vitality.hp, it.vitality.max));
    let essence = being
        .spirit
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| format!("{} of {} Essence", it.essence, it.max_essence));
    parts.extend(hp.or(essence).or(being.condition.map(|condition| condition.to_string())));
    parts.extend(being.astral.as_ref().filter(|it| it.cord != CordView::None).map(|it| format!("cord {}", it.cord)));
    parts.extend((!being.spells.is_empty()).then(|| counted(being.spells.len() as u64, "spell", "spells")));
    parts.extend(being.body.filter(|body| *body != BodyView::Alive).map(|body| format!("body {body}")));
    parts.extend((being.remains.get() > 0).then(|| format!("{} free Essence", being.remains)));
    parts.extend(being.referee.as_ref().filter(|it| it.hidden).map(|_| "hidden".to_owned()));
    parts.join(", ")
}
