//! Roles, other sites and limits.

use std::io::{Read, Write};
use std::time::Duration;

use serde_json::json;
use silvercord_web::{Settings, limits};

use crate::client::{ATTACK, Client, Evening, text};

/// It walks the OpenAPI description, so a new route is covered as soon as it is declared.
#[test]
fn every_route_refuses_every_credential_but_its_own() {
    let evening = Evening::new();
    let elsewhere = evening.site.host.post("/tables", json!({ "name": "Sunday" })).ok();
    let screen = evening.holder(evening.referee.get("/screen"));
    let credentials: [(&str, &[&str]); 8] = [
        ("", &[]),
        ("0123456789abcdef0123456789abcdef", &[]),
        (text(&evening.keys["invite"]), &[]),
        (text(&elsewhere["referee_token"]), &[]),
        (&evening.site.host.credential, &["host_key"]),
        (&evening.referee.credential, &["referee", "token"]),
        (&evening.sam.credential, &["token"]),
        (&screen.credential, &["token"]),
    ];
    let (api, mut refused) = (evening.site.host.get("/openapi.json").ok(), 0);
    for (path, operations) in api["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let Some(needed) = operation["security"][0].as_object().and_then(|it| it.keys().next()) else { continue };
            for (credential, _) in credentials.iter().filter(|(_, grants)| !grants.contains(&needed.as_str())) {
                let (method, path) = (method.to_uppercase(), path.replace("{id}", text(&evening.keys["id"])));
                let answer = Client::new(&evening.site.url, credential).send(&method, &path, "");
                assert!(matches!(answer.status, 401 | 403), "{method} {path}: {answer:?}");
                refused += 1;
            }
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn the_description_refers_only_to_what_it_defines() {
    let api = Evening::new().site.host.get("/openapi.json");
    let references: Vec<_> = api.body.split(r##""$ref":"#"##).skip(1).flat_map(|rest| rest.split('"').next()).collect();
    assert!(!references.is_empty() && references.iter().all(|pointer| api.json().pointer(pointer).is_some()));
    let parameters = &api.json()["paths"]["/api/tables/{id}/commands"]["post"]["parameters"];
    assert_eq!([&parameters[0]["name"], &parameters[1]["name"]], ["id", "Idempotency-Key"]);
}

#[test]
fn other_sites_are_refused_even_with_a_token() {
    let evening = Evening::new();
    let own_host = evening.site.url.rsplit_once(':').unwrap().0;
    let foreign =
        [("origin", "https://evil.example"), ("origin", "null"), ("origin", own_host), ("sec-fetch-site", "same-site")];
    for (header, value) in foreign {
        assert_eq!(evening.sam.with(header, value).say(ATTACK).refusal(), "403 cross-site");
        assert_eq!(evening.sam.in_a_browser().with(header, value).dial("").unwrap_err(), 403);
    }
    assert_eq!(evening.doubts_hp(), 10);
    evening.sam.with("origin", &evening.site.url).play(&[ATTACK]);
}

#[test]
fn the_servers_own_pages_work_behind_a_proxy_that_rewrites_the_host() {
    let evening = Evening::with(Settings { public_url: "https://table.example".parse().ok(), ..Settings::default() });
    evening.sam.in_a_browser().with("origin", "https://table.example").watch("");
    let other_name = evening.sam.with("origin", "https://other.example");
    other_name.with("x-forwarded-host", "other.example").play(&[ATTACK]);
    other_name.with("sec-fetch-site", "same-origin").play(&[ATTACK]);
}

#[test]
fn a_default_port_in_an_address_makes_no_difference() {
    let public_url = "https://table.example:443".parse().ok();
    let evening = Evening::with(Settings { public_url, ..Settings::default() });
    let socket = evening.sam.in_a_browser();
    socket.with("origin", "https://table.example").watch("");
    socket.with("origin", "https://other.example").with("x-forwarded-host", "other.example:443").watch("");
    assert_eq!(socket.with("origin", "https://table.example:8443").dial("").unwrap_err(), 403);
}

#[test]
fn a_seated_page_can_vouch_for_the_origin_that_a_proxy_hides() {
    let (evening, origin) = (Evening::new(), "http://table.example");
    let socket = evening.sam.in_a_browser().with("origin", origin);
    let vouch = |who: &Client| who.on_pages().with("origin", origin).with("silvercord-origin", origin);
    assert_eq!(vouch(&evening.stranger).send("POST", "/origin", "").status, 401);
    assert_eq!(socket.dial("").unwrap_err(), 403);
    let preflight = evening.stranger.on_pages().with("origin", origin).send("OPTIONS", "/origin", "");
    assert!(preflight.status == 403 && !preflight.headers.contains_key("access-control-allow-origin"));

    assert_eq!(vouch(&evening.sam).send("POST", "/origin", "").status, 200);
    socket.watch("");
}

#[test]
fn every_answer_has_the_protective_headers_and_no_cookie() {
    let evening = Evening::new();
    let answers = [
        evening.sam.get("/view"),
        evening.join("Kim"),
        evening.stranger.get("/view"),
        evening.sam.get("/nothing"),
        evening.sam.send("PUT", "/view", ""),
        evening.sam.with("origin", "null").get("/view"),
    ];
    assert_eq!(answers.each_ref().map(|answer| answer.status), [200, 200, 401, 404, 405, 403]);
    for headers in answers.map(|answer| answer.headers) {
        assert!(headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self';"));
        assert_eq!([&headers["referrer-policy"], &headers["x-content-type-options"]], ["no-referrer", "nosniff"]);
        assert!(headers["cache-control"] == "no-store" && !headers.contains_key("set-cookie"));
    }
}

#[test]
fn a_body_past_the_limit_is_refused_before_it_is_sent() {
    let evening = Evening::new();
    let (mut stream, mut answer) = (evening.stranger.connect(), String::new());
    write!(stream, "POST /api/join HTTP/1.1\r\nHost: a\r\nContent-Length: {}\r\n\r\n", limits::BODY_BYTES + 1).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("too-large"), "{answer}");
}

#[test]
fn headers_are_taken_up_to_the_limit_and_no_further() {
    let evening = Evening::new();
    for (length, status) in [(limits::HEAD_BYTES, "200"), (limits::HEAD_BYTES + 1, "431"), (33_000, "431")] {
        let (start, mut stream, mut answer) = ("GET / HTTP/1.1\r\nHost: a\r\nX: ", evening.stranger.connect(), [0; 12]);
        stream.write_all(format!("{start}{}\r\n\r\n", "x".repeat(length - start.len() - 4)).as_bytes()).unwrap();
        stream.read_exact(&mut answer).unwrap();
        assert_eq!(str::from_utf8(&answer[9..]), Ok(status), "{length}");
    }
}

#[test]
fn a_body_that_stops_arriving_is_timed_out_on_every_kind_of_route() {
    let patience = Duration::from_secs(1);
    let evening = Evening::with(Settings { patience, ..Settings::default() });
    let (id, referee) = (text(&evening.keys["id"]), &evening.referee.credential);
    let routes = [
        (format!("/api/tables/{id}/commands"), referee),
        (format!("/pages/{id}/import?to=preview"), referee),
        ("/api/restore".to_owned(), &evening.site.host.credential),
    ];
    let stalled = routes.map(|(path, credential)| {
        let mut stream = evening.stranger.connect();
        let headers = "Host: a\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 999";
        write!(stream, "POST {path} HTTP/1.1\r\nAuthorization: Bearer {credential}\r\n{headers}\r\n\r\n--b\r\n")
            .unwrap();
        stream
    });
    for mut stream in stalled {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 408") && answer.contains("timed-out"), "{answer}");
    }
}

#[test]
fn a_flood_from_a_stranger_is_limited_and_shuts_out_nobody_else() {
    let evening = Evening::with(Settings { stranger_period: Duration::MAX, ..Settings::default() });
    let from = |who: &Client, address| who.with("x-forwarded-for", &format!("198.51.100.1, {address}"));
    let (flooder, guess) = (from(&evening.stranger, "2001:db8::1"), json!({ "invite": "guess", "name": "Kim" }));
    let refusals = (0..=limits::STRANGER_REFUSALS).map(|_| flooder.post("/join", guess.clone()).refusal());
    let (before, last) = refusals.enumerate().find(|(_, refusal)| refusal != "403 bad-invite").unwrap();
    assert!(before == limits::STRANGER_REFUSALS as usize && last == "429 too-many", "{before} {last}");

    let sam = from(&evening.sam, "2001:db8::1");
    sam.play(&["ooc Still here."]);
    from(&evening.sam.in_a_browser(), "2001:db8::1").watch("");
    assert_eq!(from(&Client::new(&evening.site.url, ""), "2001:db8::1").get("/assets/table.js").status, 200);
    from(&evening.stranger, "192.0.2.7").post("/join", json!({ "invite": evening.keys["invite"], "name": "Kim" })).ok();
}

#[test]
fn bad_input_gets_a_refusal_in_the_usual_shape() {
    let evening = Evening::new();
    let sam = &evening.sam;
    assert_eq!(sam.say(&format!("ooc {}", "x".repeat(20_000))).refusal(), "400 limit");
    assert_eq!(sam.with("idempotency-key", &"k".repeat(256)).say(ATTACK).refusal(), "400 bad-request");
    for body in ["", "{", "[]", r#"{"text": 3}"#, r#"{"text": "show", "seen": -1}"#, &"[".repeat(9_999)] {
        assert_eq!(sam.send("POST", "/commands", body).refusal(), "400 bad-request");
    }
    for line in ["", "# A comment", "ooc One\nharm Doubt 1", "ooc \u{1b}[2J"] {
        assert!(sam.say(line).refusal().starts_with("400"), "{line}");
    }
    for query in ["?before=x", "?before=1&after=1", "?as="] {
        assert_eq!(sam.get(&format!("/log{query}")).refusal(), "400 bad-request");
    }
}

#[test]
fn a_flood_from_one_seat_is_refused_and_the_others_play_on() {
    // Even a slow machine outruns this rate.
    let evening = Evening::with(Settings { player_rate: 1, ..Settings::default() });
    let refused = (0..100).map(|_| evening.sam.get("/log?limit=0")).find(|it| it.status != 400);
    assert_eq!(refused.unwrap().refusal(), "429 too-many");
    evening.holder(evening.join("Kim")).play(&["ooc Still here."]);
    (0..100).for_each(|_| assert_eq!(evening.referee.get("/log?limit=0").status, 400));
}

#[test]
fn sockets_and_their_messages_are_limited() {
    let evening = Evening::new();
    let mut sockets: Vec<_> = (0..limits::SOCKETS_PER_TOKEN).map(|_| evening.sam.watch("").0).collect();
    assert_eq!(evening.sam.dial("").unwrap_err(), 429);
    evening.referee.watch("");

    sockets[0].0.send("x".repeat(limits::MESSAGE_BYTES + 1).into()).unwrap();
    assert_eq!(sockets[0].closing(), (0, Some(4413)));
    evening.sam.watch("");
}

#[test]
fn thousands_of_idle_connections_do_not_shut_out_a_player() {
    let evening = Evening::with(Settings { patience: Duration::from_secs(3600), ..Settings::default() });
    // Both ends of every connection are in this process.
    rlimit::increase_nofile_limit(4 * limits::CONNECTIONS as u64).unwrap();
    let mut idle = Vec::new();
    while idle.len() < limits::CONNECTIONS + 50 {
        idle.extend((0..50).map(|_| evening.stranger.connect()));
        // Connections are accepted in order, so an answer on a new one means that a slow machine has caught up.
        assert_eq!(Client::new(&evening.site.url, "").get("/assets/icon.svg").status, 200);
    }

    let (_, opening) = evening.sam.watch("");
    assert_eq!(opening["view"]["you"], "Sam");
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0, "the oldest gave way");
}
