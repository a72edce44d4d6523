//! Talk, which goes in the log and changes nothing.

use crate::command::{Narrate, OutOfGame, Say, Whisper};
use crate::refusal::Result;
use crate::state::{Tone, Viewer};
use crate::transaction::Transaction;

pub(crate) fn say(tx: &mut Transaction, Say { name, text: speech }: &Say) -> Result {
    let id = tx.actor(Say::VERB, name)?;
    let Some(owner) = tx[id].mind.borrowed_body() else {
        tx.tell_of(id, Tone::Speech, format!("{} says: {speech}", tx[id].name));
        return Ok(());
    };
    let place = tx.table().whereabouts(&tx[id]);
    let fooled = tx.audience(|viewpoint| !viewpoint.sees(id) && !tx[owner].role.hidden && viewpoint.looks_at(place));
    tx.tell_of(id, Tone::Speech, format!("{} says, through a borrowed mouth: {speech}", tx[id].name));
    tx.tell(fooled, Tone::Speech, format!("{} says: {speech}", tx[owner].name));
    Ok(())
}

pub(crate) fn out_of_game(tx: &mut Transaction, OutOfGame { text: talk }: &OutOfGame) -> Result {
    tx.tell_all(Tone::OutOfGame, format!("{} (out of game): {talk}", tx.table().name_of(tx.speaker)));
    Ok(())
}

pub(crate) fn narrate(tx: &mut Transaction, Narrate { text: story }: &Narrate) -> Result {
    tx.tell_all(Tone::Narration, story.to_string());
    Ok(())
}

pub(crate) fn whisper(tx: &mut Transaction, Whisper { player, text: secret }: &Whisper) -> Result {
    let player = Viewer::Seat(tx.viewpoint().find_seat(player)?);
    let text = format!("The referee whispers to {}: {secret}", tx.table().name_of(player));
    tx.tell(vec![Viewer::Referee, player], Tone::Whisper, text);
    Ok(())
}
