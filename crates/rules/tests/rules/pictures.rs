//! Pictures, suggested edges, and the cues that pages play.

use silvercord_rules::state::Cue;

use crate::check::{ASTRAL, Scene, check};

#[test]
fn words_say_how_they_would_be_drawn() {
    check(
        &[ASTRAL[0]],
        r#"symbol "a wolf on fire" => symbol.shows = ["wolf", "fire"]
        Sam> symbol oak trees => symbol.shows = ["tree"]
        symbol Zorblax => symbol.shows = [] => says sigil"#,
    );
}

#[test]
fn a17_a_plain_matchup_is_suggested_and_never_applied() {
    check(
        ASTRAL,
        r#"matchup "burning wolf" oak => matchup.edge = "advantage" => matchup.why = "Fire burns wood."
        matchup oak "burning wolf" => matchup.edge = "disadvantage"
        matchup goose oak => matchup.edge = "none"
        shift Mira gale --dice 1
        attack Mira Doubt self --preview => matchup.edge = "advantage" => dice.count = 1
        Sam> attack Mira Doubt self --edge advantage => Referee hears Wind scatters mist"#,
    );
}

#[test]
fn a17_a_ruling_is_suggested_for_forms_of_the_same_kind() {
    check(
        ASTRAL,
        r#"beats wood fire
        matchup "burning wolf" oak => matchup.edge = "disadvantage" => says ruled that wood beats fire
        Sam> matchup "burning wolf" oak => matchup.edge = "advantage"
        beats "giant goose" lantern
        matchup "a huge white goose" "old lantern" => matchup.edge = "advantage"
        matchup goose lantern => matchup.edge = "none""#,
    );
}

#[test]
fn a_chosen_picture_shows_only_with_what_it_is_for() {
    check(
        ASTRAL,
        r#"Sam> picture Mira egret
        Jo> show Mira => being.pictures = [["self", "heron"]]
        Sam> picture Mira
        show Mira => being.pictures = null
        Sam> picture Doubt heron => refused not-yours
        Sam> picture Threshold heron --place => refused referee-only
        picture Mira Zorblax => refused bad-value
        picture Mira heron --of Lantern => refused unknown-name
        learn Doubt Kraken
        picture Doubt whale --of Kraken => Sam hears nothing
        Sam> show Doubt => being.pictures = null
        shift Doubt Kraken
        Sam> show Doubt => being.pictures = [["Kraken", "whale"]]"#,
    );
}

/// Sam's cue for the last command.
fn cue(scene: &Scene) -> Option<Cue> {
    let told = scene.0.records().last()?.entry.told_to(scene.viewer("Sam"));
    told.filter_map(|told| told.cue.as_deref().cloned()).next()
}

#[test]
fn a_cue_holds_no_more_than_its_sentence() {
    let mut scene = check(ASTRAL, r#"attack Mira Doubt self --edge advantage --idea "Look!" --dice 4,17"#);
    assert!(
        matches!(cue(&scene), Some(Cue::Attack { roll: Some(roll), idea: Some(_), hit: true, .. }) if roll.kept == 17)
    );
    scene.check("attack Doubt Mira self --idea Why --dice 2");
    assert!(matches!(cue(&scene), Some(Cue::Attack { attacker: Some(_), roll: None, hit: false, .. })));
    scene.check("undo");
    assert_eq!(cue(&scene), None);
    scene.check("monster Lurker --hd 2 --hidden\nshift Lurker Wolf --dice 1");
    assert_eq!(cue(&scene), None);
    scene.check("attack Lurker Mira self --idea Boo --dice 20");
    assert!(matches!(cue(&scene), Some(Cue::Attack { attacker: None, idea: None, roll: None, reason: None, .. })));
}

#[test]
fn a_spirit_keeps_its_picture_on_any_side_and_under_any_name() {
    let scene =
        check(&[], "spirit Hound --rank 1 --essence 3\n picture Hound heron\n side Hound party\n rename Hound Rex");
    let spirit = &scene.view("Referee").beings[0];
    assert_eq!(spirit.pictures.get(spirit.appearance()).map(|picture| picture.id), Some("heron"));
}
