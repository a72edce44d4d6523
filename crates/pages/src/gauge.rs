//! How a being fares, at a glance.

use maud::{Markup, html};
use silvercord_rules::view::BeingView;

/// Astral HP or Essence as a bar with its numbers, or else the word that the viewer may know.
pub(crate) fn gauge(being: &BeingView) -> Markup {
    let hp = being
        .astral
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| (it.vitality.hp.into(), it.vitality.max.into(), "HP"));
    let essence = being
        .spirit
        .as_ref()
        .and_then(|it| it.numbers.as_ref())
        .map(|it| (it.essence.into(), it.max_essence.into(), "Essence"));
    let Some((left, most, unit)): Option<(i64, i64, _)> = hp.or(essence) else {
        return html! {
            span.gauge {
                @if let Some(condition) = being.condition { (condition) }
                @else if let Some(status) = being.status { (status) }
            }
        };
    };
    html! {
        span.gauge data-condition=[being.condition] {
            svg aria-hidden="true" viewBox="0 0 100 6" preserveAspectRatio="none" {
                rect.track width="100" height="6" {}
                rect.fill width=(100 * left / most.max(1)) height="6" {}
            }
            span { b { (left) } "/" (most) " " (unit) }
        }
    }
}
