//! Nothing is applied twice, and undo takes back what the referee meant.

use serde_json::json;

use crate::client::{ATTACK, Evening};

#[test]
fn a_double_tap_is_one_move() {
    let evening = Evening::new();
    let (mut socket, _) = evening.referee.watch("");
    let taps = [(); 8].map(|()| evening.sam.with("idempotency-key", "tap"));
    let answers = taps.map(|tap| std::thread::spawn(move || tap.say(ATTACK).ok())).map(|tap| tap.join().unwrap());
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    assert_eq!((evening.doubts_hp(), socket.drain(&evening.referee).len()), (json!(9), 1));
}

#[test]
fn a_retry_gets_the_first_answer_even_after_an_undo_and_a_restart() {
    let evening = Evening::new();
    let first = evening.sam.with("idempotency-key", "k").say(ATTACK);
    evening.referee.play(&["undo"]);
    let evening = evening.restart(|_| {});
    let retry = evening.sam.with("idempotency-key", "k").say(ATTACK);
    assert_eq!((retry.status, retry.body, evening.doubts_hp()), (200, first.body, json!(10)));
}

#[test]
fn a_key_belongs_to_one_text_and_one_token_and_only_once_it_changed_something() {
    let evening = Evening::new();
    let [sam, referee] = [&evening.sam, &evening.referee].map(|client| client.with("idempotency-key", "k"));
    assert_eq!(sam.say("harm Doubt 1").refusal(), "403 referee-only");
    sam.play(&["show", ATTACK]);
    assert_eq!(sam.say("ooc Something else.").refusal(), "422 key-reused");
    referee.play(&[ATTACK]);
    assert_eq!(evening.doubts_hp(), 8);
}

#[test]
fn a_retried_new_table_adventure_or_restore_makes_one_table() {
    let evening = Evening::new();
    let (host, export) = (&evening.site.host, evening.referee.get("/export").body);
    let requests = [
        (host.clone(), "/tables", r#"{"name": "Saturday"}"#),
        (host.on_pages(), "/adventures/astral", ""),
        (host.clone(), "/restore?name=Copy", &export),
    ];
    for (client, path, body) in &requests {
        let [first, retry] = [(); 2].map(|()| client.with("idempotency-key", path).send("POST", path, body).ok());
        assert_eq!(first, retry);
    }
    assert_eq!(host.get("/tables").ok()["tables"].as_array().unwrap().len(), 1 + requests.len());
}

#[test]
fn a_retried_join_gets_the_same_seat_and_a_namesake_does_not() {
    let evening = Evening::new();
    let body = json!({ "invite": evening.keys["invite"], "name": "Kim" });
    let first = evening.stranger.with("idempotency-key", "phone").post("/join", body.clone()).ok();
    let evening = evening.restart(|_| {});
    assert_eq!(evening.stranger.with("idempotency-key", "phone").post("/join", body.clone()).ok(), first);
    assert_eq!(evening.stranger.with("idempotency-key", "other").post("/join", body).refusal(), "409 name-taken");
    assert_eq!(evening.referee.get("/view").ok()["seats"].as_array().unwrap().len(), 2);
}

#[test]
fn a_stale_second_tab_cannot_repeat_a_move() {
    let evening = Evening::new();
    let seen = evening.sam.passages();
    let send = |line, seen| evening.sam.post("/commands", json!({ "text": line, "seen": seen }));
    let first_tab = send(ATTACK, json!(seen)).ok();

    let second_tab = send("ooc Is it my turn?", json!(seen)).ok();
    assert_eq!(send(ATTACK, second_tab["seen"].clone()).refusal(), "409 stale");
    send(ATTACK, first_tab["seen"].clone()).ok();
    assert_eq!(evening.doubts_hp(), 8);
}

#[test]
fn an_undo_that_races_a_players_move_is_refused() {
    let evening = Evening::new();
    evening.referee.play(&["harm Doubt 3"]);
    let (entry, seen) = (evening.referee.get("/view").ok()["undo"].clone(), evening.referee.passages());
    evening.sam.play(&[ATTACK]);
    assert_eq!(evening.referee.say(&format!("undo --entry {entry}")).refusal(), "409 stale");
    assert_eq!(evening.referee.post("/commands", json!({ "text": "undo", "seen": seen })).refusal(), "409 stale");
    assert_eq!(evening.doubts_hp(), 6);

    evening.sam.play(&["ooc Talk does not get in its way."]);
    evening.referee.post("/commands", json!({ "text": "undo", "seen": seen + 1 })).ok();
    assert_eq!(evening.doubts_hp(), 7);
}

#[test]
fn a_forms_fields_stay_the_words_that_they_were() {
    let evening = Evening::new();
    let fields = json!([["name", "Mira"], ["victim", "Doubt"], ["axis", "self"], ["--edge", ""], ["--dice", "20"]]);
    evening.sam.post("/commands", json!({ "command": "attack", "fields": fields })).ok();
    assert_eq!(evening.doubts_hp(), 9);

    let fields = json!([["name", "Imp\" --hidden"], ["--hd", "1"]]);
    evening.referee.post("/commands", json!({ "command": "monster", "fields": fields })).ok();
    assert_eq!(evening.sam.get("/view").ok()["beings"][2]["name"], "Imp\" --hidden");
    assert_eq!(evening.sam.post("/commands", json!({})).refusal(), "400 bad-request");
}
