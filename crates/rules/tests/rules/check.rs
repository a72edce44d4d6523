//! The helper that the tests go through, and the tables that they start from.

use serde_json::{Value, json};
use silvercord_rules::combat::Axis;
use silvercord_rules::command::Attack;
use silvercord_rules::{
    Lineup, Outcome, Passage, Planner, ReplyJson, SeededDice, Table, Tactics, Throwaway, View, Viewer,
};

/// Two characters, each with a player, who have not left their bodies yet.
pub const AWAKE: &str = "
    seat Sam
    seat Jo
    character Mira --level 3 --int 16 --wis 12 --cha 9 --spell Sleep:1 --spell Web:2 --mana 2 --mental 5 --knack Fire
    character Volg --level 2 --int 2 --wis 11 --cha 13 --mana 0 --mental 1 --specialty Song
    assign Mira Sam
    assign Volg Jo";

/// Both on the plane, with a monster whose ACs are 14, 10 and 7.
pub const ASTRAL: &[&str] =
    &[AWAKE, "monster Doubt --hd 4 --form Fog --ability Dread:1h", "project Mira Volg --by magic"];

/// Mira as a spirit with 10 Essence, beside two others.
pub const SPIRITS: &[&str] = &[
    AWAKE,
    "spirit Hound --rank 3 --essence 4 --influence Hunger --influence Night
    spirit Wisp --rank 2 --essence 1 --influence Cold
    knockout Mira
    leave Mira",
];

/// Stands in for the solver: it attacks the first enemy's sense of self, and feeds on their first spell.
pub struct FirstEnemy;

impl Tactics for FirstEnemy {
    fn planner(&self) -> Planner<'_> {
        Box::new(|table, lineup, being| {
            let victim = &table[if lineup.party.contains(&being) { lineup.foes[0] } else { lineup.party[0] }];
            let feed = victim.magic.ready.iter().take(1).map(|spell| spell.name.clone()).collect();
            Ok(Attack { feed, ..Attack::new(table[being].name.clone(), victim.name.clone(), Axis::Identity) })
        })
    }

    fn reasoning(&self, _: &Table, lineup: &Lineup, attack: &Attack) -> Option<String> {
        Some(format!("{} comes first, of {}.", attack.victim, lineup.party.len() + lineup.foes.len()))
    }
}

/// A table under test.
pub struct Scene(pub Throwaway<SeededDice>);

/// Plays each script of `setup`, and then `script`.
///
/// A line is the referee's command, or a player's after `Sam> `. It must be accepted, unless it claims otherwise.
/// Claims follow the command, each after `=>`, and a line that starts with `=>` goes on from the one above:
///
/// | claim | holds if |
/// |---|---|
/// | `refused CODE` | it is refused with that code, and the game is as it was |
/// | `says TEXT`, `omits TEXT` | the speaker's answer has the text, or does not |
/// | `Sam hears TEXT`, `Sam misses TEXT` | what it adds to that log has the text, or does not |
/// | `Sam hears nothing` | it adds nothing to that log |
/// | `PATH = JSON` | the JSON answer has that value there; a missing one counts as `null` |
#[track_caller]
pub fn check(setup: &[&str], script: &str) -> Scene {
    let mut scene = Scene(Throwaway::new(SeededDice::new(1)).with_tactics(&FirstEnemy));
    for script in setup.iter().chain([&script]) {
        scene.check(script);
    }
    scene
}

impl Scene {
    /// Goes on with another script.
    #[track_caller]
    pub fn check(&mut self, script: &str) {
        let script = script.lines().map(str::trim).collect::<Vec<_>>().join("\n").replace("\n=>", " =>");
        for line in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let mut parts = line.split(" => ");
            let command = parts.next().unwrap();
            let (before, entries) = (self.0.game().clone(), self.0.records().len());
            let answer = self.answer(command);
            let refused = line.contains(" => refused ");
            assert_eq!(answer["ok"], !refused, "{line}\n{answer}");
            assert!(!refused || *self.0.game() == before, "{line}\nchanged the game");
            for claim in parts {
                let (holds, found) = self.judge(claim, &answer, entries);
                assert!(holds, "{command}\n  claim: {claim}\n  found: {found}");
            }
        }
    }

    fn judge(&self, claim: &str, answer: &Value, entries: usize) -> (bool, String) {
        let said = answer["message"].as_str().map_or_else(|| lines_of(&answer["text"]), str::to_owned);
        let heard = |name| {
            let new = self.0.records()[entries..].iter().filter_map(|it| it.entry.passage(self.viewer(name)));
            new.map(|passage| text_of(&passage)).collect::<String>()
        };
        let (first, rest) = claim.split_once(' ').unwrap();
        match (first, rest.split_once(' ').unwrap_or_default()) {
            ("refused", _) => (answer["code"] == rest, answer.to_string()),
            ("says", _) => (said.contains(rest), said),
            ("omits", _) => (!answer.to_string().contains(rest), answer.to_string()),
            (name, ("hears", "nothing")) => (heard(name).is_empty(), heard(name)),
            (name, ("hears", text)) => (heard(name).contains(text), heard(name)),
            (name, ("misses", text)) => (!heard(name).contains(text), heard(name)),
            (path, ("=", wanted)) => {
                let found = answer.pointer(&format!("/{}", path.replace('.', "/"))).unwrap_or(&Value::Null);
                (*found == serde_json::from_str::<Value>(wanted).unwrap(), found.to_string())
            }
            _ => panic!("no such claim: {claim}"),
        }
    }

    /// Plays one line, and gives the answer as JSON.
    pub fn answer(&mut self, line: &str) -> Value {
        let (speaker, command) = split_speaker(self.0.game().table(), line);
        match self.0.play(speaker, command) {
            Ok(Outcome::Reply(reply)) => json!(ReplyJson::new(None, Ok(&reply))),
            Ok(Outcome::Request(request)) => json!({ "ok": true, "text": [format!("{request:?}")] }),
            Err(refusal) => json!(ReplyJson::new(None, Err(&refusal))),
        }
    }

    pub fn viewer(&self, name: &str) -> Viewer {
        viewer_named(self.0.game().table(), name)
    }

    pub fn view(&self, name: &str) -> View {
        self.0.game().view(self.viewer(name))
    }
}

/// Who gives a line, and the command itself.
pub fn split_speaker<'l>(table: &Table, line: &'l str) -> (Viewer, &'l str) {
    match line.split_once("> ").filter(|(name, _)| !name.contains(' ')) {
        Some((name, command)) => (viewer_named(table, name), command),
        None => (Viewer::Referee, line),
    }
}

fn viewer_named(table: &Table, name: &str) -> Viewer {
    match name {
        "Referee" => Viewer::Referee,
        "Screen" => Viewer::Screen,
        player => Viewer::Seat(table.seat_named(&player.parse().unwrap()).unwrap()),
    }
}

/// An answer's `text`, as one string.
pub fn lines_of(text: &Value) -> String {
    text.as_array().into_iter().flatten().map(|line| format!("{}\n", line.as_str().unwrap())).collect()
}

/// An entry of a log, as one string.
pub fn text_of(passage: &Passage) -> String {
    passage.lines.iter().map(|line| format!("{line}\n")).collect()
}
