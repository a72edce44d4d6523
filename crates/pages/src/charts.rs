//! Charts of chances, in SVG.

use maud::{Markup, html};
use silvercord_odds::percent;

const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 100.0;
/// With more values than this, neighbours share a column.
const MOST_COLUMNS: usize = 64;
const MOST_LABELS: usize = 14;

/// A chance, as a number over a bar.
pub(crate) fn bar(chance: f64) -> Markup {
    html! {
        span.gauge {
            svg aria-hidden="true" viewBox="0 0 100 6" preserveAspectRatio="none" {
                rect.track width="100" height="6" {}
                rect.fill width=(format!("{:.1}", 100.0 * chance)) height="6" {}
            }
            span { (percent(chance)) }
        }
    }
}

/// A column for each numbered chance. `top` is the chance at full height, or else the highest is.
pub(crate) fn columns(caption: &str, values: impl Iterator<Item = (i64, f64)>, top: Option<f64>) -> Markup {
    let values: Vec<_> = values.collect();
    let shared = values.chunks(values.len().div_ceil(MOST_COLUMNS).max(1));
    let columns: Vec<(i64, f64)> = shared.map(|chunk| (chunk[0].0, chunk.iter().map(|value| value.1).sum())).collect();
    let top = top.unwrap_or_else(|| columns.iter().map(|column| column.1).fold(f64::MIN_POSITIVE, f64::max));
    let widest = columns.iter().map(|column| column.0.to_string().len()).max().unwrap_or(1);
    let (step, label_every) =
        (WIDTH / columns.len().max(1) as f64, (columns.len() * widest.max(2)).div_ceil(2 * MOST_LABELS).max(1));
    let labelled = columns.iter().step_by(label_every).map(|(label, chance)| format!("{label}: {}", percent(*chance)));
    let tenths = |value: f64| format!("{value:.1}");
    html! {
        figure.chart {
            svg role="img" aria-label=(labelled.collect::<Vec<_>>().join(", "))
                viewBox={ "-36 -8 " (WIDTH + 40.0) " " (HEIGHT + 26.0) } {
                @for share in [0.0, 0.5, 1.0] {
                    @let y = HEIGHT * (1.0 - share);
                    path.grid d={ "M0 " (y) "H" (WIDTH) } {}
                    text x="-5" y=(y + 3.0) text-anchor="end" {
                        (format!("{:.*}%", usize::from(top < 0.1), 100.0 * top * share))
                    }
                }
                @for (index, (label, chance)) in columns.iter().enumerate() {
                    @let (x, height) = (index as f64 * step, HEIGHT * chance / top);
                    rect.fill x=(tenths(x + step * 0.1)) y=(tenths(HEIGHT - height)) width=(tenths(step * 0.8))
                        height=(tenths(height)) {
                        title { (label) ": " (percent(*chance)) }
                    }
                    @if index % label_every == 0 {
                        text x=(tenths(x + step / 2.0)) y=(HEIGHT + 13.0) text-anchor="middle" { (label) }
                    }
                }
            }
            figcaption { (caption) }
        }
    }
}
