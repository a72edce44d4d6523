//! One whole evening, with what every player hears and sees, so that a leak or a clumsy sentence shows in a diff.

use std::fmt::Write;

use crate::check::{Scene, check, lines_of, text_of};
use crate::docs::keep_current;

#[test]
fn the_evening_reads_as_recorded() {
    let mut scene = check(&[], "seat Sam\n seat Jo");
    let mut transcript = String::new();
    for line in include_str!("playthrough.cord").lines().filter(|line| !line.is_empty()) {
        writeln!(transcript, "\n{line}").unwrap();
        transcript += &if line.starts_with('#') { views(&mut scene) } else { hearings(&mut scene, line) };
    }
    keep_current("tests/rules/playthrough.txt", &transcript);
}

/// What each viewer hears of a line, with those who hear the same put together.
fn hearings(scene: &mut Scene, line: &str) -> String {
    let entries = scene.0.records().len();
    let answer = scene.answer(line);
    let Some(record) = scene.0.records().get(entries) else {
        return indented("reply", &answer["message"].as_str().map_or(lines_of(&answer["text"]), str::to_owned));
    };
    let mut versions: Vec<(Vec<&str>, String)> = Vec::new();
    for name in ["Referee", "Sam", "Jo", "Screen"] {
        let Some(text) = record.entry.passage(scene.viewer(name)).as_ref().map(text_of) else { continue };
        match versions.iter_mut().find(|(_, other)| *other == text) {
            Some((names, _)) => names.push(name),
            None => versions.push((vec![name], text)),
        }
    }
    versions.iter().map(|(names, text)| indented(&names.join(", "), text)).collect()
}

/// The table as each player sees it, with the sheet of each being that is not their own.
fn views(scene: &mut Scene) -> String {
    let mut page = String::new();
    for player in ["Sam", "Jo"] {
        let others = scene.view(player).beings.into_iter().filter(|being| !being.mine);
        let subjects = [String::new()].into_iter().chain(others.map(|being| format!("\"{}\"", being.name)));
        let shown = subjects.map(|subject| lines_of(&scene.answer(&format!("{player}> show {subject}"))["text"]));
        page += &indented(&format!("{player} sees"), &shown.collect::<String>());
    }
    page
}

fn indented(title: &str, text: &str) -> String {
    text.lines().fold(format!("  {title}:\n"), |block, line| block + "    " + line + "\n")
}
