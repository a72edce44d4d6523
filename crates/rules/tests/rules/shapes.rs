//! Shapeshifting (A13–A15).

use crate::check::{ASTRAL, check};

#[test]
fn a13_a_new_form_needs_a_roll_under_charisma() {
    check(
        ASTRAL,
        r#"shift Mira Owl --dice 10 => says fails
        show Mira => being.astral.hp = 4 => being.astral.form = "self" => being.forms = ["self"]
        shift Mira Owl --spend Web --preview => chance = 0.55
        shift Mira Owl --spend Web --dice 11
        show Mira => being.astral.form = "Owl""#,
    );
}

#[test]
fn a14_a_known_form_needs_no_roll() {
    check(
        ASTRAL,
        r#"shift Mira Owl --dice 1
        shift Mira owl => refused same-form
        shift Mira self --dice 1 => refused known-form
        shift Mira self --spend Web => refused known-form
        shift Mira self --preview => chance = 1.0
        shift Mira self
        shift Mira "Grey Owl" --dice 20 => says fails"#,
    );
}

#[test]
fn a15_the_repertoire_holds_as_many_forms_as_intelligence() {
    check(
        ASTRAL,
        r#"shift Volg Wolf --dice 1
        shift Volg Oak --dice 1 => refused repertoire-full
        shift Volg Oak --forget Axe => refused unknown-name
        shift Volg Oak --forget self --dice 20
        shift Volg Oak --once --dice 1
        show Volg => being.forms = ["self", "Wolf"] => being.astral.form = "Oak"
        shift Volg Axe --forget self --dice 1
        show Volg => being.forms = ["Wolf", "Axe"]"#,
    );
}

#[test]
fn a15_a_player_is_asked_what_to_forget_after_the_success() {
    check(
        ASTRAL,
        r#"shift Volg Wolf --dice 1
        Jo> shift Volg Oak --dice 20 => question = null
        Jo> shift Volg Oak --dice 1 => question = 1
        Jo> answer 1 Axe => refused unknown-name
        Jo> answer 1 wolf
        show Volg => being.forms = ["self", "Oak"]
        shift Volg Axe --ask --dice 1
        answer 2 once
        show Volg => being.forms = ["self", "Oak"]"#,
    );
}

#[test]
fn a15_only_the_latest_form_waits_and_forgetting_makes_room_for_it() {
    check(
        ASTRAL,
        r#"shift Volg Wolf --dice 1
        Jo> shift Volg Oak --dice 1
        Jo> shift Volg Axe --dice 1 => says Question 1 no longer needs an answer
        Jo> forget Volg Wolf
        show Volg => being.forms = ["self", "Axe"]
        questions => questions = []"#,
    );
}

#[test]
fn a13_every_face_against_every_charisma() {
    for (naturals, roll_under) in [("on", "equal"), ("off", "equal"), ("on", "strict"), ("off", "strict")] {
        let mut scene = check(ASTRAL, &format!("rule naturals {naturals}\n rule roll-under {roll_under}"));
        for charisma in 1..=21 {
            scene.check(&format!("set Mira --cha {charisma} --hp 99"));
            for face in 1..=20 {
                let is_under = face < charisma || (face == charisma && roll_under == "equal");
                let succeeds = if naturals == "on" && [1, 20].contains(&face) { face == 1 } else { is_under };
                let outcome = if succeeds { "takes the form" } else { "fails" };
                scene.check(&format!("shift Mira Form{charisma}-{face} --once --dice {face} => says {outcome}"));
            }
        }
    }
}
