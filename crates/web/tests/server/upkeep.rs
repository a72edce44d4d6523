//! What the referee is told of the saved file, and what the server puts right by itself.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use silvercord_store::limits::{RESTORE_BATCH, SNAPSHOT_EVERY};
use silvercord_store::{Reader, check_export};

use crate::client::{Evening, eventually};

fn folder(evening: &Evening) -> PathBuf {
    evening.site.folder.as_ref().unwrap().path().to_owned()
}

fn database(evening: &Evening) -> rusqlite::Connection {
    rusqlite::Connection::open(folder(evening).join("silvercord.db")).unwrap()
}

/// A stopped server, one letter of whose old entries has changed. Its only backup is whole.
fn damaged_evening() -> Evening {
    let mut evening = Evening::new();
    evening.referee.play(&["wait 1m"; SNAPSHOT_EVERY as usize]);
    evening.site.stop();
    let rot = "DROP TRIGGER entries_never_change;
               UPDATE entries SET entry = replace(entry, 'Sam sits', 'Sam sitz') WHERE number = 1";
    database(&evening).execute_batch(rot).unwrap();
    evening
}

#[test]
fn a_damaged_entry_is_mended_from_a_backup() {
    let evening = damaged_evening().restart(|_| {});
    let (db, query) = (database(&evening), "SELECT entry FROM entries WHERE number = 1");
    eventually(|| db.query_row(query, [], |row| row.get::<_, String>(0)).unwrap().contains("Sam sits"));
    assert_eq!(evening.referee.on_pages().get("/warnings").body, "");
}

#[test]
fn a_lost_entry_is_shown_to_its_referee_alone_and_stops_neither_export_nor_backups() {
    let evening = damaged_evening();
    fs::remove_dir_all(folder(&evening).join("backups")).unwrap();
    let evening = evening.restart(|_| {});
    for referee in [&evening.referee, &evening.site.host] {
        eventually(|| referee.on_pages().get("/warnings").body.contains("no backup has 1 entry"));
    }
    let other = evening.site.host.post("/tables", json!({ "name": "Sunday" })).ok();
    for outsider in [&evening.sam, &evening.site.visitor(&other, other["referee_token"].as_str().unwrap())] {
        assert_eq!(outsider.on_pages().get("/warnings").body, "");
    }
    assert_eq!(folder(&evening).join("backups").read_dir().unwrap().count(), 1);

    evening.referee.play(&["harm Doubt 2"]);
    let reader = Reader::open(&folder(&evening)).unwrap();
    let game = reader.game(evening.keys["id"].as_str().unwrap().parse().unwrap()).unwrap();
    assert_eq!(check_export(evening.referee.get("/export").body.as_bytes()).unwrap().1.table(), game.table());
}

#[test]
fn a_failing_backup_is_shown() {
    let mut evening = Evening::new();
    evening.site.stop();
    let backups = folder(&evening).join("backups");
    fs::remove_dir_all(&backups).and_then(|()| fs::write(&backups, "in the way")).unwrap();
    let evening = evening.restart(|_| {});
    eventually(|| evening.referee.on_pages().get("/warnings").body.contains("No backup could be taken"));
    fs::remove_file(backups).unwrap();
}

#[test]
fn missing_entries_are_shown() {
    let mut evening = Evening::new();
    evening.site.stop();
    let cut = "DROP TRIGGER entries_never_leave; DELETE FROM entries WHERE number > 3";
    database(&evening).execute_batch(cut).unwrap();
    let evening = evening.restart(|_| {});
    eventually(|| evening.referee.on_pages().get("/warnings").body.contains("lacks the last 2 entries"));
}

#[test]
fn an_export_of_many_batches_is_restored_whole_or_leaves_nothing() {
    let evening = Evening::new();
    evening.referee.play(&[["wait 1m"; RESTORE_BATCH], ["undo"; RESTORE_BATCH]].concat());
    let rows = || database(&evening).query_row("SELECT count(*) FROM entries", [], |row| row.get::<_, u64>(0)).unwrap();
    let (export, before) = (evening.referee.get("/export").body, rows());

    let cut = evening.site.host.send("POST", "/restore?name=Copy", &export[..export.len() - 9]);
    assert_eq!((cut.refusal(), rows()), ("400 bad-value".into(), before));
    let keys = evening.site.host.send("POST", "/restore?name=Copy", &export).ok();
    let copy = evening.site.visitor(&keys, keys["referee_token"].as_str().unwrap());
    assert_eq!(copy.get("/view").ok(), evening.referee.get("/view").ok());
    assert_eq!(rows(), 2 * before);
}
