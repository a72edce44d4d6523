//! A game saved in each released format must open whole, for ever. The files in `tests/format-N` never change.

use std::fs;
use std::path::{Path, PathBuf};

use silvercord_rules::command::is_blank;
use silvercord_rules::state::{Event, Part};
use silvercord_rules::{Game, Viewer};
use silvercord_store::limits::SNAPSHOT_EVERY;
use silvercord_store::{Playable, Span, Store, check_export};

use crate::{Evening, SAM, name};

fn fixture(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1").join(file)
}

/// The variants of an enum, which serde lists when it meets one that it does not know.
fn variants<T: serde::de::DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
    let error = serde_json::from_str::<T>(r#"{"?":0}"#).unwrap_err().to_string();
    error.split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

#[test]
fn a_format_1_game_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("silvercord.db"), folder.path().join("silvercord.db")).unwrap();
    let mut store = Store::open(folder.path(), "a test").unwrap();
    let id = store.find(&name("Friday")).unwrap();
    assert_eq!(store.tokens(id).unwrap().len(), 3);
    let (_, exported) = check_export(&fs::read(fixture("export.jsonl")).unwrap()).unwrap();

    let mut table = store.table(id).unwrap();
    assert_eq!(table.game(), &exported);
    let names: Vec<_> = table.game().view(Viewer::Referee).beings.iter().map(|being| being.name.to_string()).collect();
    assert_eq!(names, ["Míra", "Mara", "Old Doubt", "Lurker", "Ember"]);
    assert_eq!(table.page(SAM, Span::Newest, 1000).unwrap().passages.len() as u64, table.passages(SAM));

    while table.game().cursor().undo.is_some() {
        table.play(Viewer::Referee, "undo").unwrap();
    }
    assert_eq!(table.game().table().beings, Game::default().table().beings);
}

#[test]
fn the_format_1_game_holds_every_kind_of_event() {
    let export = fs::read_to_string(fixture("export.jsonl")).unwrap();
    let events = variants::<Event>().into_iter().map(|event| format!(r#"{{"{event}":"#));
    let kinds: Vec<_> = events.chain(variants::<Part>().into_iter().map(|part| format!(r#",{{"{part}":"#))).collect();
    assert!(kinds.len() > 20);
    assert_eq!(kinds.iter().filter(|kind| !export.contains(*kind)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "writes the fixture, which is done once for each new format"]
fn write_the_fixture() {
    let script = fs::read_to_string(fixture("script.txt")).unwrap();
    let lines: Vec<_> = script.lines().filter(|line| !is_blank(line)).collect();
    // Enough talk before the last few lines to put a snapshot there.
    let (early, late) = lines.split_at(lines.len() - 6);
    let mut evening = Evening::new(&[early, &vec!["ooc Hm."; SNAPSHOT_EVERY as usize - early.len()], late].concat());
    evening.store.issue_token(evening.id, SAM).unwrap();
    evening.store.commit().unwrap();
    fs::write(fixture("export.jsonl"), evening.export()).unwrap();
    drop(evening.store);
    fs::copy(evening.folder.path().join("silvercord.db"), fixture("silvercord.db")).unwrap();
}
