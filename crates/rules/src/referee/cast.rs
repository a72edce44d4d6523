//! Adding and removing beings, and putting them on a side.

use super::{names, sheet};
use crate::command::{
    AddCharacter, AddMonster, AddParty, AddSpirit, Remove, Rename, SetSide, SheetField, SheetValues, missing,
};
use crate::effect::{bodies, places, trails, turn_order};
use crate::refusal::{Result, require};
use crate::state::{
    Being, Body, BodyState, Event, Kind, Ledger, Mind, Nature, PlaceId, Role, Sheet, Side, Spirit, Tone, Viewer,
};
use crate::transaction::Transaction;
use crate::value::limits;
use crate::value::name::Name;
use crate::value::picture::Pictures;
use crate::value::quantity::Copies;
use crate::value::wording::listed;

pub(crate) fn character(tx: &mut Transaction, AddCharacter { name, sheet: values }: &AddCharacter) -> Result {
    sheet::must_be_editor(tx, &values.given())?;
    let mut being = new_being(tx, name, Nature::Character, Mind::Awake, values)?;
    being.body = Some(Body { place: being.place, state: BodyState::Alive });
    if let Viewer::Seat(seat) = tx.speaker {
        require!(
            tx.table().ids_of(|being| being.is_played_by(seat)).len() < limits::CHARACTERS_PER_SEAT,
            Limit,
            format!("You already play {} characters.", limits::CHARACTERS_PER_SEAT),
            "Ask the referee to add another, or to remove one."
        );
        being.role.players.push(seat);
    }
    if tx.speaker == Viewer::Referee {
        // A hidden namesake gives way, as it does for a monster.
        names::for_copies(tx, &being, None);
    }
    names::claim(tx, &being.name, None)?;
    let id = tx.add(being)?;

    tx.tell(tx.audience(|viewpoint| viewpoint.knows(id)), Tone::Story, format!("{} joins the game.", tx[id].name));
    Ok(())
}

pub(crate) fn party(tx: &mut Transaction, AddParty { lines }: &AddParty) -> Result {
    require!(!lines.is_empty(), BadValue, "There is nobody in this party.", "Enter a character first.");
    for line in lines {
        character(tx, &AddCharacter { name: line.name.clone(), sheet: line.sheet.clone() })?;
    }
    Ok(())
}

pub(crate) fn monster(tx: &mut Transaction, AddMonster { name, count, sheet: values }: &AddMonster) -> Result {
    values.hd.ok_or_else(|| missing(AddMonster::VERB, SheetField::hd.param, 0))?;
    let mut being = new_being(tx, name, Nature::Monster(Kind::Native), Mind::Awake, values)?;
    let trip = being.arrival().expect("a monster with hit dice can arrive");
    let [int, wis, cha] = being.scores().expect("monsters always have scores").0;
    let assumed = if being.sheet.scores_are_assumed() { " (assumed)" } else { "" };
    let numbers = format!("{} Astral HP, Int {int}, Wis {wis} and Cha {cha}{assumed}", trip.vitality.hp);
    being.mind = Mind::Astral(trip);
    add_copies(tx, &being, *count, &numbers)
}

pub(crate) fn spirit(tx: &mut Transaction, AddSpirit { name, count, sheet: values }: &AddSpirit) -> Result {
    let rank = values.rank.ok_or_else(|| missing(AddSpirit::VERB, SheetField::rank.param, 0))?;
    let essence = values.essence.ok_or_else(|| missing(AddSpirit::VERB, SheetField::essence.param, 0))?;
    let mind = Mind::Spirit(Spirit::new(rank, essence, Vec::new(), None, tx.table().clock));
    let mut being = new_being(tx, name, Nature::Spirit, mind, values)?;
    being.forms.clear();
    add_copies(tx, &being, *count, &format!("rank {rank} and {essence} Essence"))
}

/// A being as its values describe it, not yet at the table.
fn new_being(tx: &mut Transaction, name: &Name, nature: Nature, mind: Mind, values: &SheetValues) -> Result<Being> {
    let place = values.at.as_ref().map(|at| places::for_sheet(tx, at, !values.hidden)).transpose()?;
    let mut being = Being {
        name: name.clone(),
        forms: vec![nature.usual_self_image(name)],
        sheet: Sheet::blank(nature, name),
        mind,
        place: place.unwrap_or(PlaceId::THRESHOLD),
        body: None,
        magic: Default::default(),
        role: Role {
            side: nature.usual_side(),
            hidden: false,
            revealed: Default::default(),
            players: Vec::new(),
            malignant: false,
        },
        secrets: Default::default(),
        ledger: Ledger { since: tx.table().clock, ..Ledger::default() },
        used: Default::default(),
        sightings: Default::default(),
        last_attack: None,
        offer: None,
        pictures: Pictures::default(),
    };
    sheet::fill_in(&mut being, values, &[])?;
    Ok(being)
}

fn add_copies(tx: &mut Transaction, being: &Being, count: Option<Copies>, numbers: &str) -> Result {
    let names = names::for_copies(tx, being, count);
    let mut last = None;
    for name in &names {
        names::claim(tx, name, None)?;
        let id = tx.add(Being { name: name.clone(), ..being.clone() })?;
        if being.mind.astral().is_some() {
            turn_order::arrive(tx, id);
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
    let text = format!("{} {verb} at {}.", listed(&names, "and"), tx.table()[being.place].name);
    tx.tell_with(
        tx.onlookers(id),
        Tone::Story,
        text,
        format!("{} has {numbers}.", if names.len() == 1 { "It" } else { "Each" }),
    );
    Ok(())
}

pub(crate) fn rename(tx: &mut Transaction, Rename { name, to }: &Rename) -> Result {
    names::rename(tx, tx.actor(Rename::VERB, name)?, to)
}

pub(crate) fn remove(tx: &mut Transaction, Remove { name }: &Remove) -> Result {
    let id = tx.find(name)?;
    // The others cannot tell a being that is removed from one that hides.
    let plays = |viewer| matches!(viewer, Viewer::Seat(seat) if tx[id].role.players.contains(&seat));
    tx.tell(
        tx.audience(|it| it.is_referee() || plays(it.viewer)),
        Tone::Note,
        format!("{} leaves the game.", tx[id].name),
    );
    bodies::throw_out(tx, id);
    bodies::give_back(tx, id);
    trails::lose_trails(tx, id);
    turn_order::strike_off(tx, id);
    if tx.table().screen_follows == Some(id) {
        tx.emit(Event::ScreenFollows(None));
    }
    tx.put(id, None);
    Ok(())
}

pub(crate) fn side(tx: &mut Transaction, &SetSide { ref name, side }: &SetSide) -> Result {
    let id = tx.find(name)?;
    let (name, was) = (tx.name(id), std::mem::replace(&mut tx.edit(id).role.side, side));
    tx.tell_referee(format!("{name} is {}.", ["with the party", "with the foes", "on neither side"][side as usize]));
    if was != side {
        let players = tx.audience(|viewpoint| !viewpoint.is_referee() && viewpoint.knows(id));
        let news = match (was, side) {
            (_, Side::Party) => "joins the party",
            (Side::Party, _) => "leaves the party",
            (_, Side::Foes) => "turns against the party",
            (_, Side::Neutral) => "takes no side",
        };
        tx.tell(players, Tone::Note, format!("{name} {news}."));
    }
    Ok(())
}
