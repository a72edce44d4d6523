//! Getting to the plane and back (A1–A4).

use super::combat::{Ability, Cord, Vitality};
use super::{bodies, encounter};
use crate::action::Action;
use crate::clock::{MINUTE, TURN};
use crate::command::quote;
use crate::keyword::listed;
use crate::log::Tone;
use crate::name::{Name, Text};
use crate::refusal::{Code, Refusal, Result, refuse, require};
use crate::sight::Sight;
use crate::spirit::upkeep::Check;
use crate::state::{Being, BeingId, Body, BodyState, Mind, Status, Trip, Viewer, Way};
use crate::turn::Turn;
use crate::{movement, time};

impl Being {
    /// How it would arrive on the plane now: in its self-image and at full Astral HP (A2, A4).
    pub fn arrival(&self) -> Result<Trip, Refusal> {
        let (Some(level), Some(_)) = (self.sheet.level, self.scores()) else {
            let unset = Ability::ALL.iter().filter(|ability| self.sheet.scores[**ability as usize].is_none());
            let fields: Vec<&str> =
                self.sheet.level.is_none().then_some("level").into_iter().chain(unset.map(|it| it.word())).collect();
            return Err(self.lacks(&fields, "the astral plane"));
        };
        Ok(Trip {
            vitality: Vitality::full(level, self.magic.ready.len()),
            form: self.sheet.self_image.clone(),
            cord: if self.body.is_some() { Cord::WHOLE } else { Cord::None },
            way: None,
        })
    }

    /// Asks for the fields that a rule set needs.
    pub(crate) fn lacks(&self, fields: &[&str], purpose: &str) -> Refusal {
        let flags: String = fields.iter().map(|field| format!(" --{field} N")).collect();
        let (name, fields) = (&self.name, listed(fields, "and"));
        let message =
            format!("{name} needs {fields} for {purpose}. Add that with `set {}{flags}`.", quote(name.as_str()));
        Refusal::new(Code::MissingField, message)
    }
}

pub(crate) fn project(turn: &mut Turn, names: &[Name], way: Way, with: Option<Text>, checks: Vec<Check>) -> Result {
    let mut travellers = Vec::new();
    for name in names {
        let id = turn.actor(name, Action::Project)?;
        require!(!travellers.contains(&id), BadValue, "{} is named twice. Name each traveller once.", turn[id].name);
        can_go(turn, id, way)?;
        travellers.push(id);
    }
    let party = listed(travellers.iter().map(|id| &turn[*id].name), "and");
    turn.seek_ruling_in_encounter(|| format!("{party} to project by {way}"))?;

    // They go together, so none of them is left behind to watch another lie still.
    for id in &travellers {
        depart(turn, *id, way)?;
    }
    for id in travellers {
        tell_of_departure(turn, id, way, with.as_ref());
        encounter::arrive(turn, id);
    }
    let seconds = match way {
        Way::Drugs => MINUTE,
        Way::Meditation => TURN,
        Way::NearDeath | Way::Magic => 0,
    };
    if seconds > 0 {
        time::announce(turn, seconds);
    }
    // What the time would do to others is not for a player to preview (V5).
    if turn.preview && turn.speaker != Viewer::Referee { Ok(()) } else { time::pass(turn, seconds, checks) }
}

fn depart(turn: &mut Turn, id: BeingId, way: Way) -> Result {
    let (trip, cost) = (turn[id].arrival()?, turn.table().rules.drug_cost);
    let Being { mind, sheet, ledger, .. } = turn.edit(id);
    if way == Way::Drugs {
        sheet.silver = sheet.silver.map(|purse| purse.minus(cost));
        ledger.silver_paid = ledger.silver_paid.plus(cost);
    }
    ledger.has_projected = true;
    *mind = Mind::Astral(Trip { way: Some(way), ..trip });
    Ok(())
}

fn tell_of_departure(turn: &mut Turn, id: BeingId, way: Way, with: Option<&Text>) {
    let (name, trip, rules) = (turn.name(id), turn.trip(id), &turn.table().rules);
    let how = match (way, with) {
        (Way::Drugs, _) => "takes the drugs".to_owned(),
        (Way::Meditation, _) => "meditates for a turn".to_owned(),
        (Way::NearDeath, Some(doctor)) => format!("is held at the point of death by {doctor}"),
        (Way::NearDeath, None) => "is brought to the point of death, at great risk with no doctor at hand".to_owned(),
        (Way::Magic, Some(magic)) => format!("uses {magic}"),
        (Way::Magic, None) => "uses magic".to_owned(),
    };
    let looks = if trip.form.key() == "self" { "they see themselves" } else { trip.form.as_str() };
    let symbol = if turn[id].sheet.is_divine() { ", holy symbol in hand" } else { "" };
    let arrival = format!("{name} {how}, and steps onto the astral plane as {looks}{symbol}.");
    let mut numbers = format!("They have {} Astral HP.", trip.vitality.hp);
    if way == Way::Drugs {
        numbers += &format!(" The drugs cost {} {}.", rules.drug_cost, rules.coin);
    }
    turn.tell_with(turn.onlookers(id), Tone::Story, arrival, numbers);
    let watching_body = turn.audience(|eyes| eyes.sight(id) == Sight::Body);
    turn.tell(watching_body, Tone::Story, format!("{name} {how}, and lies still."));
}

fn can_go(turn: &Turn, id: BeingId, way: Way) -> Result {
    let (being, rules) = (&turn[id], &turn.table().rules);
    let (name, sheet) = (&being.name, &being.sheet);
    being.arrival()?;
    require!(
        being.body_state() == Some(BodyState::Alive),
        BodyUnavailable,
        "{name} has no living body to leave. If that is wrong, use `set --body alive`."
    );
    require!(
        being.mind == Mind::Awake || way == Way::NearDeath,
        WrongState,
        "{name} is unconscious, and can go only by near-death. Wake them for any other way."
    );
    match (way, sheet.silver) {
        _ if turn.force => {}
        (Way::Drugs, Some(purse)) if purse < rules.drug_cost => {
            refuse!(
                CannotPay,
                "The drugs cost {} {}, and {name} has {purse}. Find more, or go another way.",
                rules.drug_cost,
                rules.coin
            );
        }
        (Way::Meditation, _) => {
            require!(
                sheet.is_monk_like(),
                Untrained,
                "{name}'s class has no meditative powers. Go another way, or use `set --meditates`."
            );
            require!(
                sheet.taught || being.ledger.has_projected,
                Untrained,
                "{name} needs a teacher or an earlier trip to meditate out. Go another way, or use `set --taught`."
            );
        }
        _ => {}
    }
    Ok(())
}

pub(crate) fn go_home(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.actor(name, Action::Return)?;
    let name = turn.name(id);
    turn.seek_ruling_in_encounter(|| format!("{name} to return to their body"))?;
    awaken(turn, id, format!("{name} follows the cord home, and wakes."))
}

pub(crate) fn revive(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.subject(name, &[Status::Astral], "revive")?;
    let (name, trip) = (turn.name(id), turn.trip(id));
    require!(
        turn.force || trip.way == Some(Way::NearDeath),
        WrongState,
        "{name} is not being held at the point of death. A traveller with a cord can `return`."
    );
    require!(
        turn.force || trip.cord.is_intact(),
        NoCord,
        "{name}'s cord is broken, so nothing would come back. Use `restore-cord` first."
    );
    awaken(turn, id, format!("{name}'s body is revived, and draws them home."))
}

/// Puts a mind back in its own body, awake.
pub(crate) fn awaken(turn: &mut Turn, id: BeingId, story: String) -> Result {
    let body = bodies::vacant_body(turn, id)?;
    let saw_it_go = turn.onlookers(id).all();
    movement::lose_trails(turn, id);
    let being = turn.edit(id);
    (being.mind, being.place) = (Mind::Awake, body.place);
    being.body = Some(Body { state: BodyState::Alive, ..body });

    let saw_it_wake = turn.audience(|eyes| eyes.sees(id) && !saw_it_go.contains(&eyes.viewer));
    turn.tell(saw_it_go, Tone::Story, story);
    turn.tell(saw_it_wake, Tone::Story, format!("{} wakes.", turn[id].name));
    Ok(())
}
