//! Seeded random games with a referee and players, and what must hold after every command of them.
//!
//! `RANDOM_GAMES=5000 cargo test -p silvercord-rules random` plays more.

mod author;
mod choices;
mod current_view;
mod questions;

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

use author::Author;
use serde_json::{Value, json};
use silvercord_rules::state::Being;
use silvercord_rules::state::EntryKind;
use silvercord_rules::{Dice, Game, Outcome, Record, ReplyJson, SeededDice, Table, View, Viewer};

use crate::check::{AWAKE, FirstEnemy, check, split_speaker};

const STEPS: u64 = 120;
const CAST: &str = "
    place Mill
    place Cellar
    place Moon
    character Tom --level 1 --int 9 --wis 9 --cha 9 --mana 0 --mental 0 --knack Song --class monk --taught
    monster Doubt --hd 4 --form Fog --ability Dread:1h
    monster Gloom --hd 2 --kind mortal
    spirit Hound --rank 3 --essence 4 --influence Hunger
    spirit Wisp --rank 2 --essence 9 --influence Cold --binding Jar";

/// Games start in turn from each of these, so that they soon reach the later parts of both rule sets.
const OPENINGS: [&str; 4] = [
    "",
    "project Mira Volg --by magic\n set Volg --cord broken\n encounter --dice 6,1",
    "knockout Mira\n leave Mira\n harm Mira 5\n destroy Hound\n knockout Volg\n leave Volg",
    "project Mira --by magic\n Sam> dice physical\n knockout Volg\n leave Volg\n die Volg",
];

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("RANDOM_GAMES").map_or(32, |games| games.parse().unwrap())
}

/// Plays the usual games, and then up to five times as many more, until they have reached all that is `rare`.
fn play_until_reached<T: Eq + Hash + Debug>(
    rare: impl IntoIterator<Item = T>,
    mut play: impl FnMut(u64, &mut HashSet<T>),
) {
    let (mut reached, mut spare) = (HashSet::new(), seeds().end..seeds().end * 6);
    seeds().for_each(|seed| play(seed, &mut reached));
    for wanted in rare {
        while !reached.contains(&wanted) {
            play(spare.next().unwrap_or_else(|| panic!("no game got as far as {wanted:?}")), &mut reached);
        }
    }
}

/// A game in which each command gets dice of its own, so that a secret roll does not shift the others.
struct Run {
    game: Game,
    log: Vec<Record>,
    script: Vec<String>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let scene = check(&[AWAKE, CAST], OPENINGS[seed as usize % OPENINGS.len()]);
        Self { game: scene.0.game().clone(), log: scene.0.records().to_vec(), script: Vec::new() }
    }

    fn table(&self) -> &Table {
        self.game.table()
    }

    /// Plays a line, and gives its speaker, its answer and the kind of entry that it made.
    fn play(&mut self, line: &str, dice: u64) -> (Viewer, Value, Option<EntryKind>) {
        let (speaker, command) = split_speaker(self.table(), line);
        let played = self.game.play(speaker, command, &mut SeededDice::new(dice), &self.log, &FirstEnemy);
        let answer = match played.as_ref().map(|played| &played.outcome) {
            Ok(Outcome::Reply(reply)) => json!(ReplyJson::new(None, Ok(reply))),
            Ok(Outcome::Request(_)) => json!({ "ok": true }),
            Err(refusal) => json!(ReplyJson::new(None, Err(refusal))),
        };
        let record = played.ok().and_then(|played| played.record);
        let kind = record.as_ref().map(|record| record.entry.kind);
        self.script.extend(kind.map(|_| line.to_owned()));
        self.log.extend(record);
        (speaker, answer, kind)
    }

    fn players_views(&self) -> Vec<(Viewer, View)> {
        self.table().seats.keys().map(|seat| (Viewer::Seat(*seat), self.game.view(Viewer::Seat(*seat)))).collect()
    }

    /// A viewer's view, and their log from an entry on, as the bytes that they would be sent.
    fn seen_by(&self, viewer: Viewer, from: usize) -> String {
        let log: Vec<_> = self.log[from..].iter().filter_map(|record| record.entry.passage(viewer)).collect();
        serde_json::to_string(&(self.game.view(viewer), log)).unwrap()
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("The game went:\n{}\n", self.script.join("\n"));
        }
    }
}

fn assert_in_range(being: &Being) {
    assert!(being.mind.trip().is_none_or(|trip| trip.vitality.hp <= trip.vitality.max));
    assert!(being.mind.spirit().is_none_or(|it| (1..=it.max_essence.get()).contains(&it.essence.get())));
}

/// Undo gives the table before the latest move, and redo the one after.
fn assert_reversible(run: &mut Run, before: &Table) {
    let after = run.table().clone();
    for (command, wanted) in [("undo", before), ("redo", &after)] {
        run.play(command, 0);
        run.script.pop();
        assert_eq!(run.table(), wanted, "{command}");
    }
}

/// The log, saved and read back, gives the same game, and so does a snapshot.
fn assert_replays(run: &Run) {
    let (mut game, mut log) = (Game::default(), Vec::new());
    for record in &run.log {
        let entry = serde_json::from_str(&serde_json::to_string(&record.entry).unwrap()).unwrap();
        log.push(game.replay(entry, &log).unwrap());
    }
    assert_eq!((&game, &log), (&run.game, &run.log));
    assert_eq!(serde_json::from_value::<Game>(json!(game)).unwrap(), game);
}

#[test]
fn every_command_keeps_the_table_sound() {
    let rare = ["possess", "evict", "eat", "answer", "follow", "resist", "conclude", "redo"];
    play_until_reached(rare.map(String::from), |seed, played| {
        let (mut author, mut run) = (Author(SeededDice::new(seed)), Run::new(seed));
        let mut views = run.players_views();
        for step in 0..STEPS {
            let section = author.pick(["open", "open", "open", "open", "secret", "wild"]).unwrap();
            let (line, before) = (author.line(section, run.table(), |being| being.role.hidden), run.game.clone());
            let Some(kind) = run.play(&line, seed * STEPS + step).2 else {
                assert_eq!(run.game, before, "a refusal, a preview or a query changed something: {line}");
                continue;
            };
            played.extend(split_speaker(before.table(), &line).1.split(' ').next().map(str::to_owned));
            run.table().check().unwrap();
            run.table().beings.values().for_each(assert_in_range);

            let entry = &run.log.last().unwrap().entry;
            assert!(entry.passage(Viewer::Referee).is_some(), "the referee heard nothing of {line}");
            for (player, was) in std::mem::replace(&mut views, run.players_views()) {
                let differs = views.iter().any(|(viewer, now)| *viewer == player && *now != was);
                // An undo repeats what each player heard, which is nothing for one who sat down later.
                let is_reversal = matches!(kind, EntryKind::Undo | EntryKind::Redo);
                assert!(
                    !differs || is_reversal || entry.passage(player).is_some(),
                    "{} heard nothing of {line}",
                    was.you
                );
            }
            if kind == EntryKind::Move {
                assert_reversible(&mut run, before.table());
            }
        }
        assert_replays(&run);
    });
}

/// A game beside a twin that also has secrets.
struct Twins {
    plain: Run,
    haunted: Run,
    /// For each move that the twin could undo, and each that it could redo: whether it is a secret one.
    done: Vec<bool>,
    undone: Vec<bool>,
}

impl Twins {
    /// Plays a line in the twin. An undo or a redo first passes over its secret moves.
    fn play_haunted(&mut self, line: &str, dice: u64, is_secret: bool) -> Value {
        loop {
            let (_, answer, kind) = self.haunted.play(line, dice);
            let (from, to) = match kind {
                Some(EntryKind::Undo) => (&mut self.done, &mut self.undone),
                Some(EntryKind::Redo) => (&mut self.undone, &mut self.done),
                Some(EntryKind::Move) => {
                    self.done.push(is_secret);
                    return answer;
                }
                Some(EntryKind::Aside) | None => return answer,
            };
            let was_secret = from.pop().unwrap_or(false);
            to.push(was_secret);
            if !was_secret {
                return answer;
            }
        }
    }
}

#[test]
fn secrets_leave_a_players_view_log_and_answers_byte_for_byte_the_same() {
    let mut secrets = 0;
    for seed in seeds() {
        let mut author = Author(SeededDice::new(seed));
        let mut twins = Twins { plain: Run::new(seed), haunted: Run::new(seed), done: Vec::new(), undone: Vec::new() };
        let sam = split_speaker(twins.plain.table(), "Sam> show").0;
        for dice in seed * STEPS..(seed + 1) * STEPS {
            let from = (twins.plain.log.len(), twins.haunted.log.len());
            // A move would end redo in the twin alone.
            if twins.plain.game.cursor().redo.is_none() && author.0.roll(2) == 1 {
                let is_secret = |being: &Being| twins.plain.table().being_named(&being.name).is_none();
                let secret = author.line("secret", twins.haunted.table(), is_secret);
                secrets += u64::from(twins.play_haunted(&secret, dice, true)["ok"] == true);
            }
            let line = author.line("open", twins.plain.table(), |_| false);
            let (speaker, answer, kind) = twins.plain.play(&line, dice);
            if speaker == sam {
                assert_eq!(twins.play_haunted(&line, dice, false), answer, "{line}");
            } else if kind.is_some() {
                let answer = twins.play_haunted(&line, dice, false);
                assert_eq!(answer["ok"], true, "{line}: {answer}");
            }
            for viewer in [sam, Viewer::Screen] {
                assert_eq!(twins.haunted.seen_by(viewer, from.1), twins.plain.seen_by(viewer, from.0), "{line}");
            }
        }
    }
    assert!(secrets > seeds().end * STEPS / 10, "only {secrets} secrets were kept");
}
