//! Any words can be drawn, searched for and matched, and a match-up is the same from either side.

#![no_main]

use silvercord_symbols::{Interior, Symbol, Winner, is_kind_of, matchup, search};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let symbol = Symbol::read(text);
    assert_eq!(symbol.shows().is_empty(), symbol.main.is_none());
    Interior::of(symbol.main, text);
    search(text);

    let (first, second) = text.split_once('\n').unwrap_or((text, "oak"));
    is_kind_of(first, second);
    let first_wins = |one, other, side| matchup(one, other).map(|found| (found.winner == side, found.why));
    assert_eq!(first_wins(first, second, Winner::First), first_wins(second, first, Winner::Second));
});
