//! Whatever parses prints back to itself, rolls, and rolls something that its distribution allows.

#![no_main]

use silvercord_dice::{Expr, SeededDice};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(expr) = text.parse::<Expr>() else { return };
    let printed = expr.to_string();
    let reread: Expr = printed.parse().expect("a printed expression parses");
    let roll = expr.roll(&mut SeededDice::new(1));
    assert_eq!(reread.roll(&mut SeededDice::new(1)).to_string(), roll.to_string());
    if let Ok(distribution) = expr.distribution() {
        assert!((distribution.at_least(i64::MIN) - 1.0).abs() < 1e-6, "the chances add up to 1");
        assert!(distribution.at_least(roll.total()) > distribution.at_least(roll.total() + 1) - 1e-12);
        assert!(distribution.at_least(roll.total()) > 0.0, "the roll is possible");
    }
});
