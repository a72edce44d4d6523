//! A server on a free port, and the people at one of its tables.

use std::cell::RefCell;
use std::net::TcpStream;
use std::thread::JoinHandle;
use std::time::Duration;

use serde_json::{Value, json};
use silvercord_store::Store;
use silvercord_web::{Server, Settings};
use tempfile::TempDir;
use tokio::sync::oneshot;
use tungstenite::handshake::HandshakeError;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub const SCENE: &[&str] = &[
    "character Mira --level 10 --int 14 --wis 10 --cha 7",
    "assign Mira Sam",
    "project Mira --by magic",
    "monster Doubt --hd 10",
];
pub const ATTACK: &str = "attack Mira Doubt perception --dice 15";

pub struct Site {
    pub url: String,
    pub host: Client,
    pub join_code: String,
    pub folder: Option<TempDir>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Site {
    pub fn new(settings: Settings) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), settings, |_| {})
    }

    fn in_folder(folder: TempDir, settings: Settings, prepare: impl FnOnce(&mut Store)) -> Self {
        let mut store = Store::open(folder.path(), "a test").unwrap();
        prepare(&mut store);
        let (host_key, join_code) = (store.host_key().unwrap(), store.join_code().unwrap());
        let (server, (stop, stopped)) = (Server::start(store, settings).unwrap(), oneshot::channel());
        let url = server.links().base.clone();
        let thread = std::thread::spawn(|| drop(server.run(async { drop(stopped.await) }).unwrap()));
        let host = Client::new(&format!("{url}/api"), &host_key);
        Self { url, host, join_code, folder: Some(folder), running: Some((stop, thread)) }
    }

    pub fn stop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().unwrap();
        }
    }

    /// Someone with this credential, at the table that `keys` describes.
    pub fn visitor(&self, keys: &Value, credential: &str) -> Client {
        Client::new(&format!("{}/api/tables/{}", self.url, text(&keys["id"])), credential)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A table in play, with a referee, Sam and a stranger.
pub struct Evening {
    pub keys: Value,
    pub referee: Client,
    pub sam: Client,
    pub stranger: Client,
    pub site: Site,
}

impl Evening {
    pub fn new() -> Self {
        Self::with(Settings::default())
    }

    pub fn with(settings: Settings) -> Self {
        let site = Site::new(settings);
        let keys = site.host.post("/tables", json!({ "name": "Friday" })).ok();
        let seat = site.visitor(&keys, "").post("/join", json!({ "invite": keys["invite"], "name": "Sam" })).ok();
        let evening = Self::seated(site, keys, text(&seat["token"]));
        evening.referee.play(SCENE);
        evening
    }

    fn seated(site: Site, keys: Value, sams_token: &str) -> Self {
        let [referee, sam, stranger] = [text(&keys["referee_token"]), sams_token, ""].map(|it| site.visitor(&keys, it));
        Self { keys, referee, sam, stranger, site }
    }

    pub fn restart(mut self, prepare: impl FnOnce(&mut Store)) -> Self {
        self.site.stop();
        let site = Site::in_folder(self.site.folder.take().unwrap(), Settings::default(), prepare);
        Self::seated(site, self.keys, &self.sam.credential)
    }

    pub fn join(&self, name: &str) -> Answer {
        self.stranger.post("/join", json!({ "invite": self.keys["invite"], "name": name }))
    }

    /// Whoever holds the token in this answer.
    pub fn holder(&self, answer: Answer) -> Client {
        self.site.visitor(&self.keys, text(&answer.ok()["token"]))
    }

    pub fn doubts_hp(&self) -> Value {
        self.referee.say("show Doubt").ok()["being"]["astral"]["hp"].clone()
    }
}

/// Waits for something that the server does in its own time.
#[track_caller]
pub fn eventually(holds: impl Fn() -> bool) {
    let began = std::time::Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

#[derive(Clone)]
pub struct Client {
    pub base: String,
    pub credential: String,
    headers: Vec<(&'static str, String)>,
    agent: ureq::Agent,
    /// The headers and body of every answer.
    pub received: RefCell<String>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.json()
    }

    /// The status and the code, such as `409 stale`.
    #[track_caller]
    pub fn refusal(&self) -> String {
        assert_eq!(self.json()["ok"], false, "{}", self.body);
        format!("{} {}", self.status, text(&self.json()["code"]))
    }
}

impl Client {
    pub fn new(base: &str, credential: &str) -> Self {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.timeout_global(Some(PATIENCE)).build().into();
        let bearer = (!credential.is_empty()).then(|| ("authorization", format!("Bearer {credential}")));
        let (base, credential) = (base.to_owned(), credential.to_owned());
        Self { base, credential, headers: bearer.into_iter().collect(), agent, received: RefCell::default() }
    }

    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((header, value.to_owned()));
        client
    }

    /// The same credential, on the routes that only the pages call.
    pub fn on_pages(&self) -> Self {
        Self::new(&self.base.replace("/api/tables", "/pages").replace("/api", "/pages"), &self.credential)
    }

    /// As a browser's socket, which has no Authorization header.
    pub fn in_a_browser(&self) -> Self {
        Self::new(&self.base, "").with("sec-websocket-protocol", &format!("silvercord, token.{}", self.credential))
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Answer {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.base));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let (head, mut body) = self.agent.run(request.body(body).unwrap()).unwrap().into_parts();
        let body = String::from_utf8_lossy(&body.read_to_vec().unwrap()).into_owned();
        *self.received.borrow_mut() += &format!("{head:?}{body}");
        Answer { status: head.status.as_u16(), headers: head.headers, body }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, &body.to_string())
    }

    pub fn say(&self, line: &str) -> Answer {
        self.post("/commands", json!({ "text": line }))
    }

    #[track_caller]
    pub fn play(&self, lines: &[&str]) {
        for line in lines {
            self.say(line).ok();
        }
    }

    pub fn passages(&self) -> u64 {
        self.get("/log").ok()["total"].as_u64().unwrap()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.base.split('/').nth(2).unwrap()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// A socket, or the status that refused it.
    pub fn dial(&self, query: &str) -> Result<Socket, u16> {
        let request =
            ClientRequestBuilder::new(format!("{}/live{query}", self.base.replace("http", "ws")).parse().unwrap());
        let request = self.headers.iter().fold(request, |request, (name, value)| request.with_header(*name, value));
        match tungstenite::client(request, self.connect()) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => Err(answer.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    /// A socket, and its opening message.
    pub fn watch(&self, query: &str) -> (Socket, Value) {
        let mut socket = self.dial(query).unwrap();
        let opening = socket.next();
        (socket, opening)
    }
}

#[derive(Debug)]
pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn next(&mut self) -> Value {
        loop {
            match self.0.read().unwrap() {
                Message::Ping(_) => {}
                Message::Text(message) => return serde_json::from_str(&message).unwrap(),
                other => panic!("{other:?}"),
            }
        }
    }

    /// Has the referee tell everyone something, and gives each message that arrives before that one.
    pub fn drain(&mut self, referee: &Client) -> Vec<Value> {
        let mark = format!("Mark {}.", self.0.get_ref().local_addr().unwrap().port());
        referee.say(&format!("narrate {mark}")).ok();
        std::iter::repeat_with(|| self.next()).take_while(|message| !message.to_string().contains(&mark)).collect()
    }

    /// Reads to the end, and gives the number of messages and the close code, if there was one.
    pub fn closing(&mut self) -> (usize, Option<u16>) {
        let mut messages = 0;
        loop {
            match self.0.read() {
                Ok(Message::Close(frame)) => return (messages, frame.map(|frame| frame.code.into())),
                Ok(message) => messages += usize::from(message.is_text()),
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("still open")
                }
                Err(_) => return (messages, None),
            }
        }
    }
}

/// The numbers of some passages.
pub fn numbers(passages: &Value) -> Vec<u64> {
    passages.as_array().unwrap().iter().map(|passage| passage["number"].as_u64().unwrap()).collect()
}
