//! Any file gives beings or a problem, and the rules accept every being that is read.

#![no_main]

use silvercord_import::Cell;
use silvercord_rules::{Code, Game, NoTactics, SeededDice};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["beast.txt", "beasts.csv", "beasts.xlsx"] {
        let mut import = silvercord_import::read(Some(name), bytes);
        assert!(!import.beings.is_empty() || !import.problems.is_empty());
        import.confirm_suggestions();
        let preview = import.to_string();
        assert!(!preview.contains(|it: char| it.is_control() && !"\n\t".contains(it)), "{preview:?} steers a terminal");

        for mut being in import.beings.iter().take(8).cloned() {
            for cell in Cell::ALL {
                let _ = being.correct(cell, &being.cell(cell));
            }
        }

        let mut game = Game::default();
        let lines = silvercord_import::commands(game.table(), &import.beings);
        if let Err((index, refusal)) = game.play_all("An import", &lines, &mut SeededDice::new(1), &NoTactics) {
            // A saved party holds commands, which anyone may have edited.
            let is_party = bytes.windows(16).any(|it| it == b"silvercord_party");
            assert!(is_party || refusal.code == Code::Limit, "{}: {refusal}", lines[index]);
        }
    }
});
