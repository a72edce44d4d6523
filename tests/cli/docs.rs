//! The manual's examples do what it says, and its links lead somewhere.

use std::path::Path;

use crate::{Home, answers};

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap().replace("\r\n", "\n")
}

/// The examples in one language on a page.
fn blocks(name: &str, language: &str) -> Vec<String> {
    let (page, fence) = (page(name), format!("```{language}\n"));
    page.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}

#[test]
fn each_transcript_prints_what_it_says() {
    for name in ["README.md", "docs/terminal.md"] {
        let (script, transcript) = (&blocks(name, "cord")[0], &blocks(name, "console")[0]);
        let (call, shown) = transcript.split_once('\n').unwrap();
        let home = Home::new();
        home.save("duel.cord", script);
        let ended = home.call(call.strip_prefix("$ silvercord ").unwrap(), "");
        assert_eq!(ended.out + &ended.err, shown, "{name}");
    }
}

#[test]
fn the_guides_commands_are_accepted() {
    for (name, language) in [("docs/referee.md", "cord"), ("docs/mind-sense.md", "text")] {
        let script = &blocks(name, language)[0];
        assert_eq!(answers(&Home::new().ok("run - --json", script)).len(), script.lines().count(), "{name}");
    }
}

#[test]
fn the_import_pages_samples_are_read() {
    let samples = blocks("docs/import.md", "text").into_iter().find(|block| block.starts_with("Moth Abbot")).unwrap();
    let read = &answers(&Home::new().ok("import - --json", samples))[0];
    let names: Vec<_> = read["beings"].as_array().unwrap().iter().map(|being| &being["name"]).collect();
    assert_eq!(names, ["Moth Abbot", "Glass Heron", "Ysolde", "Morcant"]);
}

#[test]
fn every_link_between_pages_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = [root.to_owned(), root.join("docs")].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    for path in pages.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = page(path.to_str().unwrap());
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            let is_heading = |line: &str| {
                line.trim_start_matches('#').trim().to_lowercase().replace('`', "").replace(' ', "-") == heading
            };
            assert!(
                heading.is_empty() || page(target.to_str().unwrap()).lines().any(is_heading),
                "{}: {link}",
                path.display()
            );
        }
    }
}

#[test]
fn the_limits_page_gives_every_range_of_the_rules() {
    let limits = page("docs/limits.md").replace(',', "");
    for (what, min, max) in silvercord_rules::quantity::RANGES {
        assert!(limits.contains(&format!("| {} | {min} | {max} |", what.replace(',', ""))), "{what}");
    }
}
