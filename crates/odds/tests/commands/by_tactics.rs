//! Seeded fights that nothing but `act` plays, against what `odds` says of them.

use std::collections::HashMap;
use std::sync::Mutex;

use silvercord_odds::{OwnTactics, planned_attack};
use silvercord_rules::command::Attack;
use silvercord_rules::state::{Side, Slot};
use silvercord_rules::{Lineup, Planner, SeededDice, Table, Tactics, Throwaway, Viewer};

use crate::host::{Host, assert_near};

const FIGHTS: u32 = 500;

/// The real tactics, asked only once about each position, since a test build solves slowly.
#[derive(Default)]
struct Remembered(Mutex<HashMap<String, Attack>>);

impl Tactics for Remembered {
    fn planner(&self) -> Planner<'_> {
        Box::new(|table, lineup, being| {
            let fighters: Vec<_> = table.beings.values().map(|it| (&it.mind, &it.magic.ready, it.used)).collect();
            let position = format!("{:?}", (being, fighters, table.encounter.as_ref().map(|it| (&it.order, it.turn))));
            let choose = || planned_attack(table, lineup, being).unwrap();
            Ok(self.0.lock().unwrap().entry(position).or_insert_with(choose).clone())
        })
    }

    fn reasoning(&self, _: &Table, _: &Lineup, _: &Attack) -> Option<String> {
        None
    }
}

fn party_wins(script: &str, seed: u32, tactics: &'static Remembered) -> bool {
    let mut game = Throwaway::new(SeededDice::new(seed.into())).with_tactics(tactics);
    for line in script.lines().chain(["encounter"]) {
        game.play(Viewer::Referee, line).unwrap();
    }
    loop {
        let table = game.game().table();
        let standing = |side| table.beings.values().filter(move |it| it.role.side == side && it.is_standing());
        let party: Vec<_> = standing(Side::Party).map(|it| it.name.as_str()).collect();
        if party.is_empty() || standing(Side::Foes).next().is_none() {
            return !party.is_empty();
        }
        let encounter = table.encounter.as_ref().unwrap();
        let names =
            if encounter.order[encounter.turn] == Slot::Side(Side::Party) { party.join(" ") } else { String::new() };
        game.play(Viewer::Referee, &format!("act --done {names}")).unwrap();
    }
}

#[test]
fn fights_played_with_act_are_won_as_often_as_the_odds_say() {
    for [first, second] in [["best", "best"], ["beacon", "plain"]] {
        let script = format!(
            "character Oru --level 2 --int 8 --wis 13 --cha 12
            character Ila --level 1 --int 15 --wis 9 --cha 11 --spell Ward:4
            monster Gnaw --hd 2 --tactic {first}
            monster Nip --hd 2 --tactic {second}
            project Ila Oru --by magic"
        );
        let tactics: &Remembered = Box::leak(Box::<Remembered>::default());
        let wins = (0..FIGHTS).filter(|seed| party_wins(&script, *seed, tactics)).count();
        let odds = Host::new(0, &script).odds("odds").win;
        assert!((0.2..0.8).contains(&odds), "a close fight shows more: {odds}");
        assert_near(wins as f64 / f64::from(FIGHTS), odds, 1.5 / f64::from(FIGHTS).sqrt());
    }
}

#[test]
fn a_large_volley_is_the_same_as_its_proposals_while_every_blow_misses_and_goes_on_after_hits() {
    let script =
        "character Ila --level 4 --int 15 --wis 9 --cha 11 --spell Ward:3 --spell Veil:2 --spell Spark:1 --spell Ash:3
        character Tin --level 4 --int 11 --wis 14 --cha 9 --spell Balm:2 --spell Glow:1 --spell Hush:3
        character Bo --level 9 --int 16 --wis 16 --cha 16
        monster Gnaw --hd 6 --count 5
        project Ila Tin Bo --by magic
        encounter --dice 1,6";
    let mut game = Throwaway::new(SeededDice::new(1)).with_tactics(&OwnTactics);
    script.lines().for_each(|line| drop(game.play(Viewer::Referee, line).unwrap()));
    let proposals = game.game().clone().proposals(&OwnTactics).unwrap();
    assert!(proposals.iter().any(|it| !it.attack.feed.is_empty()), "later attackers find spells gone");

    let mut attacks_with = |dice: &str| {
        game.play(Viewer::Referee, &format!("act --dice {dice}")).unwrap();
        let made = game.game().table().beings.values().filter_map(|it| it.last_attack.clone());
        let made: Vec<_> = made.map(|it| (it.victim, it.axis)).collect();
        game.play(Viewer::Referee, "undo").unwrap();
        made
    };
    let proposed: Vec<_> = proposals.into_iter().map(|it| (it.attack.victim, it.attack.axis)).collect();
    assert_eq!(attacks_with("1,1,1,1,1"), proposed);
    assert_eq!(attacks_with("20,1,20,20,20").len(), 5);
}
