//! A failure loses nothing that was acknowledged, and shows nothing that was not.

use serde_json::json;

use crate::client::{Client, Evening};

#[test]
fn on_a_full_disk_a_command_is_refused_unseen_and_memory_agrees_with_disk() {
    let evening = Evening::new().restart(|store| store.simulate_full_disk(true).unwrap());
    let (mut socket, _) = evening.sam.watch("");
    let wait = |key: u64| evening.referee.with("idempotency-key", &key.to_string()).say("wait 1m");
    let (saved, refused) = (0..999).map(|key| (key, wait(key))).find(|(_, answer)| answer.status != 200).unwrap();
    assert_eq!(refused.refusal(), "424 storage");
    assert!(refused.body.contains("disk is full"), "{}", refused.body);
    let view = evening.sam.get("/view").ok();
    assert_eq!(view["clock"], saved * 60);
    assert_eq!(evening.referee.say("show").ok()["clock"], saved * 60);

    (1..=saved).for_each(|step| assert_eq!(socket.next()["view"]["clock"], step * 60));
    let evening = evening.restart(|_| {});
    assert_eq!((socket.closing(), evening.sam.get("/view").ok()), ((0, Some(4503)), view));
    evening.referee.with("idempotency-key", &saved.to_string()).play(&["wait 1m"]);
    assert_eq!(evening.sam.get("/view").ok()["clock"], json!((saved + 1) * 60));
}

#[test]
fn stopping_leaves_a_backup() {
    let mut evening = Evening::new();
    evening.site.stop();
    let backups = evening.site.folder.as_ref().unwrap().path().join("backups");
    let backup = silvercord_store::Reader::open(&backups.read_dir().unwrap().next().unwrap().unwrap().path()).unwrap();
    assert_eq!(backup.tables().unwrap()[0].name.as_str(), "Friday");
}

#[test]
fn on_a_full_disk_an_adventure_is_refused_with_the_cause() {
    let evening = Evening::new().restart(|store| store.simulate_full_disk(true).unwrap());
    let host = Client::new(&evening.site.url, &evening.site.host.credential);
    let mut starts = (0..99).map(|_| host.send("POST", "/pages/adventures/astral", ""));
    assert_eq!(starts.find(|answer| answer.status != 200).unwrap().refusal(), "424 storage");
    assert_eq!(evening.sam.watch("").1["view"]["you"], "Sam");
}
