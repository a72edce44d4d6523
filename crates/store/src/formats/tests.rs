//! The format 1 fixture, read through one more format than there is, which changes values of every shape.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use silvercord_import::BestiaryEntry;
use silvercord_rules::state::PlaceId;
use silvercord_rules::{Table, Viewer};
use tempfile::TempDir;

use super::{Change, Document, FORMATS, Format, Formats};
use crate::folder::DATABASE;
use crate::{Playable, Reader, Store, TableId};

const CHANGES: &[Change] = &[
    ("being/name", mark),
    ("being/sheet", |sheet| sheet["goals"] = json!(["Upgrade"])),
    ("place", |place| place["symbol"] = json!("a new moon")),
    ("ruling", |ruling| mark(&mut ruling["winner"])),
    ("seat", |seat| mark(&mut seat["name"])),
    ("clock", |clock| *clock = json!(clock.as_u64().unwrap() * 2)),
    ("entry", |entry| mark(&mut entry["command"])),
    ("bestiary", |monster| mark(&mut monster["about"])),
];

fn mark(text: &mut Value) {
    *text = json!(format!("{} II", text.as_str().unwrap()));
}

fn with_next(sql: &'static str) -> Formats {
    Formats([FORMATS.0, &[Format { sql, changes: CHANGES }]].concat().leak())
}

fn fixture(format: u32, file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-{format}")).join(file)
}

fn format_1_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture(1, DATABASE), folder.path().join(DATABASE)).unwrap();
    folder
}

fn friday(reader: &Reader) -> TableId {
    reader.find(&"Friday".parse().unwrap()).unwrap()
}

/// The table now, and after each undo back to the start. Nobody changes the Threshold, so only a snapshot holds it.
fn tables_while_undoing(store: &mut Store, id: TableId) -> Vec<Table> {
    let mut table = store.table(id).unwrap();
    let mut tables = vec![table.game().table().clone()];
    while table.play(Viewer::Referee, "undo").is_ok() {
        tables.push(table.game().table().clone());
    }
    tables.iter_mut().for_each(|table| drop(table.places.remove(&PlaceId::THRESHOLD)));
    tables
}

#[test]
fn one_change_serves_entries_reverse_events_snapshots_and_exports() {
    let folder = format_1_folder();
    let mut store = Store::open_with(folder.path(), "a test", with_next("")).unwrap();
    let id = friday(&store);
    let mut new_export = Vec::new();
    store.export(id, &mut new_export).unwrap();
    assert!(str::from_utf8(&new_export).unwrap().contains(r#""seat Sam II""#));

    let tables = tables_while_undoing(&mut store, id);
    let now = &tables[0];
    let names: Vec<_> = now.beings.values().map(|being| being.name.as_str()).collect();
    assert_eq!(names, ["Míra II", "Mara II", "Old Doubt II", "Lurker II", "Ember II"]);
    assert_eq!((now.rulings[0].winner.as_str(), json!(now.clock)), ("Lantern II", json!(7200)));
    assert!(now.seat_named(&"Sam II".parse().unwrap()).is_some());
    assert!(tables.len() > 20 && tables.last().unwrap().beings.is_empty());

    // A restored table has its snapshot and reverse events made afresh, from upgraded entries alone.
    for (name, export) in [("Old", fs::read(fixture(1, "export.jsonl")).unwrap()), ("New", new_export)] {
        let copy = store.restore(&export[..], Some(&name.parse().unwrap())).unwrap();
        assert_eq!(tables_while_undoing(&mut store, copy), tables, "{name}");
    }
    assert!(now.beings.values().all(|being| json!(being.sheet.goals) == json!(["Upgrade"])));
}

#[test]
fn what_is_saved_after_an_upgrade_is_not_upgraded_again() {
    let (folder, formats) = (format_1_folder(), with_next(""));
    let monster = BestiaryEntry { about: "Ours.".into(), ..BestiaryEntry::built_in().remove(0) };
    let about = |store: &Store| store.bestiary().unwrap().into_iter().find(|it| it.name == monster.name).unwrap().about;
    Store::open(folder.path(), "a test").unwrap().add_to_bestiary(std::slice::from_ref(&monster)).unwrap();

    let mut store = Store::open_with(folder.path(), "a test", formats).unwrap();
    assert_eq!(about(&store), "Ours. II");
    store.add_to_bestiary(std::slice::from_ref(&monster)).unwrap();
    assert_eq!(about(&store), "Ours.");

    let id = friday(&store);
    for line in ["undo", "undo", "undo", "undo", "redo", "wait 1m"].into_iter().chain(["wait 1s"; 300]) {
        store.table(id).unwrap().play(Viewer::Referee, line).unwrap();
        store.commit().unwrap();
        if line != "wait 1s" {
            assert_eq!(store.game(id).unwrap(), *store.table(id).unwrap().game(), "{line}");
        }
    }
    assert_eq!(store.game(id).unwrap(), *store.table(id).unwrap().game());
}

#[test]
fn a_migration_is_preceded_by_a_backup_in_the_earlier_format() {
    let folder = format_1_folder();
    let store = Store::open_with(folder.path(), "a test", with_next("UPDATE tables SET name = 'Later'")).unwrap();
    assert_eq!(store.tables().unwrap()[0].name.as_str(), "Later");

    let backup = fs::read_dir(folder.path().join("backups")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(Reader::open(&backup).unwrap().tables().unwrap()[0].name.as_str(), "Friday");
}

#[test]
fn a_migration_that_fails_changes_nothing() {
    let folder = format_1_folder();
    let formats = with_next("UPDATE tables SET name = 'Later'; NONSENSE");
    assert!(Store::open_with(folder.path(), "a test", formats).is_err());
    assert_eq!(Reader::open(folder.path()).unwrap().tables().unwrap()[0].name.as_str(), "Friday");
}

/// A misspelt name would otherwise change nothing, and say nothing.
#[test]
fn each_change_names_something_that_the_format_before_it_saved() {
    for (before, format) in (0..).zip(FORMATS.0).skip(1) {
        let export = fs::read_to_string(fixture(before, "export.jsonl")).unwrap();
        let mut entries: Vec<Value> = export.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        for (name, _) in format.changes.iter().filter(|(name, _)| *name != "bestiary") {
            assert!(entries.iter_mut().any(|entry| !Document::Entry.find(name, entry).is_empty()), "{name}");
        }
    }
}
