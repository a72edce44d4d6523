//! Managing tables with the host key, and the requests that a host answers.

use std::io::{ErrorKind, Write};

use serde_json::json;

use crate::client::{ATTACK, Client, Evening, eventually, text};

#[test]
fn a_referee_who_lost_the_token_gets_it_again_after_a_restart() {
    let evening = Evening::new().restart(|_| {});
    let host = &evening.site.host;
    let id = host.get("/tables").ok()["tables"][0]["id"].clone();
    assert_eq!(host.get(&format!("/tables/{}", text(&id))).ok(), evening.keys);
    assert_eq!(host.get("/tables/nonsense").refusal(), "404 not-found");
}

#[test]
fn a_table_can_be_renamed_but_not_onto_another() {
    let evening = Evening::new();
    let (host, path) = (&evening.site.host, format!("/tables/{}", text(&evening.keys["id"])));
    assert_eq!(host.post("/tables", json!({ "name": "friday" })).ok()["name"], "friday 2");
    assert_eq!(host.send("PATCH", &path, r#"{"name": "Sunday"}"#).ok()["name"], "Sunday");
    assert_eq!(evening.sam.say("recap").ok()["text"][0], "# Sunday");

    host.post("/tables", json!({ "name": "Friday" })).ok();
    assert_eq!(host.send("PATCH", &path, r#"{"name": "Friday"}"#).refusal(), "409 name-taken");
}

#[test]
fn a_deleted_table_is_shut_and_comes_back_with_its_seats() {
    let evening = Evening::new();
    let (host, path) = (&evening.site.host, format!("/tables/{}", text(&evening.keys["id"])));
    let (view, (mut socket, _)) = (evening.sam.get("/view").ok(), evening.sam.watch(""));
    let listed = host.send("DELETE", &path, "").ok();
    assert_eq!((&listed["tables"], &listed["deleted"][0]["name"]), (&json!([]), &json!("Friday")));
    assert_eq!((socket.closing(), evening.sam.say(ATTACK).status), ((0, Some(4401)), 401));
    assert_eq!(evening.join("Kim").refusal(), "403 bad-invite");

    assert_eq!(host.post(&format!("{path}/undelete"), json!({})).ok(), evening.keys);
    assert_eq!(evening.sam.get("/view").ok(), view);
}

#[test]
fn an_export_restores_beside_its_table_and_never_over_it() {
    let evening = Evening::new();
    let (host, export) = (&evening.site.host, evening.referee.get("/export").body);
    assert_eq!(host.send("POST", "/restore", &export).refusal(), "409 name-taken");
    assert_eq!(host.send("POST", "/restore?name=Copy", &export[..export.len() / 2]).refusal(), "400 bad-value");

    let keys = host.send("POST", "/restore?name=Copy", &export).ok();
    let referee = evening.site.visitor(&keys, text(&keys["referee_token"]));
    assert_eq!(referee.get("/view").ok(), evening.referee.get("/view").ok());
    assert_eq!(evening.site.visitor(&keys, &evening.sam.credential).get("/view").status, 401);
    let sam = referee.post("/seat-token", json!({ "name": "Sam" })).ok();
    assert_eq!(evening.site.visitor(&keys, text(&sam["token"])).get("/log").ok(), evening.sam.get("/log").ok());
}

#[test]
fn odds_the_log_and_the_bestiary_are_answered() {
    let evening = Evening::new();
    assert_eq!(evening.referee.say("odds").ok()["odds"]["method"], "exact");
    assert_eq!(evening.sam.say("odds").refusal(), "403 numbers-hidden");
    assert!(evening.sam.say("log").body.contains("Sam plays Mira"));

    let monster = evening.referee.say("bestiary").ok()["bestiary"][0]["name"].clone();
    let (mut socket, _) = evening.sam.watch("");
    evening.referee.play(&[&format!("summon {}", text(&monster))]);
    assert_eq!(socket.next()["view"]["beings"][2]["name"], monster);
}

#[test]
fn a_leaked_referee_token_can_be_changed() {
    let evening = Evening::new();
    let keys =
        evening.site.visitor(&evening.keys, &evening.site.host.credential).post("/referee-token", json!({})).ok();
    assert_eq!(evening.referee.get("/view").status, 401);
    evening.site.visitor(&keys, text(&keys["referee_token"])).play(&[ATTACK]);
}

/// Left to run, these odds would outlast the client's patience many times over.
#[test]
fn long_odds_show_progress_hold_up_nobody_and_end_when_their_caller_goes() {
    let evening = Evening::new();
    evening.referee.play(&["character Giant --level 30 --int 18 --wis 18 --cha 18", "project Giant --by magic"]);
    evening.referee.play(&["monster Titan --hd 30"]);
    let (id, token) = (text(&evening.keys["id"]), &evening.referee.credential);
    let (mut caller, body) = (evening.referee.connect(), json!({ "text": "odds --simulate 10000000" }).to_string());
    let head = format!("Host: a\r\nAuthorization: Bearer {token}\r\nContent-Length: {}", body.len());
    write!(caller, "POST /api/tables/{id}/commands HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
    let progress = |client: &Client| client.on_pages().get("/progress").ok().as_f64();
    eventually(|| progress(&evening.referee).is_some_and(|share| share > 0.0));
    evening.sam.play(&["ooc Still thinking?"; 20]);
    evening.sam.play(&["chances 2d6"; 3]);
    assert_eq!(progress(&evening.sam), None);

    caller.set_nonblocking(true).unwrap();
    assert_eq!(caller.peek(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    drop(caller);
    eventually(|| progress(&evening.referee).is_none());
    evening.sam.play(&["chances 2d6"]);
}
