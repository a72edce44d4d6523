//! Which fight the odds are for, and what the meter says of it.

use silvercord_odds::{Cause, Depth, Difficulty, SideTactic, Tactic};
use silvercord_rules::Code;

use crate::host::Host;

const PAIR: &str = "
    character Brand --level 5 --int 12 --wis 12 --cha 12
    character Ila --level 2 --int 15 --wis 9 --cha 11 --spell Ward:2";
const PROJECT: &str = "project Brand Ila --by magic";

fn against(monsters: &str) -> Host {
    Host::new(0, &format!("{PAIR}\n{PROJECT}\n{monsters}"))
}

#[test]
fn each_being_plays_its_own_tactic_unless_its_side_is_given_one() {
    let mut host = against("monster Gnaw --hd 3\nmonster Moth --hd 3");
    let cunning = host.odds("odds");
    assert_eq!(cunning.basis.foes, SideTactic::All(Tactic::Best));
    host.play("set Moth --tactic plain");
    assert!(host.odds("odds").win > cunning.win);
    assert_eq!(host.json("odds")["odds"]["foes"], "mixed");
    assert_eq!(host.odds("odds --foes best").win, cunning.win);
}

#[test]
fn a_won_fight_is_not_trivial_if_someone_falls() {
    let odds = against("monster Gnaw --hd 4").odds("odds");
    let fall = &odds.danger.likeliest_defeat;
    assert!(odds.win > 0.98, "{odds:?}");
    assert_eq!((odds.danger.cause, fall.name.as_str(), odds.danger.level), (Cause::Defeat, "Ila", fall.chance / 2.0));
    assert!(odds.danger.difficulty >= Difficulty::Risky);
}

#[test]
fn the_meter_says_what_cords_would_do() {
    let meter = against("monster Gnaw --hd 4").meter(Depth::Meter);
    let cords = meter.if_cords.unwrap();
    assert_eq!(cords.danger, against("monster Gnaw --hd 4").odds("odds --foes cords").danger);
    assert_eq!((cords.danger.cause, cords.danger.difficulty), (Cause::Cord, Difficulty::Deadly));
    assert_eq!(against("monster Gnaw --hd 4 --tactic cords").meter(Depth::Meter).if_cords, None);
}

#[test]
fn the_steps_in_hit_dice_are_the_fewest_that_change_the_word() {
    const HIT_DICE: usize = 7;
    let word = |hit_dice| against(&format!("monster Gnaw --hd {hit_dice}")).odds("odds").danger.difficulty;
    let compared = against(&format!("monster Gnaw --hd {HIT_DICE}")).meter(Depth::OpenedMeter).comparisons.unwrap();
    let (easier, harder) = (compared.easier.unwrap(), compared.harder.unwrap());
    let (fewer, more) = (HIT_DICE - easier.hit_dice, HIT_DICE + harder.hit_dice);
    assert_eq!([word(fewer), word(more)], [easier.difficulty, harder.difficulty]);
    assert_eq!([word(fewer + 1), word(more - 1)], [word(HIT_DICE); 2]);
    assert!(easier.difficulty < word(HIT_DICE) && word(HIT_DICE) < harder.difficulty);
    assert!(compared.careless.win > compared.cunning.win);
}

#[test]
fn the_fight_is_where_the_latest_attack_was_or_else_where_most_of_the_party_is() {
    let mut host = against("monster Moth --hd 1\nmonster Gnaw --hd 9 --at Attic");
    host.play(
        "character Oru --level 1 --int 9 --wis 9 --cha 9\nproject Oru --by magic\nmove Brand Attic\nmove Ila Attic",
    );
    assert_eq!(host.odds("odds").place, "Attic");
    host.play("attack Oru Moth world --dice 1");
    assert_eq!(host.odds("odds").place, "Threshold");
    host.play("attack Oru Moth world --dice 20");
    assert_eq!(host.odds("odds").place, "Attic");
}

#[test]
fn a_fight_that_is_being_built_can_be_judged_before_anyone_is_there() {
    let built = "monster Moth --hd 1 --at Cellar\nmonster Gnaw --hd 9 --at Attic";
    let mut host = Host::new(0, &format!("{PAIR}\n{built}"));
    let before = host.odds("odds");
    assert_eq!(before.place, "Attic");
    host.play(PROJECT);
    assert_eq!(host.job("odds --at Attic").unwrap_err().code, Code::NoFight);
    assert_eq!(host.odds("odds --at Attic --bring").win, before.win);
}
