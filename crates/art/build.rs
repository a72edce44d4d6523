//! Names the shapes of each picture in the lexicon, so that the rest of both icon sets stays out of the binary.

use std::path::Path;
use std::{env, fs};

use silvercord_symbols::{Art, Picture};

fn main() {
    let arms: String = Picture::all().iter().map(|it| format!("{:?} => Some({}),\n", it.id, shapes(it))).collect();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("shapes.rs"), format!("match id {{\n{arms}_ => None,\n}}"))
        .expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");
}

fn shapes(picture: &Picture) -> String {
    match picture.art {
        Art::Emoji(emoji) => {
            // Twemoji's names keep a variation selector only in a joined sequence.
            let points = emoji.chars().filter(|point| *point != '\u{fe0f}' || emoji.contains('\u{200d}'));
            let name: String = points.map(|point| format!("_{:X}", u32::from(point))).collect();
            format!("Shapes::Document(twemoji_assets::svg::codes::U{name}.data.0)")
        }
        Art::Icon(name) => format!("Shapes::Icon(icondata_mdi::Mdi{name}.data)"),
        Art::Drawn => {
            let file = format!("/drawings/{}.svg", picture.id);
            format!(r#"Shapes::Document(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), {file:?})))"#)
        }
    }
}
