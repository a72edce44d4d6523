//! Draws each line of standard input, as one web page:
//! `cargo run -p silvercord-art --example contact_sheet < phrases.txt > sheet.html`

use silvercord_symbols::Symbol;

const STYLE: &str =
    "body { display: flex; flex-wrap: wrap; background: #0a0d1f; color: #e6eaf8; font: 11px sans-serif }
    figure { width: 96px; margin: 3px; text-align: center } i { display: block; color: #a3add0 }
    svg { width: 56px; overflow: visible; stroke: #e6eaf8; stroke-width: .4; --darkest: 12%; --range: .52 }";

fn main() -> std::io::Result<()> {
    println!("<!doctype html><meta charset=utf-8><style>{STYLE}</style>");
    for phrase in std::io::stdin().lines() {
        let phrase = phrase?;
        let symbol = Symbol::read(&phrase);
        let svg = symbol.main.and_then(silvercord_art::svg).unwrap_or_default();
        let phrase = phrase.replace('&', "&amp;").replace('<', "&lt;");
        println!("<figure>{svg}<figcaption>{phrase}<i>{}</i></figcaption></figure>", symbol.shows().join(", "));
    }
    Ok(())
}
