//! Completing the word being typed.

use silvercord_rules::complete::complete;

use crate::check::{ASTRAL, SPIRITS, Scene, check};

/// The line with each candidate put in.
fn completed(scene: &Scene, viewer: &str, line: &str) -> Vec<String> {
    let completion = complete(&scene.view(viewer), line);
    completion.candidates.iter().map(|word| format!("{}{word}", &line[..completion.start])).collect()
}

#[test]
fn it_completes_commands_flags_and_values() {
    let scene = check(ASTRAL, "monster \"Old Grief\" --hd 1\n learn Mira Owl");
    for (line, wanted) in [
        ("att", "attack"),
        ("attack mi", "attack Mira"),
        ("attack Mira ol", "attack Mira \"Old Grief\""),
        ("attack Mira “Old G", "attack Mira \"Old Grief\""),
        ("attack Mira Doubt p", "attack Mira Doubt perception"),
        ("attack Mira Doubt self --sp", "attack Mira Doubt self --spend"),
        ("attack Mira Doubt self --feed d", "attack Mira Doubt self --feed Dread"),
        ("attack --edge none Mira D", "attack --edge none Mira Doubt"),
        ("shift Mira O", "shift Mira Owl"),
        ("move Mira T", "move Mira Threshold"),
        ("rule spell-hp l", "rule spell-hp linked"),
        ("whisper J", "whisper Jo"),
    ] {
        assert_eq!(completed(&scene, "Referee", line), [wanted]);
    }
    assert!(completed(&scene, "Referee", "think Mira D").is_empty());
}

#[test]
fn it_offers_a_player_no_secret() {
    let astral = check(ASTRAL, "monster Lurker --hd 1 --hidden --at Lair\n learn Doubt Smoke");
    let spirits = check(SPIRITS, "");
    for (scene, line) in [
        (&astral, "show L"),
        (&astral, "move Mira L"),
        (&astral, "shift Doubt S"),
        (&astral, "mons"),
        (&spirits, "eat Mira Hound --influence H"),
    ] {
        assert_eq!((completed(scene, "Referee", line).len(), completed(scene, "Sam", line).len()), (1, 0), "{line}");
    }
}
