//! What surrounds every change: whose dice it uses, and whether it must wait for an answer.

use super::answer::{self, Resumed, Throw};
use super::dispatch::{self, Handler};
use crate::access::permission;
use crate::command::{Command, Face, Verb};
use crate::effect::questions;
use crate::refusal::{Hint, Refusal, Result, refuse, require};
use crate::state::{DiceMode, EntryKind, Sentence, Tone, Viewer};
use crate::transaction::{Reply, Transaction};
use crate::value::code::Code;

/// Runs a command that goes in the log. A player's that needs a ruling or physical dice becomes a question (V7).
pub(super) fn perform(tx: &mut Transaction, command: &Command, throw: Throw) -> Result {
    let options = &command.options;
    (tx.force, tx.preview) = (options.force, options.preview);
    let asks = tx.table().dice_of(tx.speaker) == DiceMode::Physical
        && !options.roll
        && matches!(throw, Throw::AsTyped | Throw::Faces(_));
    let faces = match &throw {
        Throw::Faces(faces) => faces.as_slice(),
        Throw::Rolled => &[],
        Throw::AsTyped | Throw::Unasked => &options.dice,
    };
    tx.dice.fill(faces.iter().map(|Face(face)| *face).collect(), asks);
    if tx.preview {
        tx.reply.lines.push(Sentence::new(Tone::Heading, "A preview: nothing has happened yet."));
    }

    let (kind, result) = match dispatch::handler(&command.action) {
        Handler::Change(kind, rule) => (kind, rule(tx)),
        Handler::Answer(answer) => {
            let resumed = answer::answer(tx, answer)?;
            (EntryKind::Move, resumed.map_or(Ok(()), |resumed| resume(tx, resumed)))
        }
        Handler::Query(_) | Handler::Reverse(..) => {
            refuse!(Syntax, format!("`{}` cannot be one of several commands.", command.verb()), "Give it by itself.")
        }
    };
    // Rules seek rulings and draw dice before they change anything, so there is nothing to take back here.
    match (result, tx.speaker) {
        (Err(stop), Viewer::Seat(seat)) if stop.code == Code::RulingNeeded => {
            return questions::propose(tx, seat, &command.to_string());
        }
        (Err(stop), Viewer::Seat(seat)) if stop.code == Code::DiceNeeded => {
            return questions::ask_dice(tx, seat, &command.to_string());
        }
        (result, _) => result?,
    }
    if !tx.preview {
        tx.dice.finish()?;
    }
    tx.check()?;
    if tx.force {
        tx.tell_listeners(Tone::Note, "The referee forced this.".to_owned());
    }
    if kind == EntryKind::Move {
        questions::drop_moot(tx);
    }
    Ok(())
}

/// Runs a waiting command as its player, with every check made afresh.
fn resume(tx: &mut Transaction, Resumed { seat, line, ruled, throw }: Resumed) -> Result {
    let answerer = std::mem::replace(&mut tx.speaker, Viewer::Seat(seat));
    tx.ruled = ruled;
    let result = line.parse().map_err(Refusal::from).and_then(|command: Command| {
        require!(command.verb() != Verb::Answer, Syntax, "An answer cannot wait for an answer.");
        permission::authorise(tx.table(), tx.speaker, &command)?;
        perform(tx, &command, throw)
    });
    (tx.speaker, tx.ruled) = (answerer, None);
    if answerer != Viewer::Seat(seat) {
        // The fields were for the player.
        tx.reply = Reply::default();
    }
    result.map_err(|Refusal { code, cause, hint, .. }| {
        let closing = || Hint::Advice("Answering no closes the question.".to_owned());
        Refusal::new(code, cause).hint(if code == Code::WrongDice { hint.map(|hint| *hint) } else { Some(closing()) })
    })
}
