//! A Cloudflare quick tunnel, run by `cloudflared` as a child process.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use silvercord_pages::hosting::Online;

use crate::links::PublicUrl;

#[derive(Default)]
pub(crate) struct Tunnel {
    running: Mutex<Option<Child>>,
    /// Each run has its own, so that the end of one cannot be taken for the end of the next.
    state: Mutex<Arc<Mutex<Online>>>,
}

impl Tunnel {
    pub fn state(&self) -> Online {
        self.state.lock().lock().clone()
    }

    /// Starts a tunnel to `origin`, unless one is running.
    pub fn open(&self, program: &Path, origin: &str, on_change: impl Fn() + Send + 'static) {
        if matches!(self.state(), Online::Starting | Online::Open(_)) {
            return;
        }
        self.close();
        let state = Arc::clone(&self.state.lock());
        let mut command = Command::new(program);
        // The user's own configuration is not read: its rules would win over --url, and publish their other services.
        command.args(["tunnel", "--config", "", "--no-autoupdate", "--url", origin]);
        match command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn() {
            Ok(mut child) => {
                *state.lock() = Online::Starting;
                let log = child.stderr.take().expect("it is piped");
                thread::spawn(move || follow(log, &state, on_change));
                *self.running.lock() = Some(child);
            }
            Err(why) if why.kind() == io::ErrorKind::NotFound => *state.lock() = Online::NotInstalled,
            Err(why) => *state.lock() = Online::Ended(why.to_string()),
        }
    }

    pub fn close(&self) {
        *self.state.lock() = Arc::default();
        if let Some(mut child) = self.running.lock().take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// Reads the log to its end, since the program would stall on a full pipe.
fn follow(log: ChildStderr, state: &Mutex<Online>, on_change: impl Fn()) {
    let mut last_words = String::new();
    for line in BufReader::new(log).split(b'\n').map_while(Result::ok).filter(|line| !line.trim_ascii().is_empty()) {
        last_words = String::from_utf8_lossy(&line).into_owned();
        if let Some(address) = address_in(&last_words).filter(|_| *state.lock() == Online::Starting) {
            *state.lock() = Online::Open(address);
            on_change();
        }
    }
    *state.lock() = Online::Ended(last_words);
    on_change();
}

/// The address stands by itself in a box. Other lines name Cloudflare's terms, and its API with a path.
fn address_in(line: &str) -> Option<String> {
    let words = line.split(|letter: char| letter.is_whitespace() || letter == '|');
    let mut addresses = words.filter_map(|word| word.parse().ok()).map(|PublicUrl(url)| url);
    addresses.find(|url| url.starts_with("https://") && url.ends_with(".trycloudflare.com"))
}
