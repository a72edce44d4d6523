//! `silvercord serve` as a process: starting, stopping and being killed. All traffic stays on loopback.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_silvercord");

fn silvercord(data: &Path, words: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(words.split(' ')).env("SILVERCORD_DATA", data).stdin(Stdio::null());
    command
}

fn call(data: &Path, words: &str) -> (Option<i32>, String) {
    let Output { status, stdout, stderr } = silvercord(data, words).output().unwrap();
    (status.code(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

/// A child that is killed when it is dropped, so that a failing test leaves nothing running.
struct Process(Child);

impl Process {
    fn lines(mut command: Command) -> (Self, impl Iterator<Item = String>) {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        (Self(child), lines)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Api {
    url: String,
    host_key: String,
    agent: ureq::Agent,
}

fn start(command: Command) -> (Process, Api) {
    let (process, mut lines) = Process::lines(command);
    let first: Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
    let [url, host_key] = ["url", "host_key"].map(|field| first[field].as_str().unwrap().to_owned());
    assert!(url.starts_with("http://127.0.0.1:"));
    let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
    (process, Api { url, host_key, agent: config.timeout_global(Some(Duration::from_secs(30))).build().into() })
}

fn serve(data: &Path) -> (Process, Api) {
    start(silvercord(data, "serve --port 0 --json"))
}

impl Api {
    /// `None` if no whole answer came.
    fn post(&self, path: &str, credential: &str, key: u64, body: Value) -> Option<Value> {
        let request = self.agent.post(format!("{}/api{path}", self.url)).header("idempotency-key", key);
        let mut answer = request.header("authorization", format!("Bearer {credential}")).send(body.to_string()).ok()?;
        serde_json::from_str(&answer.body_mut().read_to_string().ok()?).ok()
    }

    fn create(&self, name: &str) -> Value {
        self.post("/tables", &self.host_key, 0, json!({ "name": name })).unwrap()
    }

    /// Each number is one command, which can be told from all others in the log, and is its own idempotency key.
    fn wait(&self, table: &Value, seconds: u64) -> Option<Value> {
        let [id, token] = ["id", "referee_token"].map(|field| table[field].as_str().unwrap());
        self.post(&format!("/tables/{id}/commands"), token, seconds, json!({ "text": format!("wait {seconds}s") }))
    }
}

/// The numbers of the commands in a table's log.
fn saved(data: &Path, table: &Value) -> Vec<u64> {
    let (status, export) = call(data, &format!("export {}", table["name"].as_str().unwrap()));
    assert_eq!(status, Some(0), "{export}");
    let waited = |entry: Value| entry["command"].as_str()?.strip_prefix("wait ")?.strip_suffix('s')?.parse().ok();
    export.lines().filter_map(|line| waited(serde_json::from_str(line).unwrap())).collect()
}

/// Kills the server again and again while twelve clients play. Each retries only the command whose answer it lost.
fn kill_under_load(kills: u64) {
    let data = tempfile::tempdir().unwrap();
    let tables = {
        let (_process, api) = serve(data.path());
        ["North", "East", "South", "West"].map(|name| api.create(name))
    };
    let issued = AtomicU64::new(0);
    let issue = || issued.fetch_add(1, Ordering::Relaxed) + 1;
    let mut clients: Vec<_> = tables.iter().cycle().take(12).map(|table| (table, issue())).collect();
    let mut landed_unanswered = 0;

    for kill in 0..kills {
        let ((process, api), (acknowledge, acknowledged)) = (serve(data.path()), mpsc::channel());
        std::thread::scope(|scope| {
            for (table, unanswered) in &mut clients {
                let (api, acknowledge) = (&api, acknowledge.clone());
                scope.spawn(move || {
                    while let Some(answer) = api.wait(table, *unanswered) {
                        assert_eq!(answer["ok"], true, "{answer}");
                        *unanswered = issue();
                        let _ = acknowledge.send(());
                    }
                });
            }
            drop(acknowledge);
            acknowledged.iter().nth(20 + (kill * 37 % 400) as usize).unwrap();
            std::thread::sleep(Duration::from_micros(kill * 53 % 1000));
            drop(process);
        });
        if kill % 10 == 0 {
            let on_disk: Vec<_> = tables.iter().flat_map(|table| saved(data.path(), table)).collect();
            landed_unanswered += clients.iter().filter(|(_, unanswered)| on_disk.contains(unanswered)).count();
        }
    }
    let (_process, api) = serve(data.path());
    clients.iter().for_each(|(table, unanswered)| assert_eq!(api.wait(table, *unanswered).unwrap()["ok"], true));

    let mut copies: BTreeMap<u64, usize> = (1..issue()).map(|number| (number, 0)).collect();
    tables.iter().flat_map(|table| saved(data.path(), table)).for_each(|number| *copies.get_mut(&number).unwrap() += 1);
    let count = |fits: fn(&&usize) -> bool| copies.values().filter(fits).count();
    let (lost, doubled) = (count(|copies| **copies == 0), count(|copies| **copies > 1));
    println!("{kills} kills, {} acknowledged commands: {lost} lost, {doubled} doubled.", copies.len());
    println!("After every tenth kill, {landed_unanswered} commands in all were on disk with their answers lost.");
    assert_eq!((lost, doubled), (0, 0));
}

#[test]
fn a_few_kills_under_load_lose_and_double_nothing() {
    kill_under_load(3);
}

#[test]
#[ignore = "slow: cargo test --release --test serve -- --ignored --nocapture"]
fn a_hundred_kills_under_load_lose_and_double_nothing() {
    kill_under_load(100);
}

#[test]
fn a_busy_port_gets_a_clear_message() {
    let (data, taken) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    let (status, said) = call(data.path(), &format!("serve --port {port}"));
    assert!(status == Some(2) && said.contains(&format!("Port {port} is in use")), "{said}");
}

#[test]
fn a_second_writer_is_told_who_holds_the_folder_while_readers_go_on() {
    let data = tempfile::tempdir().unwrap();
    let (process, api) = serve(data.path());
    let table = api.create("Friday");
    api.wait(&table, 5).unwrap();

    for writer in ["serve --port 0", "run - --table Friday"] {
        let (status, said) = call(data.path(), writer);
        let holder = format!("`silvercord serve` at {} (process {})", api.url, process.0.id());
        assert!(status == Some(2) && said.contains(&holder), "{said}");
    }
    assert!(call(data.path(), "tables").1.contains("Friday"));
    assert_eq!(saved(data.path(), &table), [5]);
    assert!(call(data.path(), "links").1.contains(&format!("{}/#key={}", api.url, api.host_key)));
    assert!(
        call(data.path(), "links friday").1.contains(&format!("#token={}", table["referee_token"].as_str().unwrap()))
    );
}

/// These mean something in a URI, to a Windows shell, or outside a Windows code page.
#[test]
fn a_folder_with_an_awkward_path_is_locked_read_and_recovered_after_a_kill() {
    let parent = tempfile::tempdir().unwrap();
    let data = parent.path().join("Zoë O'Neil").join("100% & #1 (星の卓)");
    let (process, api) = serve(&data);
    let table = api.create("Friday");
    api.wait(&table, 5).unwrap();
    let (status, said) = call(&data.join("..").join(data.file_name().unwrap()), "run - --table Friday");
    assert!(status == Some(2) && said.contains(&api.url), "another spelling of the path is locked too: {said}");
    drop(process);

    assert_eq!(saved(&data, &table), [5]);
    assert_eq!(call(&data, "delete Friday").0, Some(0));
    let backup = data.join("backups").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(call(&backup, "tables").0, Some(0));
}

#[test]
fn the_players_link_and_its_code_are_printed_only_when_others_can_connect() {
    let printed = |flags| {
        let data = tempfile::tempdir().unwrap();
        let (_process, lines) = Process::lines(silvercord(data.path(), flags));
        lines.take_while(|line| !line.contains("Ctrl-C")).collect::<Vec<_>>().join("\n")
    };
    let alone = printed("serve --port 0");
    assert!(alone.contains("http://127.0.0.1:") && alone.contains("/#key=") && !alone.contains("/join#"), "{alone}");
    let shared = printed("serve --port 0 --public-url https://table.example");
    assert!(shared.contains("https://table.example/join#") && shared.contains("█ ▄▄▄▄▄ █"), "{shared}");
}

/// Linux answers on all of 127.0.0.0/8, so a second loopback address shows what the server has bound.
#[cfg(target_os = "linux")]
#[test]
fn only_lan_listens_beyond_localhost() {
    for (flags, is_open) in [("serve --port 0 --json", false), ("serve --port 0 --json --lan", true)] {
        let data = tempfile::tempdir().unwrap();
        let (_process, api) = start(silvercord(data.path(), flags));
        let beside = api.url.replace("http://127.0.0.1", "127.0.0.2");
        assert_eq!(std::net::TcpStream::connect(beside).is_ok(), is_open);
    }
}

#[cfg(unix)]
fn signal(process: &Process, signal: &str) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", process.0.id())]).status().unwrap();
}

/// The program, run by another that first changes its surroundings.
#[cfg(unix)]
fn run_by(runner: &[&str], data: &Path, words: &str) -> Command {
    let mut command = Command::new(runner[0]);
    command.args(&runner[1..]).arg(PROGRAM).args(words.split(' ')).env("SILVERCORD_DATA", data).stdin(Stdio::null());
    command
}

#[cfg(unix)]
#[test]
fn ctrl_c_a_request_to_end_and_a_closed_terminal_shut_down_cleanly() {
    // These tests may themselves be running under nohup.
    let with_hangups = ["perl", "-e", "$SIG{HUP} = 'DEFAULT'; exec @ARGV"];
    for name in ["INT", "TERM", "HUP"] {
        let data = tempfile::tempdir().unwrap();
        let (mut process, api) = start(run_by(&with_hangups, data.path(), "serve --port 0 --json"));
        let table = api.create("Friday");
        api.wait(&table, 5).unwrap();
        signal(&process, name);
        assert!(process.0.wait().unwrap().success());
        assert!(!data.path().join("silvercord.db-wal").exists(), "the one file holds everything");
        assert_eq!(saved(data.path(), &table), [5]);
        assert_eq!(data.path().join("backups").read_dir().unwrap().count(), 1);
    }
}

/// `script` gives the program a terminal, which closes when `script` is killed.
#[cfg(target_os = "linux")]
#[test]
fn closing_the_terminal_of_play_is_a_clean_stop_too() {
    use std::io::Write;

    let (data, mut terminal) = (tempfile::tempdir().unwrap(), Command::new("script"));
    terminal.args(["-qc", r#"exec "$PROGRAM" play Friday"#, "/dev/null"]).stdin(Stdio::piped());
    terminal.env("PROGRAM", PROGRAM).env("SILVERCORD_DATA", data.path()).env("SHELL", "/bin/sh").env("TERM", "dumb");
    let (mut process, mut lines) = Process::lines(terminal);
    writeln!(process.0.stdin.as_mut().unwrap(), "wait 5s").unwrap();
    lines.find(|line| line.contains("5 seconds")).unwrap();
    drop(process);
    let is_closed = || data.path().join("backups").exists() && !data.path().join("silvercord.db-wal").exists();
    eventually(|| is_closed().then_some(()));
}

#[cfg(target_os = "linux")]
fn eventually<T>(find: impl Fn() -> Option<T>) -> T {
    let mut attempts = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    attempts.find_map(|_| find()).expect("it never happened")
}

#[cfg(unix)]
#[test]
fn under_nohup_a_closed_terminal_stops_nothing() {
    let data = tempfile::tempdir().unwrap();
    let (process, api) = start(run_by(&["nohup"], data.path(), "serve --port 0 --json"));
    let table = api.create("Friday");
    signal(&process, "HUP");
    (1..20).for_each(|seconds| assert_eq!(api.wait(&table, seconds).unwrap()["ok"], true));
}

#[cfg(unix)]
#[test]
fn when_the_database_is_deleted_commands_are_refused_and_a_restart_carries_on() {
    let data = tempfile::tempdir().unwrap();
    let (process, api) = serve(data.path());
    let table = api.create("Friday");
    api.wait(&table, 5).unwrap();
    std::fs::remove_file(data.path().join("silvercord.db")).unwrap();
    let refusal = api.wait(&table, 6).unwrap();
    assert!(refusal["code"] == "storage" && refusal["message"].as_str().unwrap().contains("is rescued"), "{refusal}");
    drop(process);

    let (_process, api) = serve(data.path());
    api.wait(&table, 7).unwrap();
    assert_eq!(saved(data.path(), &table), [5, 7]);
}

/// Both after a clean stop, and after a kill that leaves the commands in the write-ahead log.
#[cfg(target_os = "linux")]
#[test]
fn a_full_or_read_only_disk_can_be_read() {
    let full = r#"trap '' XFSZ; ulimit -f 0; exec "$0" "$@""#;
    // Root could write all the same, so it gives that power up.
    let read_only = r#"chmod -R a-w "$SILVERCORD_DATA"
        [ "$(id -u)" != 0 ] || exec setpriv --bounding-set -dac_override --inh-caps -all "$0" "$@"
        exec "$0" "$@""#;
    for (disk, ending) in [(full, "TERM"), (full, "KILL"), (read_only, "TERM"), (read_only, "KILL")] {
        let data = tempfile::Builder::new().prefix("odd ?#% name").tempdir().unwrap();
        let (mut process, api) = serve(data.path());
        api.wait(&api.create("Friday"), 5).unwrap();
        signal(&process, ending);
        process.0.wait().unwrap();
        let _ = std::fs::remove_file(data.path().join("silvercord.db-shm"));

        for (words, expected) in [("tables", "1 entry"), ("export Friday", "wait 5s"), ("recap Friday", "5 seconds")] {
            let Output { stdout, stderr, .. } = run_by(&["sh", "-c", disk], data.path(), words).output().unwrap();
            assert_eq!(String::from_utf8(stderr).unwrap(), "", "{disk} {ending}");
            assert!(String::from_utf8(stdout).unwrap().contains(expected), "{words} {disk} {ending}");
        }
        Command::new("chmod").args(["-R", "u+w"]).arg(data.path()).status().unwrap();
    }
}

/// The system's opener is a stand-in, which notes its command line.
#[cfg(target_os = "linux")]
#[test]
fn with_no_subcommand_it_opens_its_page_or_the_running_one_and_no_command_line_has_the_key() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let data = tempfile::tempdir().unwrap();
    let (opened, redirect) = (data.path().join("opened"), data.path().join("open.html"));
    let bare = || {
        let mut command = silvercord(data.path(), "--port 0");
        command.env("PATH", Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/opener"));
        command
    };
    let take_opened = || {
        let noted = eventually(|| fs::read_to_string(&opened).ok().filter(|noted| noted.ends_with('\n')));
        assert_eq!(noted.trim(), redirect.to_str().unwrap());
        assert_eq!(redirect.metadata().unwrap().permissions().mode() & 0o077, 0);
        let page = fs::read_to_string(&redirect).unwrap();
        fs::remove_file(&opened).and_then(|()| fs::remove_file(&redirect)).unwrap();
        page
    };

    let (_process, mut lines) = Process::lines(bare());
    let link = lines.find(|line| line.contains("#key=")).unwrap();
    assert!(take_opened().contains(&format!("url={}", link.trim())));
    let again = bare().output().unwrap();
    assert!(again.status.success() && String::from_utf8(again.stdout).unwrap().contains("running already"));
    assert!(take_opened().contains(&format!("url={}", link.trim())));
    assert_eq!(bare().arg("--lan").output().unwrap().status.code(), Some(2), "a new flag is not passed over");
}

/// A limit on the size of files makes the commit itself fail, as it does on a disk that is really full.
#[cfg(unix)]
#[test]
fn when_the_disk_takes_no_more_exactly_the_acknowledged_commands_are_saved() {
    let data = tempfile::tempdir().unwrap();
    let limited = ["sh", "-c", r#"trap '' XFSZ; ulimit -f 600; exec "$0" "$@""#];
    let (process, api) = start(run_by(&limited, data.path(), "serve --port 0 --json"));
    let table = api.create("Friday");
    let answers: Vec<_> = (1..=80).map(|number| (number, api.wait(&table, number).unwrap())).collect();
    assert_eq!(answers[79].1["code"], "storage");
    let accepted: Vec<_> =
        answers.iter().filter(|(_, answer)| answer["ok"] == true).map(|(number, _)| *number).collect();

    let [id, token] = ["id", "referee_token"].map(|field| table[field].as_str().unwrap());
    let shown = api.post(&format!("/tables/{id}/commands"), token, 0, json!({ "text": "show" })).unwrap();
    assert_eq!(shown["clock"], accepted.iter().sum::<u64>());
    drop(process);
    assert!(!accepted.is_empty() && saved(data.path(), &table) == accepted);
}
