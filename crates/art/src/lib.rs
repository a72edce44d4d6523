//! The shapes of each picture, as SVG that a page can tint.
//!
//! They come from Twemoji (CC BY 4.0), Material Design Icons (Apache 2.0) and the `drawings` folder. A page shows one
//! with `<use href="…#art">` in a box 36 units square. The shapes inherit the page's stroke. Their lightness starts at
//! its `--darkest` and spreads by its `--range`, and a `--hue` and `--saturation` replace their own.

use silvercord_symbols::Picture;

/// Whom the pictures are by, for a page that shows them.
pub const CREDIT: &str = "Pictures adapted from Twemoji by Twitter, Inc. and other contributors (CC BY 4.0), \
    and from Material Design Icons by Pictogrammers (Apache 2.0).";

/// What shapes with no colour of their own are filled with.
const PLAIN: &str = "#99aab5";

/// The hue that greys take.
const SKY_HUE: f32 = 228.0;

enum Shapes {
    /// A whole SVG document, 36 units square.
    Document(&'static str),
    /// Bare paths, 24 units square.
    Icon(&'static str),
}

fn shapes(id: &str) -> Option<Shapes> {
    include!(concat!(env!("OUT_DIR"), "/shapes.rs"))
}

/// The SVG document for a picture.
pub fn svg(picture: &Picture) -> Option<String> {
    let group = match shapes(picture.id)? {
        Shapes::Document(document) => {
            let (_, content) = document.split_once("<svg")?.1.split_once('>')?;
            format!(r##"<g id="art" fill="#000">{}</g>"##, content.trim_end().strip_suffix("</svg>")?)
        }
        Shapes::Icon(paths) => {
            format!(
                r#"<g id="art" fill="{PLAIN}" transform="translate(-1.2 -1.2) scale(1.6)" stroke-width=".28">{paths}</g>"#
            )
        }
    };
    Some(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 36 36">{}</svg>"#, tinted(&group)?))
}

fn tinted(markup: &str) -> Option<String> {
    let mut parts = markup.split("fill=\"#");
    let mut tinted = parts.next()?.to_owned();
    for part in parts {
        let (hex, rest) = part.split_once('"')?;
        let Tone { hue, saturation, lightness } = Tone::of(hex)?;
        let lightness = format!("calc(var(--darkest) + {lightness:.0}%*var(--range))");
        tinted += &format!(r#"fill="hsl(var(--hue,{hue:.0}),var(--saturation,{saturation:.0}%),{lightness})"{rest}"#);
    }
    Some(tinted)
}

/// A colour as a wash on a star chart would have it.
#[derive(Debug, PartialEq)]
struct Tone {
    hue: f32,
    saturation: f32,
    lightness: f32,
}

impl Tone {
    /// From three or six hex digits.
    fn of(hex: &str) -> Option<Self> {
        let digits = hex.len() / 3;
        let channel = |index: usize| {
            let value = u8::from_str_radix(hex.get(index * digits..(index + 1) * digits)?, 16).ok()?;
            Some(f32::from(value) / if digits == 1 { 15.0 } else { 255.0 })
        };
        let (red, green, blue) = (channel(0)?, channel(1)?, channel(2)?);
        // Middle tones are darkened, so that a pale line shows on them.
        let lightness = (0.3 * red + 0.59 * green + 0.11 * blue).powf(1.3) * 100.0;
        let chroma = red.max(green).max(blue) - red.min(green).min(blue);
        if chroma < 0.16 {
            return Some(Self { hue: SKY_HUE, saturation: 36.0, lightness });
        }
        let hue = (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees();
        // A darkened yellow looks green, so warm colours lean towards red.
        let hue = if (0.0..65.0).contains(&hue) { hue * 0.9 - 8.0 } else { hue };
        Some(Self { hue, saturation: 14.0 + 28.0 * chroma, lightness })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_has_shapes_that_take_the_pages_colours() {
        for picture in Picture::all() {
            let svg = svg(picture).unwrap_or_else(|| panic!("no art for {}", picture.id));
            assert!(svg.contains("<path") || svg.contains("<circle"), "{}", picture.id);
            assert!(!svg.contains("fill=\"#") && !svg.contains("clip-path"), "{}", picture.id);
        }
    }

    #[test]
    fn short_and_long_colours_agree() {
        assert_eq!(Tone::of("F30"), Tone::of("ff3300"));
        assert_eq!(Tone::of("0F0").map(|tone| tone.hue.round()), Some(120.0));
    }
}
