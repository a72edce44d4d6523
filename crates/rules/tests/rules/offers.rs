//! What the referee is offered, and what spirits leave behind them (A18, S8, S11, S13).

use crate::check::{ASTRAL, SPIRITS, check};

#[test]
fn a18_a_hit_can_be_ruled_a_weakness_afterwards_with_no_new_roll() {
    check(
        ASTRAL,
        r#"weakness Doubt daylight --damage 3
        attack Mira Doubt self --dice 1
        weak-hit Doubt 2 => refused wrong-state
        Sam> attack Mira Doubt self --dice 20
        Sam> show Doubt => being.offer = null
        show Doubt => being.offer.kind = "weakness"
        weak-hit Doubt 3 => says 2 of 5 => Sam hears finds a weakness in Doubt => Sam misses daylight
        weak-hit Doubt 3 => refused wrong-state
        attack Mira Doubt self --dice 20
        dismiss Doubt => Sam hears nothing
        show Doubt => being.offer = null => being.astral.hp = 1"#,
    );
}

#[test]
fn a18_the_offer_of_a_weakness_ends_with_the_encounter() {
    check(
        ASTRAL,
        r#"weakness Doubt daylight
        encounter --dice 6,1
        attack Mira Doubt self --dice 20
        show Doubt => being.offer.kind = "weakness"
        end
        show Doubt => being.offer = null"#,
    );
}

#[test]
fn a18_a_hit_on_the_cord_can_be_ruled_a_weakness_too() {
    check(
        ASTRAL,
        r#"rule cord-strength 2
        weakness Mira exile
        attack Doubt Mira self --cord --dice 20 => says frays
        weak-hit Mira 2 => says snaps
        show Mira => being.astral.hp = 5 => being.body = "empty""#,
    );
}

#[test]
fn s11_leaving_and_reaching_a_binding_offers_the_change_and_makes_none() {
    check(
        SPIRITS,
        r#"Sam> move Mira Mill => omits Far Away
        show Mira => being.offer = {"kind": "distance", "far": true} => being.spirit.far = false
        far Mira
        move Mira Moon
        show Mira => being.offer = null
        move Mira Threshold
        show Mira => being.offer = {"kind": "distance", "far": false}
        move Mira Mill
        bind Mira Wheel
        move Mira Threshold => says left their binding
        move Mira Mill
        show Mira => being.offer = null
        move Hound Mill => omits binding
        spirit Imp --rank 1 --essence 1 --binding Jar
        move Imp Mill => says left their binding"#,
    );
}

#[test]
fn s13_harm_names_its_dealer_and_takes_any_dice() {
    check(
        SPIRITS,
        r#"harm Mira 1d6+1 --by hound --dice 3 => Sam hears Hound strikes Mira. Losing 4 leaves 6 => says physical dice
        harm Hound 1d4 --by "The mage" --dice 2 => Sam hears The mage strikes Hound. => Sam misses 2
        harm Mira 1d4-9 => says Losing 0
        harm Mira 1 --dice 3 => refused wrong-dice
        hide Hound
        harm Mira 1 --by Hound => Sam hears Something unseen strikes Mira => Sam misses Hound"#,
    );
}

#[test]
fn s8_what_is_created_stays_in_the_place() {
    check(
        SPIRITS,
        r#"create Mira Torch --size 1 --influence Fire
        hide Hound
        create Hound Snare --size 2 --influence Night => Jo hears nothing
        Jo> show => table.places.0.things = [{"name": "Torch", "size": 1}]
        show => table.places.0.things.1.name = "Snare"
        unmake torch Threshold => Jo hears Torch is gone
                Jo> show => table.places.0.things = null"#,
    );
}

#[test]
fn s8_a_full_place_lets_its_oldest_thing_go() {
    let create = |number| format!("set Hound --essence 4\ncreate Hound Snare{number} --size 1 --influence Night\n");
    let script: String = (0..=100).map(create).collect();
    check(
        SPIRITS,
        &(script + r#"show => table.places.0.things.0.name = "Snare1" => table.places.0.things.100 = null"#),
    );
}

#[test]
fn s14_the_second_to_reach_a_pool_is_told_that_it_may_be_eaten() {
    check(
        SPIRITS,
        "destroy Hound\n eat Wisp Hound\n Sam> eat Mira Hound => refused unknown-name => says eaten already",
    );
}

#[test]
fn a_form_with_a_comma_reads_as_one_and_a_full_repertoire_says_so() {
    check(
        ASTRAL,
        r#"learn Volg "Wolf, grey"
        show Volg => says self; Wolf, grey (2 of 2, full)"#,
    );
}

#[test]
fn the_recap_has_plain_times_and_tells_of_renames() {
    let scene = check(ASTRAL, "wait 2h\n rename Mira Mirabel");
    let mut recap = silvercord_rules::Recap::new(scene.viewer("Jo"));
    scene.0.records().iter().for_each(|record| recap.push(&record.entry));
    let page = recap.markdown("Friday", &(0..u64::MAX));
    assert!(page.contains("10:00") && page.contains("Mira is now called Mirabel"), "{page}");
}
