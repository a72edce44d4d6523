//! Commands that the rules check and a host answers. Names are resolved and V5 is kept before one is handed over.

use silvercord_dice::RollSpec;

use super::lineup;
use crate::access::permission::{self, must_be};
use crate::access::sight::Viewpoint;
use crate::command::{
    Advise, Command, Dream, Evening, Revise, ShowChances, ShowForecast, ShowLog, ShowOdds, ShowRecap, SuggestThoughts,
    Summon, Verb,
};
use crate::mechanics::tactic::Tactic;
use crate::refusal::{Refusal, Result, require};
use crate::state::{Being, BeingId, PlaceId, Side, Status, Viewer};
use crate::transaction::Lineup;
use crate::value::name::{Name, Text};
use crate::value::quantity::{Days, Essence, Fights, PageSize};

const USUAL_PAGE: PageSize = PageSize::clamped(20);

/// Something to be answered outside the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Request {
    /// The odds of a fight, solved, or simulated this many times. A tactic replaces those of a whole side.
    Odds {
        lineup: Lineup,
        party: Option<Tactic>,
        foes: Option<Tactic>,
        simulate: Option<Fights>,
    },
    /// A being's best attack, when the side against it fights in this way, or else each by its own tactic.
    Advise {
        being: BeingId,
        lineup: Lineup,
        opponents: Option<Tactic>,
        /// Whether the asker plays the being, and so knows its forms.
        is_own: bool,
        /// Whether the asker may be told of weaknesses.
        is_referee: bool,
    },
    /// A spirit's chance to last, after spending some Essence now.
    Forecast {
        being: BeingId,
        days: Days,
        spend: Essence,
    },
    Distribution(RollSpec),
    /// Something from the host's tables for improvising.
    Dream(Dream),
    Thoughts(SuggestThoughts),
    /// The latest entries of a viewer's log.
    Log {
        viewer: Viewer,
        last: PageSize,
    },
    Recap(RecapRequest),
    Bestiary(Box<BestiaryRequest>),
}

/// A viewer's game as Markdown, whole or for one evening: see [`crate::Recap`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RecapRequest {
    pub viewer: Viewer,
    pub evening: Option<Evening>,
}

/// Something for the host's bestiary to answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BestiaryRequest {
    Search(String),
    /// The host looks the name up, and plays what adds that being.
    Summon(Summon),
    /// The host keeps a command under the name that it adds.
    Keep {
        being: Name,
        recipe: Command,
        about: Option<Text>,
        replace: bool,
    },
    Revise(Revise),
    Discard(Name),
}

impl From<BestiaryRequest> for Request {
    fn from(request: BestiaryRequest) -> Self {
        Self::Bestiary(Box::new(request))
    }
}

pub(crate) fn odds(viewpoint: &Viewpoint, command: &ShowOdds) -> Result<Request> {
    let ShowOdds { party, foes, at, bring, with, simulate } = command;
    let at = at.as_ref().map(|name| viewpoint.find_place(name)).transpose()?;
    let mut guests = Vec::new();
    for name in with {
        let id = viewpoint.find(name)?;
        must_see_numbers(viewpoint, id)?;
        must_be::<Refusal>(viewpoint, id, &[Status::Awake, Status::Unconscious])?;
        permission::must_have_fields::<Refusal>(&viewpoint.table[id], Verb::Project)?;
        guests.push(id);
    }
    if guests.is_empty() {
        guests = lineup::would_project(viewpoint);
    }
    if let Some(place) = at.filter(|_| *bring) {
        guests.extend(lineup::would_come(viewpoint, place));
    }
    let lineup = visible_lineup(viewpoint, at, &guests)?;
    Ok(Request::Odds { lineup, party: *party, foes: *foes, simulate: *simulate })
}

pub(crate) fn advise(viewpoint: &Viewpoint, Advise { name, foes }: &Advise) -> Result<Request> {
    let (being, guests) = (viewpoint.find(name)?, lineup::would_project(viewpoint));
    let (asker, is_guest) = (&viewpoint.table[being], guests.contains(&being));
    must_see_numbers(viewpoint, being)?;
    if !is_guest {
        must_be::<Refusal>(viewpoint, being, &[Status::Astral])?;
        must_be_a_fighter(asker)?;
    }
    let lineup = visible_lineup(viewpoint, Some(asker.place).filter(|_| !is_guest), &guests)?;
    let (is_own, is_referee) = (viewpoint.controls(asker), viewpoint.is_referee());
    Ok(Request::Advise { being, lineup, opponents: *foes, is_own, is_referee })
}

pub(crate) fn forecast(viewpoint: &Viewpoint, ShowForecast { name, days, spend }: &ShowForecast) -> Result<Request> {
    let being = viewpoint.find(name)?;
    let (days, spend) = (days.unwrap_or(Days::clamped(7)), spend.unwrap_or_default());
    must_see_numbers(viewpoint, being)?;
    must_be::<Refusal>(viewpoint, being, &[Status::Spirit])?;
    Ok(Request::Forecast { being, days, spend })
}

pub(crate) fn log(viewpoint: &Viewpoint, ShowLog { last, as_ }: &ShowLog) -> Result<Request> {
    Ok(Request::Log { viewer: viewpoint.viewer_as(as_.as_ref())?, last: last.unwrap_or(USUAL_PAGE) })
}

pub(crate) fn recap(viewpoint: &Viewpoint, ShowRecap { as_, evening }: &ShowRecap) -> Result<Request> {
    Ok(Request::Recap(RecapRequest { viewer: viewpoint.viewer_as(as_.as_ref())?, evening: *evening }))
}

pub(crate) fn dream(_: &Viewpoint, dream: &Dream) -> Result<Request> {
    Ok(Request::Dream(dream.clone()))
}

pub(crate) fn thoughts(_: &Viewpoint, thoughts: &SuggestThoughts) -> Result<Request> {
    Ok(Request::Thoughts(thoughts.clone()))
}

pub(crate) fn chances(_: &Viewpoint, ShowChances { expression }: &ShowChances) -> Result<Request> {
    Ok(Request::Distribution(expression.clone()))
}

fn must_be_a_fighter(being: &Being) -> Result {
    let name = &being.name;
    require!(
        being.is_standing(),
        Defeated,
        format!("{name} is defeated, and has no attack to choose."),
        "Heal them first."
    );
    require!(being.role.side != Side::Neutral, NoFight, format!("{name} is on neither side."), "Give them one first.");
    Ok(())
}

fn must_see_numbers(viewpoint: &Viewpoint, id: BeingId) -> Result {
    require!(
        viewpoint.sees_numbers(id),
        NumbersHidden,
        format!("You cannot see {}'s numbers, and odds would give them away.", viewpoint.table[id].name),
        "Ask the referee to reveal them."
    );
    Ok(())
}

/// The fight in hand, if the asker may see the numbers of everyone in it.
fn visible_lineup(viewpoint: &Viewpoint, at: Option<PlaceId>, guests: &[BeingId]) -> Result<Lineup> {
    let lineup = lineup::find(viewpoint, at, guests)?;
    lineup.party.iter().chain(&lineup.foes).try_for_each(|id| must_see_numbers(viewpoint, *id))?;
    Ok(lineup)
}
