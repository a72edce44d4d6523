//! A game saved in each released format must open whole, for ever. The files in `tests/format-N` never change.

use std::fs;
use std::path::{Path, PathBuf};

use silvercord_rules::command::is_blank;
use silvercord_rules::state::{Event, Part};
use silvercord_rules::{Game, Viewer};
use silvercord_store::limits::SNAPSHOT_EVERY;
use silvercord_store::{Playable, Reader, Span, Store, check_export};
use tempfile::TempDir;

use crate::{Evening, SAM, name};

const NEWEST: u32 = 2;

fn fixture(format: u32, file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-{format}")).join(file)
}

fn folder_in(format: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture(format, "silvercord.db"), folder.path().join("silvercord.db")).unwrap();
    folder
}

/// The newest format's script, played now.
fn played_script() -> Evening {
    let script = fs::read_to_string(fixture(NEWEST, "script.txt")).unwrap();
    let lines: Vec<_> = script.lines().filter(|line| !is_blank(line)).collect();
    // Enough talk before the last few lines to put a snapshot there.
    let (early, late) = lines.split_at(lines.len() - 6);
    Evening::new(&[early, &vec!["ooc Hm."; SNAPSHOT_EVERY as usize - early.len()], late].concat())
}

/// The variants of an enum, which serde lists when it meets one that it does not know.
fn variants<T: serde::de::DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
    let error = serde_json::from_str::<T>(r#"{"?":0}"#).unwrap_err().to_string();
    error.split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

#[test]
fn a_game_in_each_released_format_opens_whole() {
    // The first script ends by undoing Ember's removal, and the second by undoing later work.
    opens_whole(1, &["Míra", "Mara", "Old Doubt", "Lurker", "Ember"]);
    opens_whole(2, &["Míra", "Mara", "Old Doubt", "Lurker"]);
}

fn opens_whole(format: u32, beings: &[&str]) {
    let folder = folder_in(format);
    let mut store = Store::open(folder.path(), "a test").unwrap();
    let id = store.find(&name("Friday")).unwrap();
    assert_eq!(store.tokens(id).unwrap().len(), 3);
    let (_, exported) = check_export(&fs::read(fixture(format, "export.jsonl")).unwrap()).unwrap();

    let mut table = store.table(id).unwrap();
    assert_eq!(table.game(), &exported);
    let names: Vec<_> = table.game().view(Viewer::Referee).beings.iter().map(|being| being.name.to_string()).collect();
    assert_eq!(names, beings);
    assert_eq!(table.page(SAM, Span::Newest, 1000).unwrap().passages.len() as u64, table.passages(SAM));

    while table.game().cursor().undo.is_some() {
        table.play(Viewer::Referee, "undo").unwrap();
    }
    assert_eq!(table.game().table().beings, Game::default().table().beings);
}

#[test]
fn a_format_1_folder_is_read_and_left_as_it_is() {
    let folder = folder_in(1);
    let (reader, mut export) = (Reader::open(folder.path()).unwrap(), Vec::new());
    let id = reader.find(&name("Friday")).unwrap();
    reader.export(id, &mut export).unwrap();
    assert_eq!(check_export(&export).unwrap(), check_export(&fs::read(fixture(1, "export.jsonl")).unwrap()).unwrap());
    assert_eq!(reader.game(id).unwrap(), check_export(&export).unwrap().1);
    assert!(
        reader.recap(id, silvercord_rules::RecapRequest { viewer: SAM, evening: None }).is_ok()
            && reader.bestiary().is_ok()
    );
    assert!(fs::read(folder.path().join("silvercord.db")).unwrap() == fs::read(fixture(1, "silvercord.db")).unwrap());
}

#[test]
fn the_newest_script_holds_every_kind_of_event() {
    let export = String::from_utf8(played_script().export()).unwrap();
    let events = variants::<Event>().into_iter().map(|event| format!(r#"{{"{event}":"#));
    let kinds: Vec<_> = events.chain(variants::<Part>().into_iter().map(|part| format!(r#",{{"{part}":"#))).collect();
    assert!(kinds.len() > 20);
    assert_eq!(kinds.iter().filter(|kind| !export.contains(*kind)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "writes the fixture, which is done once for each new format"]
fn write_the_fixture() {
    let mut evening = played_script();
    evening.store.issue_token(evening.id, SAM).unwrap();
    evening.store.commit().unwrap();
    fs::write(fixture(NEWEST, "export.jsonl"), evening.export()).unwrap();
    drop(evening.store);
    fs::copy(evening.folder.path().join("silvercord.db"), fixture(NEWEST, "silvercord.db")).unwrap();
}
