//! Attacks, and the spells that fuel them (A6–A12, A16–A19).

use crate::check::{ASTRAL, check};

#[test]
fn a6_the_axis_picks_the_score_for_both_bonus_and_ac() {
    check(
        ASTRAL,
        "attack Mira Doubt world --dice 10 => says 10 + 2 Int = 12 against AC 14
        attack Mira Doubt perception --dice 10 => says 10 + 0 Wis = 10 against AC 10
        attack Doubt Volg self --dice 10 => says 10 − 1 Cha = 9 against AC 13",
    );
}

#[test]
fn a7_the_cords_ac_is_the_best_score() {
    check(
        ASTRAL,
        "show Mira => being.astral.ac.cord = 16
        show Volg => being.astral.ac.cord = 13",
    );
}

#[test]
fn a8_the_defeated_cannot_act_or_be_attacked() {
    check(
        ASTRAL,
        r#"harm Mira 99 => says Mira is defeated
        show Mira => being.astral.hp = 0
        attack Mira Doubt self => refused defeated
        attack Doubt Mira self => refused defeated
        shift Mira Owl => refused defeated
        move Mira Mill => refused defeated
        Sam> return Mira => refused defeated
        heal Mira 99 => says 5 of 5
        harm Mira 5
        return Mira
        harm Doubt 5
        destroy Doubt
        show Doubt => being.status = "gone""#,
    );
}

#[test]
fn a9_a_spell_adds_its_level_to_any_roll() {
    check(
        ASTRAL,
        "attack Mira Doubt self --spend Web --dice 5 => says 5 + 0 Cha + 2 Web = 7 => says hits
        attack Mira Doubt self --spend Web => refused no-such-spell => says Choose from Sleep
        roll d6 --by Mira --spend sleep --dice 4 => total = 5
        show Mira => being.spells = []",
    );
}

#[test]
fn a9_a_level_tells_apart_two_spells_of_one_name() {
    check(
        ASTRAL,
        "memorise Mira Web:5 --force
        roll d6 --by Mira --spend Web:5 --dice 1 => total = 6",
    );
}

#[test]
fn a10_an_attacker_can_feed_on_the_victims_spells() {
    check(
        ASTRAL,
        "show => says Most spells: Mira
        Sam> show => omits brightest
        attack Doubt Mira self --feed Web --dice 8 => says feeding on Web, and hits
        Jo> attack Volg Doubt self --feed Dread --dice 5 => says hits
        show Doubt => being.spells = []",
    );
}

#[test]
fn a11_spells_are_lost_on_a_miss_and_limited_together() {
    check(
        ASTRAL,
        r#"attack Mira Doubt self --spend Web --feed Dread => refused too-many-spells
        attack Mira Doubt self --spend Web --dice 2 => says misses
        show Mira => being.spells = [{"name": "Sleep", "level": 1}]"#,
    );
}

#[test]
fn a12_a_spent_spell_takes_its_hit_point_before_the_damage() {
    check(
        ASTRAL,
        r#"attack Doubt Mira self --feed Web --dice 20
        show Mira => being.astral.hp = 3 => being.astral.max_hp = 4
        roll d6 --by Mira --spend Sleep
        show Mira => being.astral.hp = 3 => being.astral.max_hp = 3
        harm Doubt 4
        show Doubt => being.spells.0.name = "Dread""#,
    );
}

#[test]
fn a12_the_roll_is_made_even_if_the_spell_was_the_last_point() {
    check(
        ASTRAL,
        "rule spell-hp linked
        harm Mira 4
        attack Mira Doubt self --spend Web --dice 20 => says hits => says Mira is defeated",
    );
}

#[test]
fn a16_attacker_and_victim_are_two_beings_in_one_place() {
    check(
        ASTRAL,
        "attack Mira Mira self => refused bad-value
        move Doubt Mill
        attack Mira Doubt self => refused out-of-reach
        return Volg
        attack Mira Volg self => refused wrong-state",
    );
}

#[test]
fn a17_forms_that_beat_forms_keep_the_better_or_worse_die() {
    check(
        ASTRAL,
        "beats self Fog
        attack Mira Doubt self --dice 2,7 => says hits
        attack Doubt Mira self --dice 20,2 => says misses
        attack Mira Doubt self --edge disadvantage --dice 2,7 => says misses
        attack Mira Doubt self --edge none --dice 2
        attack Mira Doubt self --preview => chance = 0.91
        beats fog SELF => says cancel
        attack Mira Doubt self --dice 2",
    );
}

#[test]
fn a18_a_weakness_is_offered_and_never_applied() {
    check(
        ASTRAL,
        r#"weakness Doubt "plain facts" --damage 3
        attack Mira Doubt self --dice 20 => says 4 of 5 => says plain facts (3 damage) => Sam misses plain facts
        attack Mira Doubt self --damage 3 --dice 20 => says 1 of 5
        attack Mira Doubt self --damage 4 => refused bad-value"#,
    );
}

#[test]
fn a19_an_attack_on_the_cord_takes_no_hp() {
    check(
        ASTRAL,
        r#"attack Mira Doubt self --cord => refused no-cord
        attack Doubt Mira self --cord --dice 16 => says 16 − 1 Cha = 15 against AC 16
        attack Doubt Mira world --cord --dice 15 => says snaps
        show Mira => being.astral.hp = 5 => being.astral.cord = "broken" => being.astral.ac.cord = null
        attack Doubt Mira self --cord => refused no-cord"#,
    );
}

#[test]
fn a16_every_face_against_every_ac() {
    for (naturals, int, modifier) in [("on", 3, -3), ("on", 18, 3), ("off", 3, -3), ("off", 18, 3)] {
        let mut scene = check(ASTRAL, &format!("rule naturals {naturals}\n set Mira --int {int}"));
        for ac in 1..=25 {
            scene.check(&format!("set Doubt --int {ac} --hp 99"));
            let mut hits = 0;
            for face in 1..=20 {
                let hit = if naturals == "on" && [1, 20].contains(&face) { face == 20 } else { face + modifier >= ac };
                hits += i32::from(hit);
                let outcome = if hit { "hits" } else { "misses" };
                scene.check(&format!("attack Mira Doubt world --dice {face} => says and {outcome}"));
            }
            scene.check(&format!("show Doubt => being.astral.hp = {}", 99 - hits));
            scene.check(&format!("attack Mira Doubt world --preview => chance = {:?}", f64::from(hits) / 20.0));
        }
    }
}

#[test]
fn a17_a_preview_counts_the_pairs_of_faces_that_hit() {
    for edge in ["advantage", "disadvantage"] {
        let mut scene = check(ASTRAL, "set Doubt --hp 999");
        let attack = format!("attack Mira Doubt world --edge {edge}");
        for pair in 0..400 {
            scene.check(&format!("{attack} --dice {},{}", pair / 20 + 1, pair % 20 + 1));
        }
        let hits = 999.0 - scene.answer("show Doubt")["being"]["astral"]["hp"].as_f64().unwrap();
        scene.check(&format!("{attack} --preview => chance = {}", hits / 400.0));
    }
}
