use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use silvercord_dice::{Dice, Expr, Problem, RollSpec, SeededDice, SystemDice, TooLarge, limits};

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
        ("d66", &[3, 5], "1d66 [35]", 35),
        ("2d666kl1", &[3, 5, 1, 2, 6, 6], "2d666kl1 [(351), 266]", 266),
        ("(2d6+1)/2 - 7÷-2", &[3, 3], "(2d6 [3, 3] + 1) / 2 - 7 / -2", 7),
        ("4d6r1dl1", &[1, 2, 3, 1, 1, 6, 4], "4d6r1dl1 [1→1→6, (2), 3, 1→4]", 13),
        ("2d6ro<3", &[2, 3, 1], "2d6ro<3 [2→1, 3]", 4),
        ("2d6! + d8", &[6, 2, 8, 6, 1], "2d6! [6!+6!+1, 2] + 1d8 [8]", 23),
        ("2d4kh1!r", &[4, 3, 1, 2], "2d4r1!kh1 [4!+1→2, (3)]", 6),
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
        ("d6/(d4-1)", Problem::DivisionByZero, "d6/(d4-1)"),
        ("d6r<7", Problem::Rerolled, "r<7"),
        ("d6r9", Problem::Rerolled, "r9"),
        ("d1!", Problem::Endless, "!"),
        ("d6!r<6", Problem::Endless, "r<6"),
        ("d66!", Problem::Unexpected('!'), "!"),
        ("d9999r>1", Problem::DiceCount, "d9999r>1"),
        (&deep, Problem::TooDeep, "1"),
        (&long, Problem::TooLong, &long),
    ] {
        let error = text.parse::<Expr>().unwrap_err();
        assert_eq!((error.problem, &text[error.at]), (problem, culprit), "{text}");
    }
}

#[test]
fn the_longest_expression_can_be_read_back() {
    let longest = expr(&vec!["20d1000000ro<=999999!k20"; limits::PARTS.div_ceil(2)].join("+"));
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

#[test]
fn known_distributions_of_dice_that_are_thrown_again() {
    for (text, mean) in [("d66", 38.5), ("d6!", 4.2), ("10d10!", 550.0 / 9.0), ("d6r<3", 4.5), ("2d6ro<=2", 25.0 / 3.0)]
    {
        assert!((expr(text).distribution().unwrap().mean() - mean).abs() < 1e-9, "{text}");
    }
    assert!((expr("1000d6!kh1").distribution().unwrap().at_least(7) - 1.0).abs() < 1e-12);
    assert_eq!(expr("d1000000!").distribution(), Err(TooLarge));
}

#[test]
fn a_die_that_always_shows_one_face_still_comes_to_rest() {
    assert_eq!(expr("d6!").with_faces(&[6; 99]).total(), 6 * i64::from(limits::EXPLOSIONS + 1));
    assert_eq!(expr("d6r<3").with_faces(&[1; 999]).total(), 3);
}

fn spec(text: &str) -> RollSpec {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_roll_is_read_as_players_write_it() {
    for (text, printed, label) in [
        ("1d20+2 sneak", "1d20 + 2 sneak", Some("sneak")),
        ("2d6 damage  to the door", "2d6 damage to the door", Some("damage to the door")),
        ("4d6 dl1 dex", "4d6dl1 dex", Some("dex")),
        ("3d6 x 10 xp", "3d6 * 10 xp", Some("xp")),
        ("d20 in the dark", "1d20 in the dark", Some("in the dark")),
        ("d20 [kick]", "1d20 kick", Some("kick")),
        ("d20 #+2 next time", "1d20 # +2 next time", Some("+2 next time")),
        ("d6 скрытность", "1d6 скрытность", Some("скрытность")),
        ("2 in 6 listen", "2-in-6 listen", Some("listen")),
        ("3#1IN6", "3x 1-in-6", None),
        ("6x4d6k3", "6x 4d6kh3", None),
        ("2x3", "2 * 3", None),
        ("d20r1≥d20+1", "1d20r1 >= 1d20 + 1", None),
    ] {
        assert_eq!((spec(text).to_string().as_str(), spec(text).label()), (printed, label));
    }
}

#[test]
fn words_that_ask_for_other_dice_are_not_taken_for_a_label() {
    for (text, problem) in [
        ("1d8 slashing + 1d6 fire", Problem::NotALabel),
        ("1d20 sneak +2", Problem::NotALabel),
        ("1d20 with advantage", Problem::NotALabel),
        ("4d6 drop lowest", Problem::NotALabel),
        (&format!("d6 {}", "a".repeat(limits::LABEL + 1)), Problem::Label),
        ("7-in-6", Problem::Chance),
        ("101x d6", Problem::Repeats),
        ("100x 11d6", Problem::DiceCount),
        ("d6!=3", Problem::Unexpected('=')),
    ] {
        assert_eq!(text.parse::<RollSpec>().unwrap_err().problem, problem, "{text}");
    }
}

#[test]
fn a_bonus_helps_whichever_way_the_target_lies() {
    for (text, face, working) in [
        ("d20>=12", 11, "1d20 [11] + 1 = 12, needing at least 12"),
        ("2-in-6", 3, "1d6 [3] = 3, needing at most 2 + 1"),
    ] {
        let attempt = spec(text).roll_on(&[face], &mut SeededDice::new(0)).remove(0);
        assert_eq!(attempt.succeeds(), Some(false));
        let helped = attempt.with_bonus(1);
        assert_eq!((helped.succeeds(), helped.working(" + 1").as_str()), (Some(true), working));
    }
}

/// Counts through every sequence of faces that a roll can ask for, like an odometer.
#[derive(Default)]
struct EveryFace {
    /// Each throw's face and sides.
    throws: Vec<(u32, u32)>,
    next: usize,
}

impl EveryFace {
    /// Longer sequences are tried in one way only. All of them together are rarer than the tests' tolerance.
    const LONGEST: usize = 22;

    /// The chance of the sequence just rolled, and whether there is another.
    fn advance(&mut self) -> (f64, bool) {
        self.throws.truncate(Self::LONGEST);
        let chance = self.throws.iter().map(|(_, sides)| 1.0 / f64::from(*sides)).product();
        while self.throws.pop_if(|(face, sides)| face == sides).is_some() {}
        self.next = 0;
        (chance, self.throws.last_mut().map(|(face, _)| *face += 1).is_some())
    }
}

impl Dice for EveryFace {
    fn roll(&mut self, sides: u32) -> u32 {
        if self.next == self.throws.len() {
            self.throws.push((1, sides));
        }
        self.next += 1;
        self.throws[self.next - 1].0
    }
}

#[test]
fn chances_of_every_kind_of_die_equal_trying_every_face() {
    let dice = "d66 2d66 2d66kh1 2d66kl1 d666/7 d6! 2d4! 2d4!kh1 3d3!dh1 d4r1 2d4r2 3d4r4kh2 3d4ro<3dl1 2d6ro>=5kl1 \
                d4ro1! d6ro6! (d6-4)/2 d20/d3 d9/-d3";
    for (dice, target) in dice.split_whitespace().zip([">=4", "<d6", "=3", "<=2", ">d4ro1"].into_iter().cycle()) {
        let spec = spec(&format!("{dice} {target}"));
        let (mut faces, mut tried, mut success) = (EveryFace::default(), BTreeMap::new(), 0.0);
        loop {
            let attempt = spec.roll(&mut faces).remove(0);
            let (chance, goes_on) = faces.advance();
            *tried.entry(attempt.total()).or_insert(0.0) += chance;
            success += chance * f64::from(attempt.succeeds().unwrap());
            if !goes_on {
                break;
            }
        }
        let solved: BTreeMap<_, _> = spec.distribution().unwrap().iter().collect();
        assert!(tried.keys().all(|total| solved.contains_key(total)), "{spec}");
        assert!(
            solved.iter().all(|(total, chance)| (chance - tried.get(total).unwrap_or(&0.0)).abs() < 1e-7),
            "{spec}"
        );
        assert!((spec.chance_of_success().unwrap().unwrap() - success).abs() < 1e-7, "{spec}");
    }
}

fn small_expression() -> impl Strategy<Value = String> {
    let keep = prop::sample::select(vec!["kh", "kl", "dh", "dl"]);
    let term = prop_oneof![
        "[0-9]|[1-3]d[1-4]",
        (2..5_u32, 1..5_u32, keep, 0..9_u32)
            .prop_map(|(count, sides, keep, n)| format!("{count}d{sides}{keep}{}", 1 + n % (count - 1))),
    ];
    (term.clone(), "[-+*]-?", term, "[-+*]([0-9]{1,3}|d3)|/-?([1-9]|d3)")
        .prop_map(|(a, x, b, c)| format!("({a}{x}{b}){c}"))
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
    fn any_roll_is_refused_or_reads_back_as_itself(
        text in "([0-9][x#])?([0-9]?d[0-9]{1,2}|[0-9]-in-6)([0-9]|[-+/!<>=#\\[\\] é]|r|ro|kh|d6| sneak| x){0,5}",
    ) {
        match text.parse::<RollSpec>() {
            Ok(read) => {
                prop_assert_eq!(&spec(&read.to_string()), &read);
                prop_assert_eq!(read.roll(&mut SeededDice::new(0)).len(), read.repeats() as usize);
            }
            Err(error) => prop_assert!(text.get(error.at).is_some()),
        }
    }

    #[test]
    fn any_text_rolls_or_is_refused_at_a_real_position(text in "([0-9]{1,7}|[-+*()dkhl% −é]){0,9}") {
        match text.parse::<Expr>() {
            Ok(expr) => prop_assert!(expr.roll(&mut SeededDice::new(0)).total().abs() <= limits::MAGNITUDE),
            Err(error) => prop_assert!(text.get(error.at).is_some()),
        }
    }
}
