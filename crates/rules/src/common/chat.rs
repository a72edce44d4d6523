//! Talk, which goes in the log and changes nothing.

use crate::command::{Narrate, OutOfGame, Say, Think, Whisper};
use crate::mechanics::house::MindSense;
use crate::refusal::Result;
use crate::state::{Being, Cue, Sentence, Tone, Viewer};
use crate::transaction::Transaction;

/// Mind-sense (A27).
pub(crate) fn think(tx: &mut Transaction, Think { name, text: thought, feeling }: &Think) -> Result {
    let id = tx.actor(Think::VERB, name)?;
    let (table, thinker) = (tx.table(), &tx[id]);
    let heard = silvercord_mindsense::translate(thought.as_str(), &table.phrases);
    let shares = |being: &Being| {
        being.mind.astral().is_some() && (being.sheet.nature.is_mortal() || table.rules.mind_sense == MindSense::All)
    };
    let is_shared = shares(thinker);
    let controllers = tx.controllers(id);
    let hearers = tx.audience(|viewpoint| {
        is_shared
            && !controllers.contains(&viewpoint.viewer)
            && viewpoint.sees(id)
            && viewpoint.through(|own| shares(own) && own.place == thinker.place)
    });

    let feeling = feeling.as_ref().map(|feeling| format!(", with {feeling}")).unwrap_or_default();
    let told = Sentence::new(Tone::Thought, format!("{} thinks{feeling}: {heard}", thinker.name))
        .with_cue(Cue::Thought { being: thinker.name.clone(), heard: heard.to_string() });
    let unheard = format!(
        "Nobody hears that, because {} is no projector. The house rule mind-sense can change this.",
        thinker.name
    );
    tx.say(
        controllers.clone(),
        told.clone().with_working((heard != thought.as_str()).then(|| format!("said as: {thought}"))),
    );
    tx.say(hearers, told);
    if !is_shared {
        tx.tell(controllers, Tone::Note, unheard);
    }
    tx.reply.add("heard", &heard);
    Ok(())
}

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
