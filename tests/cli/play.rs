use crate::{CAST, Home, assert_has};

#[test]
fn a_table_is_found_as_it_was_left() {
    let home = Home::new();
    assert_has(&home.ok("play Friday", format!("{CAST}quit\nremove Mira\n")), "\"Friday\" is a new table.");
    let again = home.ok("play", "show Mira\n");
    assert!(again.starts_with("Friday\nMira joins the game.\n"), "{again}");
    assert_has(&again, "Mira: ");
    assert_has(&home.ok("play Fridya", ""), "Did you mean \"Friday\"?");
}

#[test]
fn a_refusal_does_not_end_the_game() {
    let ended = Home::new().call("play T", "atack\nroll 1d6 --dice 3\n");
    assert_eq!(ended.status, 0);
    assert_has(&ended.err, "Did you mean \"attack\"?");
    assert_has(&ended.out, "rolls 3");
}

#[test]
fn physical_dice_are_asked_for_until_there_are_enough() {
    let typed = "dice physical\nattack Mira Doubt self --edge advantage\n21 3\nx\n3, 17\nencounter\n4 4\n2 5\n";
    let out = Home::new().ok("play T", format!("{CAST}{typed}roll 1d8\nroll\n"));
    for wanted in [
        "Roll 2d20, and type the 2 faces",
        "A d20 has no 21.",
        "\"x\" is not the face of a die",
        "[3, 17 (advantage)",
        "They are for",
        "Roll 2d6 more",
        "then the party 2, the foes 5, physical dice",
        "Roll 1d8, and type its face",
        "[1d8 [",
    ] {
        assert_has(&out, wanted);
    }
}

#[test]
fn a_roll_that_is_never_typed_changes_nothing() {
    let home = Home::new();
    assert_has(&home.ok("play T", format!("{CAST}dice physical\nattack Mira Doubt self\n")), "called off");
    assert_has(&home.ok("tables", ""), "4 entries");
}

#[test]
fn the_guide_leads_through_an_adventure() {
    let home = Home::new();
    let ended = home.call("play --adventure astral", "step 1\nguide 9\nguide 1\nstep 1\nhelp step\n");
    for wanted in ["guide 6  Thursday", "Scene 1 of 6: Please wait here", "Queue's numbers are revealed.", "`step N`"] {
        assert_has(&ended.out, wanted);
    }
    assert_has(&ended.err, "Open one first");
    assert_has(&ended.err, "from 1 to 6");
    assert_has(&home.ok("play --adventure astral", ""), "Queue's numbers are revealed.");
    assert_has(&home.call("play Other", "guide\n").err, "no starter adventure");
}
