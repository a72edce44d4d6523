use silvercord_import::{Assumption, read};

use crate::{check, check_with_problems, paste, summaries};

#[test]
fn one_line_blocks_in_each_books_style() {
    for line in [
        "Moth Abbot: Armor 15, Move 120′, 4 Hit Dice, 19hp, censer 1d8, Morale 9.",
        "Moth Abbot (AC 16, MV 90', 4+1 HD (15hp), #AT 1 at 1d6, ML 12)",
        "Moth Abbot: HD 4+1; AC 7[12]; Atk 2 wings (1d3); Move 9; Save 13; AL N; CL/XP 4/120; Special: dust.",
        "Moth Abbot (2) [AL C, MV 120' (40'), AC 6, HD 4, #AT 1, DG 1d6, SV F4, ML 8]",
        "**Moth Abbot:** **AC** 7 [12], **HD** 4** (18hp), **Att** 1 × bite (1d6), **THAC0** 16 [+3], **ML** 7",
        "- Moth Abbot — AC 13, HP 16, LVL 4, ATK censer (d6), MOV 30', MRL 7, NA 1d4 (2d6)",
        "Moth Abbot AC 5 HD 4 MV 60' DMG 2d8 Save F4 ML 10",
        "Moth Abbot: 4 HD",
        "Moth Abbot, 4HD, 18hp",
        "3. Moth Abbot: AC 14, HD 4, 2 claws 1d4",
        "Moth Abbot. Armour 14; Hit Dice 4; Morale 8.",
        "The door is ajar. Inside kneel 2d4 Moth Abbot (AC 6, HD 4, hp 12, 14)",
    ] {
        check(line, &["Moth Abbot: HD 4"]);
    }
}

#[test]
fn hit_dice_as_books_write_them() {
    let written: [(u16, &[&str]); 7] = [
        (1, &["1-1", "1/2", "½* (2hp)", "1 hp", "1 Hit Point", "2d6 hp", "1d4+1hp", "1-4 hp", "1d8-1  hit points"]),
        (
            1,
            &[
                "1/2 (1d4 hit points) *",
                "1d8 / 2",
                "\\half*",
                "1\\minus 1",
                "0.5",
                "1d4 hp",
                "3/4",
                "1 1/2",
                "1½",
                "d4",
                "<1",
            ],
        ),
        (4, &["4+1", "4 + 1", "4** (18hp)", "4d8+1", "4hd", "4 [15]", "4 (+1d6 hp)", "4+1d4", "4+2 hp", "4.0", "4+"]),
        (7, &["7 to 9** (31 / 36 / 40hp)", "7--9 (CR 15)", "7–12 (1d6+6 at random)", "7-9", "7 or more", "7+7"]),
        (8, &["8/12/16", "16, 12 or 8", "8* / 12* / 16* (36 / 54 / 72hp)", "Varies (8 to 16)", "40 hp (8 HD)"]),
        (3, &["3/4/5", "3 / 4", "3-3"]),
        (12, &["12+3* (+10)", "12 (50 hp)", "12/24", "Drone 12, Queen 20"]),
    ];
    for (dice, forms) in written {
        for form in forms {
            check(&format!("Mote\nArmor Class: 14\nHit Dice: {form}\nMorale: 8"), &[&format!("Mote: HD {dice}")]);
        }
    }
}

#[test]
fn a_choice_of_hit_dice_is_an_assumption() {
    let assumed = |dice: &str| paste(&format!("Mote: AC 4, HD {dice}")).beings[0].assumed[0].clone();
    assert_eq!(assumed("7 to 9"), Assumption::LowestHitDice("7 to 9".into()));
    assert_eq!(assumed("1 hp"), Assumption::OneHitDie("1 hp".into()));
    assert_eq!(assumed("0"), Assumption::OneHitDie("0".into()));
    assert_eq!(assumed("4+1"), Assumption::UsualScores);
}

#[test]
fn unreadable_hit_dice_are_named_and_cost_only_their_entry() {
    for bad in ["Special", "see page 12", "45 hp", "99999"] {
        let text = format!("Mote\nAC: 4\nHD: 2\n\nSmudge\nAC: 5\nHit Dice: {bad}\n\nBlot\nAC: 6\nHD: 3");
        check_with_problems(&text, &["Mote: HD 2", "Blot: HD 3"], &[(7, &format!("Smudge: Hit dice \"{bad}\""))]);
    }
}

#[test]
fn an_entry_without_hit_dice_does_not_borrow_its_neighbours() {
    check_with_problems("Mote\nAC 6\nMove 12\n\nBlot\nHD 3", &["Blot: HD 3"], &[(1, "Mote: No hit dice")]);
    check_with_problems("Mote: AC 6, ML 7\nBlot: HD 3, AC 2", &["Blot: HD 3"], &[(1, "Mote: No hit dice")]);
    check_with_problems("Mote\nAC 6, HD 1\n\nAC 2, HD 3", &["Mote: HD 1"], &[(4, "no name")]);
}

#[test]
fn a_lone_block_without_a_name_takes_the_files() {
    let import = read(Some("beasts/moth-abbot.md"), b"AC 14, HD 4");
    assert_eq!(summaries(&import), ["moth abbot: HD 4"]);
    assert!(import.beings[0].assumed.contains(&Assumption::NameFromFile));
}

#[test]
fn markdown_pages_with_variants_and_prose() {
    let page = "# Eel, Glass\n\n1st level fighters fear them.\n\n- **Movement:** They drift.\n\n\
        ## Pond Eel\n\nShy.\n\n---\n\n| Armor Class | 7 [12] |\n| --- | --- |\n| Hit Dice | 2 (9hp) |\n\n\
        - **Leader:** A 3HD (15hp) elder and 2d6 2HD (2d6hp) guards.\n- **Morale:** Never checks.\n\
        - **Priest:** 3rd level cleric.\n\n\
        ## Sea Eel ##\n\n#### Stats\n\nAC: 15 HD: 6+4 (CR 11) Move: 120'\n\n\
        One in six is an elder of 8 Hit Dice (500 XP) with an Armor Class of 17.\n\n\
        ## Storm Eel\n\n- **Lesser:** AC 2, HD 8*\n- **Greater:** AC 0, HD 12*\n";
    check(page, &["Pond Eel: HD 2", "Sea Eel: HD 6", "Storm Eel, Lesser: HD 8", "Storm Eel, Greater: HD 12"]);
}

#[test]
fn prose_that_lists_labels_is_no_spreadsheet() {
    check("# Mote\n\nIts speed, hit dice, morale, and so on vary.\n\nAC 3, HD 2", &["Mote: HD 2"]);
}

#[test]
fn a_second_block_under_a_heading_shares_its_name() {
    check("# Mote\n\nAC 3, HD 2\n\nWhen it is angry, use these.\n\nAC 1, HD 5", &["Mote: HD 2", "Mote: HD 5"]);
}

#[test]
fn armour_need_not_be_a_number() {
    check("mould\nAC n/a HD 2 MV 0\n\nslick\nAC can always be hit HD 3* MV 3'", &["mould: HD 2", "slick: HD 3"]);
}

#[test]
fn prose_that_wraps_before_a_label_is_no_entry() {
    check(
        "Imp\nAC 6\nHD 1\nThey are small and\nlive in caves. A king has\n3 HD and AC 5, and his guards\nflee.",
        &["Imp: HD 1"],
    );
}

#[test]
fn a_class_and_level_under_a_name() {
    check(
        "Ys\nMagic-User 3\nInt 16\nSpells\n1. Web (level 2)\n\nOdo\nFighter, level 2\nInt 5",
        &["Ys: level 3, Magic-User, int 16, Web:2", "Odo: level 2, Fighter, int 5"],
    );
}

#[test]
fn a_list_of_monsters_in_yaml() {
    check("monsters:\n  - name: Mote\n    hd: 2\n  - name: Blot\n    hd: 3", &["Mote: HD 2", "Blot: HD 3"]);
}

#[test]
fn a_spell_is_not_a_character() {
    let page = "# Call Moths\n\n*3rd Level Magic-User Spell*\n\n**Range:** 10'\n\n#### Moth\n\n**AC** 3, **HD** 2";
    check(page, &["Moth: HD 2"]);
    check_with_problems("# Call Moths\n\nLevel: 3\nRange: 10'", &[], &[(1, "No being was found")]);
}

#[test]
fn names_may_hold_numbers_and_labels() {
    for name in [
        "Ash Hound, 3 HD",
        "Eel, 5 Heads",
        "CLASS A IMP (SOOT)",
        "IMP: SOOT",
        "Mana Wyrm",
        "Armor Ghost",
        "Will-o'-Fog",
    ] {
        let text = format!("Mote\nAC: 1\nHD: 1\n\nIt glows.\n\n@@\n\n{name}\nArmor Class: 14\nHit Dice: 3**\nXP: 50");
        check(&text, &["Mote: HD 1", &format!("{name}: HD 3")]);
    }
}

#[test]
fn text_copied_from_a_pdf_keeps_its_wrapped_lines_together() {
    let block = |name: &str, dice: &str| {
        format!(
            "{name}\nFREQUENCY Rare\nSIZE Large\nALIGNMENT Lawful good or\nNeutral\nARMOUR CLASS By armour\n\
             HIT DICE{dice}\nMELEE ATTACKS\n2 claws (1d4) and 1 bite\n(2d4)\nINTELLIGENCE Low (5-7)\n\
             LOOT Individual 2; in lair,\nCache 9\nEXPERIENCE\n"
        )
    };
    for gap in ["", "\n"] {
        let text = [block("HERON, GLASS", " 3+1"), block("SOOT KING", "\n9"), block("MOTE", " 1d4 hp")].join(gap);
        check(&text, &["HERON, GLASS: HD 3", "SOOT KING: HD 9", "MOTE: HD 1"]);
    }
    for line in [
        "Armor 15, 4\nHit Dice, ML 9",
        "Armor 15, 4 Hit\nDice, ML 9",
        "AC 6, HD\n4 (9hp), ML 9",
        "AC 6, Att 1\nclaw, HD 4, ML 9",
    ] {
        check(&format!("Mote: {line}\nBlot: AC 3, HD 2"), &["Mote: HD 4", "Blot: HD 2"]);
    }
    let described =
        "Glass Heron\nTall, brittle waders with hollow legs and\nlong necks. Seen at dusk.\nAC 6 [13], HD 2 (9hp)";
    check(described, &["Glass Heron: HD 2"]);
}

#[test]
fn a_column_for_each_variant() {
    let wanted = ["Moth, Pale: HD 1", "Moth, Dusk: HD 3", "Moth, Royal: HD 6"];
    check("Moth\nPale Dusk Royal\nArmor Class: 13 15 (11) 17\nHit Dice: 1-1 3* 6**\nMorale: 7 8 9", &wanted);
    check("Moth\n\tPale\tDusk\tRoyal\nArmor Class:\t13\t15\t17\nHit Dice:\t1\t3 (+3)\t6", &wanted);
    check("# Moth\n\n| | Pale | Dusk | Royal |\n|--|--|--|--|\n| AC | 7 | 5 | 3 |\n| HD | 1 | 3 | 6 |", &wanted);
}

#[test]
fn markdown_tables_with_labels_along_the_top() {
    check(
        "Foes\n\n| Name | AC | HD |\n|---|---|---|\n| **Mote** | 7 | 1 |\n| Blot | | 3+1 |",
        &["Mote: HD 1", "Blot: HD 3"],
    );
    check("## Mote\n\n| AC | HD | MV |\n|:-:|:-:|:-:|\n| 7 | 2 | 90' |", &["Mote: HD 2"]);
}

#[test]
fn obsidian_statblocks() {
    let note = "---\nstatblock: inline\nname: Fog Clerk\ntags:\n  - monster\n---\n\n```statblock\nname: Fog Clerk\n\
        ac: 3 [16]\nhit_dice: \"8**\"\nhp: 36\nstats: [\"8**\", \"36\"]\ntraits:\n  - name: Stamp\n    \
        desc: \"Victims of 4 HD or less, AC 2 or worse, are filed.\"\nactions:\n  - name: quill\n    desc: \"1d6\"\n```\n";
    check(note, &["Fog Clerk: HD 8"]);
    check(&note.repeat(2), &["Fog Clerk: HD 8"; 2]);
}

#[test]
fn character_sheets_with_their_spells() {
    let wanted = ["Ysolde: level 4, Cleric, int 11, wis 16, cha 13, Bless:1, Bless:1, Augury:2"];
    for sheet in [
        "---\ntitle: \"Ysolde, 4th Level Cleric\"\nattributes:\n  int: 11\n  wis: 16 (+2)\n  cha: 13\n---\n\n\
         ### Spells\n\n* Level 1: Bless, Bless\n* Level 2: Augury\n\n### Equipment\n\n* Mace, 2 torches",
        "Player: Sam\nName: Ysolde\nClass: Cleric   Level: 4\nHit Dice: 4d6\nSTR 9 INT 11 WIS 16 DEX 8 CON 12 CHA 13\n\
         Spells: Bless (1) x2, Augury (2)",
        "# Ysolde\n\nLevel 4 Cleric\n\n## Ability scores\n\n| STR | INT | WIS | CHA |\n|--|--|--|--|\n| 9 | 11 | 16 | 13 |\n\n\
         ## Spells memorised\n\n### 1st level\n\n- Bless (2)\n\n### 2nd level\n\n- Augury\n\n## Spellbook\n\n- Light (1)",
        "Ysolde\nClass: Cleric 4\nSTR INT WIS CHA\n9 11 16 (+2) 13\n\nSpells:\n1st: 2x Bless\n2nd: Augury\n\nGear:\nRope",
        "Ysolde: Armor 14, 4th level Cleric, 14hp. Int 11, Wis 16, Cha 13. Spells: Level 1: Bless, Bless; Level 2: Augury.",
        "**Name:** Ysolde\n**Class:** Cleric\n**Level:** 4\n\n| Intelligence | 11 | +0 |\n|--|--|--|\n| Wisdom | 16 | +2 |\n\
         | Charisma | 13 | +1 |\n\n## Spells\n\n| Spell | Level |\n|--|--|\n| Bless | 1 |\n| Bless | 1 |\n| Augury | 2 |",
    ] {
        check(sheet, &wanted);
        check(&format!("{sheet}\n\nMote: AC 3, HD 2"), &[wanted[0], "Mote: HD 2"]);
    }
    check("Name: Ys\nLevel: 1\nInt: 9\n\nName: Odo\nLevel: 0\nWis: 8", &["Ys: level 1, int 9", "Odo: level 0, wis 8"]);
}

#[test]
fn a_bad_score_or_spell_is_named_and_left_out() {
    let sheet = "Name: Ys\nLevel: 2\nInt: +2\nWis: 0\nCha: 12\nSpells: Snooze, Web (2), Wish (99)";
    let problems = [(3, "Intelligence \"+2\""), (4, "Wisdom \"0\""), (6, "\"Snooze\""), (6, "\"Wish (99)\"")];
    check_with_problems(sheet, &["Ys: level 2, cha 12, Web:2"], &problems);
}

#[test]
fn files_that_are_not_text_say_what_to_do() {
    let files: [(&str, &[u8], &str); 7] = [
        ("book.txt", b"%PDF-1.7\nMote: HD 3, AC 2", "copy the stat blocks"),
        ("scan", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"),
        ("party.xlsx", b"PK\x03\x04\x14\0\0\0\x08\0", "CSV UTF-8"),
        ("000005.ldb", b"\0\x01", "Export Data"),
        ("notes.rtf", b"{\\rtf1 Mote}", "plain text"),
        ("noise", b"a\0b\0", "not text"),
        ("party.csv", b"Ys,3,12", "Add a row that names the columns"),
    ];
    for (name, bytes, advice) in files {
        let import = read(Some(name), bytes);
        assert!(import.beings.is_empty() && import.problems[0].to_string().contains(advice), "{name}: {import:?}");
    }
}

#[test]
fn letters_that_are_not_utf8_never_become_a_name() {
    let import = read(None, b"Mote: HD 1, AC 2\nZo\xeb: HD 2, AC 3");
    assert_eq!(summaries(&import), ["Mote: HD 1"]);
    assert!(import.problems.iter().all(|problem| problem.line == 2 && problem.to_string().contains("UTF-8")));
    assert_eq!(import.problems.len(), 2);
}
