use std::io::{BufRead, BufReader};

use crate::{CAST, Home, answers, assert_has};

#[test]
fn an_export_restores_to_the_same_table_and_never_over_one() {
    let home = Home::new();
    home.ok("run - --table Friday", format!("{CAST}attack Mira Doubt self\nundo\n"));
    let export = home.ok("export friday", "");
    assert_has(&home.error("restore -", &export), "Give --table another name");
    assert_has(&home.ok("restore - --table Copy", &export), "5 entries");
    assert_eq!(
        home.ok("run - --json --table Copy", "redo\nshow"),
        home.ok("run - --json --table Friday", "redo\nshow")
    );
    assert_has(&home.error("restore - --table Half", &export[..export.len() - 40]), "cut short");
    assert_eq!(answers(&home.ok("tables --json", ""))[0].as_array().unwrap().len(), 2);
}

#[test]
fn a_deleted_table_comes_back_whole() {
    let home = Home::new();
    home.ok("run - --table Friday", CAST);
    let export = home.ok("export Friday", "");
    home.ok("delete Friday", "");
    assert_has(&home.ok("tables", ""), "Nothing is saved");
    assert_has(&home.ok("tables --deleted", ""), "Friday");
    assert_has(&home.error("export Friday", ""), "No table is called");
    assert_has(&home.error("undelete Fridya", ""), "Did you mean \"Friday\"?");
    home.ok("undelete Friday", "");
    assert_eq!(home.ok("export Friday", ""), export);
}

#[test]
fn a_players_recap_keeps_the_referees_secrets() {
    let home = Home::new();
    home.ok("run - --table T", format!("{CAST}seat Jo\nassign Mira Jo\nhide Doubt\nattack Doubt Mira self\n"));
    assert_has(&home.ok("recap T", ""), "Doubt attacks");
    let seen = home.ok("recap T --as jo", "");
    assert!(seen.contains("attacks Mira") && !seen.contains("Doubt"), "{seen}");
    assert_has(&home.error("recap T --as Sam", ""), "Choose Jo.");
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    let home = Home::new();
    home.ok("run - --table T", CAST);
    let damage = "This is no database. ".repeat(100);
    home.save("data/silvercord.db", &damage);
    for words in ["tables", "play T", "run - --table T", "export T"] {
        assert_has(&home.error(words, ""), "silvercord.db is damaged");
    }
    assert_eq!(std::fs::read_to_string(home.0.path().join("data/silvercord.db")).unwrap(), damage);
}

#[test]
fn lost_links_and_the_story_can_be_had_while_a_server_runs() {
    let home = Home::new();
    home.ok("run - --table T", CAST);
    assert_has(&home.error("links", ""), "not been served");
    let mut server = home.start("--port 0 --json");
    let greeting = BufReader::new(server.stdout.take().unwrap()).lines().next();
    let calls = ["links", "links T", "recap T", "play T"].map(|words| home.call(words, ""));
    server.kill().unwrap();
    server.wait().unwrap();

    let (greeting, [links, table_links, recap, play]) = (&answers(&greeting.unwrap().unwrap())[0], calls);
    assert_has(&links.out, greeting["host_key"].as_str().unwrap());
    assert_has(&table_links.out, greeting["url"].as_str().unwrap());
    assert_has(&recap.out, "Mira");
    assert_has(&play.err, "in use by `silvercord serve`");
}
