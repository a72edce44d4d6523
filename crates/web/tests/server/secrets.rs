//! No secret reaches a player by any door.

use crate::client::{Evening, numbers};

/// Every secret holds `zq`, which no id, header or ordinary sentence does.
const SECRETS: &[&str] = &[
    "place ZqLair --symbol zqdoor --within ZqCave",
    "monster ZqLurker --hd 9 --hidden --form ZqShape --ability ZqBite",
    "spirit ZqGhost --rank 2 --essence 3 --influence zqfrost --hidden",
    "note Doubt zqnote",
    "note Mira zqcurse",
    "weakness Doubt zqmirror",
    "beats ZqShape ZqOther",
    "whisper Kim zqwhisper",
    "roll 1d20+77 --secret",
    "harm ZqLurker 1",
    "undo",
    "redo",
    "think ZqLurker zqthought",
    "rename ZqLurker ZqStalker",
    "phrase zqsaid zqheard",
];

fn with_kim() -> Evening {
    let evening = Evening::new();
    evening.join("Kim").ok();
    evening.referee.play(&["monster ZqKeeper --hd 1 --hidden --at ZqCave"]);
    evening
}

#[test]
fn no_marker_word_is_in_any_byte_that_a_player_or_the_screen_receives() {
    let evening = with_kim();
    let viewers = [evening.sam.clone(), evening.holder(evening.referee.get("/screen"))];
    for player in viewers {
        let (mut socket, opening) = player.watch("");
        if player.credential == evening.sam.credential {
            evening.referee.play(SECRETS);
            evening.referee.play(&["attack ZqStalker Mira self --dice 19", "undo", "encounter", "next", "end"]);
        }
        let pushed = socket.drain(&evening.referee);
        let caught_up = player.watch("?after=0").1;

        for path in ["/view", "/log?limit=1000", "/export", "/invite", "/view?as=Kim", "/log?as=Kim", "", "/live"] {
            player.get(path);
        }
        let probes = [
            "show",
            "show Doubt",
            "show Mira",
            "show Stalker",
            "show Ghost",
            "log --last 1000",
            "log --as Kim",
            "recap",
            "recap --as Kim",
            "questions",
            "summary",
            "rules",
            "help",
            "odds",
            "advise Mira",
            "bestiary",
            "undo",
            "attack Mira Stalker self",
            "attack Mira Doubt self --preview",
            "follow Mira Stalker",
            "move Mira Lai",
        ];
        probes.iter().for_each(|line| drop(player.say(line)));

        let received = format!("{opening}{pushed:?}{caught_up}{}", player.received.borrow()).to_lowercase();
        assert!(received.contains("doubt"));
        for secret in ["zq", "1d20+77", &evening.referee.credential, &evening.site.host.credential] {
            let found = received.find(secret).map(|at| &received[at.saturating_sub(200)..at + 20]);
            assert_eq!(found, None);
        }
    }
    let referees = evening.referee.get("/export").body.to_lowercase();
    assert!(["zqnote", "zqwhisper", "zqstalker", "1d20+77"].iter().all(|secret| referees.contains(secret)));
}

#[test]
fn a_hidden_event_sends_a_player_nothing_and_leaves_no_gap() {
    let evening = with_kim();
    let (mut socket, _) = evening.sam.watch("");
    let before = [evening.sam.get("/view").body, evening.sam.get("/log").body];
    evening.referee.play(SECRETS);
    drop(evening.referee.watch(""));
    assert_eq!([evening.sam.get("/view").body, evening.sam.get("/log").body], before);
    assert_eq!(socket.drain(&evening.referee).first(), None);

    let log = evening.sam.get("/log").ok();
    assert_eq!(numbers(&log["passages"]), Vec::from_iter(1..=log["total"].as_u64().unwrap()));
}

#[test]
fn hiding_takes_effect_without_a_reload() {
    let evening = Evening::new();
    let (mut socket, opening) = evening.sam.watch("");
    assert!(opening["view"].to_string().contains("Doubt"));
    evening.referee.play(&["hide Doubt"]);
    let view = socket.next()["view"].to_string();
    assert!(view.contains("Mira") && !view.contains("Doubt"), "{view}");
}

#[test]
fn only_the_referee_looks_through_other_eyes() {
    let evening = with_kim();
    let (referee, sam, screen) = (&evening.referee, &evening.sam, evening.holder(evening.referee.get("/screen")));
    referee.play(&["whisper Sam Look up."]);
    for path in ["/view", "/log"] {
        assert_eq!(referee.get(&format!("{path}?as=sam")).ok(), sam.get(path).ok());
        assert_eq!(referee.get(&format!("{path}?as=screen")).ok(), screen.get(path).ok());
        assert_eq!(sam.get(&format!("{path}?as=Kim")).refusal(), "403 referee-only");
        assert_eq!(referee.get(&format!("{path}?as=Nobody")).refusal(), "404 not-found");
    }
    assert_eq!(sam.dial("?as=Kim").unwrap_err(), 403);

    let (mut socket, opening) = referee.watch("?as=Sam");
    assert_eq!(opening, sam.watch("").1);
    referee.play(&["unseat Sam"]);
    assert_eq!(socket.closing(), (0, Some(4404)));
}
