//! Mind-sense (A27): what a thought is heard as, and by whom.

use silvercord_mindsense::{Hearing, Listener};

use crate::access::sight::Viewpoint;
use crate::command::{OutOfGame, Think};
use crate::refusal::{Result, require};
use crate::state::{Being, BeingId, Cue, Sentence, Tone, Viewer};
use crate::transaction::Transaction;
use crate::value::wording::listed;

pub(crate) fn think(tx: &mut Transaction, command: &Think) -> Result {
    let Think { name, text, insist, shared, .. } = command;
    let id = tx.actor(Think::VERB, name)?;
    require!(!shared || tx.speaker == Viewer::Referee, RefereeOnly, "Only the referee can let that be heard.");

    // Only the names that the speaker knows, or the wording would show which others exist.
    let viewpoint = tx.viewpoint();
    let names: Vec<_> = viewpoint.known().map(|(_, being)| being.name.as_str()).collect();
    let listener = Listener { phrases: &tx.table().phrases, names: &names };
    let insisted = || Hearing { words: listener.translate(text.as_str()), is_whole: true };
    let hearing = if *insist { Some(insisted()) } else { listener.listen(text.as_str()) };
    let is_cut = !hearing.as_ref().is_some_and(|it| it.is_whole);
    let heard = hearing.map(|it| it.words);
    let hearers: Vec<_> = in_range(&viewpoint, id).map(|being| being.name.clone()).collect();

    let (thinker, speaker) = (tx[id].name.clone(), tx.speaker);
    let reaches_others = *shared || tx.table().shares_thoughts(&tx[id]);
    if let Some(heard) = &heard {
        tell(tx, id, command, heard, reaches_others);
    }

    let audience = if tx[id].role.hidden {
        Some(format!("Nobody hears that, because {thinker} is hidden."))
    } else if !reaches_others {
        Some(format!("Nobody hears that, because {thinker} is no projector."))
    } else if !tx.preview || heard.is_none() {
        None
    } else if hearers.is_empty() {
        Some("Nobody in sight can hear it.".to_owned())
    } else {
        Some(format!("{} will hear it.", listed(&hearers, "and")))
    };
    let chatter = is_cut.then(|| match heard {
        Some(_) => "Part of it sounds like out-of-game talk, which nobody hears.".to_owned(),
        None => format!("“{text}” sounds like out-of-game talk, which nobody hears."),
    });
    for note in chatter.into_iter().chain(audience) {
        tx.tell(tx.audience(|viewpoint| viewpoint.is_referee() || viewpoint.viewer == speaker), Tone::Note, note);
    }

    let can_share = !reaches_others && speaker == Viewer::Referee && !hearers.is_empty();
    if heard.is_none() {
        tx.reply.offers.push(OutOfGame::new(text.clone()).into());
    }
    if is_cut || can_share {
        tx.reply
            .offers
            .push(Think { insist: *insist || is_cut, shared: *shared || can_share, ..command.clone() }.into());
    }
    tx.reply.add("hearers", if reaches_others && heard.is_some() { hearers } else { Vec::new() });
    tx.reply.add("chatter", heard.is_none());
    tx.reply.add("heard", heard.unwrap_or_default());
    Ok(())
}

/// The minds that a shared thought would reach, as far as this viewer sees them.
fn in_range<'t>(viewpoint: &Viewpoint<'t>, thinker: BeingId) -> impl Iterator<Item = &'t Being> {
    let table = viewpoint.table;
    table.beings().filter_map(move |(id, being)| {
        let is_other = id != thinker && !table[thinker].role.hidden;
        (is_other && can_hear(viewpoint, being, thinker) && viewpoint.sees(id)).then_some(being)
    })
}

fn can_hear(viewpoint: &Viewpoint, being: &Being, thinker: BeingId) -> bool {
    viewpoint.table.shares_thoughts(being) && being.place == viewpoint.table[thinker].place
}

/// Those who play the thinker also see what was said.
fn tell(tx: &mut Transaction, id: BeingId, Think { text, feeling, .. }: &Think, heard: &str, reaches_others: bool) {
    let controllers = tx.controllers(id);
    let hearers = tx.audience(|viewpoint| {
        reaches_others
            && !controllers.contains(&viewpoint.viewer)
            && viewpoint.sees(id)
            && viewpoint.through(|own| can_hear(viewpoint, own, id))
    });
    let feeling = feeling.as_ref().map(|feeling| format!(", with {feeling}")).unwrap_or_default();
    let told = Sentence::new(Tone::Thought, format!("{} thinks{feeling}: {heard}", tx[id].name))
        .with_cue(Cue::Thought { being: tx[id].name.clone(), heard: heard.to_owned() });
    tx.say(controllers, told.clone().with_working((heard != text.as_str()).then(|| format!("said as: {text}"))));
    tx.say(hearers, told);
}
