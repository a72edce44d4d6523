//! Numbers as a person reads them in a terminal.

/// A chance this close to 0 or 1 is only rounding away from it.
const ROUNDING: f64 = 1e-12;
/// A chance this close would be printed as 0.0% or 100.0%.
const NEAR_AN_END: f64 = 0.0005;
const BAR_CELLS: usize = 20;
const SPARK: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A chance to a tenth of a point. What is merely very likely or unlikely is never shown as certain.
pub fn percent(chance: f64) -> String {
    match (chance.min(1.0 - chance), chance < 0.5) {
        (..ROUNDING, true) => "0%".to_owned(),
        (..ROUNDING, false) => "100%".to_owned(),
        (..NEAR_AN_END, true) => "<0.1%".to_owned(),
        (..NEAR_AN_END, false) => ">99.9%".to_owned(),
        _ => format!("{:.1}%", chance * 100.0),
    }
}

/// What goes before a [`percent`] that may be an estimate. One that has `<` or `>` already says that it is rough.
pub fn about(chance: f64, is_exact: bool) -> &'static str {
    let is_a_bound = (ROUNDING..NEAR_AN_END).contains(&chance.min(1.0 - chance));
    if is_exact || is_a_bound { "" } else { "about " }
}

/// A bar that is `filled` from 0 to 1, and then a chance, at a fixed width so that labels line up after it.
pub(super) fn bar(filled: f64, chance: f64) -> String {
    let cells = ((filled * BAR_CELLS as f64).round() as usize).min(BAR_CELLS);
    format!("{}{} {:>6}", "█".repeat(cells), "░".repeat(BAR_CELLS - cells), percent(chance))
}

/// The shape of some heights, in at most `width` characters.
pub(super) fn sparkline(heights: &[f64], width: usize) -> String {
    let bins = heights.chunks(heights.len().div_ceil(width).max(1));
    let means: Vec<f64> = bins.map(|bin| bin.iter().sum::<f64>() / bin.len() as f64).collect();
    let tallest = means.iter().copied().fold(0.0, f64::max);
    means.iter().map(|mean| SPARK[(mean / tallest * (SPARK.len() - 1) as f64).round() as usize]).collect()
}

/// The first place at which the running sum reaches this share of the whole.
pub(super) fn quantile(chances: &[f64], share: f64) -> usize {
    let mut left = share * chances.iter().sum::<f64>();
    let reached = chances.iter().position(|chance| {
        left -= chance;
        left <= 0.0
    });
    reached.unwrap_or(chances.len().saturating_sub(1))
}
