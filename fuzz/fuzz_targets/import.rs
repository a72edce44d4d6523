//! Any file gives beings or a problem, and the rules accept every being that is read.

#![no_main]

use silvercord_rules::{NoTactics, Code, Game, SeededDice};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["beast.txt", "beasts.csv"] {
        let mut import = silvercord_import::read(Some(name), bytes);
        assert!(!import.beings.is_empty() || !import.problems.is_empty());
        import.confirm_suggestions();
        let preview = import.to_string();
        assert!(!preview.contains(|it: char| it.is_control() && !"\n\t".contains(it)), "{preview:?} steers a terminal");

        let mut game = Game::default();
        let lines = silvercord_import::commands(game.table(), &import.beings);
        if let Err((index, refusal)) = game.play_all("An import", &lines, &mut SeededDice::new(1), &NoTactics) {
            assert_eq!(refusal.code, Code::Limit, "{}: {refusal}", lines[index]);
        }
    }
});
