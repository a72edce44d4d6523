//! What each viewer knows is their own (V4).

use serde_json::json;

use crate::check::{ASTRAL, AWAKE, SPIRITS, check};

/// Everything that a viewer is sent once `script` has been played, with the answers to their own lines in it.
fn bytes(viewer: &str, setup: &[&str], script: &str) -> String {
    let mut scene = check(setup, "");
    let from = scene.0.records().len();
    let is_own = |line: &str| line.starts_with(&format!("{viewer}> "));
    let answers: Vec<_> =
        script.lines().map(str::trim).filter_map(|it| Some(scene.answer(it)).filter(|_| is_own(it))).collect();
    let log = scene.0.records()[from..].iter().filter_map(|record| record.entry.passage(scene.viewer(viewer)));
    json!([scene.view(viewer), log.collect::<Vec<_>>(), answers]).to_string()
}

/// Checks that the lines of a script that start with `?` change no byte of what Sam and the screen are sent.
#[track_caller]
fn assert_secret(setup: &[&str], script: &str) {
    let open: Vec<_> = script.lines().filter(|line| !line.trim().starts_with('?')).collect();
    let (plain, with_secrets) = (open.join("\n"), script.replace("? ", ""));
    for viewer in ["Sam", "Screen"] {
        assert_eq!(bytes(viewer, setup, &with_secrets), bytes(viewer, setup, &plain), "{viewer}");
    }
    assert_ne!(bytes("Referee", setup, &with_secrets), bytes("Referee", setup, &plain));
}

const APART: &[&str] = &[AWAKE, "place Mill\n set Volg --at Mill\n project Mira Volg --by magic"];

#[test]
fn v4_what_another_player_does_alone_is_not_seen() {
    assert_secret(
        APART,
        "? place Vault --hidden --symbol \"an iron door\"
        ? Jo> move Volg Vault
        ? monster Keeper --hd 2 --at Vault
        ? Jo> shift Volg Owl --dice 1
        ? Jo> attack Volg Keeper self --dice 20
        ? Jo> move Volg \"A place of my own\"
        ? Jo> think Volg Nobody knows
        Sam> show
        Sam> character Scout --sees-spirits --at vault
        Sam> odds --at Vault",
    );
}

#[test]
fn v4_a_hidden_place_is_known_to_those_who_went_there_or_saw_someone_go() {
    check(
        APART,
        "place Vault --hidden
        Jo> move Volg Vault
        Jo> move Volg Threshold
        Jo> show => says Vault
        Sam> show => omits Vault
        Screen> show => refused not-seated
        show => table.places.2.known_to = [\"Jo\"]
        Jo> move Volg Vault => Sam hears goes to Vault
        Sam> show => says Vault
        Jo> move Volg Mill
        place Vault --hidden
        Sam> show => omits Vault",
    );
}

#[test]
fn v4_no_number_on_a_copy_betrays_a_hidden_one() {
    assert_secret(ASTRAL, "? monster Wisp --hd 1 --count 2 --hidden\n monster Wisp --hd 1 --count 2");
    for newcomer in ["monster Wisp --hd 1 --count 1", "monster Wisp --hd 1", "character Wisp --npc"] {
        assert_secret(ASTRAL, &format!("? monster Wisp --hd 1 --hidden\n {newcomer}"));
    }
    check(
        ASTRAL,
        r#"monster Wisp --hd 1 --count 3 --hidden
        reveal "Wisp 3" => Sam hears Wisp 1 comes into view => says trade names"#,
    );
}

#[test]
fn v4_foes_who_are_all_hidden_have_no_turn_and_no_roll() {
    assert_secret(
        &[AWAKE, "project Mira Volg --by magic"],
        "? monster Lurker --hd 3 --hidden
        encounter --dice 1,6
        Sam> shift Mira Owl --dice 1",
    );
    check(
        &[AWAKE, "project Mira Volg --by magic\n monster Lurker --hd 3 --hidden"],
        "encounter --dice 1,6 => Sam misses foes => Sam misses 6 => says the foes 6
        next => Sam hears nothing",
    );
}

#[test]
fn the_screen_shows_a_body_only_if_every_player_sees_it() {
    let scene = check(
        &[AWAKE],
        "character Abbot --npc --level 1 --int 9 --wis 9 --cha 9
        project Abbot Mira --by magic
        move Abbot Mill
        move Mira Mill
        set Abbot --cord broken
        monster Lurker --hd 1 --hidden
        possess Lurker Abbot",
    );
    let status = |viewer| scene.view(viewer).being(&"Abbot".parse().unwrap()).unwrap().status.map(|it| it.word());
    assert_eq!([status("Sam"), status("Jo"), status("Screen")], [Some("astral"), Some("awake"), None]);
}

#[test]
fn the_screen_says_that_the_party_is_split_and_can_follow_one_group() {
    let mut scene = check(APART, "monster Miller --hd 1 --at Mill");
    let shown = |scene: &crate::check::Scene| {
        let view = scene.view("Screen");
        (view.being(&"Miller".parse().unwrap()).is_some(), view.split.map(|split| split.shown.len()))
    };
    assert_eq!(shown(&scene), (false, Some(0)));
    scene.check("screen Volg => Sam hears nothing\n screen Miller => refused wrong-state");
    assert_eq!(shown(&scene), (true, Some(1)));
    scene.check("screen\n move Mira Mill");
    assert_eq!(shown(&scene), (true, None));
}

#[test]
fn a_seat_cannot_look_like_another_or_like_nothing() {
    check(
        &[AWAKE],
        "seat Sam\u{200D} => refused name-taken
        seat S\u{430}m => refused name-taken
        seat \u{3164} => refused bad-value
        seat Samuel",
    );
}

#[test]
fn a25_a_trail_ends_when_its_watcher_meets_whoever_left_it() {
    check(
        ASTRAL,
        "move Doubt Mill
        move Mira Well
        move Doubt Moon
        move Mira Moon
        follow Mira Doubt => refused no-trail
        follow Volg Doubt",
    );
}

#[test]
fn a_view_grows_no_faster_than_the_crowd() {
    let size = |beings: usize| {
        let mut scene =
            check(&[], &format!("monster Gnat --hd 1 --count {beings}\n monster Moth --hd 1 --count {beings}"));
        (1..=beings).for_each(|number| scene.check(&format!("move \"Moth {number}\" Mill")));
        json!(scene.view("Referee")).to_string().len()
    };
    assert!(size(100) < size(50) * 21 / 10);
}

#[test]
fn a_crowd_that_leaves_a_crowd_saves_no_more_than_each_of_them() {
    let size = |beings: usize| {
        let mut scene = check(&[], &format!("monster Gnat --hd 1 --count {beings}"));
        (1..=beings).for_each(|number| scene.check(&format!("side gnat{number} party")));
        scene.check(&format!("monster Moth --hd 1 --count {beings}\n move moth1 Mill --all"));
        let saved = json!(scene.0.records().last().expect("it moved").entry).to_string().len();
        scene.check(&format!("follow gnat{beings} moth2 => says to Mill"));
        saved
    };
    assert!(size(60) < size(30) * 21 / 10);
}

#[test]
fn the_screen_does_not_have_a_body_come_into_view() {
    check(&[AWAKE], "knockout Mira\n leave Mira => Screen hears Mira lies still at Threshold => Screen misses drifts");
}

#[test]
fn v4_a_misspelt_place_is_compared_only_with_those_that_the_speaker_knows() {
    assert_secret(ASTRAL, "? place Vault --hidden\nSam> move Mira Valut");
    assert_secret(ASTRAL, "place Vaults\n? place Vault --hidden\nSam> move Mira Vault");
}

#[test]
fn v4_a_hidden_victim_stays_nameless() {
    let mut scene = check(ASTRAL, "monster Lurker --hd 3 --hidden\n attack Mira Lurker self --dice 1");
    scene.check("Sam> show => omits Lurker");
}

#[test]
fn v4_a_character_who_is_claimed_later_saw_nothing_hidden() {
    check(
        ASTRAL,
        "unassign Mira Sam
        monster Lurker --hd 3 --hidden
        move Lurker Lair
        Sam> claim Mira
        reveal Lurker => Sam hears nothing
        Sam> follow Mira Lurker => refused unknown-name",
    );
}

#[test]
fn v4_the_end_of_a_trail_is_secret_and_so_is_a_places_note() {
    assert_secret(ASTRAL, "move Doubt Attic\n ? destroy Doubt\n ? place Threshold --note trap");
}

#[test]
fn v5_a_players_check_does_not_depend_on_a_hidden_spirit() {
    check(
        SPIRITS,
        "Sam> dice physical
        spirit Stalker --rank 2 --essence 9 --binding bell --hidden
        wait 1d --check Mira:roll --check Stalker:roll
        destroy Stalker
        Sam> answer 1 3,4 => omits Stalker => says Mira",
    );
}
