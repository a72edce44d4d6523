//! The summary and the recap.

use silvercord_rules::Recap;

use crate::check::{ASTRAL, AWAKE, SPIRITS, Scene, check};

#[test]
fn the_summary_lists_what_a_traveller_carries_back() {
    check(
        &[AWAKE],
        "project Mira --by drugs
        shift Mira Owl --spend Web --dice 1
        Sam> summary => says 1 minute => says 500 silver => says Web (2) => says Owl => says cord intact
            => omits Volg
        settle
        summary Mira => summary.0.silver_paid = 0 => summary.0.spells_spent = [] => summary.0.forms_learnt = []",
    );
}

#[test]
fn the_summary_lists_what_a_spirit_carries_back() {
    check(
        SPIRITS,
        r#"harm Mira 5
        destroy Hound
        eat Mira Hound
        wake Mira
        summary Mira => summary.0.sanity_attacks = 1 => summary.0.permanent_essence = 1
        knockout Mira
        leave Mira
        die Mira --goal "Warn the town"
        conclude Mira
        summary Mira => says Warn the town (concluded) => says body dead"#,
    );
}

fn recap(scene: &Scene, viewer: &str, title: &str) -> String {
    let mut recap = Recap::new(scene.viewer(viewer));
    scene.0.records().iter().for_each(|record| recap.push(&record.entry));
    recap.markdown(title, &(0..u64::MAX))
}

#[test]
fn the_recap_is_one_viewers_story_without_what_was_taken_back() {
    let scene = check(
        ASTRAL,
        "move Mira Mill
        ooc Pizza is here
        monster Lurker --hd 1 --hidden
        move Mira Moon
        undo
        undo
        undo
        redo
        whisper Jo Psst
        wait 1d",
    );
    let page = recap(&scene, "Sam", "The Mill");
    assert!(page.starts_with("# The Mill\n\n## Day 1\n\n- Mira joins the game.\n"), "{page}");
    assert!(page.contains("- Mira goes to Mill.\n\n## Day 2\n"), "{page}");
    assert!(!["Moon", "Pizza", "Lurker", "Psst"].iter().any(|word| page.contains(word)), "{page}");
}

#[test]
fn markdown_and_mentions_stay_text_in_the_recap() {
    for (typed, written) in [
        ("**bold** _it_ `code` ~~no~~ ||hid||", r"\*\*bold\*\* \_it\_ \`code\` \~\~no\~\~ \|\|hid\|\|"),
        ("![a](http://x.example) [[Note]] <b>", r"\!\[a\](http\://x\.example) \[\[Note\]\] \<b\>"),
        ("# one #tag $x$ :smile: a\\", r"\# one \#tag \$x\$ \:smile: a\\"),
        ("1. first", r"1\. first"),
        ("@everyone <@1>", "@\u{200B}everyone \\<@\u{200B}1\\>"),
    ] {
        let page = recap(&check(&[], &format!("narrate {typed}")), "Referee", typed);
        assert_eq!(page, format!("# {written}\n\n## Day 1\n\n- *{written}*\n"));
    }
}
