use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use silvercord_import::read;

use crate::summaries;

/// Pieces of every format, to be thrown together.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "\r",
    " ",
    " ",
    ", ",
    "; ",
    ": ",
    "\t",
    "|",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "**",
    "# ",
    "- ",
    "---",
    "—",
    "–",
    "é",
    "İ",
    "½",
    "\u{a0}",
    "\u{1b}",
    "\u{2028}",
    "“",
    "\\",
    "--hidden",
    "Mote",
    "Name",
    "name: ",
    "title: ",
    "desc: ",
    "HD",
    "HD 3",
    "Hit Dice",
    "Hit",
    "AC 4",
    "Level",
    "Level 2",
    "3rd level",
    "Int",
    "Wis 9",
    "Mana 1",
    "Class",
    "Spells",
    "traits:",
    "Sleep (1)",
    " x2",
    "Knacks",
    "Goals",
    "Spell-like: ",
    "0/day",
    "at will",
    "gaze",
    "0",
    "1",
    "4+1",
    "1d4 hp",
    "99999999999",
    "STR INT WIS",
    "Name,HD,Spells\n",
    "{\"name\":",
    "\"type\":\"monster\"",
    "}",
    "\nsystem:\n",
    "\ntype: monster\n",
    "&a ",
    "*a",
];

pub fn jumble() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() }
}

/// One of the ways in which the same file gets saved or typed.
#[derive(Debug, Clone)]
struct Habits {
    line_end: &'static str,
    encoding: &'static str,
    case: fn(&str) -> String,
    title: &'static str,
    empty_rows: usize,
}

fn habits() -> impl Strategy<Value = Habits> {
    let cases: [fn(&str) -> String; 3] = [str::to_owned, str::to_uppercase, str::to_lowercase];
    let encodings = select(&["utf-8", "bom", "utf-16le", "utf-16be"][..]);
    let titles = select(&["", "Things in the marsh\n\n", "Session 4, revised\n\n\n"][..]);
    (select(&["\n", "\r\n", "\r"][..]), encodings, select(cases.to_vec()), titles, 0..3_usize).prop_map(
        |(line_end, encoding, case, title, empty_rows)| Habits { line_end, encoding, case, title, empty_rows },
    )
}

impl Habits {
    /// What the entries give when saved this way, in lower case.
    fn read(&self, entries: &[String], empty_row: &str) -> Vec<String> {
        let text = self.title.to_owned() + &entries.join(&format!("\n{}", empty_row.repeat(self.empty_rows)));
        let text = (self.case)(&text).replace('\n', self.line_end);
        let marked = format!("\u{feff}{text}");
        let bytes = match self.encoding {
            "utf-8" => text.into_bytes(),
            "bom" => marked.into_bytes(),
            "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        let import = read(None, &bytes);
        assert_eq!(import.problems, []);
        summaries(&import).iter().map(|summary| summary.to_lowercase()).collect()
    }
}

fn monsters() -> impl Strategy<Value = Vec<(&'static str, u8, &'static str)>> {
    let names = select(&["Moth Abbot", "Eel, Glass", "Zoë's Echo", "Тень", "Mote (Lesser)"][..]);
    prop::collection::vec((names, 1..40_u8, select(&["", "+1", "**", "+2* (9hp)", "d8"][..])), 1..5)
}

fn wanted(monsters: &[(&str, u8, &str)]) -> Vec<String> {
    monsters.iter().map(|(name, dice, _)| format!("{name}: HD {dice}").to_lowercase()).collect()
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn anything_gives_a_being_or_a_problem_on_a_real_line(text in jumble(), noise in any::<Vec<u8>>()) {
        for bytes in [text.as_bytes(), &noise] {
            let import = read(None, bytes);
            let lines = 1..=bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() + 1;
            prop_assert!(import.beings.len() + import.problems.len() > 0);
            prop_assert!(import.problems.iter().all(|problem| lines.contains(&problem.line)));
        }
    }

    #[test]
    fn text_reads_the_same_however_it_is_saved(monsters in monsters(), habits in habits(), layout in select(&[
        "NAME: AC 7, HD DICE, ML 8",
        "NAME\nArmor Class: 7\nHit Dice: DICE\nMorale: 8",
        "## NAME\n\nIt waits.\n\n| Armor Class | 7 |\n|---|---|\n| Hit Dice | DICE |",
        "NAME\nFREQUENCY Rare\nSIZE Small\nHIT DICE DICE\nLOOT Nil",
    ][..])) {
        let entry = |(name, dice, extra): &(&str, u8, &str)| {
            let (start, end) = layout.rsplit_once("DICE").unwrap();
            format!("{start}{dice}{extra}{end}").replace("NAME", name)
        };
        prop_assert_eq!(habits.read(&monsters.iter().map(entry).collect::<Vec<_>>(), "\n"), wanted(&monsters));
    }

    #[test]
    fn a_spreadsheet_reads_the_same_however_it_is_saved(
        monsters in monsters(),
        habits in habits(),
        separator in select(&[",", ";", "\t", "|"][..]),
    ) {
        let rows = monsters.iter().map(|(name, dice, extra)| format!("\"{name}\"{separator}7{separator}{dice}{extra}"));
        let rows: Vec<_> = [["Name", "AC", "Hit Dice"].join(separator)].into_iter().chain(rows).collect();
        prop_assert_eq!(habits.read(&rows, &format!("{separator}{separator}\n")), wanted(&monsters));
    }
}
