//! Whatever parses prints back to itself, rolls, and rolls something that its distribution allows.

#![no_main]

use silvercord_dice::{RollSpec, SeededDice};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(spec) = text.parse::<RollSpec>() else { return };
    let reread: RollSpec = spec.to_string().parse().expect("a printed roll parses");
    assert_eq!(reread, spec);
    let attempt = spec.roll(&mut SeededDice::new(1)).remove(0);
    assert!(!attempt.working("").is_empty());
    if let Ok(distribution) = spec.distribution() {
        assert!((distribution.at_least(i64::MIN) - 1.0).abs() < 1e-6, "the chances add up to 1");
        assert!(distribution.iter().any(|(total, _)| total == attempt.total()), "the roll is possible");
    }
    if let (Ok(Some(chance)), Some(succeeds)) = (spec.chance_of_success(), attempt.succeeds()) {
        assert!(!succeeds || chance > 0.0, "the success is possible");
    }
});
