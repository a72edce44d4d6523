//! Sockets: what they push, and how they fail.

use std::io::Read;
use std::time::Duration;

use serde_json::{Value, json};
use silvercord_rules::Viewer;
use silvercord_store::Playable;
use silvercord_web::{Settings, limits};

use crate::client::{ATTACK, Evening, numbers};

/// What docs/api.md tells a client to do with a message.
fn apply(view: &mut Value, message: &Value) {
    if let Some(whole) = message.get("view") {
        *view = whole.clone();
    }
    for (index, being) in message["beings"].as_object().into_iter().flatten() {
        view["beings"][index.parse::<usize>().unwrap()] = being.clone();
    }
    for field in ["undo", "redo"] {
        view.as_object_mut().unwrap().remove(field);
        view.as_object_mut().unwrap().extend(message.get(field).map(|value| (field.to_owned(), value.clone())));
    }
}

#[test]
fn each_command_is_one_message_and_the_messages_add_up_to_the_view_and_the_log() {
    let evening = Evening::new();
    let lines = [ATTACK, "ooc Ha!", "monster Imp --hd 1", "undo", "redo", "wait 1h", "reveal Doubt --numbers", "undo"];
    for viewer in [&evening.sam, &evening.referee] {
        let (mut socket, opening) = viewer.watch("");
        let (mut view, mut log) = (opening["view"].clone(), opening["log"].as_array().unwrap().clone());
        for line in lines.iter().chain(&["remove Imp"]) {
            evening.referee.play(&["show", "attack Mira Doubt self --preview", line]);
            evening.referee.say("attack Nobody").refusal();
            let message = socket.next();
            apply(&mut view, &message);
            log.extend(message["log"].as_array().unwrap().clone());
            assert_eq!(
                (&view, &json!(log)),
                (&viewer.get("/view").ok(), &viewer.get("/log").ok()["passages"]),
                "{line}"
            );
        }
        assert_eq!(socket.drain(&evening.referee).len(), 0);
    }
}

#[test]
fn commands_that_share_a_commit_are_still_pushed_one_by_one_and_in_order() {
    let evening = Evening::new();
    let (mut socket, _) = evening.sam.watch("");
    let seen = evening.sam.passages();
    let scripts = [(); 8].map(|()| evening.referee.clone());
    let scripts = scripts.map(|script| std::thread::spawn(move || script.play(&["wait 1m"; 20])));
    scripts.into_iter().for_each(|script| script.join().unwrap());

    let pushed = socket.drain(&evening.referee);
    let steps: Vec<_> = pushed.iter().map(|it| (numbers(&it["log"]), it["view"]["clock"].as_u64().unwrap())).collect();
    assert_eq!(steps, Vec::from_iter((1..=160).map(|step| (vec![seen + step], step * 60))));
}

#[test]
fn a_phone_that_comes_back_catches_up() {
    let evening = Evening::new();
    let seen = evening.sam.passages();
    evening.referee.play(&[ATTACK, "note Doubt Unseen.", ATTACK]);
    let (_, opening) = evening.sam.in_a_browser().watch(&format!("?after={seen}"));
    assert_eq!((numbers(&opening["log"]), opening.get("reset")), (vec![seen + 1, seen + 2], None));
    assert_eq!(opening["view"], evening.sam.get("/view").ok());

    let (_, opening) = evening.sam.watch("?after=999");
    assert_eq!((numbers(&opening["log"]), &opening["reset"]), (Vec::from_iter(1..=seen + 2), &json!(true)));
}

#[test]
fn heartbeats_keep_a_live_socket_and_end_a_dead_one() {
    let evening = Evening::with(Settings { heartbeat: Duration::from_millis(200), ..Settings::default() });
    let ((mut awake, _), (mut locked, _)) = (evening.sam.watch(""), evening.sam.watch(""));
    (0..limits::MISSED_HEARTBEATS + 2).for_each(|_| assert!(awake.0.read().unwrap().is_ping()));
    assert_eq!(awake.drain(&evening.referee).len(), 0);

    let mut unanswered = Vec::new();
    locked.0.get_mut().read_to_end(&mut unanswered).unwrap();
    assert!(unanswered.ends_with(b"timed-out"), "{unanswered:?}");
}

#[test]
fn a_stalled_client_is_dropped_and_holds_up_nobody() {
    const MOVES: usize = 100;
    let evening = Evening::new();
    // About 200 kB of view, so that the moves are more than the system's own buffers take.
    evening.referee.play(&[&format!("spirit Wisp --rank 1 --essence 1 --count 40 {}", influences(25))]);
    let ((mut stalled, _), (mut healthy, _)) = (evening.referee.watch(""), evening.sam.watch(""));
    for _ in 0..MOVES {
        evening.referee.play(&["wait 1s"]);
        healthy.next();
    }
    let (received, code) = stalled.closing();
    assert!(received < MOVES && code == Some(4429), "{received} {code:?}");
}

fn influences(count: usize) -> String {
    (0..count).map(|index| format!("--influence {index:x>199} ")).collect()
}

#[test]
fn a_long_log_pages_without_repeats_while_it_grows() {
    let evening = Evening::new().restart(|store| {
        let mut table = store.table(store.tables().unwrap()[0].id).unwrap();
        for line in ["narrate And then.", "roll 1d6 --secret"].repeat(1100) {
            table.play(Viewer::Referee, line).unwrap();
        }
        table.commit().unwrap();
    });
    let total = evening.sam.passages();
    let mut read = numbers(&evening.sam.get("/log").ok()["passages"]);
    assert_eq!(read.len() as u64, limits::USUAL_PAGE);
    while read[0] > 1 {
        evening.referee.play(&["narrate Meanwhile."]);
        read.splice(..0, numbers(&evening.sam.get(&format!("/log?before={}&limit=300", read[0])).ok()["passages"]));
    }
    assert_eq!(read, Vec::from_iter(1..=total));
    assert_eq!(numbers(&evening.sam.get("/log?after=7&limit=2").ok()["passages"]), [8, 9]);
    assert_eq!(evening.sam.get("/log?limit=1001").refusal(), "400 limit");

    let (_, opening) = evening.sam.watch("?after=0");
    assert_eq!((numbers(&opening["log"]).len() as u64, &opening["reset"]), (limits::USUAL_PAGE, &json!(true)));
}
