//! What is dreamt up is accepted, varied, and the size that was asked for.

use std::collections::HashSet;

use silvercord_improvise::{Idea, dream, thought};
use silvercord_odds::{Control, Difficulty, Job, Report};
use silvercord_rules::combat::Axis;
use silvercord_rules::command::{Dream, Dreamt, Threat};
use silvercord_rules::{Code, Outcome, SeededDice, Throwaway, Viewer};

fn table(script: &str) -> Throwaway<SeededDice> {
    let mut table = Throwaway::new(SeededDice::new(0));
    script.lines().for_each(|line| drop(table.play(Viewer::Referee, line).unwrap()));
    table
}

fn idea(table: &Throwaway<SeededDice>, what: Dreamt, seed: u32, threat: Threat) -> Idea {
    dream(table.game(), &Dream { seed: Some(seed), threat: Some(threat), ..Dream::new(what) }).unwrap()
}

#[test]
fn fifty_in_a_row_share_no_name_and_no_sentence() {
    for &what in Dreamt::ALL {
        let ideas: Vec<_> = (990..1040).map(|seed| idea(&table(""), what, seed, Threat::Risky)).collect();
        let telling =
            |(label, _): &&(&str, String)| ["Weakness", "Wants", "From afar", "Inside", "Bound to"].contains(label);
        let mut seen = HashSet::new();
        for idea in ideas {
            let facts = idea.facts.iter().filter(telling).map(|(_, fact)| fact.clone());
            facts
                .chain([idea.name.to_string(), idea.about])
                .for_each(|words| assert!(seen.insert(words.clone()), "{words}"));
        }
    }
    let thoughts = Axis::ALL.iter().flat_map(|axis| (7..57).map(|seed| thought(*axis, seed)));
    assert_eq!(thoughts.collect::<HashSet<_>>().len(), 150);
}

#[test]
fn every_row_makes_a_command_that_is_accepted() {
    for (&what, seed) in Dreamt::ALL.iter().flat_map(|what| (0..70).map(move |seed| (what, seed))) {
        let mut table = table("");
        let idea = idea(&table, what, seed, Threat::Dangerous);
        table.play(Viewer::Referee, &idea.command.to_string()).unwrap();
    }
}

#[test]
fn a_name_that_is_at_the_table_is_passed_over() {
    let mut table = table("");
    let again = Dream { seed: Some(u32::MAX - 100), ..Dream::new(Dreamt::Place) };
    let refusal = loop {
        match dream(table.game(), &again) {
            Ok(idea) => drop(table.play(Viewer::Referee, &idea.command).unwrap()),
            Err(refusal) => break refusal,
        }
    };
    assert_eq!(refusal.code, Code::NameTaken);
    assert!(table.game().table().places.len() > 50);
}

#[test]
fn a_native_makes_the_fight_that_was_asked_for() {
    let party = "character A --level 4 --int 16 --wis 11 --cha 9\ncharacter B --level 4 --int 9 --wis 15 --cha 12
        character C --level 5 --int 8 --wis 12 --cha 16\nproject A B C --by magic";
    let threats = [
        (Threat::Easy, Difficulty::Easy),
        (Threat::Risky, Difficulty::Risky),
        (Threat::Dangerous, Difficulty::Dangerous),
    ];
    for (seed, (threat, wanted)) in (0..6).zip(threats.into_iter().cycle()) {
        let mut table = table(party);
        table.play(Viewer::Referee, &idea(&table, Dreamt::Native, seed, threat).command).unwrap();
        let Ok(Outcome::Request(request)) = table.play(Viewer::Referee, "odds --party greedy") else { panic!() };
        let job = Job::new(table.game().table(), &request).unwrap().unwrap();
        let Ok(Report::Odds(exact)) = job.run(&Control::all_cores()) else { panic!() };
        assert_eq!(exact.danger.difficulty, wanted, "seed {seed}: {:?}", exact.danger);
    }
}

#[test]
fn a_spirit_has_the_least_essence_that_lasts_as_long_as_the_party_by_the_chance_asked_for() {
    let lasts = |table: &mut Throwaway<SeededDice>, name: &str, days: u16| {
        let asked = table.play(Viewer::Referee, &format!("forecast \"{name}\" --days {days}"));
        let Ok(Outcome::Request(request)) = asked else { panic!() };
        let job = Job::new(table.game().table(), &request).unwrap().unwrap();
        let Ok(Report::Forecast(forecast)) = job.run(&Control::all_cores()) else { panic!() };
        forecast.survive
    };
    for (threat, chance) in [(Threat::Easy, 0.25), (Threat::Risky, 0.5), (Threat::Dangerous, 0.75)] {
        let mut table = table("character A --mana 2 --mental 5\nknockout A\nleave A");
        let days = (1..).take_while(|days| lasts(&mut table, "A", *days) >= 0.5).last().unwrap();
        let Idea { name, command, .. } = idea(&table, Dreamt::Spirit, 1, threat);
        table.play(Viewer::Referee, &command).unwrap();
        assert!(lasts(&mut table, name.as_str(), days) >= chance, "{command}");
        let less = table.game().table().beings().last().unwrap().1.mind.spirit().unwrap().essence.get() - 1;
        table.play(Viewer::Referee, &format!("set \"{name}\" --max-essence {less}")).unwrap();
        assert!(lasts(&mut table, name.as_str(), days) < chance, "{command}");
    }
}

#[test]
fn a_spirit_grows_with_the_party_and_arrives_where_it_is() {
    let essence = |script: &str| {
        let mut table = table(script);
        table.play(Viewer::Referee, &idea(&table, Dreamt::Spirit, 1, Threat::Risky).command).unwrap();
        let (_, spirit) = table.game().table().beings().last().unwrap();
        assert_eq!(table.game().table()[spirit.place].name.as_str(), "Inn");
        spirit.mind.spirit().unwrap().essence.get()
    };
    let one = "character A --mana 3 --mental 6 --at Inn";
    assert_eq!(essence(one), essence(&format!("{one}\nknockout A\nleave A")));
    assert!(essence(one) < essence(&format!("{one}\n{}", one.replace('A', "B"))));
}
