//! Talk and plain rolls, which go in the log and change nothing unless a spell is spent.

use silvercord_dice::Expr;

use crate::action::{Action, must_be, must_control};
use crate::astral::fuel::{self, Fuel};
use crate::house::MindSense;
use crate::log::{Told, Tone};
use crate::name::{Name, Text};
use crate::referee::{fate, seats};
use crate::refusal::{Result, refuse, require};
use crate::state::{Being, Status, Viewer};
use crate::turn::Turn;

/// Mind-sense (A27).
pub(crate) fn think(turn: &mut Turn, name: &Name, thought: &Text, feeling: Option<Name>) -> Result {
    let id = turn.actor(name, Action::Think)?;
    let (table, thinker) = (turn.table(), &turn[id]);
    let heard = silvercord_mindsense::translate(thought.as_str(), &table.phrases);
    let shares = |being: &Being| {
        being.mind.astral().is_some() && (being.sheet.nature.is_mortal() || table.rules.mind_sense == MindSense::All)
    };
    let is_shared = shares(thinker);
    let keepers = turn.keepers(id);
    let hearers = turn.audience(|eyes| {
        is_shared
            && !keepers.contains(&eyes.viewer)
            && eyes.sees(id)
            && eyes.through(|own| shares(own) && own.place == thinker.place)
    });

    let feeling = feeling.map(|feeling| format!(", with {feeling}")).unwrap_or_default();
    let told = Told::new(Tone::Thought, format!("{} thinks{feeling}: {heard}", thinker.name));
    let unheard = format!(
        "Nobody hears that, because {} is no projector. The house rule mind-sense can change this.",
        thinker.name
    );
    turn.say(
        keepers.clone(),
        told.clone().with_working((heard != thought.as_str()).then(|| format!("said as: {thought}"))),
    );
    turn.say(hearers, told);
    if !is_shared {
        turn.tell(keepers, Tone::Note, unheard);
    }
    turn.reply.add("heard", &heard);
    Ok(())
}

pub(crate) fn say(turn: &mut Turn, name: &Name, speech: &Text) -> Result {
    let id = turn.actor(name, Action::Say)?;
    let Some(owner) = turn[id].mind.borrowed_body() else {
        turn.tell_of(id, Tone::Speech, format!("{} says: {speech}", turn[id].name));
        return Ok(());
    };
    let place = turn.table().whereabouts(&turn[id]);
    let fooled = turn.audience(|eyes| !eyes.sees(id) && !turn[owner].role.hidden && eyes.looks_at(place));
    turn.tell_of(id, Tone::Speech, format!("{} says, through a borrowed mouth: {speech}", turn[id].name));
    turn.tell(fooled, Tone::Speech, format!("{} says: {speech}", turn[owner].name));
    Ok(())
}

pub(crate) fn out_of_game(turn: &mut Turn, talk: &Text) -> Result {
    turn.tell_all(Tone::OutOfGame, format!("{} (out of game): {talk}", turn.table().name_of(turn.speaker)));
    Ok(())
}

pub(crate) fn narrate(turn: &mut Turn, story: &Text) -> Result {
    turn.tell_all(Tone::Narration, story.to_string());
    Ok(())
}

pub(crate) fn whisper(turn: &mut Turn, player: &Name, secret: &Text) -> Result {
    let player = Viewer::Seat(seats::find(turn.table(), player)?);
    let text = format!("The referee whispers to {}: {secret}", turn.table().name_of(player));
    turn.tell(vec![Viewer::Referee, player], Tone::Whisper, text);
    Ok(())
}

/// Any roll, which a being on the plane can fuel with its spells (A5, A9).
pub(crate) fn roll(turn: &mut Turn, dice: &Expr, by: Option<Name>, spend: &[Name], secret: bool) -> Result {
    let by = by.map(|name| turn.find(&name)).transpose()?;
    by.map_or(Ok(()), |id| must_control(&turn.eyes(), &turn[id]))?;
    let fuel = match by {
        _ if spend.is_empty() => None,
        None => refuse!(Syntax, "Whose spell is it? Add --by and a name."),
        Some(id) => {
            must_be(&turn[id], &[Status::Astral], "roll --spend")?;
            require!(
                turn[id].is_standing(),
                Defeated,
                "{} is defeated, and cannot spend spells. Roll without one.",
                turn[id].name
            );
            fuel::within_limit(turn, spend.len())?;
            Some((id, Fuel::choose(turn, id, spend)?))
        }
    };
    let roll = turn.cup.roll(dice)?;

    let (bonus, added, burning) =
        fuel.as_ref().map(|(_, it)| (it.bonus(), it.working(), it.clause("burning"))).unwrap_or_default();
    let total = roll.total() + i64::from(bonus);
    let roller = by.map_or(turn.table().name_of(turn.speaker), |id| turn[id].name.as_str());
    let text = format!("{roller} rolls {total}{}{burning}.", if secret { " in secret" } else { "" });
    let (speaker, working) = (turn.speaker, format!("{roll}{added} = {total}{}", turn.cup.mark()));
    turn.tell_each(
        |eyes| {
            let watches = !secret && by.is_none_or(|id| eyes.sees(id));
            // The working of a monster's roll can hold its bonuses.
            let sees_working = by.is_none_or(|id| eyes.may_count(&eyes.table[id]));
            (watches || eyes.is_referee() || eyes.viewer == speaker).then_some(sees_working)
        },
        |sees_working| Told::new(Tone::Story, &text).with_working(sees_working.then(|| working.clone())),
    );
    turn.reply.add("total", &total);
    if let Some((id, fuel)) = fuel {
        fuel.burn(turn);
        fate::tell_if_defeated(turn, id);
    }
    Ok(())
}
