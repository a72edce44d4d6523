//! Joining, leaving and getting a seat back.

use std::io::{Read, Write};

use serde_json::json;
use silvercord_web::Settings;

use crate::client::{ATTACK, Client, Evening, Site, text};

#[test]
fn nobody_takes_a_seat_by_typing_its_name() {
    let evening = Evening::new();
    evening.referee.play(&["seat Kim"]);
    for name in ["Sam", " sAM ", "Ｓａｍ", "Kim", "Referee"] {
        assert_eq!(evening.join(name).refusal(), "409 name-taken");
    }
    assert_eq!(evening.join("").refusal(), "400 bad-request");
    assert_eq!(evening.holder(evening.join("--force")).get("/view").ok()["you"], "--force");
}

#[test]
fn a_removed_player_is_out_at_once_and_their_name_brings_back_nothing() {
    let evening = Evening::new();
    evening.referee.play(&["whisper Sam For the first Sam."]);
    let (mut socket, _) = evening.sam.watch("");
    evening.referee.play(&["unseat Sam", "narrate Too late.", "undo"]);
    assert_eq!(socket.closing(), (0, Some(4401)));
    assert_eq!(evening.sam.get("/view").refusal(), "401 unauthorized");

    let namesake = evening.holder(evening.join("Sam"));
    assert!(!namesake.get("/log").body.contains("first Sam"));
    assert_eq!(namesake.say(ATTACK).status / 100, 4);
}

#[test]
fn a_seat_given_back_keeps_its_log_and_kills_the_lost_phone() {
    let evening = Evening::new();
    let (mut lost, _) = evening.sam.watch("");
    let log = evening.sam.get("/log").ok();
    let found = evening.holder(evening.referee.post("/seat-token", json!({ "name": "sam" })));
    assert_eq!((lost.closing(), evening.sam.say(ATTACK).status), ((0, Some(4401)), 401));
    assert_eq!(found.get("/log").ok(), log);
    found.play(&[ATTACK]);

    // A browser is told by a close code, since to it a refused handshake looks like a network fault.
    assert_eq!(evening.sam.dial("").unwrap_err(), 401);
    assert_eq!(evening.sam.in_a_browser().dial("").unwrap().closing(), (0, Some(4401)));
}

#[test]
fn a_token_that_dies_while_its_request_is_on_the_way_does_nothing() {
    let evening = Evening::new();
    let (mut stream, body) = (evening.sam.connect(), json!({ "text": ATTACK }).to_string());
    let (id, token, length) = (text(&evening.keys["id"]), &evening.sam.credential, body.len());
    let head = format!("Host: a\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\nExpect: 100-continue");
    write!(stream, "POST /api/tables/{id}/commands HTTP/1.1\r\n{head}\r\nConnection: close\r\n\r\n").unwrap();
    let mut answer = String::new();
    (&stream).take("HTTP/1.1 100 Continue\r\n\r\n".len() as u64).read_to_string(&mut answer).unwrap();

    evening.referee.post("/seat-token", json!({ "name": "Sam" })).ok();
    stream.write_all(body.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 401"), "{answer}");
    assert_eq!(evening.doubts_hp(), 10);
}

#[test]
fn changing_the_invite_ends_the_old_one_and_the_join_code_but_no_seat() {
    let evening = Evening::new();
    let old = json!({ "invite": evening.keys["invite"] });
    assert_eq!(evening.stranger.post("/greeting", old.clone()).ok()["name"], "Friday");
    let new = evening.referee.post("/invite", json!({})).ok();

    assert_eq!(evening.join("Kim").refusal(), "403 bad-invite");
    assert_eq!(evening.stranger.post("/greeting", old).refusal(), "403 bad-invite");
    assert_eq!(evening.site.host.post("/join", json!({ "code": evening.site.join_code })).refusal(), "403 bad-invite");
    evening.stranger.post("/join", json!({ "invite": new["invite"], "name": "Kim" })).ok();
    evening.sam.play(&[ATTACK]);
}

#[test]
fn the_join_code_waits_for_a_table_and_follows_the_newest() {
    let site = Site::new(Settings::default());
    let follow = || Client::new(&site.url, "").post("/api/join", json!({ "code": site.join_code }));
    assert_eq!(follow().refusal(), "404 not-found");
    for name in ["Friday", "Sunday"] {
        let keys = site.host.post("/tables", json!({ "name": name })).ok();
        assert_eq!(follow().ok(), json!({ "id": keys["id"], "name": name, "invite": keys["invite"] }));
    }
}

#[test]
fn links_use_the_public_address_and_keep_their_secret_in_the_fragment() {
    let evening = Evening::with(Settings { public_url: "https://table.example".parse().ok(), ..Settings::default() });
    let (invite, screen) = (evening.referee.get("/invite").ok(), evening.referee.get("/screen").ok());
    let page = format!("https://table.example/t/{}", text(&evening.keys["id"]));
    assert_eq!(invite["link"], format!("{page}#invite={}", text(&evening.keys["invite"])));
    assert_eq!(screen["link"], format!("{page}#token={}", text(&screen["token"])));
    assert!(text(&invite["qr"]).contains("<svg") && invite["qr"] != screen["qr"]);
}

#[test]
fn the_screen_only_shows_and_its_token_can_be_changed() {
    let evening = Evening::new();
    let screen = evening.holder(evening.referee.get("/screen"));
    assert_eq!(screen.get("/view").ok()["role"], "screen");
    assert_eq!(screen.say("ooc Hello.").refusal(), "403 not-seated");
    evening.holder(evening.referee.post("/screen", json!({}))).get("/view").ok();
    assert_eq!(screen.get("/view").status, 401);
}

#[test]
fn a_seat_asked_for_by_name_goes_only_to_the_request_that_the_referee_allows() {
    let evening = Evening::new();
    let (stranger, invite) = (evening.site.visitor(&evening.keys, ""), text(&evening.keys["invite"]));
    let ask = |invite: &str, who: &str| {
        stranger.post("/seat-requests", json!({ "invite": invite, "name": "sam", "secret": who.repeat(16) }))
    };
    let decision = |number: &serde_json::Value, allow: bool| json!({ "name": "Sam", "number": number, "allow": allow });
    assert_eq!(ask("wrong", "a").refusal(), "403 bad-invite");
    assert_eq!(ask(invite, "").refusal(), "400 bad-request");
    let numbers = ["a", "b", "c", "d"].map(|who| ask(invite, who).ok()["number"].clone());
    assert_eq!(ask(invite, "e").refusal(), "429 too-many");
    assert_eq!(ask(invite, "b").ok(), json!({ "state": "waiting", "number": numbers[1] }));
    assert_eq!(evening.sam.get("/seat-requests").refusal(), "403 referee-only");
    assert_eq!(evening.sam.post("/seat-requests/answer", decision(&numbers[1], true)).refusal(), "403 referee-only");

    let left = evening.referee.post("/seat-requests/answer", decision(&numbers[0], false)).ok();
    assert_eq!(left["requests"].as_array().unwrap().len(), 3);
    evening.sam.get("/view").ok();
    evening.referee.post("/seat-requests/answer", decision(&numbers[1], true)).ok();
    assert_eq!(evening.referee.post("/seat-requests/answer", decision(&numbers[2], true)).refusal(), "404 not-found");
    assert_eq!(["a", "c"].map(|who| ask(invite, who).ok()["state"].clone()), ["declined", "declined"]);
    evening.holder(ask(invite, "b")).play(&[ATTACK]);
    assert_eq!(evening.sam.get("/view").status, 401);

    ask(invite, "f").ok();
    evening.referee.post("/invite", json!({})).ok();
    assert_eq!(evening.referee.get("/seat-requests").ok(), json!({ "requests": [] }));
}

#[test]
fn a_socket_gives_the_receipts_of_its_own_token_only() {
    let evening = Evening::new();
    let reply = evening.sam.with("idempotency-key", "made").say(ATTACK).ok();
    for (client, expected) in [(&evening.sam, Some(reply)), (&evening.referee, None)] {
        let (mut socket, _) = client.watch("");
        socket.0.send(br#"["made", "lost"]"#.to_vec().into()).unwrap();
        let receipts = &socket.next()["receipts"];
        assert_eq!(receipts["made"].as_str().map(|reply| serde_json::from_str(reply).unwrap()), expected);
        assert!(receipts["lost"].is_null());
    }
}
