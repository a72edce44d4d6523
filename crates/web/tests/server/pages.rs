//! What the server offers to pages, tried with small pages of the test's own.

use std::time::Duration;

use axum::Router;
use axum::routing::{get, post};
use serde_json::json;
use silvercord_rules::Command;
use silvercord_web::{Body, Feed, IdempotencyKey, Pages, Settings, Update, Visitor};

use crate::client::{ATTACK, Client, Evening};

struct Echo;

impl Feed for Echo {
    fn update(&mut self, update: &Update) -> Option<String> {
        let log: Vec<_> = update.passages.iter().map(|it| it.passage.lines[0].text.as_str()).collect();
        assert!(!log.contains(&"A bug.") || update.reset, "this feed has a bug, on purpose");
        Some(json!({ "name": update.name, "connected": update.connected, "log": log }).to_string())
    }

    fn receive(&mut self, message: &str, now: &Update) -> Option<String> {
        Some(json!([message, now.view.you]).to_string())
    }

    fn heartbeat(&self) -> Option<&'static str> {
        Some("0")
    }
}

fn with_pages(settings: Settings) -> Evening {
    let all = async |visitor: Visitor, key: IdempotencyKey, Body(lines): Body<Vec<Command>>| {
        visitor.command_all("Some lines.".into(), key, |_| lines).await
    };
    let routes = Router::new()
        .route("/", get(async || "A page. ".repeat(99)))
        .route(
            "/api/tables/{id}/ask",
            post(async |visitor: Visitor, Body(line): Body<Command>| {
                visitor.ask(line, silvercord_odds::Depth::Answer).await
            }),
        )
        .route("/api/tables/{id}/all", post(all));
    Evening::with(Settings { pages: Some(Pages { routes, feed: || Box::new(Echo) }), ..settings })
}

#[test]
fn pages_are_compressed_and_open_from_a_link_on_another_site() {
    let evening = with_pages(Settings::default());
    let browser =
        Client::new(&evening.site.url, "").with("accept-encoding", "gzip").with("sec-fetch-site", "cross-site");
    let page = browser.with("sec-fetch-mode", "navigate").get("/");
    assert_eq!((page.status, page.headers["content-encoding"].to_str().unwrap()), (200, "gzip"));
    assert_eq!(browser.with("sec-fetch-mode", "no-cors").get("/").status, 403);
}

#[test]
fn only_the_referees_page_learns_who_is_connected() {
    let evening = with_pages(Settings::default());
    let kim = evening.holder(evening.join("Kim"));
    let (mut page, _) = evening.referee.watch("?feed=page");
    let others = [evening.referee.watch(""), evening.referee.watch("?feed=page&as=Sam"), kim.watch("?feed=page")];
    assert_eq!((&page.next()["connected"], &others[2].1["connected"]), (&json!(["Kim"]), &json!([])));

    let phone = evening.sam.watch("");
    assert_eq!(page.next()["connected"], json!(["Sam", "Kim"]));
    drop(phone);
    assert_eq!(page.next()["connected"], json!(["Kim"]));
    evening.referee.play(&["ooc First."]);
    others.into_iter().for_each(|(mut socket, _)| assert!(socket.next().to_string().contains("First.")));
}

#[test]
fn a_page_feed_hears_its_client_and_a_new_name_but_no_secret() {
    let evening = with_pages(Settings::default());
    let (mut page, _) = evening.sam.watch("?feed=page");
    evening.referee.play(&["monster Lurker --hd 1 --hidden"]);
    page.0.send("Hello".into()).unwrap();
    assert_eq!(page.next(), json!(["Hello", "Sam"]));

    evening.site.visitor(&evening.keys, &evening.site.host.credential).send("PATCH", "", r#"{"name": "Sunday"}"#).ok();
    assert_eq!(page.next()["name"], "Sunday");
}

#[test]
fn a_page_gets_a_heartbeat_that_it_can_see() {
    let evening = with_pages(Settings { heartbeat: Duration::from_millis(50), ..Settings::default() });
    assert_eq!(evening.sam.watch("?feed=page").0.next(), 0);
}

#[test]
fn the_join_code_follows_the_table_that_the_referee_opens_and_not_one_that_reconnects() {
    let evening = with_pages(Settings::default());
    let leads_to = || evening.site.host.post("/join", json!({ "code": evening.site.join_code })).ok()["name"].clone();
    evening.site.host.post("/tables", json!({ "name": "Sunday" })).ok();
    drop([evening.referee.watch("?feed=page&after=1"), evening.sam.watch("?feed=page")]);
    assert_eq!(leads_to(), "Sunday");
    evening.referee.watch("?feed=page");
    assert_eq!(leads_to(), "Friday");
}

#[test]
fn asking_never_changes_the_table() {
    let evening = with_pages(Settings::default());
    let preview = json!("attack Mira Doubt self --preview");
    assert!(evening.referee.post("/ask", preview.clone()).ok()["chance"].is_number());
    assert!(!evening.referee.post("/ask?as=Sam", preview).body.contains("\"chance\":0"));
    assert_eq!(evening.referee.post("/ask", json!("odds")).ok()["odds"]["method"], "exact");
    assert_eq!(evening.referee.post("/ask", json!(ATTACK)).refusal(), "400 syntax");
    assert_eq!(evening.referee.post("/ask", json!("undo")).refusal(), "400 syntax");
    assert_eq!(evening.doubts_hp(), 10);
}

#[test]
fn a_batch_is_the_referees_and_happens_whole_and_once() {
    let evening = with_pages(Settings::default());
    let lines = json!(["harm Doubt 1", "harm Doubt 2"]);
    assert_eq!(evening.sam.post("/all", lines.clone()).refusal(), "403 referee-only");
    assert!(evening.referee.post("/all", json!(["harm Doubt 1", "harm Nobody 1"])).body.contains("harm Nobody 1"));
    let once = evening.referee.with("idempotency-key", "k");
    assert_eq!(once.post("/all", lines.clone()).ok(), once.post("/all", lines).ok());
    assert_eq!(evening.doubts_hp(), 7);
}

#[test]
fn a_panic_refuses_its_command_and_the_server_plays_on() {
    let evening = with_pages(Settings::default());
    let ((mut page, _), passages) = (evening.sam.watch("?feed=page"), evening.sam.passages());
    assert_eq!(evening.referee.say("narrate A bug.").refusal(), "503 unavailable");
    assert_eq!((page.closing(), evening.sam.passages()), ((0, Some(4503)), passages));
    evening.sam.play(&[ATTACK]);
    assert_eq!(evening.restart(|_| {}).doubts_hp(), 9);
}
