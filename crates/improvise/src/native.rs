//! A living concept, with as many hit dice as make the fight that was asked for.

use silvercord_odds::{Likeliest, Odds, Report, percent};
use silvercord_rules::command::{AddMonster, SheetValues, SpellLikeAbility, Threat, TypedWeakness};
use silvercord_rules::quantity::{Fights, Level, Score};
use silvercord_rules::state::{Being, BeingId, Mind, Side};
use silvercord_rules::{Ability, Command, Dice, Game, Lineup, Refusal, Request, SeededDice, Tactic};

use crate::tables::{ABILITIES, NATIVES, TEMPERS, WANTS, parse};
use crate::trial::MOST_MEMBERS;
use crate::{Idea, trial};

const MOST_HIT_DICE: i64 = 32;
/// The fights that are played for each size.
const FIGHTS: Fights = Fights::clamped(500);

pub(crate) fn dream(game: &Game, seed: u32, threat: Threat, mut sheet: SheetValues) -> Result<Idea, Refusal> {
    let &[name, form, best, nature, weakness] = NATIVES.row(seed) else { unreachable!("a native has five columns") };
    let (temper, want, ability) = (TEMPERS.row(seed), WANTS.row(seed)[0], ABILITIES.row(seed));
    let [int, wis, cha] = scores(seed, parse(best), parse(temper[0]));
    let (about, want) = (format!("{nature} {}", temper[1]), format!("It wants {want}."));
    (sheet.int, sheet.wis, sheet.cha) = (Some(int), Some(wis), Some(cha));
    (sheet.form, sheet.tactic) = (Some(parse(form)), Some(Tactic::Greedy));
    sheet.ability = vec![SpellLikeAbility { name: parse(ability[0]), rate: parse(ability[1]) }];
    sheet.weakness = vec![parse::<TypedWeakness>(weakness)];
    sheet.note = vec![parse(&about), parse(&want)];

    let with = |hit_dice: i64| -> Command {
        let sheet = Box::new(SheetValues { hd: Some(Level::clamped(hit_dice).into()), ..sheet.clone() });
        AddMonster { sheet, ..AddMonster::new(parse(name)) }.into()
    };
    let (hit_dice, fight) = size(game, threat, with)?;
    let facts = vec![
        ("Form", form.to_owned()),
        ("Scores", format!("HD {hit_dice}, Int {int}, Wis {wis}, Cha {cha}, and the ability {}", ability[0])),
        ("Weakness", weakness.to_owned()),
        ("Wants", WANTS.row(seed)[0].to_owned()),
        ("A fight", fight),
    ];
    Ok(Idea { name: parse(name), looks: form.to_owned(), about, facts, seed, command: with(hit_dice) })
}

/// High where its nature says, and low where its temper does. Where both say the same, they cancel.
fn scores(seed: u32, best: Ability, worst: Ability) -> [Score; 3] {
    let mut dice = SeededDice::new(seed.into());
    [Ability::Int, Ability::Wis, Ability::Cha].map(|ability| {
        let lean = 4 * (i64::from(ability == best) - i64::from(ability == worst));
        Score::clamped(8 + i64::from(dice.roll(4)) + lean)
    })
}

/// The hit dice whose danger is nearest to the middle of the threat's band, and that fight in words.
fn size(game: &Game, threat: Threat, monster: impl Fn(i64) -> Command) -> Result<(i64, String), Refusal> {
    let (danger, with_no_party) = match threat {
        Threat::Easy => (0.05, 2),
        Threat::Risky => (0.18, 4),
        Threat::Dangerous => (0.42, 7),
    };
    let party = party(game);
    if party.is_empty() {
        return Ok((with_no_party, "not measured, because nobody in the party can fight on the plane".to_owned()));
    }
    let (mut low, mut high, mut tried) = (1, MOST_HIT_DICE, Vec::new());
    while low <= high {
        let middle = low.midpoint(high);
        let odds = odds_against(game, &party, &monster(middle))?;
        (low, high) = if odds.danger.level < danger { (middle + 1, high) } else { (low, middle - 1) };
        tried.push((middle, odds));
    }
    let miss = |(_, odds): &(i64, Odds)| (odds.danger.level / danger).max(f64::MIN_POSITIVE).ln().abs();
    let (hit_dice, odds) =
        tried.into_iter().min_by(|one, other| miss(one).total_cmp(&miss(other))).expect("one was tried");
    let (word, win) = (odds.danger.difficulty.word(), percent(odds.win));
    let Likeliest { name, chance } = odds.danger.likeliest_defeat;
    Ok((
        hit_dice,
        format!("{word}. In trials the party wins {win} of the time, and {name} falls in {}", percent(chance)),
    ))
}

/// Those of the party who stand on the plane or, if none does, those who could go there.
fn party(game: &Game) -> Vec<BeingId> {
    let members = |test: fn(&Being) -> bool| -> Vec<_> {
        let party = game.table().beings().filter(|(_, being)| being.role.side == Side::Party && test(being));
        party.map(|(id, _)| id).take(MOST_MEMBERS).collect()
    };
    let standing = members(Being::is_standing);
    if standing.is_empty() { members(|being| being.mind == Mind::Awake && being.arrival().is_some()) } else { standing }
}

fn odds_against(game: &Game, party: &[BeingId], monster: &Command) -> Result<Odds, Refusal> {
    let (game, foe) = trial::with_added(game, monster)?;
    let table = game.table();
    let lineup = Lineup { place: table[table[foe].place].name.clone(), party: party.to_vec(), foes: vec![foe] };
    let request = Request::Odds { lineup, party: Some(Tactic::Greedy), foes: None, simulate: Some(FIGHTS) };
    let Report::Odds(odds) = trial::report(table, &request)? else { unreachable!("a request for odds gives odds") };
    Ok(odds)
}
