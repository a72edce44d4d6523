//! What the host changes from the first page. The tunnel's program is always a stand-in, which contacts nobody.

use std::net::TcpStream;

use serde_json::json;
use silvercord_web::Settings;

use crate::client::{Client, Evening, eventually, text};

fn act(evening: &Evening, action: &str) {
    let done = evening.site.host.on_pages().send("POST", &format!("/hosting/{action}"), "");
    assert_eq!(done.status, 200, "{}", done.body);
}

fn panel(evening: &Evening) -> String {
    evening.site.host.on_pages().get("/hosting").body
}

#[test]
fn only_the_host_can_see_or_change_the_hosting() {
    let evening = Evening::with(Settings { cloudflared: "no-such-program".into(), ..Settings::default() });
    let referee = Client::new(&format!("{}/pages", evening.site.url), &evening.referee.credential);
    for path in ["/hosting", "/warnings"] {
        assert_eq!(referee.get(path).refusal(), "401 unauthorized");
    }
    for action in ["open-lan", "open-tunnel", "close-tunnel", "stop"] {
        assert_eq!(referee.send("POST", &format!("/hosting/{action}"), "").refusal(), "401 unauthorized");
    }
}

/// Linux answers on all of 127.0.0.0/8, so a second loopback address can play the phone's part.
#[cfg(target_os = "linux")]
#[test]
fn phones_are_let_in_with_no_restart() {
    let evening = Evening::new();
    let (mut socket, _) = evening.sam.watch("");
    let beside = evening.site.url.replace("127.0.0.1", "127.0.0.2");
    assert!(TcpStream::connect(beside.trim_start_matches("http://")).is_err());
    assert!(panel(&evening).contains("Let phones join"));

    act(&evening, "open-lan");
    act(&evening, "open-lan");
    assert!(!["Let phones join", "has reached"].iter().any(|words| panel(&evening).contains(words)));
    let phone = Client::new(&evening.sam.base.replace(&evening.site.url, &beside), &evening.sam.credential);
    phone.play(&["ooc Hello."]);
    assert!(socket.next().to_string().contains("Hello."), "an open socket goes on");
    assert!(panel(&evening).contains("has reached"));
}

#[test]
fn the_host_can_stop_the_server() {
    let evening = Evening::new();
    let (mut socket, _) = evening.sam.watch("");
    act(&evening, "stop");
    assert_eq!(socket.closing(), (0, Some(4503)));
    eventually(|| TcpStream::connect(evening.site.url.trim_start_matches("http://")).is_err());
}

#[test]
fn a_new_host_key_shuts_out_the_old_one_and_what_it_could_fetch() {
    let evening = Evening::new();
    let (mut socket, _) = evening.referee.watch("");
    let key = evening.site.host.post("/host-key", json!({})).ok()["host_key"].clone();
    assert_eq!(evening.site.host.get("/tables").refusal(), "401 unauthorized");
    assert_eq!(evening.referee.get("/view").refusal(), "401 unauthorized");
    assert_eq!(socket.closing(), (0, Some(4401)));

    let host = Client::new(&evening.site.host.base, text(&key));
    let keys = host.get(&format!("/tables/{}", text(&evening.keys["id"]))).ok();
    evening.site.visitor(&keys, text(&keys["referee_token"])).play(&["wait 1m"]);
    evening.sam.play(&["ooc Still seated."]);
    assert_eq!(evening.restart(|_| {}).site.host.credential, key);
}

#[test]
fn without_cloudflared_the_page_says_how_to_get_it() {
    let evening = Evening::with(Settings { cloudflared: "no-such-program".into(), ..Settings::default() });
    act(&evening, "open-tunnel");
    assert!(panel(&evening).contains("Download and install it"));
}

#[cfg(unix)]
mod tunnel {
    use std::path::Path;

    use super::*;

    fn evening_with(stand_in: &str) -> Evening {
        let cloudflared = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cloudflared").join(stand_in);
        Evening::with(Settings { cloudflared, ..Settings::default() })
    }

    /// Opens the tunnel, and gives its address.
    fn open(evening: &Evening) -> String {
        act(evening, "open-tunnel");
        eventually(|| panel(evening).contains(&format!(".trycloudflare.com/join#{}", evening.site.join_code)));
        text(&evening.referee.get("/invite").ok()["base_url"]).to_owned()
    }

    fn is_running(address: &str) -> bool {
        let process = address.strip_prefix("https://process-").unwrap().strip_suffix(".trycloudflare.com").unwrap();
        std::process::Command::new("sh").args(["-c", &format!("kill -0 {process}")]).output().unwrap().status.success()
    }

    #[test]
    fn the_links_follow_the_tunnel_and_it_ends_with_the_server() {
        let mut evening = evening_with("opens");
        let address = open(&evening);
        assert!(is_running(&address) && open(&evening) == address, "a second tap starts no second tunnel");
        evening.sam.in_a_browser().with("origin", &address).watch("");

        act(&evening, "close-tunnel");
        assert!(!is_running(&address) && !panel(&evening).contains("Cloudflare"));
        assert_eq!(evening.referee.get("/invite").ok()["shared"], false);

        let address = open(&evening);
        evening.site.stop();
        assert!(!is_running(&address));
    }

    #[test]
    fn a_tunnel_that_fails_says_why() {
        let evening = evening_with("fails");
        act(&evening, "open-tunnel");
        eventually(|| panel(&evening).contains("no such host"));
        assert_eq!(evening.referee.get("/invite").ok()["shared"], false);
    }
}
