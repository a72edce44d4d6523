//! The importer, from the outside. Every sample here was written for these tests.

mod cells;
mod commands;
mod evidence;
mod foundry;
mod json;
mod oddities;
mod properties;
mod sheets;
mod suggestions;
mod text;
mod workbooks;

use silvercord_import::{Being, Import, Role, read};

/// `Name: HD 4` or `Name: level 3 Cleric, int 9, Bless:1`.
fn summary(being: &Being) -> String {
    let mut parts = Vec::new();
    match &being.role {
        Role::Monster(monster) => parts.push(format!("HD {}", monster.hit_dice)),
        Role::Character(character) => {
            parts.extend(character.level.map(|level| format!("level {level}")));
            parts.extend(character.class.iter().map(ToString::to_string));
        }
    }
    for (label, score) in [("int", being.int), ("wis", being.wis), ("cha", being.cha)] {
        parts.extend(score.map(|score| format!("{label} {score}")));
    }
    parts.extend(being.spells.iter().map(|spell| format!("{}:{}", spell.name, spell.level)));
    format!("{}: {}", being.name, parts.join(", "))
}

fn summaries(import: &Import) -> Vec<String> {
    import.beings.iter().map(summary).collect()
}

fn paste(text: &str) -> Import {
    read(None, text.as_bytes())
}

/// The text gives these beings and no problem.
#[track_caller]
fn check(text: &str, beings: &[&str]) {
    check_with_problems(text, beings, &[]);
}

/// The text gives these beings, and a problem on each of these lines whose message holds these words.
#[track_caller]
fn check_with_problems(text: &str, beings: &[&str], problems: &[(usize, &str)]) {
    let import = paste(text);
    assert_eq!(summaries(&import), beings, "in {text:?}, with {:?}", import.problems);
    assert_eq!(import.problems.len(), problems.len(), "in {text:?}: {:?}", import.problems);
    for (problem, (line, words)) in import.problems.iter().zip(problems) {
        assert!(problem.line == *line && problem.to_string().contains(words), "in {text:?}: {problem}");
    }
}
