//! What surrounds every change: whose dice it uses, and whether it must wait for an answer.

use super::answer::{self, Resumed, Throw};
use super::dispatch::{self, Handler};
use super::script;
use crate::access::permission;
use crate::adventure::{forget_removed, record::record};
use crate::astral::turns;
use crate::command::{Command, Face, Verb};
use crate::effect::{places, questions};
use crate::refusal::{Hint, Refusal, Result, refuse, require};
use crate::state::{DiceMode, EntryKind, Position, Sentence, Tone, Viewer};
use crate::transaction::{Reply, Transaction};
use crate::value::code::Code;

/// Runs a command that goes in the log. A player's that needs a ruling or physical dice becomes a question (V7).
pub(super) fn perform(tx: &mut Transaction, command: &Command, throw: Throw) -> Result {
    let options = &command.options;
    (tx.force, tx.preview) = (options.force, options.preview);
    let asks = tx.table().dice_of(tx.speaker) == DiceMode::Physical
        && !options.roll
        && matches!(throw, Throw::AsTyped | Throw::Faces(_));
    // A plain roll waits with the faces thrown so far, when one of them is rerolled or explodes.
    let so_far = if command.verb() == Verb::RollDice { options.dice.as_slice() } else { &[] };
    let faces = match &throw {
        Throw::Faces(faces) => [so_far, faces].concat(),
        Throw::Rolled => so_far.to_vec(),
        Throw::AsTyped | Throw::Unasked | Throw::WithChecks(_) => options.dice.clone(),
    };
    tx.dice.fill(faces.iter().map(|Face(face)| *face).collect(), asks);
    tx.dice.rolls_the_rest = options.roll || matches!(throw, Throw::Rolled);
    // A player's command must not wait on a spirit that they may not know of.
    tx.thrown = match throw {
        Throw::AsTyped if tx.speaker == Viewer::Referee && !options.roll => Some(Vec::new()),
        Throw::WithChecks(thrown) => Some(thrown),
        _ => None,
    };
    if tx.preview {
        tx.reply.lines.push(Sentence::new(Tone::Heading, "A preview: nothing has happened yet."));
    }

    let (kind, result) = match dispatch::handler(&command.action) {
        Handler::Change(kind, rule) => match recording(tx, command) {
            Some(at) => (kind, record(tx, at, command, rule)),
            None => (kind, rule(tx).map(|()| say_if_unrecorded(tx, command))),
        },
        Handler::Script(rule) => (EntryKind::Move, rule(tx, script::run_line)),
        Handler::Answer(answer) => {
            let resumed = answer::answer(tx, answer)?;
            (EntryKind::Move, resumed.map_or(Ok(()), |resumed| resume(tx, resumed)))
        }
        Handler::Query(_) | Handler::Reverse(..) => {
            refuse!(Syntax, format!("`{}` cannot be one of several commands.", command.verb()), "Give it by itself.")
        }
    };
    if let Some(check) = tx.check_wanted.take() {
        tx.start_over();
        return questions::ask_check(tx, check, command.to_string());
    }
    // Rules seek rulings and draw their own dice before they change anything, so there is nothing to take back here.
    match (result, tx.speaker) {
        (Err(stop), Viewer::Seat(seat)) if stop.code == Code::RulingNeeded => {
            return questions::propose(tx, seat, &command.to_string());
        }
        (Err(stop), Viewer::Seat(seat)) if stop.code == Code::DiceNeeded => {
            let mut waiting = command.clone();
            waiting.options.dice = faces;
            return questions::ask_dice(tx, seat, &waiting.to_string());
        }
        (result, _) => result?,
    }
    if !tx.preview {
        tx.dice.finish()?;
    } else if let Viewer::Seat(seat) = tx.speaker {
        // A preview asks no question, so it would miss this refusal.
        let mut in_earnest = command.clone();
        in_earnest.options.preview = false;
        questions::must_not_be_waiting(tx.table(), seat, &in_earnest.to_string())?;
    }
    tx.check()?;
    if tx.force {
        tx.tell_listeners(Tone::Note, "The referee forced this.".to_owned());
    }
    if kind == EntryKind::Move {
        places::remember_occupied(tx);
        // A command that was waiting leaves this to the answer that let it go.
        if !tx.is_resumed {
            turns::pass_if_over(tx)?;
        }
        questions::drop_moot(tx);
        forget_removed(tx);
    }
    Ok(())
}

/// The part of the adventure that this command is to be recorded in.
fn recording(tx: &Transaction, command: &Command) -> Option<Position> {
    let is_recorded = || tx.speaker == Viewer::Referee && script::must_fit_an_adventure(command).is_ok();
    tx.table().progress.recording.filter(|_| is_recorded())
}

/// The foes choose afresh each time, so their attacks are the one thing in play that a recording leaves out.
fn say_if_unrecorded(tx: &mut Transaction, command: &Command) {
    if command.verb() == Verb::Act && tx.table().progress.recording.is_some() {
        tx.tell_referee("That is not recorded. To record a foe's attack, make it from the foe's own sheet.".to_owned());
    }
}

/// Runs a waiting command as whoever gave it, with every check made afresh.
fn resume(tx: &mut Transaction, Resumed { speaker, line, round, ruled, throw }: Resumed) -> Result {
    let answerer = std::mem::replace(&mut tx.speaker, speaker);
    (tx.ruled, tx.given_in_round, tx.is_resumed) = (ruled, round, true);
    let result = line.parse().map_err(Refusal::from).and_then(|command: Command| {
        require!(command.verb() != Verb::Answer, Syntax, "An answer cannot wait for an answer.");
        permission::authorise(tx.table(), tx.speaker, &command)?;
        let is_late = round != tx.table().encounter.as_ref().map(|it| it.round);
        let actor = command.beings().next().filter(|_| is_late && speaker != Viewer::Referee);
        let Some(id) = actor.map(|name| tx.find(&name)).transpose()? else { return perform(tx, &command, throw) };
        // It belongs to a round that is over, so it neither needs an action of this one nor uses one.
        let used = std::mem::take(&mut tx.edit(id).used);
        perform(tx, &command, throw).map(|()| tx.edit(id).used = used)
    });
    (tx.speaker, tx.ruled, tx.given_in_round, tx.is_resumed) = (answerer, None, None, false);
    if answerer != speaker {
        // The fields were for whoever gave it.
        tx.reply = Reply::default();
    }
    result.map_err(|Refusal { code, cause, hint, .. }| {
        // Why the referee's command is refused may be a secret (V5).
        if speaker == Viewer::Referee && answerer != speaker && code != Code::WrongDice {
            return Refusal::new(Code::WrongState, "That time cannot pass now. The referee must ask again.");
        }
        let closing = || Hint::Advice("Answering no closes the question.".to_owned());
        Refusal::new(code, cause).hint(if code == Code::WrongDice { hint.map(|hint| *hint) } else { Some(closing()) })
    })
}
