//! The attacks that tactics make.

use silvercord_odds::{Fuel, Motive, planned_attack, reasoning};
use silvercord_rules::command::Attack;
use silvercord_rules::{Command, Lineup, Outcome, Request, Viewer};

use crate::host::Host;

const PARTY: &str = "
    character Brand --level 4 --int 9 --wis 12 --cha 13
    character Ila --level 2 --int 15 --wis 9 --cha 11 --spell Ward:2 --spell Spark:1
    project Brand Ila --by magic";

pub fn lineup(host: &mut Host) -> Lineup {
    let Ok(Outcome::Request(Request::Odds { lineup, .. })) = host.0.play(Viewer::Referee, "odds") else { panic!() };
    lineup
}

pub fn plan(host: &mut Host, name: &str) -> Attack {
    let (lineup, being) = (lineup(host), host.table().being_named(&name.parse().unwrap()).unwrap());
    planned_attack(host.table(), &lineup, being).unwrap()
}

#[test]
fn each_fixed_tactic_makes_its_own_attack_for_its_own_reason() {
    for (tactic, line, motive, fuel) in [
        ("plain", "attack Gnaw Brand world", Motive::First, Fuel::None),
        ("greedy", "attack Gnaw Brand world", Motive::First, Fuel::None),
        ("beacon", "attack Gnaw Ila perception --feed Ward", Motive::Brightest, Fuel::Fed),
        ("cords", "attack Gnaw Brand world --cord", Motive::Cord, Fuel::None),
    ] {
        let mut host = Host::new(0, &format!("{PARTY}\nmonster Gnaw --hd 6 --tactic {tactic}"));
        let (attack, lineup) = (plan(&mut host, "Gnaw"), lineup(&mut host));
        let why = reasoning(host.table(), &lineup, &attack).unwrap();
        assert_eq!((Command::from(attack).to_string().as_str(), why.motive, why.fuel), (line, motive, fuel));
    }
}

#[test]
fn best_makes_the_attack_that_advice_puts_first() {
    let mut host = Host::new(0, &format!("{PARTY}\nmonster Gnaw --hd 12"));
    assert_eq!(Command::from(plan(&mut host, "Gnaw")), host.advice("advise Gnaw").options[0].command);
}
