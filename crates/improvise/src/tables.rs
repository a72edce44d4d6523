//! The tables: one row on a line, with `|` between its columns.

use std::fmt::Debug;
use std::str::FromStr;
use std::sync::LazyLock;

use silvercord_rules::{Dice, SeededDice};

/// A table's rows, shuffled once. Most have a prime number of rows, and different ones, so pairings seldom come round.
pub(crate) struct Rows(Vec<Vec<&'static str>>);

impl Rows {
    fn read(text: &'static str) -> Self {
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let mut rows: Vec<_> = lines.map(|line| line.split('|').map(str::trim).collect()).collect();
        let mut dice = SeededDice::new(rows.len() as u64);
        for last in 1..rows.len() {
            rows.swap(last, dice.roll(last as u32 + 1) as usize - 1);
        }
        Self(rows)
    }

    pub fn len(&self) -> u32 {
        self.0.len() as u32
    }

    /// Successive seeds go through every row before any comes again.
    pub fn row(&self, seed: u32) -> &[&'static str] {
        &self.0[(seed % self.len()) as usize]
    }
}

macro_rules! tables {
    ($($name:ident = $file:literal),+ $(,)?) => {
        $(pub(crate) static $name: LazyLock<Rows> = LazyLock::new(|| Rows::read(include_str!(concat!("../tables/", $file))));)+
    };
}

tables! {
    NATIVES = "natives.txt", TEMPERS = "tempers.txt", WANTS = "wants.txt", ABILITIES = "abilities.txt",
    PLACES = "places.txt", CONTENTS = "contents.txt",
    SPIRITS = "spirits.txt", INFLUENCES = "influences.txt", LONGINGS = "longings.txt",
    THOUGHTS = "thoughts.txt",
}

/// A value from a table.
pub(crate) fn parse<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().expect("the tests read every row")
}
