//! Commands that the rules check and a host answers. Names are resolved and V5 is kept before one is handed over.

use silvercord_dice::Expr;

use crate::action::must_be;
use crate::command::{Args, quote};
use crate::keyword::keywords;
use crate::name::Name;
use crate::quantity::{Copies, Days, Essence, Fights, PageSize};
use crate::referee::places;
use crate::refusal::{Result, refuse, require};
use crate::sight::Eyes;
use crate::state::{Being, BeingId, Mind, PlaceId, Side, Status, Viewer};

pub(crate) const USUAL_PAGE: PageSize = PageSize::clamped(20);

/// Something to be answered outside the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Request {
    /// The odds of a fight, solved, or simulated this many times.
    Odds {
        lineup: Lineup,
        party: Tactic,
        foes: Tactic,
        simulate: Option<Fights>,
    },
    /// A being's best attack, when the side against it fights in this way.
    Advise {
        being: BeingId,
        lineup: Lineup,
        opponents: Tactic,
    },
    /// A spirit's chance to last, after spending some Essence now.
    Forecast {
        being: BeingId,
        days: Days,
        spend: Essence,
    },
    Distribution(Expr),
    /// The latest entries of a viewer's log.
    Log {
        viewer: Viewer,
        last: PageSize,
    },
    /// A viewer's whole game, as Markdown: see [`crate::Recap`].
    Recap {
        viewer: Viewer,
    },
    Bestiary {
        search: String,
    },
    /// The host plays the bestiary entry's command, with `flags` added at its end.
    Summon {
        name: Name,
        flags: String,
    },
}

keywords! {
    /// How a side fights in the odds model.
    Tactic { Plain = "plain", Greedy = "greedy", Cords = "cords", Best = "best" }
}

/// Who fights, each side in table order. Whoever is not on the plane yet fights as [`Being::arrival`] gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    pub place: Name,
    pub party: Vec<BeingId>,
    pub foes: Vec<BeingId>,
}

pub(crate) fn odds(eyes: &Eyes, args: &Args) -> Result<Request> {
    let tactic = |flag| args.flag(flag).map(|tactic| tactic.unwrap_or(Tactic::Plain));
    let (party, foes, simulate) = (tactic("party")?, tactic("foes")?, args.flag("simulate")?);
    let at = args.flag("at")?.map(|name| places::find(eyes, &name)).transpose()?;

    let mut guests = Vec::new();
    for name in args.each::<Name>("with")? {
        let id = eyes.find(&name)?;
        must_count(eyes, id)?;
        must_be(&eyes.table[id], &[Status::Awake, Status::Unconscious], "odds --with")?;
        eyes.table[id].arrival()?;
        guests.push(id);
    }
    let party_in_sight = || eyes.table.beings().filter(|(id, being)| being.role.side == Side::Party && eyes.sees(*id));
    if guests.is_empty() && party_in_sight().all(|(_, being)| being.mind.astral().is_none()) {
        let could_go = |being: &Being| being.mind == Mind::Awake && being.arrival().is_ok();
        guests.extend(party_in_sight().filter(|(_, being)| could_go(being)).map(|(id, _)| id));
    }
    Ok(Request::Odds { lineup: lineup(eyes, at, &guests)?, party, foes, simulate })
}

pub(crate) fn advise(eyes: &Eyes, args: &Args) -> Result<Request> {
    let being = eyes.find(&args.next()?)?;
    let opponents = args.flag("foes")?.unwrap_or(Tactic::Plain);
    let asker = &eyes.table[being];
    must_count(eyes, being)?;
    must_be(asker, &[Status::Astral], "advise")?;
    require!(
        asker.is_standing(),
        Defeated,
        "{} is defeated, and has no attack to choose. Heal them first.",
        asker.name
    );
    require!(
        asker.role.side != Side::Neutral,
        NoFight,
        "{} is on neither side. Give them one with `side`.",
        asker.name
    );
    Ok(Request::Advise { being, lineup: lineup(eyes, Some(asker.place), &[])?, opponents })
}

pub(crate) fn forecast(eyes: &Eyes, args: &Args) -> Result<Request> {
    let being = eyes.find(&args.next()?)?;
    let (days, spend) = (args.flag("days")?.unwrap_or(Days::clamped(7)), args.flag("spend")?.unwrap_or_default());
    must_count(eyes, being)?;
    must_be(&eyes.table[being], &[Status::Spirit], "forecast")?;
    Ok(Request::Forecast { being, days, spend })
}

pub(crate) fn summon(_: &Eyes, args: &Args) -> Result<Request> {
    let count = args.flag("count")?.unwrap_or(Copies::MIN);
    let at = args.flag::<Name>("at")?.map(|at| format!(" --at {}", quote(at.as_str()))).unwrap_or_default();
    let hidden = if args.has("hidden") { " --hidden" } else { "" };
    Ok(Request::Summon { name: args.joined()?, flags: format!(" --count {count}{at}{hidden}") })
}

fn must_count(eyes: &Eyes, id: BeingId) -> Result {
    require!(
        eyes.sees_numbers(id),
        NumbersHidden,
        "You cannot see {}'s numbers, and odds would give them away. Ask the referee to reveal them.",
        eyes.table[id].name
    );
    Ok(())
}

/// The two sides at a place, among the beings that the asker perceives. Guests join wherever the fight is.
fn lineup(eyes: &Eyes, at: Option<PlaceId>, guests: &[BeingId]) -> Result<Lineup> {
    let standing = |(id, being): &(BeingId, &Being)| guests.contains(id) || (being.is_standing() && eyes.sees(*id));
    let fighters: Vec<_> = eyes.table.beings().filter(standing).collect();
    let side = |side: Side, place: PlaceId| {
        let here = fighters
            .iter()
            .filter(move |(id, being)| being.role.side == side && (being.place == place || guests.contains(id)));
        here.map(|(id, _)| *id)
    };
    let has_both =
        |place: &PlaceId| side(Side::Party, *place).next().is_some() && side(Side::Foes, *place).next().is_some();
    let mut occupied = fighters.iter().filter(|(id, _)| !guests.contains(id)).map(|(_, being)| being.place);
    let Some(place) = at.or_else(|| occupied.find(has_both)).filter(has_both) else {
        refuse!(NoFight, "The party and foes do not both stand in one place. Add a monster, or bring them together.");
    };
    let lineup = Lineup {
        place: eyes.table[place].name.clone(),
        party: side(Side::Party, place).collect(),
        foes: side(Side::Foes, place).collect(),
    };
    lineup.party.iter().chain(&lineup.foes).try_for_each(|id| must_count(eyes, *id))?;
    Ok(lineup)
}
