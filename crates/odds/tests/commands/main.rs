//! Odds, advice and forecasts as a referee asks for them.

mod act;
mod advice;
mod by_tactics;
mod host;
mod meter;
mod played;
mod stand_in;

use host::{Host, assert_near};
use silvercord_odds::{Control, Difficulty, FarAway};
use silvercord_rules::Code;
use silvercord_rules::clock::HOUR;

const DUEL: &str = r#"
    character Wren --level 4 --int 15 --wis 11 --cha 9 --spell Lightning:3 --spell "Mirror Image:2" --spell Sleep:1
    monster "Old Grief" --hd 6 --worst wis --ability Wail
    project Wren --by magic"#;
const SPIRIT: &str = "character Ash --mana 1 --mental 4 --knack Frost\nknockout Ash\nleave Ash";

#[test]
fn answers_read_well() {
    let mut host = Host::new(0, &format!("{DUEL}\n{SPIRIT}\ncharacter Tam --level 2 --int 9 --wis 14 --cha 12"));
    let lines = [
        "odds",
        "odds --party plain --foes plain",
        "odds --party best --foes greedy",
        "odds --foes cords --with Tam",
        "odds --party best --simulate 500",
        "advise Wren --foes greedy",
        r#"advise "Old Grief""#,
        "forecast Ash --days 5 --spend 2",
        "chances 2d6kh1",
        "chances 6d6",
    ];
    insta::assert_snapshot!(lines.map(|line| host.text(line)).concat());
}

#[test]
fn json_says_how_the_answer_was_found() {
    let mut host = Host::new(0, &format!("{DUEL}\n{SPIRIT}"));
    let (exact, played) = (host.json("odds"), host.json("odds --foes best --simulate 200"));
    assert_eq!(exact["odds"]["method"], "exact");
    assert_eq!(exact["odds"]["win"], host.odds("odds").win);
    assert!(exact["odds"].get("margin").is_none() && exact["odds"].get("stand_in").is_none());
    assert_eq!((&played["odds"]["method"], &played["odds"]["stand_in"]), (&"simulated".into(), &"focus".into()));
    assert!(played["odds"]["margin"].as_f64().unwrap() > 0.0);
    assert_eq!(host.json("forecast Ash --days 1")["forecast"]["survive"], 1.0);
    assert_eq!(host.json("chances d4")["distribution"]["totals"][1]["at_least"], 0.75);
}

#[test]
fn those_who_have_not_projected_fight_as_they_would_arrive() {
    let before = Host::new(0, &DUEL.replace("project Wren --by magic", "")).odds("odds --foes greedy");
    assert!(!before.fighters[0].projected);
    assert_eq!(before.win, Host::new(0, DUEL).odds("odds --foes greedy").win);
}

#[test]
fn rulings_and_wounds_move_the_odds_and_nothing_else_changes_the_job() {
    let mut host = Host::new(0, DUEL);
    let (job, even) = (host.job("odds").unwrap(), host.odds("odds").win);
    host.play("think Wren hello\nwait 1h\nmonster Elsewhere --hd 9 --at Attic");
    assert_eq!(host.job("odds").unwrap(), job);
    host.play(r#"beats "Old Grief" self"#);
    let outmatched = host.odds("odds").win;
    host.play("harm Wren 2");
    assert!(host.odds("odds").win < outmatched && outmatched < even);
}

#[test]
fn a_cut_cord_makes_a_won_fight_deadly() {
    let odds = Host::new(0, DUEL).odds("odds --party plain --foes cords");
    assert!(odds.win > 0.8);
    assert_eq!(odds.danger.difficulty, Difficulty::Deadly);
}

#[test]
fn a_fight_that_nobody_can_win_is_a_stalemate() {
    let wall = "--int 25 --wis 25 --cha 25";
    let mut host = Host::new(0, &format!("rule naturals off\ncharacter A --level 1 {wall}\nmonster B --hd 1 {wall}"));
    for line in ["odds", "odds --party best --foes best", "odds --simulate 100"] {
        let odds = host.odds(line);
        assert_eq!((odds.win, odds.loss, odds.stalemate), (0.0, 0.0, 1.0));
        assert!(host.text(line).contains("never ends 100%"));
    }
}

#[test]
fn advice_knows_who_has_yet_to_attack() {
    let even = "--int 11 --wis 11 --cha 11";
    let script =
        format!("character A --level 1 {even}\nmonster B --hd 1 {even}\nproject A --by magic\nencounter --dice 6,1");
    let mut host = Host::new(0, &script);
    // Each hits half the time, and a fresh round is even.
    assert_near(host.advice("advise A").options[0].win, 0.5 + 0.25 * 0.5, 1e-12);
    host.play("attack B A world --dice 2");
    assert_near(host.advice("advise A").options[0].win, 0.5 + 0.5 * 0.5, 1e-12);
    host.play("round --dice 6,1\nnext");
    assert_near(host.advice("advise B").options[0].win, 0.5 * 0.5, 1e-12);
    host.play("attack B A world --dice 2");
    assert!(host.advice("advise B").next_round);
}

#[test]
fn every_option_is_a_command_that_does_what_it_says() {
    let twins = r#"rule spells-per-roll any
        character "Dr. \"Q\"" --level 2 --int 12 --wis 12 --cha 12 --spell Ray:1 --spell Ray:3
        monster Moth --hd 2 --ability "Dust cloud"
        project "Dr. \"Q\"" --by magic"#;
    let advice = Host::new(0, twins).advice("advise Moth");
    assert_eq!(advice.options.len(), 2 * 4);
    for option in &advice.options {
        let mut host = Host::new(0, twins);
        let preview = host.0.play(silvercord_rules::Viewer::Referee, &format!("{} --preview", option.command));
        let Ok(silvercord_rules::Outcome::Reply(reply)) = preview else { panic!("{}", option.command) };
        assert_eq!(serde_json::to_value(reply).unwrap()["chance"], option.chance, "{}", option.command);
    }
    Host::new(0, twins).play(&advice.thought_command.to_string());
}

#[test]
fn a_thought_does_not_name_a_hidden_victim() {
    let advice = Host::new(0, &format!("{DUEL}\nhide \"Old Grief\"")).advice("advise Wren");
    assert!(advice.thought.starts_with("That one"), "{}", advice.thought);
}

#[test]
fn advice_in_a_crowd_is_simulated_and_can_be_followed() {
    let crowd: String = (0..30).map(|n| format!("monster Mote{n} --hd 1 --int 1 --wis {}\n", 9 + n % 2)).collect();
    let mut host =
        Host::new(0, &format!("character A --level 1 --int 18 --wis 3 --cha 3\n{crowd}project A --by magic"));
    let advice = host.advice("advise A");
    assert_eq!(advice.basis.stand_in, Some("focus"));
    host.play(&advice.options[0].command.to_string());
}

#[test]
fn a_forecast_counts_distance_and_expense() {
    let mut host = Host::new(0, SPIRIT);
    let (plain, spent) = (host.forecast("forecast Ash --days 2"), host.forecast("forecast Ash --days 2 --spend 3"));
    // Five Essence less a day's three leaves two, so it lasts unless the first check fails.
    assert_near(spent.survive, 21.0 / 36.0, 1e-12);
    assert_eq!((plain.survive, spent.without_spending), (1.0, Some(plain.days)));
    assert_eq!(spent.far_away, Some(FarAway { earliest: Some(5 * HOUR), latest: Some(5 * HOUR) }));
    assert_eq!(host.forecast("forecast Ash --spend 8").survive, 0.0);
    host.play("far Ash\nwait 90m");
    let far = host.forecast("forecast Ash --days 1");
    assert_eq!((far.survive, far.far_away.unwrap().earliest), (0.0, Some(6 * HOUR + HOUR / 2)));
}

#[test]
fn what_is_too_much_is_refused() {
    let mut host = Host::new(0, &format!("{DUEL}\n{SPIRIT}\nmonster Titan --hd 900"));
    assert_eq!(host.ask("forecast Ash --spend 9").unwrap_err().code, Code::CannotPay);
    assert_eq!(host.ask("chances 1000d1000").unwrap_err().code, Code::Limit);
    assert_eq!(host.job("odds --simulate 10000000").unwrap_err().code, Code::Limit);
    (0..100).for_each(|n| host.play(&format!("monster Mote{n} --hd 1")));
    assert_eq!(host.job("odds").unwrap_err().code, Code::Limit);
}

#[test]
fn a_host_can_watch_a_job_or_call_it_off() {
    let (job, control) = (Host::new(0, DUEL).job("odds --party best").unwrap(), Control::default());
    job.run(&control).unwrap();
    assert_eq!(control.progress(), 1.0);
    control.cancel();
    assert_eq!(job.run(&control).unwrap_err().code, Code::Stale);
}
