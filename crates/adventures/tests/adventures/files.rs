//! Reading and writing Markdown.

use proptest::prelude::*;
use silvercord_adventures::{FILE_BYTES, all, write};
use silvercord_rules::state::{Adventure, Paragraph, ParagraphKind, Segment};
use silvercord_rules::{Code, limits};

use crate::{assert_has, read};

fn refusal(file: impl AsRef<[u8]>) -> String {
    silvercord_adventures::read(file.as_ref()).unwrap_err().to_string()
}

fn paragraphs(body: &str) -> Vec<String> {
    let mark = |kind| if kind == ParagraphKind::ReadAloud { "> " } else { "" };
    let all = read(&format!("# T\n\n{body}")).adventure.setup.paragraphs;
    all.iter().map(|paragraph| format!("{}{}", mark(paragraph.kind), paragraph.text)).collect()
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    for (file, wanted) in [
        ("", "Line 1: An adventure begins with its title"),
        ("\nHello\n# T", "Line 2: An adventure begins with its title"),
        ("# T\n\n# U", "Line 3: An adventure has one title"),
        ("# T\n### Step", "Line 2: A step belongs to a scene"),
        ("# T\n##\n", "Line 2: This is empty"),
        ("# T\n## S\n```cord\n# a comment\nmonstr A\n```", "Line 5: There is no command \"monstr\""),
        ("# T\n## S\n## U\n```cord\nmonster A\n```", "Line 5: Something is missing"),
        ("# T\n## S\n### X\n- ```cord\n  rule coin 7 7\n  ```", "Line 5: "),
        ("---\ntags: a\n---\n# T\n```\nmonster A --hd 1\n```", "Line 6: This reads as a command"),
        ("# T\n```cord\nend\n\n## S\nThe fence is never closed.", "Line 6: There is no command"),
        ("# T\n\nA \u{1b}[2J", "Line 3: This holds a control character"),
    ] {
        assert_has(&refusal(file), wanted);
    }
    assert_has(&refusal(b"# T\n\nCaf\xe9"), "Line 3: This is not UTF-8");
}

#[test]
fn anything_outside_the_game_refuses_the_whole_file() {
    let outside = "seat Eve\nunseat Jo\nassign A Jo\nunassign A Jo\ndice off --seat Jo\ndice physical\nwhisper Jo Hello\n\
        screen A\nshow --as Jo\nundo\nredo\nanswer 1 yes\nsummon Goblin\nbestiary\nrecap\nlog\nodds\nact\nstep 1\nscene 1\nwrite X\nrecord\nwait 1h --preview";
    for line in outside.lines() {
        assert_has(&refusal(format!("# T\n## S\n## Late\n### X\n```cord\n{line}\n```")), "Line 6: An adventure ");
    }
}

#[test]
fn the_limits_are_refused_by_name() {
    let too_many = |part: &str, count| silvercord_adventures::read(format!("# T\n{}", part.repeat(count)).as_bytes());
    for read in [
        too_many(" ", FILE_BYTES),
        too_many("## S\n", limits::ADVENTURE_SEGMENTS),
        too_many("```cord\nend\n```\n", limits::ADVENTURE_COMMANDS + 1),
        too_many("```cord\nspirit S --rank 1 --essence 9000 --count 9\nwait 366d\n```\n", 9),
        too_many("0123456789\n\n", limits::ADVENTURE_BYTES / 10 + 1),
    ] {
        assert_eq!(read.unwrap_err().code, Code::Limit);
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let file = include_str!("../../starters/spirit.md");
    let utf16: Vec<u8> = format!("\u{FEFF}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [file.replace('\n', "\r\n"), file.replace('\n', "\r"), format!("\u{FEFF}{file}"), file.replace("```", "~~~")];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(silvercord_adventures::read(&saved).unwrap(), read(file));
    }
}

#[test]
fn formatting_becomes_plain_text() {
    assert_eq!(paragraphs("**Bold** and\n`code`, <b>tags</b> <!-- gone -->"), ["Bold and code, <b>tags</b>"]);
    assert_eq!(paragraphs("- one\n  - two\n\n3. three\n4. four"), ["• one", "• two", "3. three", "4. four"]);
    assert_eq!(paragraphs("| d6 | Rumour |\n|---|---|\n| 1 | Rats |"), ["d6 · Rumour", "1 · Rats"]);
    assert_eq!(
        paragraphs("> ## Loud\n> verse  \n> verse\n\n> [!NOTE]\n> Quiet"),
        ["> Loud", "> verse", "> verse", "Quiet"]
    );
    assert_eq!(
        paragraphs("#### Aside\n[a map](https://example.org/map)"),
        ["Aside", "a map (https://example.org/map)"]
    );
}

#[test]
fn the_starters_are_written_back_as_themselves() {
    for starter in all() {
        assert_eq!(read(&write(&starter.start.adventure)).adventure, starter.start.adventure);
    }
}

const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "  ",
    "\t",
    "a",
    "é",
    "## ",
    "### ",
    "> ",
    "- ",
    "1. ",
    "*",
    "**",
    "`",
    "```",
    "~~~",
    "\\",
    "|",
    "|---|",
    "===",
    "---",
    "<b>",
    "<!--",
    "-->",
    "[x](http://a.example)",
    "![",
    "]",
    "&amp;",
    "&nbsp;",
    "\u{200B}",
    "•",
    "[!NOTE]",
    "\n```cord\nend\n```\n",
    "\n```example\nend\n```\n",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_file_that_is_read_is_written_back_as_itself(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..25)) {
        if let Ok(start) = silvercord_adventures::read(format!("# T\n## S\n{}", pieces.concat()).as_bytes()) {
            prop_assert_eq!(read(&write(&start.adventure)).adventure, start.adventure);
        }
    }

    #[test]
    fn any_words_stay_words(
        texts in prop::collection::vec((any::<bool>(), "([-#>*_`~=+|!&;:<\\[\\]()\\\\.1a•]{1,4} ){0,3}[-#>*`~=|1a.]{1,4}"), 1..5),
    ) {
        let mut setup = Segment::new(texts[0].1.parse().unwrap());
        setup.paragraphs.extend(texts.iter().map(|(is_aloud, text)| Paragraph {
            kind: if *is_aloud { ParagraphKind::ReadAloud } else { ParagraphKind::Advice },
            text: text.parse().unwrap(),
        }));
        let adventure = Adventure { setup, scenes: Vec::new() };
        prop_assert_eq!(read(&write(&adventure)).adventure, adventure);
    }
}
