//! Advice as a good player would give it.

use silvercord_odds::{Control, Job, Report};
use silvercord_rules::{Outcome, Viewer};

use crate::host::{Host, assert_near};

const WREN: &str = "
    character Wren --level 4 --int 15 --wis 11 --cha 9 --spell Lightning:3 --spell Sleep:1 --form Owl
    project Wren --by magic";

fn against(monsters: &str) -> Host {
    Host::new(0, &format!("{WREN}\n{monsters}"))
}

#[test]
fn a_known_form_that_gains_the_edge_or_escapes_one_comes_first() {
    for ruling in ["beats Fire Gnaw", "beats Gnaw Owl"] {
        let mut host = against(&format!("monster Gnaw --hd 6\nshift Wren Fire --dice 1\nshift Wren Owl\n{ruling}"));
        let options = host.advice("advise Wren").options;
        assert_eq!(options[0].form.as_ref().unwrap().as_str(), "Fire");
        assert!(options[1].form.is_none() && options[0].win > options[1].win + 0.1);

        host.play(&options[0].shift_command.as_ref().unwrap().to_string());
        let shifted = &host.advice("advise Wren").options[0];
        assert_eq!((&shifted.command, &shifted.form), (&options[0].command, &None));
        assert_near(shifted.win, options[0].win, 1e-12);
    }
}

#[test]
fn one_who_has_shifted_this_round_is_offered_no_shift() {
    let mut host = against("monster Gnaw --hd 6\nbeats Owl Gnaw\nencounter --dice 6,1\nshift Wren Fire --dice 1");
    assert!(host.advice("advise Wren").options.iter().all(|option| option.form.is_none()));
}

#[test]
fn a_spell_is_burnt_only_if_that_matters() {
    let burns = |monster| {
        let mut host = against(&format!("{monster} --tactic plain\nharm Wren 5"));
        host.advice("advise Wren").options.iter().any(|option| !option.spend.is_empty())
    };
    assert!(!burns("monster Gnaw --hd 1 --int 3 --wis 3 --cha 3"));
    assert!(burns("monster Gnaw --hd 1"));
}

#[test]
fn in_a_hopeless_fight_the_best_attack_takes_someone_along() {
    let advice = against("monster Titan --hd 60\nmonster Moth --hd 2 --int 7").advice("advise Wren");
    assert_eq!(advice.options[0].victim.as_str(), "Moth");
    assert!(advice.options[0].lead.unwrap() > advice.options.last().unwrap().lead.unwrap());
}

#[test]
fn only_the_referee_hears_of_a_weakness_or_of_a_monsters_forms() {
    let mut host = against("monster Gnaw --hd 6\nweakness Gnaw mirrors\nshift Gnaw Cat --dice 1\nshift Gnaw self");
    host.play("beats Cat Owl\nreveal Gnaw --numbers\nseat Jo\nassign Wren Jo");
    assert!(host.text("advise Wren").contains("Gnaw is weak to"));
    assert!(host.advice("advise Gnaw").options[0].form.is_some());

    let jo = Viewer::Seat(host.table().seat_named(&"Jo".parse().unwrap()).unwrap());
    for line in ["advise Wren", "advise Gnaw"] {
        let Ok(Outcome::Request(request)) = host.0.play(jo, line) else { panic!("{line}") };
        let report = Job::new(host.table(), &request).unwrap().unwrap().run(&Control::default());
        let Ok(Report::Advice(advice)) = report else { panic!("{line}") };
        assert!(advice.weaknesses.is_empty() && advice.options.iter().all(|option| option.form.is_none()));
    }
}

#[test]
fn there_is_advice_before_anyone_has_projected() {
    let mut host = Host::new(0, &format!("{}\nmonster Gnaw --hd 6", WREN.replace("project Wren --by magic", "")));
    for name in ["Wren", "Gnaw"] {
        let early = host.advice(&format!("advise {name}"));
        assert!(!early.can_be_taken);
        assert_eq!(early.options, against("monster Gnaw --hd 6").advice(&format!("advise {name}")).options);
    }
}
