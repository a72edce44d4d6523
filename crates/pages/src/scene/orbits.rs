//! What circles a figure: a traveller's spells, one shell for each level (A2), or a spirit's Influences.

use std::collections::BTreeMap;

use maud::{Markup, html};
use silvercord_rules::Name;
use silvercord_rules::view::BeingView;

use super::picture::Likeness;
use crate::fingerprints::fingerprint;

/// The style sheet knows this many steps around a shell, and from the innermost shell to the outermost.
pub(super) const STEPS: usize = 12;

pub(super) fn draw(being: &BeingView) -> Markup {
    let mut shells: BTreeMap<u8, Vec<&Name>> = BTreeMap::new();
    match being.spirit.as_ref().map(|spirit| spirit.numbers.as_ref()) {
        Some(numbers) => {
            numbers.iter().flat_map(|it| &it.influences).for_each(|it| shells.entry(1).or_default().push(it))
        }
        None => being.spells.iter().for_each(|spell| shells.entry(spell.level.get()).or_default().push(&spell.name)),
    }
    let outermost = usize::from(shells.keys().next_back().copied().unwrap_or(1).max(3));
    html! {
        @for (level, names) in shells {
            @let (shown, level) = (&names[..names.len().min(STEPS)], usize::from(level));
            span.shell data-key=(level) data-exit data-step=((level - 1) * (STEPS - 1) / (outermost - 1)) {
                @for (index, name) in shown.iter().enumerate() {
                    @let twins = shown[..index].iter().filter(|other| *other == name).count();
                    span.orbiter title=(name) data-key=(format!("{:x}", fingerprint(&(name, twins)))) data-exit
                        data-step=((index * STEPS / shown.len() + level * 4) % STEPS) {
                        (Likeness::of_attribute(&being.pictures, name).simplified().draw())
                    }
                }
            }
        }
    }
}
