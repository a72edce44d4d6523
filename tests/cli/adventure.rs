//! `--adventure FILE`, `silvercord adventure`, and starters that were laid in format 1.

use crate::{Home, answers, assert_has};

/// The manual's example.
fn mill() -> &'static str {
    include_str!("../../docs/adventures.md").split("````").nth(1).unwrap().trim_start_matches("markdown")
}

#[test]
fn an_adventure_travels_in_an_export_and_comes_out_as_a_file() {
    let (home, other) = (Home::new(), Home::new());
    home.save("mill.md", mill());
    home.ok("run - --adventure mill.md --table T", "rename Grind Gus");
    other.ok("restore -", home.ok("export T", ""));
    assert_has(&other.ok("run - --table T", "step 1"), "Gus comes into view.");
    assert_eq!(other.ok("adventure T", "").trim(), mill().replace("\r\n", "\n").trim());
}

#[test]
fn a_file_with_a_mistake_lays_nothing() {
    let home = Home::new();
    for (line, wanted) in [("seat Eve", "Line 5: An adventure cannot touch"), ("reveal Nobody", "Line 5: Nobody in")] {
        home.save("bad.md", format!("# Bad\n## One\n### Step\n```cord\n{line}\n```\n"));
        assert_has(&home.error("run - --adventure bad.md --table T", ""), wanted);
        assert_has(&home.error("play --adventure bad.md", ""), wanted);
    }
    assert!(!home.call("tables", "").out.contains("entr"));
    assert_has(&home.error("run - --adventure astrel", ""), "Did you mean \"astral\"?");
}

#[test]
fn a_campaign_can_keep_its_own_party() {
    let home = Home::new();
    home.ok("run - --table T", "character Quill --level 9");
    let shown = answers(&home.ok("run - --adventure astral --own-party --table T --json", "show"));
    let names: Vec<_> = shown[0]["table"]["beings"].as_array().unwrap().iter().map(|being| &being["name"]).collect();
    assert_eq!(names, ["Quill", "Queue"]);
}

#[test]
fn a_starter_that_was_laid_in_format_1_keeps_its_guide() {
    // In this game the adventure's Hester is now Granny, and a new character has her name.
    let home = Home::new();
    home.ok("restore -", include_str!("starter-format-1.jsonl"));
    assert_has(&home.ok("adventure Old", ""), "## Thursday");
    assert_has(&home.ok("play Old --adventure astral", "guide 6\nstep 3\n"), "Scene 6 of 6: Thursday");
    let shown = answers(&home.ok("run - --table Old --json", "show Granny\nshow Hester\nstep 2 --scene 3"));
    assert_eq!([&shown[0]["being"]["body"], &shown[1]["being"]["body"]], ["dead", "alive"]);
}

#[test]
fn what_is_described_is_what_is_then_dreamt_up() {
    let script = "dream native --describe\nshow\ndream native --hidden\nshow\nthoughts";
    let replies = answers(&Home::new().ok("run - --adventure astral --json", script));
    let count = |reply: usize| replies[reply]["table"]["beings"].as_array().unwrap().len();
    assert_eq!((count(1), count(3), &replies[0]["seed"]), (5, 6, &replies[2]["seed"]));
    assert_eq!(replies[4]["text"].as_array().unwrap().len(), 3);
}
