//! Layouts in which one being is easily taken for two, or two for one.

use crate::{check, check_with_problems};

#[test]
fn each_bracket_in_a_sentence_is_a_being() {
    let room = "In the loft roost two moths (AC 6, HD 2* (9hp), ML 9) and a fog clerk (AC 5, HD 3, ML 12).";
    check(room, &["moths: HD 2", "fog clerk: HD 3"]);
}

#[test]
fn numbers_in_a_description_are_no_being() {
    let entry = "Fog Clerk\nArmor Class: 14\nHit Dice: 1\nMorale: 8\n\n";
    for prose in [
        "One in eight is a notary. A registrar of 4 Hit Dice (240 XP), AC 15, Morale 10, keeps them in order.",
        "Their chaplain prays for the whole office, and does so at level 3, Wisdom 13, Int 9.",
    ] {
        check(&format!("{entry}{prose}"), &["Fog Clerk: HD 1"]);
    }
}

#[test]
fn capitals_alone_mark_labels_and_wrapped_names() {
    let block = "FREQUENCY Rare\nSIZE Large\nARMOUR CLASS 4\nHIT DICE 5 to 6\nLOOT Cache 2\n";
    let text = format!("MOTH,\nGREAT\n{block}EXPERIENCE 5HD: 110 +4/hp\n6HD: 160 +6/hp\n\nHERON\n{block}");
    check(&text, &["MOTH, GREAT: HD 5", "HERON: HD 5"]);
}

#[test]
fn columns_keep_their_whole_family_name() {
    let table = "## Moth, Ash\n| | Lesser | Greater |\n|-|-|-|\n| AC | 2 | 0 |\n| Hit Dice | 8* (36hp) | 12* (54hp) |";
    check(table, &["Moth, Ash, Lesser: HD 8", "Moth, Ash, Greater: HD 12"]);
    check("Moth, Grey (and Pale)\nGrey Pale\nAC: 18 ‡ 20 ‡\nHit Dice: 2 4", &["Moth, Grey: HD 2", "Moth, Pale: HD 4"]);
    check("Wyrm Age Table\nAge\t1\t2\nHit Dice\t5\t7", &["Wyrm, age 1: HD 5", "Wyrm, age 2: HD 7"]);
}

#[test]
fn odd_hit_dice_are_read_or_named() {
    for (dice, count) in [(".5", 1), (".5d8", 1), ("at least 8", 8)] {
        check(&format!("Mote\nAC: 2\nHit Dice: {dice}"), &[&format!("Mote: HD {count}")]);
    }
    check_with_problems("Name,HD\nMote,5*8", &[], &[(2, "\"5*8\"")]);
    check_with_problems("Mote\nAC: 2\nHit Dice: N/A", &[], &[(1, "No hit dice")]);
}

#[test]
fn a_sheet_in_shorthand_reads_as_one_in_full() {
    for sheet in [
        "Ys, 3rd level Cleric\nS 9, I 16, W 11, D 12, C 10, Ch 8",
        "Name..... Ys\nClass.... Cleric\nLevel.... 3\nInt...... 16\nWis...... 11\nCha...... 8",
        "Ys\nCleric, Level 3\n16 INT, 11 WIS, 8 CHA",
        "Ys\nCleric 3\n16 Int 11 Wis 8 Cha",
    ] {
        check(sheet, &["Ys: level 3, Cleric, int 16, wis 11, cha 8"]);
    }
    check("Ys (C3): Int 16, Wis 11, Cha 8", &["Ys: level 3, int 16, wis 11, cha 8"]);
    check("Ys\nCleric 3", &["Ys: level 3, Cleric"]);
}
