//! Adding, naming and removing beings.

use std::collections::HashSet;

use super::correct::editable;
use super::{places, sheet};
use crate::HitDice;
use crate::astral::{bodies, encounter};
use crate::command::Args;
use crate::keyword::listed;
use crate::limits;
use crate::log::Tone;
use crate::movement::lose_trails;
use crate::name::{Name, distinct};
use crate::quantity::{Copies, Essence};
use crate::refusal::{Result, require};
use crate::state::{
    Being, BeingId, Binding, Body, BodyState, Kind, Ledger, Mind, Nature, PlaceId, Role, Sheet, Side, Spirit, Table,
    Viewer,
};
use crate::turn::Turn;

pub(crate) fn character(turn: &mut Turn, args: &Args) -> Result {
    let name: Name = args.next()?;
    sheet::must_be_players_flags(turn, args)?;
    let nature = if args.has("npc") { Nature::Npc } else { Nature::Character };
    let mut being = draft(turn, args, name, nature)?;
    being.body = Some(Body { place: being.place, state: BodyState::Alive });
    if let Viewer::Seat(seat) = turn.speaker {
        require!(
            turn.table().ids_of(|being| being.is_played_by(seat)).len() < limits::CHARACTERS_PER_SEAT,
            Limit,
            "You already play {} characters. Ask the referee to add another, or to remove one.",
            limits::CHARACTERS_PER_SEAT
        );
        being.role.players.push(seat);
    }
    claim_name(turn, &being.name, None)?;
    let id = turn.add(being)?;
    places::disclose(turn, id, turn[id].place);
    turn.tell(knowing(turn, id), Tone::Story, format!("{} joins the game.", turn[id].name));
    Ok(())
}

pub(crate) fn monster(turn: &mut Turn, args: &Args) -> Result {
    args.required::<HitDice>("hd")?;
    let mut being = draft(turn, args, args.next()?, Nature::Monster(Kind::Native))?;
    let trip = being.arrival()?;
    let [int, wis, cha] = being.scores().expect("monsters always have scores").0;
    let assumed = if being.sheet.scores_are_assumed() { " (assumed)" } else { "" };
    let numbers = format!("{} Astral HP, Int {int}, Wis {wis} and Cha {cha}{assumed}", trip.vitality.hp);
    being.mind = Mind::Astral(trip);
    add_copies(turn, &being, args.flag("count")?, &numbers)
}

pub(crate) fn spirit(turn: &mut Turn, args: &Args) -> Result {
    let (rank, essence) = (args.required("rank")?, args.required("essence")?);
    require!(essence > Essence::MIN, BadValue, "A spirit needs at least 1 Essence. Give it some.");
    let mut being = draft(turn, args, args.next()?, Nature::Spirit)?;
    let binding = args.flag("binding")?.map(Binding::Object);
    being.mind =
        Mind::Spirit(Spirit::new(rank, essence, distinct(args.each("influence")?), binding, turn.table().clock));
    being.forms.clear();
    add_copies(turn, &being, args.flag("count")?, &format!("rank {rank} and {essence} Essence"))
}

/// A being as its flags describe it, not yet at the table.
fn draft(turn: &mut Turn, args: &Args, name: Name, nature: Nature) -> Result<Being> {
    let hidden = args.has("hidden");
    let place = args.flag("at")?.map(|at| places::reach(turn, &at, !hidden)).transpose()?;
    let self_image = if matches!(nature, Nature::Monster(_)) { name.clone() } else { Name::trusted("self") };
    let mut being = Being {
        name,
        forms: vec![self_image.clone()],
        sheet: Sheet::blank(nature, self_image),
        mind: Mind::Awake,
        place: place.unwrap_or(PlaceId::THRESHOLD),
        body: None,
        magic: Default::default(),
        role: Role {
            side: nature.usual_side(),
            hidden,
            revealed: Default::default(),
            players: Vec::new(),
            malignant: false,
        },
        secrets: Default::default(),
        ledger: Ledger { since: turn.table().clock, ..Ledger::default() },
        used: Default::default(),
        sightings: Vec::new(),
    };
    sheet::fill_in(&mut being, args)?;
    Ok(being)
}

fn add_copies(turn: &mut Turn, being: &Being, count: Option<Copies>, numbers: &str) -> Result {
    let is_free = turn.table().being_named(&being.name).is_none();
    let names: Vec<Name> = match count {
        Some(count) if count > Copies::MIN || !is_free => {
            turn.table().free_names(&being.name).take(count.get().into()).collect()
        }
        _ => vec![being.name.clone()],
    };
    let mut last = None;
    for name in &names {
        claim_name(turn, name, None)?;
        let id = turn.add(Being { name: name.clone(), ..being.clone() })?;
        if being.mind.astral().is_some() {
            encounter::arrive(turn, id);
        }
        last = Some(id);
    }
    let Some(id) = last else { return Ok(()) };
    let verb = match (being.role.hidden, names.len()) {
        (true, 1) => "lurks, hidden,",
        (true, _) => "lurk, hidden,",
        (false, 1) => "appears",
        (false, _) => "appear",
    };
    let text = format!("{} {verb} at {}.", listed(&names, "and"), turn.table()[being.place].name);
    turn.tell_with(
        turn.onlookers(id),
        Tone::Story,
        text,
        format!("{} has {numbers}.", if names.len() == 1 { "It" } else { "Each" }),
    );
    Ok(())
}

impl Table {
    /// `Name 1`, `Name 2` and so on, leaving out those in use.
    pub fn free_names(&self, stem: &Name) -> impl Iterator<Item = Name> {
        let taken: HashSet<&str> = self.beings.values().map(|being| being.name.key()).collect();
        (1..).map(|number| stem.numbered(number)).filter(move |name| !taken.contains(name.key()))
    }
}

/// Makes sure that a name is free. A being that the speaker cannot see gives way, so that it stays a secret (V4).
fn claim_name(turn: &mut Turn, name: &Name, claimant: Option<BeingId>) -> Result {
    let Some(holder) = turn.table().being_named(name).filter(|holder| Some(*holder) != claimant) else { return Ok(()) };
    require!(
        !turn.eyes().knows(holder),
        NameTaken,
        "Someone is already called {}. Choose another name, or correct their sheet with `set`.",
        turn[holder].name
    );
    let old = turn.name(holder);
    let new = turn.table().free_names(&old).next().expect("a table holds only so many names");
    turn.tell_referee(format!("A player who cannot see {old} has taken that name, so it is now called {new}."));
    let players = turn.audience(|eyes| !eyes.is_referee() && eyes.knows(holder));
    turn.tell(players, Tone::Note, format!("{old} is now called {new}."));
    turn.edit(holder).name = new;
    Ok(())
}

/// Everyone for whom this being exists.
fn knowing(turn: &Turn, id: BeingId) -> Vec<Viewer> {
    turn.audience(|eyes| eyes.knows(id))
}

pub(crate) fn rename(turn: &mut Turn, name: &Name, new: Name) -> Result {
    let id = editable(turn, name)?;
    claim_name(turn, &new, Some(id))?;
    turn.tell(knowing(turn, id), Tone::Note, format!("{} is now called {new}.", turn[id].name));
    turn.edit(id).name = new;
    Ok(())
}

pub(crate) fn remove(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.find(name)?;
    // The others cannot tell a being that is removed from one that hides.
    turn.tell(turn.keepers(id), Tone::Note, format!("{} leaves the game.", turn[id].name));
    bodies::throw_out(turn, id);
    bodies::give_back(turn, id);
    lose_trails(turn, id);
    encounter::strike_off(turn, id);
    turn.put(id, None);
    Ok(())
}

pub(crate) fn side(turn: &mut Turn, name: &Name, side: Side) -> Result {
    let id = turn.find(name)?;
    let (name, was) = (turn.name(id), std::mem::replace(&mut turn.edit(id).role.side, side));
    turn.tell_referee(format!("{name} is {}.", ["with the party", "with the foes", "on neither side"][side as usize]));
    // Players know who is in the party, but not a foe from a neutral.
    if (was == Side::Party) != (side == Side::Party) {
        let players = turn.audience(|eyes| !eyes.is_referee() && eyes.knows(id));
        let verb = if side == Side::Party { "joins" } else { "leaves" };
        turn.tell(players, Tone::Note, format!("{name} {verb} the party."));
    }
    Ok(())
}
