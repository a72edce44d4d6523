//! Files with several candidates for a name, a role or an entry's end. The likelier wins, and a close call is asked about.

use silvercord_import::{Assumption, read};

use crate::{check, check_with_problems, paste};

#[test]
fn a_subtitle_a_byline_or_a_description_is_not_the_name() {
    let scores = "STR: 9\nINT: 15 (+1 language)\nWIS: 7\nCHA: 13";
    for top in [
        "Ys Harrow\n\nLawful Level 3 Cleric\nPlayed by: Nils\n",
        "Ys Harrow\n\nPlayed by Tin Kettle\n\n  • Level 3 Cleric",
        "Ys Harrow\n\nA priest from the hills, hired last spring. She hates boats.\n\nClass Cleric\nLevel 3",
        "Ys Harrow\nNeutral Human Female\nCleric\nLevel: 3",
        "# Ys Harrow\n\n## Basic Info\n\n- **Class & Level:** Cleric 3\n\n## Vital Statistics",
        "### Ys Harrow -- Level 3 Cleric\n",
        "Name\nYs Harrow\nClass\nCleric\nLevel\n3",
        "CHARACTER  Ys Harrow\nPLAYER     Nils\nRACE       Human\nCLASS      3rd level Cleric",
        "Player Name: Nils    Character Name: Ys Harrow    Sex: F\nClass: Cleric (3)",
        "====== Ys Harrow ======\nClass: Cleric\\\\\nLevel: 3\\\\\n==== Attributes ====",
    ] {
        check(&format!("{top}\n{scores}"), &["Ys Harrow: level 3, Cleric, int 15, wis 7, cha 13"]);
    }
}

#[test]
fn words_before_the_values_may_be_other_values() {
    for line in [
        "Old Tom. AL N; AC 8; HD 2; hit points 4; ML 7",
        "Old Tom AL CE; SZ M; AC 8; HD 2",
        "Old Tom, human male, neutral; AC 8; HD 2",
        "Old Tom, a ferryman (AC 8, HD 2)",
        "### Old Tom\nDF +1, AR 1, HD 2, MV 90ft",
        "By the fire, with his boots off, sits **Old Tom** at his ease (AC 8, HD 2).",
    ] {
        check(line, &["Old Tom: HD 2"]);
    }
    check("St. Tom: AC 8, HD 2", &["St. Tom: HD 2"]);
}

#[test]
fn a_close_call_for_the_name_is_asked_about() {
    let rival = [(1, "is it \"Marsh Dweller\"")];
    check_with_problems("Glass Heron\nMarsh Dweller\nAC 6\nHD 2", &["Glass Heron: HD 2"], &rival);
    let scrap = "It slays whoever has\nsmashed the urn (HD 3, AC 4).";
    check_with_problems(scrap, &["smashed the urn: HD 3"], &[(2, "Is this the name?")]);
    assert_eq!(read(Some("moth.md"), b"AC 14, HD 4").problems[0].being, Some(0));
}

#[test]
fn a_close_call_for_the_role_or_the_end_is_asked_about() {
    check_with_problems("Mote: AC 12, Level 3, Morale 7", &["Mote: level 3"], &[(1, "a monster or a character")]);
    let chief = "# Mote\n\nAC 6, HD 1, MV 90', ML 7\n\n- **Elder:** AC 4, HD 3";
    check_with_problems(chief, &["Mote: HD 1", "Elder: HD 3"], &[(5, "a part of \"Mote\"")]);
    let twice = "Name: Ys\nLevel: 2\nInt: 9\nInt: 14";
    check_with_problems(twice, &["Ys: level 2, int 9"], &[(4, "given again, as \"14\"")]);
    check_with_problems("Name: Ys\nLevel: 2\nInt 9\nWis is twelve", &["Ys: level 2, int 9"], &[(4, "Wisdom is named")]);
}

#[test]
fn a_level_with_a_monsters_values_is_hit_dice() {
    let line = "**AC** 13, **HP** 14, **ATK** 2 bite +3 (1d6), **MV** near, **S** +0 **D** +3 **C** +1 **I** -3 **W** +1 \
        **Ch** -2, **AL** N, **LV** 3";
    for page in [
        format!(
            "## SOOT MOTH\n\n_It nests in flues._\n\n{line}\n\n**Brood:** Choose how many. Each is LV 1, AC 13, HP 5.\n\n**Split:** Becomes two LV 2 moths (AC 12, HP 6)."
        ),
        format!("---\nname: \"SOOT MOTH\"\nac: 13\nATK: \"2 bite\"\nMV: near\nLV: 3\n---\n\n### Soot Moth\n\n{line}"),
        "```statblock\n\nname: \"SOOT MOTH\"\n\nlvl: \"3\"\n\nac: \"13\"\n\ndmg: \"1d6\"\n\nmorale: \"7\"\n\n```"
            .into(),
    ] {
        check(&page, &["SOOT MOTH: HD 3"]);
    }
    assert_eq!(paste(&format!("Moth\n{line}")).beings[0].suggested[0].hint.to_string(), "best Wis, worst Int");
}

#[test]
fn a_class_and_level_may_be_abbreviated() {
    for class in ["Ftr4", "Thf 4", "MU4", "F3/T4", "Mag4", "C4"] {
        check(
            &format!("Gate Warden ({class}): HP 24; AC 5[14]; Atk pike; Save 11; CL/XP 5/240."),
            &["Gate Warden: level 4"],
        );
    }
    check("Brute (Bbn2): HP 9; AC 7", &["Brute: level 2, Bbn"]);
    check(
        "Tam C3 Int 9 Wis 15\nBo MU1 I15 W8 Ch9 Shield",
        &["Tam: level 3, int 9, wis 15", "Bo: level 1, int 15, wis 8, cha 9, Shield:1"],
    );
    check("Ys, Cleric 1\nST 12 DX 11 IQ 8\nWS 17 (+2) CN 11 CH  7", &["Ys: level 1, Cleric, int 8, wis 17, cha 7"]);
    check("Skeleton Warrior 2: AC 6, HD 1, Save F1", &["Skeleton Warrior 2: HD 1"]);
}

#[test]
fn a_party_jotted_down_a_line_each() {
    check(
        "Odo T7 Int 9 Wis 11 Cha 13, rope, shield\nYs, Cleric 5, Int 10, Wis 16, Cha 12, Bless, Hold Person\n\
         Vane E6 I17 W9 Ch8 Hold Person, Fly",
        &[
            "Odo: level 7, int 9, wis 11, cha 13",
            "Ys: level 5, Cleric, int 10, wis 16, cha 12, Bless:2, Hold Person:2",
            "Vane: level 6, int 17, wis 9, cha 8, Hold Person:3, Fly:3",
        ],
    );
}

#[test]
fn no_experience_is_the_first_level() {
    let import = paste("Name: Ys\nClass: Cleric\nHP: 4  XP: 0\nWis: 15");
    assert_eq!(crate::summaries(&import), ["Ys: level 1, Cleric, wis 15"]);
    assert_eq!(import.beings[0].assumed, [Assumption::FirstLevel]);
}

#[test]
fn entries_end_where_a_value_comes_again() {
    let two = ["Ys: level 3, Elf, int 9", "Odo: Thief, wis 8"];
    check_with_problems("# Ys\nElf 3\nInt 9\n\n# Odo\nClass: Thief\nWis 8", &two, &[(5, "No level")]);
    check(
        "Odo, Thief 4\nInt 11\n\nName: Ys\nLevel: 3\nInt 17",
        &["Odo: level 4, Thief, int 11", "Ys: level 3, int 17"],
    );
    check("- ac: 5\n  hd: 2\n  name: Mote\n- ac: 5\n  hd: 2\n  name: Blot", &["Mote: HD 2", "Blot: HD 2"]);
    check(
        "Fen Things NOTE: all bite. MOTH, ASH HD 3, AD 13, ML 7 Hides in reeds. KING'S EEL HD 2, AD 11, ML 10 Sulks.",
        &["MOTH, ASH: HD 3", "KING'S EEL: HD 2"],
    );
    check(
        "## strays\n\n* 2d4 ash moths\n  |\n  AC 4 [15], HD 2 (9hp),\n  ML 8\n* 1 fog clerk\n  |\n  AC 7, HD 3,\n  ML 6",
        &["ash moths: HD 2", "fog clerk: HD 3"],
    );
}

#[test]
fn other_tables_in_an_entry_do_not_end_it() {
    check(
        "# Mote\n\n**HD:** 2 <br>\n**Morale:** brave\n\n1. **Monster:** 1D6 motes.\n1. **Lair:** A flue.",
        &["Mote: HD 2"],
    );
    check(
        "Name: Ys\nLevel 1 Elf\nAC: 9\n\nAttack Matrix:\n\n  AC:   9  8\n  Roll: 10 11\n\nSpells:\n  Level 1: ['Sleep', 'Light']",
        &["Ys: level 1, Elf, Sleep:1, Light:1"],
    );
    check(
        "# Ys\nLevel 1 Elf\n\n| Stat | Roll | Score |\n|-|-|-|\n| INT | 5, 5, 4 | 14 |\n\n**Prime Requisite:** INT 14, STR 13",
        &["Ys: level 1, Elf, int 14"],
    );
}

#[test]
fn a_table_of_ages_is_one_being() {
    let wyrm = "Wyrm, Ash\nArmor Class: 18\nHit Dice: 7**\nMorale: 8\n\nIt sulks.\n\n";
    for ages in [
        "Ash Wyrm Age Table\nAge Category\t1\t2\t3\nHit Dice\t3\t5\t7",
        "Age Category 1 2 3\nLength 9 18 27\nHit Dice 3 5 7",
        "| Age | HD | AC |\n|-|-|-|\n| Young | 3 | 5 |\n| Old | 9 | 1 |",
    ] {
        let text = format!("{wyrm}{ages}\n\nMote\nArmor Class: 12\nHit Dice: 1");
        check(&text, &["Wyrm, Ash: HD 7", "Mote: HD 1"]);
        assert!(paste(&text).beings[0].assumed.contains(&Assumption::AgesPassedOver));
    }
}

#[test]
fn sheets_drawn_in_boxes_or_a_wikis_tables() {
    for sheet in [
        "┌──────────────┐\n│ NAME  Ys Harrow │\n├──────────────┤\n│ Class    Level 2 Elf │\n├SCORES────────┤\n│ INT   9  +0  Runes │\n└──────────────┘",
        "Ys Harrow\n|=Class |Elf |=Level |2 |\n==Ability Scores\n|=Ability |=Score |\n|Intelligence | 9 (0)|",
        "<h2>Ys Harrow</h2>\n<p><b>Class:</b> Elf<br><b>Level:</b> 2</p>\n<tr><td>Int</td><td>9</td></tr>",
    ] {
        check(sheet, &["Ys Harrow: level 2, Elf, int 9"]);
    }
}

#[test]
fn only_memorised_spells_are_taken() {
    for spells in [
        "Known\nLevel 1 spells: Light, Sleep\nLevel 2 spells: Knock, Web\n\nMemorized\nLevel 1 spells: Sleep\nLevel 2 spells: Web",
        "Spells: Light, Sleep, Knock, Web\nPrepared: Sleep and Web",
        "Spellbook: Light, Knock\nSpells: Sleep, Web.",
        "## Spells\n\n- Sleep: Puts 2d8 HD to sleep, with no save.\n- Web (10' cube)",
        "| Spell | Level | Prepared |\n|-|-|-|\n| Light | 1 | |\n| Sleep | 1 | x |\n| Web | 2 | 1 |",
        "**Spells Memorized** (1 x Level 1, 1 x Level 2)\n\n| Slot | Spell |\n|-|-|\n| L1 | Sleep |\n| L2 | Web |",
    ] {
        check(&format!("Name: Ys\nLevel: 3\n\n{spells}"), &["Ys: level 3, Sleep:1, Web:2"]);
    }
}

#[test]
fn a_usual_spell_level_is_marked_as_assumed() {
    let assumed = paste("Name: Ys\nLevel: 5\nSpells: Sleep, Web (3), Silence, 15' radius").beings.remove(0).assumed;
    assert_eq!(assumed, [Assumption::UsualSpellLevels("Sleep, Silence 15' radius".into())]);
}

#[test]
fn a_byline_an_epithet_or_an_announcement_is_no_part_of_the_name() {
    for top in ["Ys (played by Kim)", "Ys\n\nRun by Big Kim\n", "# Meet Ys", "┌NAME───┬PLAYER─┐\n│ Ys    │ Kim   │"]
    {
        check(&format!("{top}\nLevel 3 Thief\nInt 9"), &["Ys: level 3, Thief, int 9"]);
    }
    let epithet = [(1, "is it \"The Eel of Fenmouth\"")];
    check_with_problems("Ys\n\nThe Eel of Fenmouth\nLevel 3 Thief\nInt 9", &["Ys: level 3, Thief, int 9"], &epithet);
    check("Old Tom, night porter. AL N; AC 8; HD 2", &["Old Tom: HD 2"]);
    check("---\ntitle: Wax Clerk\nhd: 2\nac: 7\n---\n# The Wax Clerk\n\nAC: 7\nHD: 2", &["Wax Clerk: HD 2"]);
}

#[test]
fn a_name_may_hold_a_label_or_a_class() {
    check(
        "Fen Things NOTE: all bite. SPELL THIEF HD 3, AD 13, ML 7 Lurks. MOTH HD 2, AD 11, ML 10 Sulks.",
        &["SPELL THIEF: HD 3", "MOTH: HD 2"],
    );
    check("## level 1\n\n* 1d6 undead warriors, dozing\n  AC 4, HD 2, ML 12", &["undead warriors: HD 2"]);
    check(
        "## Fog Priest (LV 2)\nAC 12, HP 9, ATK 1 staff +1, MV near, S +0, D +0, C +0, I +0, W +2, Ch +1",
        &["Fog Priest: HD 2"],
    );
}

#[test]
fn values_in_a_sentence_about_an_entry_are_no_being() {
    let moth = "## MOTH\n\nAC 13, HP 14, ATK 2 bite +3, MV near, AL N, LV 3\n\n";
    for sentence in [
        "**Brood.** In place of attacks, 1d4 grubs hatch (LV 1, AC 11, HP 4).",
        "**Tail:** LV 1, AC 11, HP 4.",
        "Its grubs are LV 1, AC 11.",
    ] {
        check_with_problems(&format!("{moth}{sentence}"), &["MOTH: HD 3"], &[(5, "a part of its description")]);
    }
    check("Mote\nHD 6\nAC 4\n\nCasts spells as a level 5 cleric.", &["Mote: HD 6"]);
}

#[test]
fn words_that_are_also_spells_are_not_always_spells() {
    let cleric = ["Ys: level 2, Cleric, int 9, cha 12"];
    check("Name: Ys\nLevel 2 Cleric\nINT  9  +0  Tongues\nCHA 12  +0  Command", &cleric);
    check("Name: Ys\nLevel 2 Cleric\nInt 9\nCha 12\nScroll: Bless", &cleric);
    check("Ys, Elf 1\nInt 9\nStarting spell: Sleep\nMail, shield, spear", &["Ys: level 1, Elf, int 9, Sleep:1"]);
    check(
        "Ys, Elf 1\nInt 9\n\n─SPELLS───\nSleep\n─KIT───\nShield\n\nGEAR\nRope",
        &["Ys: level 1, Elf, int 9, Sleep:1"],
    );
}

#[test]
fn spells_are_read_however_they_are_introduced() {
    for spells in ["Spells Sleep & Web", "Spells Known: Light, Knock\nCurrently Memorised: Sleep, Web"] {
        check(&format!("Name: Ys\nLevel: 3 (5,200 xp)\n{spells}"), &["Ys: level 3, Sleep:1, Web:2"]);
    }
    check("Name: Ys\nLevel: 3\nSpells: Morcant's Floating Disc", &["Ys: level 3, Morcant's Floating Disc:1"]);
}

#[test]
fn what_was_seen_and_not_taken_is_asked_about() {
    let unread = [(3, "Are these memorised spells?")];
    check_with_problems("Ys, Elf 3\nInt 9\nTonight: Sleep, Web", &["Ys: level 3, Elf, int 9"], &unread);
    let ticked = "Ys, Elf 1\nInt 9\n\nSpells:\n- [ ] Light\n- [x] Sleep";
    check_with_problems(ticked, &["Ys: level 1, Elf, int 9, Light:1, Sleep:1"], &[(6, "Some seem to be marked")]);
    let slashed = "Bo 13/10/16 (Int/Wis/Cha)\nYs, Elf 3, Int 9";
    check_with_problems(slashed, &["Ys: level 3, Elf, int 9"], &[(1, "Is this a being?")]);
    check_with_problems("Mote: HD 2, AC 5,\nHD 6", &["Mote: HD 2"], &[(2, "given again, as \"6\"")]);
}

#[test]
fn what_a_page_puts_around_a_name_is_not_the_name() {
    check("Fen Moth\n\nClimate Any\nDiet Wool\nArmor Class 3\nHit Dice 2", &["Fen Moth: HD 2"]);
    check(
        "Re: Our party\n\nMonday, 3 May 2021\n\nYs........AC 12......HP 8\n2nd level Cleric\nInt 9",
        &["Ys: level 2, Cleric, int 9"],
    );
    check(
        "KEY: HD:Hit Dice, ML:Morale. Add 1 for Knave. GUARD, DWARF FIGHTER HD 1, ML 9 Bored. MOTH(ASH) HD 2, ML 7 Shy.",
        &["GUARD, DWARF FIGHTER: HD 1", "MOTH(ASH): HD 2"],
    );
    check("Moth\nArmor Class Hit Points Move\n# Appearing: 1d20\nHit Dice: 2", &["Moth: HD 2"]);
    check_with_problems("M is for Moth\n\nAC 5\nHD 2", &["M is for Moth: HD 2"], &[(1, "Is this the name?")]);
}

#[test]
fn a_part_of_some_value_is_no_name_or_is_asked_about() {
    check("Fenë Moth (2): AC 6, HD 2", &["Fenë Moth: HD 2"]);
    check("tom. AL n; SZ M; AC 6; HD 2", &["tom: HD 2"]);
    check("7 Ash Moth 2d4 20' x 30' AC 7 HD 2", &["Ash Moth: HD 2"]);
    check("# Level 3\n1. 1d8 Ash Moths\n   AC 2, HD 3, ML 7", &["Ash Moths: HD 3"]);
    check_with_problems("Pit 10' Deep AC 7 HD 2", &["Pit 10' Deep: HD 2"], &[(1, "Is this the name?")]);
    check("Ys\nClass: Elf\nLevel: 2 Age: 90", &["Ys: level 2, Elf"]);
}

#[test]
fn capitals_are_not_needed() {
    check("tam c3 int 9 wis 15", &["tam: level 3, int 9, wis 15"]);
    check("name  ys\nlevel 2 thief\ns 9; i 12; w 8; d 15; co 10; ch 7", &["ys: level 2, thief, int 12, wis 8, cha 7"]);
    check("FEN THINGS NOTE: ALL ARE SHY. MOTH HD 3, ML 7 HIDES. EEL HD 2, ML 9 SULKS.", &["MOTH: HD 3", "EEL: HD 2"]);
}

#[test]
fn front_matter_may_be_double_spaced() {
    check("---\n\nname: Mote\n\nhd: 2\n\nac: 5\n\n---\n\n# Mote\n\nHD 2, AC 5", &["Mote: HD 2"]);
}

#[test]
fn a_list_of_spells_takes_no_more_and_no_less_than_it_says() {
    let ys = ["Ys: level 3, Elf, int 9, Sleep:1"];
    check("  Ys, Elf 3\n  Int 9\n\n  Spells:\n    Level 1: Sleep\n\n  Languages: Common, Elvish", &ys);
    check("Ys, Elf 3\nInt 9\nSpells: Sleep\n\nSleep\nLevel: 1 Range: 240' Saving Throw: None\nMove: 0", &ys);
    check_with_problems("Ys, Elf 3\nInt 9\nSpells: Sleep\nHP 9\nWeb, Knock", &ys, &[(5, "Are these memorised")]);
    check_with_problems("Ys, Elf 3\nInt 9\nLevel 1 spells: Sleep, 2 Light", &ys, &[(3, "its level or its copies")]);
}

#[test]
fn a_dash_after_a_label_is_no_part_of_the_first_spell() {
    for dash in [" -", "-", " –", " —"] {
        check(&format!("Ys, Elf 3\nInt 9\nSpells{dash} Sleep"), &["Ys: level 3, Elf, int 9, Sleep:1"]);
    }
}

#[test]
fn a_name_in_capitals_may_wrap_among_entries_that_run_together() {
    for (end, start, name) in [("MOTH,", "ASH", "MOTH, ASH"), ("ASH", "MOTH", "ASH MOTH")] {
        let text = format!("EEL HD 2, ML 9 Sulks in a well. {end}\n{start} HD 3, ML 7 Hides.");
        check(&text, &["EEL: HD 2", &format!("{name}: HD 3")]);
    }
}

#[test]
fn a_dungeons_level_in_a_heading_takes_no_monster_from_under_it() {
    check("### Crypt, level 2\n\n- 1d3 ash moths\n  AC 5, HD 3, ML 8", &["ash moths: HD 3"]);
}

#[test]
fn scores_in_a_paragraph_of_their_own_are_not_given_to_a_monster_unasked() {
    let read = silvercord_import::read(None, b"Mote: HD 1, AC 7\n\nSir Odo, knight lvl ?, STR 16 INT 9 WIS 8");
    assert_eq!(read.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [3]);
}
