//! Sigils: a glyph grown from a name, so that a form always looks the same and a shift is seen.

use std::f64::consts::TAU;
use std::fmt::Write;

use maud::{Markup, html};
use silvercord_rules::{Dice, SeededDice};

/// The point at this radius, that many turns clockwise from the top.
fn polar(radius: f64, turns: f64) -> (f64, f64) {
    let round = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
    (round(radius * (turns * TAU).sin()), round(-radius * (turns * TAU).cos()))
}

/// The seeded dice are the same on every platform, and so is this hash.
fn dice_for(name: &str) -> SeededDice {
    SeededDice::new(name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(31).wrapping_add(byte.into())))
}

pub(crate) fn of_form(name: &str) -> Markup {
    html! { svg.sigil aria-hidden="true" viewBox="-34 -34 68 68" { (glyph(name)) } }
}

/// What a rune is set in: a disc, a diamond, a hexagon or an eye.
const HEARTS: [&str; 4] = [
    "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0",
    "M0-16L16 0L0 16L-16 0Z",
    "M0-14L12-7V7L0 14L-12 7V-7Z",
    "M-18 0Q0-24 18 0Q0 24-18 0Z",
];

/// A wheel in one of several styles around a mirrored rune, within a radius of 31.
pub(crate) fn glyph(name: &str) -> Markup {
    let mut dice = dice_for(name);
    let (points, style, waist) = (2 + dice.roll(6), dice.roll(8), f64::from(13 + dice.roll(6)));
    let step = 1.0 / f64::from(points);
    let (mut wheel, mut beads) = (String::new(), String::new());
    for turn in (0..points).map(|point| f64::from(point) * step) {
        // A point of this spoke, as path coordinates. `ahead` is in spokes.
        let at = |radius: f64, ahead: f64| {
            let (x, y) = polar(radius, turn + ahead * step);
            format!("{x} {y}")
        };
        let (tip, next, notch) = (at(30.0, 0.0), at(30.0, 1.0), at(waist, 0.5));
        wheel += &match style {
            1 => format!("M{tip}L{notch}L{next}"),
            2 => format!("M{tip}Q{notch} {next}M{}L{tip}", at(14.0, 0.0)),
            3 => format!("M{}C{} {} {notch}", at(waist, -0.5), at(38.0, -0.3), at(38.0, 0.3)),
            4 => format!("M{}A17 17 0 0 1 {}A24 24 0 0 0 {}", at(14.0, 0.0), at(30.0, 0.8), at(14.0, 0.5)),
            5 => format!("M{tip}L{next}M{}L{}", at(30.0, 0.5), at(30.0, 1.5)),
            6 => format!("M{}A29 29 0 0 1 {}M{}L{}", at(29.0, 0.12), at(29.0, 0.88), at(14.0, 0.0), at(31.0, 0.0)),
            7 => format!("M{}A7 7 0 0 0 {tip}A7 7 0 0 0 {0}A16 16 0 0 1 {}", at(16.0, 0.0), at(16.0, 1.0)),
            _ => format!("M{}L{}L{tip}L{}Z", at(14.0, 0.0), at(22.0, -0.25), at(22.0, 0.25)),
        };
        beads += &format!("M{}h0", at(if style == 6 { 22.0 } else { 28.0 }, 0.5));
    }
    let has_beads = dice.roll(3) > 1 && !matches!(style, 4 | 5);
    let rune = rune(&mut dice, 4);
    let (heart, is_turned, has_rim) = (HEARTS[dice.roll(4) as usize - 1], dice.roll(2) == 1, dice.roll(4) == 1);
    html! {
        g transform=[is_turned.then(|| format!("rotate({})", 180 / points))] {
            path.wheel d=(wheel) {}
            @if has_beads { path.beads d=(beads) {} }
        }
        @if has_rim { circle.rim r="31" {} }
        path.core d=(heart) {}
        path.rune d=(rune) {}
    }
}

/// A stave with strokes mirrored on both sides, on a grid of this size.
fn rune(dice: &mut SeededDice, unit: i64) -> String {
    let mut path = format!("M0 {}V{}", -2 * unit, 2 * unit);
    for _ in 0..2 {
        let from = (i64::from(dice.roll(5)) - 3) * unit;
        let (reach, to) = (unit + i64::from(dice.roll(3)), (i64::from(dice.roll(3)) - 2) * unit * 3 / 2);
        let _ = write!(path, "M{} {to}L0 {from}L{reach} {to}", -reach);
    }
    path
}

/// A place's symbol: a rune in a doorway.
pub(crate) fn of_place(name: &str) -> Markup {
    const DOORWAYS: [&str; 4] = [
        "M-18 26V-6A18 18 0 0 1 18-6V26Z",
        "M-19 26V-8L0-27L19-8V26Z",
        "M-18 26V-4Q-18-19 0-28Q18-19 18-4V26Z",
        "M-21 26L-14-24H14L21 26Z",
    ];
    let mut dice = dice_for(name);
    let doorway = DOORWAYS[dice.roll(4) as usize - 1];
    html! {
        svg.sigil.of-place aria-hidden="true" viewBox="-32 -32 64 64" {
            path.wheel d={ (doorway) "M-28 26H28" } {}
            path.rune transform="translate(0 4)" d=(rune(&mut dice, 6)) {}
        }
    }
}
