//! Moving, following, returning and healing together.

use crate::check::{ASTRAL, AWAKE, check};

#[test]
fn a_party_moves_as_one_step_and_one_sentence() {
    check(
        ASTRAL,
        r#"move Mira Mill --all => says Mira and Volg go to Mill. => Jo hears Mira and Volg go to Mill.
        show Doubt => being.place = "Threshold"
        undo
        show Volg => being.place = "Threshold"
        Sam> move Mira Mill --with Volg => refused not-yours
        Sam> move Mira Mill --all => says Mira goes to Mill."#,
    );
}

#[test]
fn a_pack_follows_and_leaves_its_hidden_and_its_fallen_behind() {
    check(
        ASTRAL,
        r#"monster Gnat --hd 1 --count 2
        monster Lurker --hd 1 --hidden
        harm "Gnat 2" 1
        move Mira Mill
        follow Doubt Mira --all => says Doubt and Gnat 1 follow Mira to Mill. => Sam hears Doubt and Gnat 1
        show Lurker => being.place = "Threshold""#,
    );
}

#[test]
fn each_mover_uses_their_own_move() {
    check(
        ASTRAL,
        "encounter --dice 6,1
        move Mira Mill --with Volg
        move Volg Moon => refused already-acted",
    );
}

#[test]
fn a_party_is_healed_and_goes_home_together_as_far_as_it_can() {
    check(
        ASTRAL,
        r#"harm Mira 2
        harm Volg 2
        heal Mira 1 --all => omits Doubt
        show Volg => being.astral.hp = 1
        cut-cord Volg
        return Mira --with Volg => refused no-cord
        restore-cord Volg
        return Mira --all
        show Volg => being.status = "awake""#,
    );
}

#[test]
fn a2_projecting_can_set_the_self_image() {
    check(
        &[AWAKE],
        r#"Sam> project Mira --by magic --as Heron => says as Heron
        show Mira => being.forms = ["Heron"] => being.self_image = "Heron""#,
    );
    check(
        &[AWAKE],
        r#"project Mira --by magic --and-as Volg:Bear => refused bad-value
        project Mira Volg --by magic --as Heron --and-as Volg:Bear => says as Bear
        show Volg => being.self_image = "Bear""#,
    );
}
