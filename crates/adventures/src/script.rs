//! Reads an adventure from an ordinary script, whose comments carry the guide.
//!
//! A comment such as `# Advice: ...` is a field, and indented comments continue it. The commands before the first
//! `# Beat:` are the setup. After it, a command under `# Move:` is a step of the referee's, and any other is an example
//! of what the players might do. So the file also plays from top to bottom.

use silvercord_rules::command::is_blank;

use crate::{Adventure, Beat, Move};

/// # Panics
/// If the script is malformed. Only our own are read, and the tests read them all.
pub(crate) fn read(key: &'static str, script: &'static str) -> Adventure {
    let (mut title, mut blurb, mut signature) = (String::new(), String::new(), String::new());
    let (mut setup, mut beats) = (Vec::new(), Vec::<Beat>::new());
    let command = |line: &str| line.parse().unwrap_or_else(|error| panic!("{line}: {error}"));
    let mut lines = script.lines().peekable();
    while let Some(line) = lines.next() {
        let Some((field, first)) = line.strip_prefix("# ").and_then(|comment| comment.split_once(": ")) else {
            let commands = beats.last_mut().map_or(&mut setup, |beat| &mut beat.examples);
            commands.extend((!is_blank(line)).then(|| command(line)));
            continue;
        };
        let mut text = first.to_owned();
        while let Some(more) = lines.next_if(|line| line.starts_with("#   ")) {
            text.extend([" ", more[1..].trim()]);
        }
        match (field, beats.last_mut()) {
            ("Title", None) => title = text,
            ("Blurb", None) => blurb = text,
            ("Signature", None) => signature = text,
            ("Beat", _) => beats.push(Beat { title: text, ..Beat::default() }),
            ("Read", Some(beat)) => beat.read_aloud = text,
            ("Advice", Some(beat)) => beat.advice = text,
            ("Rules", Some(beat)) => beat.rules = first.split_whitespace().collect(),
            ("Move", Some(beat)) => {
                beat.moves.push(Move { label: text, command: command(lines.next().expect("a move has a command")) });
            }
            _ => panic!("the {key} adventure has a stray field: {line}"),
        }
    }
    Adventure { key, title, blurb, setup, beats, signature: signature.parse().expect("the signature is a name") }
}
