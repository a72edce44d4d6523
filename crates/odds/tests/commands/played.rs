//! The odds against what really happens when the commands are played with dice.

use std::collections::HashMap;

use silvercord_odds::{Control, Job, Report};
use silvercord_rules::combat::Axis;
use silvercord_rules::state::{Side, Slot};
use silvercord_rules::{Command, Viewer};

use crate::act::plan;
use crate::host::{Host, assert_near};

const SKIRMISH: &str = "
    character Ila --level 1 --int 15 --wis 9 --cha 11 --spell Ward:4 --form Heron
    character Oru --level 2 --int 8 --wis 13 --cha 12
    monster Gnaw --hd 3 --ability Howl
    beats Gnaw Heron
    project Ila Oru --by magic";
const SIDES: [&[&str]; 2] = [&["Ila", "Oru"], &["Gnaw"]];

/// Three standard errors of a share at its widest.
fn margin(trials: u32) -> f64 {
    1.5 / f64::from(trials).sqrt()
}

fn first_standing(host: &Host, names: &[&'static str]) -> Option<&'static str> {
    names.iter().copied().find(|name| host.being(name).is_standing())
}

fn greedy(host: &Host, attacker: &str, victim: &str) -> String {
    let [mine, theirs] = [attacker, victim].map(|name| host.being(name).scores().unwrap());
    let axis = Axis::ALL.iter().max_by_key(|&&axis| i64::from(mine.bonus(axis)) - i64::from(theirs.ac(axis))).unwrap();
    let meal = host.being(victim).magic.ready.iter().max_by_key(|spell| spell.level);
    format!(
        "attack {attacker} {victim} {axis} {}",
        meal.map(|spell| format!("--feed {}", spell.name)).unwrap_or_default()
    )
}

/// Plays an encounter to its end, and says whether the party won and in which round.
fn fight_it_out(host: &mut Host, command: &mut impl FnMut(&mut Host, &str, &str) -> String) -> (bool, u32) {
    host.play("encounter");
    loop {
        let encounter = host.table().encounter.clone().unwrap();
        let acting = usize::from(encounter.order[encounter.turn] == Slot::Side(Side::Foes));
        let (attackers, victims) = (SIDES[acting], SIDES[1 - acting]);
        for attacker in attackers {
            if let Some(victim) = first_standing(host, victims).filter(|_| host.being(attacker).is_standing()) {
                let line = command(host, attacker, victim);
                host.play(&line);
            }
        }
        if let standing @ ([None, _] | [_, None]) = SIDES.map(|names| first_standing(host, names)) {
            return (standing[0].is_some(), encounter.round);
        }
        host.play("next");
    }
}

fn check(odds: &str, mut command: impl FnMut(&mut Host, &str, &str) -> String) {
    const FIGHTS: u32 = 600;
    let (mut wins, mut rounds, mut ila_fell) = (0, 0, 0);
    for seed in 0..FIGHTS {
        let mut host = Host::new(seed.into(), SKIRMISH);
        let (won, last) = fight_it_out(&mut host, &mut command);
        (wins, rounds) = (wins + u32::from(won), rounds + last);
        ila_fell += u32::from(!host.being("Ila").is_standing());
    }
    let (odds, mean) = (Host::new(0, SKIRMISH).odds(odds), |count| f64::from(count) / f64::from(FIGHTS));
    assert_near(mean(wins), odds.win, margin(FIGHTS));
    assert_near(mean(ila_fell), odds.fighters[0].fate.defeated, margin(FIGHTS));
    assert_near(mean(rounds), odds.rounds.mean, 0.25);
}

#[test]
fn greedy_fights_go_as_the_odds_say() {
    check("odds --party greedy --foes greedy", |host, attacker, victim| greedy(host, attacker, victim));
}

#[test]
fn following_the_advice_goes_as_best_says() {
    let mut known: HashMap<Job, String> = HashMap::new();
    check("odds --party best --foes best", |host, attacker, _| {
        let advised = |job: &Job| match job.run(&Control::default()).unwrap() {
            Report::Advice(advice) => advice.options[0].command.to_string(),
            other => panic!("{other:?}"),
        };
        known.entry(host.job(&format!("advise {attacker} --foes best")).unwrap()).or_insert_with_key(advised).clone()
    });
}

#[test]
fn playing_the_tactics_goes_as_the_odds_say() {
    let mut known: HashMap<Job, String> = HashMap::new();
    check("odds", |host, attacker, _| {
        let situation = host.job(&format!("advise {attacker}")).unwrap();
        known.entry(situation).or_insert_with(|| Command::from(plan(host, attacker)).to_string()).clone()
    });
}

#[test]
fn spirits_last_as_the_forecast_says() {
    const NIGHTS: u32 = 600;
    let script = "rule day midnight\ncharacter Ash --mana 0 --mental 3 --con-bonus -1\nknockout Ash\nleave Ash";
    let lasts = |&seed: &u32| {
        let mut host = Host::new(seed.into(), script);
        host.0.play(Viewer::Referee, "wait 4d").unwrap();
        host.being("Ash").mind.spirit().is_some()
    };
    let share = (0..NIGHTS).filter(lasts).count() as f64 / f64::from(NIGHTS);
    assert_near(share, Host::new(0, script).forecast("forecast Ash --days 4").survive, margin(NIGHTS));
}
