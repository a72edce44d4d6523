//! How a being fares, at a glance.

use maud::{Markup, html};
use silvercord_rules::view::BeingView;

/// More than this many are hard to count at a glance.
const MOST_PIPS: i64 = 10;

/// What is left, the most that there can be, and of what.
fn numbers(being: &BeingView) -> Option<(i64, i64, &str)> {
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
    hp.or(essence)
}

/// The same as a [`gauge`], in one short line.
pub(crate) fn pips(being: &BeingView) -> Markup {
    let Some((left, most, unit)) = numbers(being) else { return gauge(being) };
    html! {
        @if most <= MOST_PIPS {
            svg.pips aria-hidden="true" viewBox={ "-5 -5 " (most * 10) " 10" } {
                @for pip in 0..most { circle.left[pip < left] cx=(pip * 10) r="3.3" {} }
            }
        }
        span.gauge.unseen[most <= MOST_PIPS] { span { b { (left) } "/" (most) " " (unit) } }
    }
}

/// Astral HP or Essence as a bar with its numbers, or else the word that the viewer may know.
pub(crate) fn gauge(being: &BeingView) -> Markup {
    let Some((left, most, unit)) = numbers(being) else {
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
