//! Getting to the plane and back (A1–A4).

use crate::access::perception::Sight;
use crate::access::ways;
use crate::command::{NamedForm, Project, Return, Revive};
use crate::effect::{bodies, time, turn_order};
use crate::refusal::{Result, require};
use crate::state::{Being, BeingId, Mind, Tone, Trip, Viewer, Way};
use crate::transaction::Transaction;
use crate::value::clock::{MINUTE, TURN};
use crate::value::name::Text;
use crate::value::wording::listed;

pub(crate) fn project(tx: &mut Transaction, command: &Project) -> Result {
    let Project { name, companions, by: way, as_: self_image, and_as, with, gather } = command;
    let (way, mut travellers) = (*way, Vec::new());
    for name in std::iter::once(name).chain(companions) {
        let id = tx.actor(Project::VERB, name)?;
        require!(!travellers.contains(&id), BadValue, "{name} is named twice.", "Name each traveller once.");
        ways::must_be_open(&tx.viewpoint(), id, way, tx.force)?;
        travellers.push(id);
    }
    let mut self_images = Vec::from_iter(self_image.iter().map(|form| (travellers[0], form)));
    for NamedForm { name, form } in and_as {
        let id = tx.find(name)?;
        require!(travellers.contains(&id), BadValue, "{name} is not going.", "Take them along, or give them no form.");
        self_images.push((id, form));
    }
    let party = listed(travellers.iter().map(|id| &tx[*id].name), "and");
    tx.seek_ruling_in_encounter(|| format!("{party} to project by {way}"))?;

    for (id, form) in self_images {
        tx.edit(id).set_self_image(Some(form.clone()));
    }
    // They go together, so none of them is left behind to watch another lie still.
    for id in &travellers {
        depart(tx, *id, way);
    }
    for id in travellers {
        tell_of_departure(tx, id, way, with.as_ref());
        turn_order::arrive(tx, id);
    }
    let seconds = match way {
        Way::Drugs => MINUTE,
        Way::Meditation => TURN,
        Way::NearDeath | Way::Magic => 0,
    };
    if seconds > 0 {
        time::announce(tx, seconds);
    }
    // What the time would do to others is not for a player to preview (V5).
    if tx.preview && tx.speaker != Viewer::Referee { Ok(()) } else { time::pass(tx, seconds, gather) }
}

fn depart(tx: &mut Transaction, id: BeingId, way: Way) {
    let (trip, cost) = (tx[id].arrival().expect("the sheet was checked"), tx.table().rules.drug_cost);
    let Being { mind, sheet, ledger, .. } = tx.edit(id);
    if way == Way::Drugs {
        sheet.silver = sheet.silver.map(|purse| purse.minus(cost));
        ledger.silver_paid = ledger.silver_paid.plus(cost);
    }
    ledger.has_projected = true;
    *mind = Mind::Astral(Trip { way: Some(way), ..trip });
}

fn tell_of_departure(tx: &mut Transaction, id: BeingId, way: Way, with: Option<&Text>) {
    let (name, trip, rules) = (tx.name(id), tx.trip(id), &tx.table().rules);
    let how = match (way, with) {
        (Way::Drugs, _) => "takes the drugs".to_owned(),
        (Way::Meditation, _) => "meditates for a turn".to_owned(),
        (Way::NearDeath, Some(doctor)) => format!("is held at the point of death by {doctor}"),
        (Way::NearDeath, None) => "is brought to the point of death, at great risk with no doctor at hand".to_owned(),
        (Way::Magic, Some(magic)) => format!("uses {magic}"),
        (Way::Magic, None) => "uses magic".to_owned(),
    };
    let looks = if trip.form.key() == "self" { "they see themselves" } else { trip.form.as_str() };
    let symbol = if tx[id].sheet.is_divine() { ", holy symbol in hand" } else { "" };
    let arrival = format!("{name} {how}, and steps onto the astral plane as {looks}{symbol}.");
    let mut numbers = format!("They have {} Astral HP.", trip.vitality.hp);
    if way == Way::Drugs {
        numbers += &format!(" The drugs cost {} {}.", rules.drug_cost, rules.coin);
    }
    tx.tell_with(tx.onlookers(id), Tone::Story, arrival, numbers);
    let watching_body = tx.audience(|viewpoint| viewpoint.sight(id) == Sight::Body);
    tx.tell(watching_body, Tone::Story, format!("{name} {how}, and lies still."));
}

pub(crate) fn go_home(tx: &mut Transaction, Return { name, with, all }: &Return) -> Result {
    let travellers = tx.actors(Return::VERB, name, with, *all)?;
    let party = listed(travellers.iter().map(|id| &tx[*id].name), "and");
    let bodies = if travellers.len() == 1 { "body" } else { "bodies" };
    tx.seek_ruling_in_encounter(|| format!("{party} to return to their {bodies}"))?;
    for id in travellers {
        bodies::awaken(tx, id, format!("{} follows the cord home, and wakes.", tx[id].name))?;
    }
    Ok(())
}

pub(crate) fn revive(tx: &mut Transaction, Revive { name }: &Revive) -> Result {
    let id = tx.actor(Revive::VERB, name)?;
    bodies::awaken(tx, id, format!("{}'s body is revived, and draws them home.", tx[id].name))
}
