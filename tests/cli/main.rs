//! The program, run as a person or a script would run it.

mod adventure;
mod docs;
mod import;
mod imports;
mod library;
mod play;
mod run;
mod tables;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const CAST: &str =
    "character Mira --level 3 --int 16 --wis 12 --cha 9\nmonster Doubt --hd 4\nproject Mira --by magic\n";

/// A working folder, with a data folder of its own.
struct Home(TempDir);

/// How a call ended.
#[derive(Debug, PartialEq)]
struct Ended {
    status: i32,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_silvercord"));
        command.args(words.split(' ')).current_dir(&self.0).env("SILVERCORD_DATA", self.0.path().join("data"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn start(&self, words: &str) -> Child {
        self.command(words).spawn().unwrap()
    }

    fn call(&self, words: &str, input: impl AsRef<[u8]>) -> Ended {
        finish(self.start(words), input.as_ref())
    }

    /// The output of a call that must succeed.
    #[track_caller]
    fn ok(&self, words: &str, input: impl AsRef<[u8]>) -> String {
        let ended = self.call(words, input);
        assert_eq!((ended.status, &*ended.err), (0, ""), "{}", ended.out);
        ended.out
    }

    /// The message of a call that must not get started.
    #[track_caller]
    fn error(&self, words: &str, input: impl AsRef<[u8]>) -> String {
        let ended = self.call(words, input);
        assert_eq!((ended.status, &*ended.out), (2, ""), "{}", ended.err);
        ended.err
    }
}

fn finish(mut child: Child, input: &[u8]) -> Ended {
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may stop before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ended { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn answers(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}

#[test]
fn completions_and_manual_pages_cover_the_subcommands() {
    let home = Home::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&home.ok(&format!("completions {shell}"), ""), "keep-going");
    }
    assert_has(&home.ok("man", ""), ".TH silvercord 1");
    home.ok("man --out pages", "");
    assert_has(&std::fs::read_to_string(home.0.path().join("pages/silvercord-run.1")).unwrap(), "seed");
}

#[test]
fn a_closed_pipe_ends_every_subcommand_quietly() {
    let home = Home::new();
    home.ok("run - --table T", CAST);
    for words in ["run -", "play T", "import -", "tables", "export T", "recap T", "completions zsh", "man"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = finish(home.command(words).stdout(writer).spawn().unwrap(), b"help\n");
        assert_eq!((ended.status, &*ended.err), (0, ""), "{words}");
    }
}
