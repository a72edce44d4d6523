//! The generated pages of the manual.

use std::path::Path;
use std::{env, fs};

use silvercord_rules::{help, rulebook};

/// Compares a file with what it should hold, or rewrites it under `UPDATE_DOCS=1`.
#[track_caller]
pub fn keep_current(path: &str, wanted: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("UPDATE_DOCS").is_some_and(|value| value == "1") {
        fs::write(&path, wanted).unwrap();
    }
    let found = fs::read_to_string(&path).unwrap_or_default();
    let difference = found.lines().zip(wanted.lines()).find(|(found, wanted)| found != wanted);
    assert!(
        found.lines().eq(wanted.lines()),
        "{} is out of date. `UPDATE_DOCS=1 cargo test -p silvercord-rules` rewrites it.\n{difference:#?}",
        path.display()
    );
}

#[test]
fn the_command_reference_is_current() {
    keep_current("../../docs/commands.md", &help::reference_page());
}

#[test]
fn the_rules_page_is_current() {
    keep_current("../../docs/rules.md", &rulebook::page());
}
