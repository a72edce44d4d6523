//! A spirit. The rules have no fights between spirits to solve, so it is sized by who is forecast to last longer.

use silvercord_odds::{Report, percent};
use silvercord_rules::command::{AddSpirit, Knockout, Leave, SheetValues, Threat};
use silvercord_rules::essence::CHARACTER_RANK;
use silvercord_rules::quantity::{Days, Essence};
use silvercord_rules::state::{BeingId, Side};
use silvercord_rules::wording::listed;
use silvercord_rules::{Command, Game, Name, Refusal, Request};

use crate::tables::{INFLUENCES, LONGINGS, SPIRITS, parse};
use crate::trial::MOST_MEMBERS;
use crate::{Idea, trial};

/// How long a party is taken to last: at least, at most, and where there is none.
const FEWEST_DAYS: Days = Days::clamped(3);
const MOST_DAYS: Days = Days::clamped(30);
const USUAL_DAYS: Days = Days::clamped(7);
/// Enough for the most days at the highest rank, however badly it gathers.
const MOST_ESSENCE: i64 = 128;

pub(crate) fn dream(game: &Game, seed: u32, threat: Threat, mut sheet: SheetValues) -> Result<Idea, Refusal> {
    let &[name, first, binding, about] = SPIRITS.row(seed) else { unreachable!("a spirit has four columns") };
    // A lesser spirit is a safe meal, an equal is a temptation, and a greater one is a fight for everybody.
    let (rank, wanted, more_influences) = match threat {
        Threat::Easy => (CHARACTER_RANK.minus(1), 0.25, 0),
        Threat::Risky => (CHARACTER_RANK, 0.5, 1),
        Threat::Dangerous => (CHARACTER_RANK.plus(1), 0.75, 2),
    };
    let more = (0..more_influences).map(|nth| INFLUENCES.row(seed.wrapping_add(11 * nth))[0]);
    let influences: Vec<Name> = std::iter::once(first).chain(more).map(parse).collect();
    let want = LONGINGS.row(seed)[0];
    (sheet.rank, sheet.influence) = (Some(rank), influences);
    (sheet.binding, sheet.note) = (Some(parse(binding)), vec![parse(about), parse(&format!("It wants {want}."))]);

    let with = |essence: i64| -> Command {
        let sheet = Box::new(SheetValues { essence: Some(Essence::clamped(essence)), ..sheet.clone() });
        AddSpirit { sheet, ..AddSpirit::new(parse(name)) }.into()
    };
    let party_days = party_days(game)?;
    let days = party_days.unwrap_or(USUAL_DAYS);
    let (essence, chance) = size(game, days, wanted, with)?;
    let whose = if party_days.is_some() { ", as long as the party is likely to" } else { "" };
    let facts = vec![
        ("Strength", format!("rank {rank} and {essence} Essence")),
        ("Influences", listed(&sheet.influence, "and")),
        ("Bound to", binding.to_owned()),
        ("Wants", want.to_owned()),
        ("Left alone", format!("a chance of {} to last {days} days{whose}", percent(chance))),
    ];
    Ok(Idea {
        name: parse(name),
        looks: first.to_owned(),
        about: about.to_owned(),
        facts,
        seed,
        command: with(essence),
    })
}

/// The least Essence that has the wanted chance of lasting these days, and the chance that it has.
fn size(game: &Game, days: Days, wanted: f64, spirit: impl Fn(i64) -> Command) -> Result<(i64, f64), Refusal> {
    let chance = |essence| -> Result<f64, Refusal> {
        let (game, id) = trial::with_added(game, &spirit(essence))?;
        Ok(survival(&game, id, days)?.pop().unwrap_or_default())
    };
    let (mut low, mut high) = (1, MOST_ESSENCE);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if chance(middle)? < wanted { (middle + 1, high) } else { (low, middle) };
    }
    Ok((low, chance(low)?))
}

/// The last day on which one of the party's spirits is likely to be left. If none is out, all who can leave now do.
fn party_days(game: &Game) -> Result<Option<Days>, Refusal> {
    let party = || game.table().beings().filter(|(_, being)| being.role.side == Side::Party);
    let mut game = game.clone();
    if party().all(|(_, being)| being.mind.spirit().is_none()) {
        for (_, being) in party().filter(|(_, being)| being.sheet.essence().is_some()).take(MOST_MEMBERS) {
            // One who is unconscious already is refused the first, and one who cannot leave does not count.
            for command in [Knockout::new(being.name.clone()).into(), Leave::new(being.name.clone()).into()] {
                _ = trial::play(&mut game, &command);
            }
        }
    }
    let spirits = party().map(|(id, _)| id).filter(|id| game.table()[*id].mind.spirit().is_some()).take(MOST_MEMBERS);
    let forecasts: Vec<_> = spirits.map(|id| survival(&game, id, MOST_DAYS)).collect::<Result<_, _>>()?;
    let all_gone = |day: usize| forecasts.iter().map(|days| 1.0 - days[day]).product::<f64>();
    let days = (0..usize::from(MOST_DAYS.get())).take_while(|day| all_gone(*day) <= 0.5).count();
    Ok((!forecasts.is_empty()).then(|| Days::clamped(days as i64).max(FEWEST_DAYS)))
}

/// A spirit's chance to be left at the end of each day.
fn survival(game: &Game, being: BeingId, days: Days) -> Result<Vec<f64>, Refusal> {
    let request = Request::Forecast { being, days, spend: Essence::MIN };
    let Report::Forecast(forecast) = trial::report(game.table(), &request)? else { unreachable!("it was asked for") };
    Ok(forecast.days.iter().map(|day| day.survive).collect())
}
