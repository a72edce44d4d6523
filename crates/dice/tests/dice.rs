use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use silvercord_dice::{Dice, Expr, Problem, SeededDice, SystemDice, TooLarge, limits};

fn expr(text: &str) -> Expr {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_roll_shows_its_working() {
    for (text, faces, working, total) in [
        ("2d20kh1+3", &[15, 6][..], "2d20kh1 [15, (6)] + 3", 18),
        (" 2 D20 KL ", &[15, 6], "2d20kl1 [(15), 6]", 6),
        ("4d6k3", &[2, 5, 2, 6], "4d6kh3 [(2), 5, 2, 6]", 13),
        ("3d6dh1 − 3d6dl2", &[1, 2, 3, 4, 5, 6], "3d6dh1 [1, 2, (3)] - 3d6dl2 [(4), (5), 6]", -3),
        ("-(d%+1)*2", &[100], "-(1d100 [100] + 1) * 2", -202),
        ("1+3d6×10-2-1", &[1, 2, 3], "1 + 3d6 [1, 2, 3] * 10 - 2 - 1", 58),
    ] {
        let roll = expr(text).with_faces(faces);
        assert_eq!((roll.to_string().as_str(), roll.total(), roll.faces()), (working, total, faces));
    }
}

#[test]
fn pools_come_in_rolling_order() {
    let pools: Vec<_> = expr("(d4 + 2d6) * -3d8kh1 - d%").pools().map(|pool| pool.to_string()).collect();
    assert_eq!(pools, ["1d4", "2d6", "3d8", "1d100"]);
}

#[test]
fn an_error_points_at_its_cause() {
    let (deep, long) = ("(".repeat(17) + "1", "1+".repeat(50) + "1");
    for (text, problem, culprit) in [
        ("", Problem::ExpectedValue, ""),
        ("2d6+é", Problem::ExpectedValue, "é"),
        ("2d", Problem::ExpectedSides, ""),
        ("2d6 3", Problem::Unexpected('3'), "3"),
        ("4d6d1", Problem::Unexpected('d'), "d"),
        ("2*(d6", Problem::Unclosed, "("),
        ("0d6", Problem::DiceCount, "0d6"),
        ("600d6 + 600d6", Problem::DiceCount, "600d6"),
        ("d0", Problem::Sides, "d0"),
        ("d99999999999999999999999", Problem::Sides, "d99999999999999999999999"),
        ("2d6kh3", Problem::Kept(2), "kh3"),
        ("2d6 dl2", Problem::Kept(2), "dl2"),
        ("1+999999999999*999999999999", Problem::Magnitude, "999999999999*999999999999"),
        (&deep, Problem::TooDeep, "1"),
        (&long, Problem::TooLong, &long),
    ] {
        let error = text.parse::<Expr>().unwrap_err();
        assert_eq!((error.problem, &text[error.at]), (problem, culprit), "{text}");
    }
}

#[test]
fn the_longest_expression_can_be_read_back() {
    let longest = expr(&vec!["20d1000000k20"; limits::PARTS.div_ceil(2)].join("+"));
    assert_eq!(expr(&longest.to_string()), longest);
}

#[test]
fn a_seed_always_gives_the_same_faces() {
    let mut dice = SeededDice::new(1);
    assert_eq!([20, 20, 20, 6, 6, 100, 1_000_000].map(|sides| dice.roll(sides)), [17, 15, 3, 5, 2, 60, 986875]);
}

#[test]
fn system_dice_show_every_face_about_equally() {
    let (mut dice, mut seen) = (SystemDice::new(), [0_u32; 6]);
    (0..60_000).for_each(|_| seen[dice.roll(6) as usize - 1] += 1);
    assert!(seen.iter().all(|count| count.abs_diff(10_000) < 800), "{seen:?}");
}

#[test]
fn known_distributions() {
    assert!((expr("4d6dl1").distribution().unwrap().mean() - 15869.0 / 1296.0).abs() < 1e-12);
    assert!((expr("2d6").distribution().unwrap().at_least(10) - 1.0 / 6.0).abs() < 1e-12);
    assert!((expr("1000d6kh3").distribution().unwrap().at_least(18) - 1.0).abs() < 1e-12);
    for text in ["1000d1000", "d1000000", "900d20kh500", "d9999*d9999"] {
        assert_eq!(expr(text).distribution(), Err(TooLarge), "{text}");
    }
}

fn small_expression() -> impl Strategy<Value = String> {
    let keep = prop::sample::select(vec!["kh", "kl", "dh", "dl"]);
    let term = prop_oneof![
        "[0-9]|[1-3]d[1-4]",
        (2..5_u32, 1..5_u32, keep, 0..9_u32)
            .prop_map(|(count, sides, keep, n)| format!("{count}d{sides}{keep}{}", 1 + n % (count - 1))),
    ];
    (term.clone(), "[-+*]-?", term, "[-+*]", "[0-9]{1,3}|d3").prop_map(|(a, x, b, y, c)| format!("({a}{x}{b}){y}{c}"))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_distribution_equals_trying_every_face(text in small_expression()) {
        let expr = expr(&text);
        let dice: Vec<u32> = expr.pools().flat_map(|pool| vec![pool.sides; pool.count as usize]).collect();
        let ways: u32 = dice.iter().product();
        let mut tried = BTreeMap::new();
        for mut way in 0..ways {
            let faces: Vec<u32> = dice.iter().map(|sides| (way % sides + 1, way /= sides).0).collect();
            *tried.entry(expr.with_faces(&faces).total()).or_insert(0.0) += 1.0 / f64::from(ways);
        }
        let solved = expr.distribution().unwrap();
        prop_assert!(solved.iter().map(|(total, _)| total).eq(tried.keys().copied()));
        prop_assert!(solved.iter().all(|(total, chance)| (chance - tried[&total]).abs() < 1e-11));
    }

    #[test]
    fn an_expression_survives_being_saved(text in small_expression()) {
        let saved = serde_json::to_string(&expr(&text)).unwrap();
        prop_assert_eq!(serde_json::from_str::<Expr>(&saved).unwrap(), expr(&text));
    }

    #[test]
    fn any_text_rolls_or_is_refused_at_a_real_position(text in "([0-9]{1,7}|[-+*()dkhl% −é]){0,9}") {
        match text.parse::<Expr>() {
            Ok(expr) => prop_assert!(expr.roll(&mut SeededDice::new(0)).total().abs() <= limits::MAGNITUDE),
            Err(error) => prop_assert!(text.get(error.at).is_some()),
        }
    }
}
