//! Who sees and does what (V1–V6). The random games try many more secrets.

use crate::check::{ASTRAL, AWAKE, SPIRITS, check};

#[test]
fn v1_the_referee_sees_everything_and_can_borrow_a_players_eyes() {
    check(
        ASTRAL,
        "monster Lurker --hd 9 --hidden
        show Lurker => being.astral.hp = 9
        show Lurker --as Sam => refused unknown-name
        show Doubt --as Sam => being.astral.hp = null
        Jo> show --as Sam => refused referee-only
        Jo> log --as Sam => refused referee-only",
    );
}

#[test]
fn v2_a_player_sees_their_own_sheet_and_what_the_character_perceives() {
    check(
        ASTRAL,
        r#"set Mira --goal "Find my sister" => Jo hears nothing
        Sam> show Mira => being.goals = ["Find my sister"] => being.astral.hp = 5
        move Mira Mill
        Sam> show Doubt => refused unknown-name
        Sam> show Volg => being.status = null
        attack Volg Doubt self => Sam hears nothing"#,
    );
}

#[test]
fn v3_others_show_no_numbers_until_they_are_revealed() {
    check(
        ASTRAL,
        r#"weakness Doubt daylight => Sam hears nothing
        note Doubt Once an abbot => Sam hears nothing
        harm Doubt 1 => Sam misses 4
        Sam> show Doubt => being.condition = "shaken" => being.astral.form = "Fog" => being.spells.0.name = "Dread"
            => being.int = null => being.astral.ac = null => omits daylight => omits abbot
        Sam> show Volg => being.astral.hp = 2
        reveal Doubt --numbers
        Sam> show Doubt => being.astral.hp = 4 => omits daylight
        reveal Doubt --weaknesses --notes
        Sam> show Doubt => says daylight => says abbot
        note Doubt And a thief => Sam hears And a thief
        hide Doubt --numbers
        Sam> show Doubt => being.astral.hp = null"#,
    );
}

#[test]
fn v3_notes_on_a_players_own_character_stay_the_referees() {
    check(
        &[AWAKE],
        "note Mira A changeling => Sam hears nothing
        Sam> show Mira => omits changeling
        set Mira --clear notes --silver 5 => Sam hears silver 5 => Sam misses notes",
    );
}

#[test]
fn v4_a_hidden_being_does_not_exist_for_players() {
    check(
        ASTRAL,
        r#"monster Lurker --hd 9 --hidden => Sam hears nothing => Screen hears nothing
        Sam> attack Mira Lurker self => refused unknown-name
        Sam> show Lurke => refused unknown-name => omits Lurker
        attack Lurker Mira self --dice 20 => Sam hears Something unseen attacks Mira => Sam misses Lurker
        attack Mira Lurker self --dice 20 => Sam hears something unseen => Sam misses hits
        Sam> character Lurker => omits Lurker 1
        show "Lurker 1" => being.hidden = true
        reveal lurker1 => Sam hears comes into view"#,
    );
}

#[test]
fn v4_hiding_and_removal_look_alike() {
    check(
        ASTRAL,
        "hide Doubt => Sam hears Doubt is no longer in sight
        reveal Doubt
        remove Doubt => Sam hears Doubt is no longer in sight",
    );
}

#[test]
fn v4_a_hidden_being_leaves_no_trail_and_no_place() {
    check(
        ASTRAL,
        "monster Lurker --hd 9 --hidden
        move Lurker LAIR
        reveal Lurker => Sam hears nothing
        Sam> show => omits LAIR => omits Lurker
        Sam> move Mira lair => says goes to lair",
    );
}

#[test]
fn v4_a_hidden_place_stays_so_until_someone_is_seen_going_there() {
    check(
        ASTRAL,
        r#"place Vault --hidden --symbol "an iron door" => Sam hears nothing
        monster Guard --hd 1 --at Vault
        Sam> show => omits Vault
        Sam> odds --at Vault => refused unknown-name
        move Doubt Vault
        Sam> show => says an iron door"#,
    );
}

#[test]
fn v4_hidden_food_is_not_named() {
    check(
        SPIRITS,
        "hide Hound
        destroy Hound
        Sam> eat Mira Hound => refused unknown-name
        eat Mira Hound => Sam hears something unseen => Sam misses Hound",
    );
}

#[test]
fn v5_an_audience_is_fixed_by_seat_when_it_happens() {
    check(
        &[AWAKE],
        "whisper Sam You know that voice => Sam hears You know that voice => Jo hears nothing
        roll d20 --secret => Sam hears nothing
        Jo> roll d20 --secret => Referee hears Jo rolls => Sam hears nothing",
    );
}

#[test]
fn v5_workings_previews_and_odds_give_no_hidden_numbers() {
    check(
        ASTRAL,
        "Sam> attack Mira Doubt self --preview => chance = null => omits AC
        Sam> attack Mira Doubt self --dice 2 => says 2 + 0 Cha = 2 => omits AC => Referee hears against AC 7
        attack Doubt Mira world --dice 19 => Sam hears [against AC 16] => Sam misses 19
        roll d20+7 --by Doubt --dice 1 => Sam hears rolls 8 => Sam misses 7
        Sam> odds => refused numbers-hidden
        Sam> advise Mira => refused numbers-hidden
        reveal Doubt --numbers
        Sam> attack Mira Doubt self --preview => chance = 0.7
        Sam> odds",
    );
}

#[test]
fn v5_a_players_preview_does_not_look_ahead_in_time() {
    check(
        &[AWAKE],
        "monster Flame --hd 1 --kind elemental --ability Spark:1m
        roll d6 --by Flame --spend Spark
        project Mira --by drugs --preview => says Spark
        Sam> project Mira --by drugs --preview => omits Spark",
    );
}

#[test]
fn v5_undo_repeats_only_what_each_viewer_heard() {
    check(
        ASTRAL,
        "monster Lurker --hd 9 --hidden
        attack Lurker Mira self --dice 20
        undo => Sam hears Taken back: Something unseen => Sam misses Lurker
        undo => Sam hears nothing
        redo => Sam hears nothing",
    );
}

#[test]
fn v5_a_meal_cannot_be_used_to_test_for_an_influence() {
    check(
        SPIRITS,
        r#"harm Mira 5
        destroy Hound
        Sam> show Hound => being.remains = 6 => being.flavours = []
        show Hound => being.flavours = ["Hunger", "Night"]
        Sam> forecast Wisp => refused numbers-hidden
        Sam> eat Mira Hound --influence Rain --preview => omits Hunger
        Sam> eat Mira Hound --influence Rain => says Influence over Hunger"#,
    );
}

#[test]
fn v6_a_player_acts_only_for_their_own_characters() {
    check(
        ASTRAL,
        "Sam> move Volg Mill => refused not-yours
        Sam> think Doubt Hello => refused not-yours
        Sam> roll d6 --by Volg => refused not-yours
        Sam> summary Volg => refused not-yours
        Screen> ooc Hello => refused not-seated
        assign Volg Sam => Jo hears Sam plays Volg => Screen hears Sam plays Volg
        Sam> move Volg Mill
        Jo> move Volg Moon",
    );
}

#[test]
fn v6_a_player_creates_and_edits_characters_while_they_are_awake() {
    check(
        ASTRAL,
        "Sam> set Mira --level 9 => refused wrong-state
        Sam> character Tin --level 1
        Sam> set Tin --level 2 --clear class
        Sam> rename Tin Tinker
        Sam> set Tinker --sanity-attacks 0 => refused referee-only
        Sam> set Tinker --clear weaknesses => refused referee-only
        Sam> character Spy --hidden => refused referee-only
        Sam> project Tinker --by drugs --gather full => refused referee-only",
    );
}

#[test]
fn v4_a_hidden_being_is_left_out_of_the_turn_order() {
    // The lurker goes first, between the others, and last.
    for (dice, its_turn) in [("5,3,1,6", 0), ("5,3,1,4", 1), ("6,5,4,1", 3)] {
        let mut plain = check(ASTRAL, "rule initiative individual\n encounter --dice 3,2,1");
        let script = format!("rule initiative individual\n monster Lurker --hd 1 --hidden\n encounter --dice {dice}");
        let mut haunted = check(ASTRAL, &script);
        for turn in 0..4 {
            assert_eq!(haunted.view("Sam"), plain.view("Sam"), "turn {turn} of {dice}");
            if turn < 3 {
                haunted.check("next");
            }
            if turn != its_turn && plain.view("Sam").encounter.unwrap().turn < Some(2) {
                plain.check("next");
            }
        }
        assert!(haunted.0.log(haunted.viewer("Sam")).eq(plain.0.log(plain.viewer("Sam"))));
    }
}

#[test]
fn v5_a_new_player_with_an_old_name_inherits_nothing() {
    let mut scene = check(&[AWAKE], "whisper Sam You know that voice");
    let old_seat = scene.viewer("Sam");
    scene.check("unseat Sam\n seat Sam\n Sam> set Mira --level 1 => refused not-yours");
    assert_eq!(scene.0.log(scene.viewer("Sam")).count(), 1);
    assert_eq!(scene.0.play(old_seat, "show").unwrap_err().code.word(), "not-seated");
}

#[test]
fn v6_everything_else_is_the_referees() {
    let mut scene = check(ASTRAL, "");
    let commands = "monster Imp --hd 1; beats Ice Fire; rule coin gold; wait 1m; clock 2 08:00; encounter; next; \
        harm Doubt 1; heal Mira 1; knockout Volg; wake Mira; die Volg; far Mira; realm Mira beyond; undo; redo; \
        reveal Doubt; remove Doubt; assign Volg Sam; narrate Dawn; whisper Jo Psst";
    for command in commands.split("; ") {
        scene.check(&format!("Sam> {command} => refused referee-only"));
    }
}
