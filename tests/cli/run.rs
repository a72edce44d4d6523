use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{CAST, Home, answers, assert_has, finish};

#[test]
fn it_stops_at_the_first_refusal_unless_told_to_keep_going() {
    let (home, script) = (Home::new(), "# A comment.\n\nroll 1d6 --dice 4\nreturn Nobody\nshow\n");
    let lines = |words| {
        let ended = home.call(words, script);
        assert_eq!(ended.status, 1);
        answers(&ended.out).iter().map(|answer| json!([answer["line"], answer["ok"]])).collect::<Vec<_>>()
    };
    assert_eq!(lines("run - --json"), [json!([3, true]), json!([4, false])]);
    assert_eq!(lines("run - --json --keep-going"), [json!([3, true]), json!([4, false]), json!([5, true])]);
}

#[test]
fn a_script_that_cannot_be_read_creates_nothing() {
    let home = Home::new();
    assert_has(&home.error("run missing.cord --table T", ""), "Cannot read missing.cord");
    assert_has(&home.error("run . --table T", ""), "is a folder");
    home.ok("run -", "bestiary\nroll 1d6");
    assert!(!home.0.path().join("data").exists());
}

#[test]
fn a_refusal_points_at_the_word() {
    let home = Home::new();
    home.save("scene.cord", format!("{CAST}attack Mira Duobt self\n"));
    let ended = home.call("run scene.cord", "");
    assert_has(&ended.err, "refused[unknown-name]");
    assert_has(&ended.err, "scene.cord:4:13");
    assert_has(&ended.err, "4 | attack Mira Duobt self\n  |             ^^^^^\n");
}

#[test]
fn no_refusal_passes_a_control_character_on() {
    let ended =
        Home::new().call("run - --keep-going", "narrate \u{1b}[2J\nnarrate \u{9b}2J \u{7}\nshow \"é\n \tshift\n");
    assert_eq!(ended.err.matches("refused[").count(), 4);
    assert!(!ended.err.contains(|letter: char| letter.is_control() && letter != '\n'), "{:?}", ended.err);
}

#[test]
fn a_script_plays_the_same_however_it_was_saved() {
    let (home, script) = (Home::new(), format!("# Café\n{CAST}attack Mira Doubt self --idea \"é\"\n"));
    let utf16: Vec<u8> = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wanted = home.ok("run - --json --seed 1", &script);
    for saved in [format!("\u{feff}{script}"), script.replace('\n', "\r\n"), script.replace('\n', "\r")] {
        assert_eq!(home.ok("run - --json --seed 1", saved), wanted);
    }
    assert_eq!(home.ok("run - --json --seed 1", utf16), wanted);
    assert_has(&home.call("run -", b"# Caf\xe9\nnarrate Caf\xe9\n").err, "not UTF-8");
}

#[test]
fn a_seed_fixes_the_dice_on_any_table() {
    let (home, script) = (Home::new(), "roll 20d1000\n");
    assert_eq!(home.ok("run - --seed 7", script), home.ok("run - --seed 7 --table T", script));
    assert_ne!(home.ok("run - --seed 7", script), home.ok("run - --seed 8", script));
    assert_ne!(home.ok("run -", script), home.ok("run -", script));
}

#[test]
fn an_endless_line_is_refused_before_it_ends() {
    let home = Home::new();
    let mut child = home.start("run - --json");
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(&[b'a'; 4096]).is_ok() {}
    let out = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(answers(&out)[0]["code"], "limit");

    let script = format!("{}show\n# {}\nshow\n", " ".repeat(100_000), "é".repeat(100_000));
    let answers = answers(&home.call("run - --json --keep-going", script).out);
    assert_eq!(json!([answers[0]["code"], answers[1]["line"], answers[1]["ok"]]), json!(["limit", 3, true]));
}

#[test]
fn a_bot_gets_each_answer_at_once_and_it_survives_a_kill() {
    let home = Home::new();
    let mut child = home.start("run - --json --table T");
    let (mut stdin, mut out) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for line in CAST.lines() {
        write!(stdin, "{line}\r\n# The start of the next read").unwrap();
        assert_eq!(answers(&out.next().unwrap().unwrap())[0]["ok"], true);
        writeln!(stdin).unwrap();
    }
    assert_has(&home.error("run - --table U", ""), "in use by `silvercord run`");
    assert_has(&home.ok("tables", ""), "3 entries");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(answers(&home.ok("run - --json --table T", "show Mira"))[0]["being"]["status"], "astral");
}

#[test]
fn losing_the_reader_halfway_through_a_saved_script_is_an_error() {
    let (home, (reader, writer)) = (Home::new(), std::io::pipe().unwrap());
    drop(reader);
    let ended = finish(home.command("run - --table T").stdout(writer).spawn().unwrap(), CAST.as_bytes());
    assert_eq!(ended.status, 2);
    assert_has(&ended.err, "saved up to line 3");
}

#[test]
fn requests_for_odds_the_log_and_the_bestiary_are_answered() {
    let out = Home::new().ok("run - --json", format!("{CAST}odds\nchances 2d6\nlog\nrecap\nbestiary\n"));
    let answers = answers(&out);
    assert_eq!(answers[3]["odds"]["method"], "exact");
    assert_eq!(answers[5]["text"][0], "Mira joins the game.");
    assert!(answers[6]["markdown"].is_string() && answers[7]["bestiary"].is_array());
}

#[test]
fn an_adventure_is_laid_once_and_only_where_it_fits() {
    let home = Home::new();
    home.ok("run - --adventure astral --table T", "attack Quill Queue self --dice 20");
    let shown = answers(&home.ok("run - --adventure astral --table T --json", "show Queue"));
    assert_eq!(shown[0]["being"]["astral"]["hp"], 2);
    home.ok("run - --table U", "character Quill");
    assert_has(&home.error("run - --adventure astral --table U", ""), "does not fit");
}

#[test]
fn colour_is_for_terminals_and_no_color_wins() {
    let home = Home::new();
    let has_colour = |variables: &[&str]| {
        let child = home.command("run -").envs(variables.iter().map(|name| (name, "1"))).spawn().unwrap();
        let ended = finish(child, b"show\nnonsense\n");
        [ended.out, ended.err].map(|text| text.contains('\u{1b}'))
    };
    assert_eq!(has_colour(&[]), [false; 2]);
    assert_eq!(has_colour(&["CLICOLOR_FORCE"]), [true; 2]);
    assert_eq!(has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]), [false; 2]);
}
